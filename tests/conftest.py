import pytest

from tests.support.program import Install


@pytest.fixture
def install(tmp_path):
    install = Install(tmp_path)
    yield install
    install.close()
