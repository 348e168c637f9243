import pytest

from door.cli import main


@pytest.fixture
def sysop(install, capsys):
    """Runs a command in this process, and returns what it said."""

    def run(*words, code=0):
        assert main([*map(str, words), "--data", str(install.data)], clock=install.clock) == code
        said = capsys.readouterr()
        return said.err if code else said.out

    return run
