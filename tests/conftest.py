import pytest

from tests.support.program import Install


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips") and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"No skip is allowed: {report.longrepr[2]}"
    return report


@pytest.fixture
def install(tmp_path):
    install = Install(tmp_path)
    yield install
    install.close()
