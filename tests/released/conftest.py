import shutil

import pytest

from tests.released.readings import STORE


@pytest.fixture
def path(install):
    """A copy of the released store."""
    return shutil.copyfile(STORE, install.data / "doubledealer.db")
