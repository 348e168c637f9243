import pytest

from tests.matches.floor import Floor


@pytest.fixture
async def floor(tmp_path):
    async with Floor(tmp_path) as floor:
        yield floor


@pytest.fixture
async def one(floor):
    return await floor.process()


@pytest.fixture
async def other(floor):
    return await floor.process()
