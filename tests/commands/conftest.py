import os
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.support.saves import sign_in, write


@pytest.fixture
def used(install):
    """An install that Ace has called."""
    write(install, sign_in)
    return install


@pytest.fixture
def public():
    """A folder of root's that any account may enter, as /var/lib is."""
    with TemporaryDirectory() as name:
        os.chmod(name, 0o755)
        yield Path(name)
