import gc
import os
import shutil
from functools import partial

import pytest
from hypothesis import settings

from door.store import passwords
from engine.demented import bots, solver
from tests.support import clocks, forking, stores
from tests.support.commands import Commands
from tests.support.depth import THOROUGH
from tests.support.program import ROOT, Install
from tests.support.rigged import CHEAP_HASHES

_MEMORY = "/dev/shm"
# Where doors and servers stay in the test's process. The other tests are of lines and processes.
_OF_SCREENS = ("games/", "lobby/", "play/", "ui/")
_OF_THE_PAGE = ("web/", "server/test_page_calls.py", "server/test_public_pages.py")
_REAL_HASHES = passwords._COST

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_configure(config):
    """Keep the tests' files in memory where there is room, since every commit waits for the disk."""
    roomy = os.access(_MEMORY, os.W_OK) and shutil.disk_usage(_MEMORY).free > 2**30
    if roomy and not os.statvfs(_MEMORY).f_flag & os.ST_NOEXEC:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", _MEMORY)
    if getattr(config.option, "numprocesses", None):
        forking.share_a_parent()
    gc.set_threshold(500_000, 3, 0)  # as the program does
    passwords._COST = CHEAP_HASHES
    solver.solve = bots.solved  # which remembers
    stores.blank()  # before any test can change the schema
    clocks.set_the_date()


def pytest_runtest_setup():
    clocks.set_the_date()


def pytest_collection_modifyitems(config, items):
    """The page's tests go first, so that one worker has them all: idle ones take from the end of a queue."""
    if not THOROUGH:
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("soak")])
        items[:] = [item for item in items if not item.get_closest_marker("soak")]
    items.sort(key=lambda item: not item.nodeid.startswith("tests/web/"))


def pytest_collection_finish():
    gc.freeze()  # or each full collection goes through every module and test


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips") and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"No skip is allowed: {report.longrepr[2]}"
    return report


@pytest.fixture
def real_hashes(monkeypatch):
    monkeypatch.setattr(passwords, "_COST", _REAL_HASHES)


@pytest.fixture
def install(tmp_path, request):
    install = Install(tmp_path)
    place = request.path.relative_to(ROOT / "tests").as_posix()
    install.in_memory = place.startswith(_OF_SCREENS + _OF_THE_PAGE)
    install.hurries = place.startswith(_OF_SCREENS)  # whether a browser is at rest cannot be told
    yield install
    install.close()


@pytest.fixture
def with_a_store(install):
    """Making a new one would be most of a short launch."""
    install.ensure_store()


@pytest.fixture
def commands(capsys, monkeypatch):
    return Commands(capsys, monkeypatch)


@pytest.fixture
def run(commands, install):
    return partial(commands.run, data=install.data, clock=install.clock)


@pytest.fixture
def sysop(commands, install):
    return partial(commands.said, data=install.data, clock=install.clock)
