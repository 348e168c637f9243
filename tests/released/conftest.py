import shutil

import pytest

from door.settings import Settings
from tests.released.readings import STORE, TODAY


@pytest.fixture
def path(install, monkeypatch):
    """A copy of the released store, on its last day as far as this process knows."""
    monkeypatch.setattr(Settings, "today", lambda self: TODAY)
    return shutil.copyfile(STORE, install.data / "doubledealer.db")
