"""The small things that every part shares."""

import argparse
import os
import subprocess
import sys

import pytest

from door.commands.options import whole_number
from door.files import replacing, write_whole
from door.text import escaped, printable
from tests.support.program import ROOT


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    target = tmp_path / "new" / "file"
    write_whole(target, b"old", 0o600)
    with pytest.raises(OSError, match="full"), replacing(target) as draft:
        draft.write_bytes(b"half")
        raise OSError("full")
    assert (target.read_bytes(), list(target.parent.iterdir())) == (b"old", [target])
    assert os.name == "nt" or target.stat().st_mode & 0o777 == 0o600


def test_showing_tidies_and_escaping_loses_nothing():
    assert printable(" Zoë\r\n\x1b[2J ") == "Zoë ?[2J"
    assert escaped("Zoë\n\x1b\ud800") == r"Zoë\n\x1b\ud800"
    assert escaped("Zoë", "ascii") == r"Zo\xeb"


@pytest.mark.parametrize("text", ["", "0", "10", "-1", "1.0", "²", "1_0", "x"])
def test_a_bad_number_is_told_its_range(text):
    assert whole_number(1, 9)("9") == 9
    with pytest.raises(argparse.ArgumentTypeError, match="is not a whole number from 1 to 9"):
        whole_number(1, 9)(text)


def test_our_own_signs_are_measured_without_wcwidth():
    code = "import sys; from ansi.cells import cells; cells('─█♥é'); assert 'wcwidth' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)
