from contextlib import closing

import pytest

from door.store import database


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data" / "doubledealer.db"


@pytest.fixture
def db(path):
    with closing(database.connect(path, write=True)) as connection:
        yield connection
