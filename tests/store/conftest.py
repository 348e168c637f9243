import pytest

from tests.support import saves


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data" / "doubledealer.db"


@pytest.fixture
def db(path):
    with saves.connect(path) as connection:
        yield connection
