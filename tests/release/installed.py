"""The archive, installed by its guide's own line. It is slow, so only `make test-release` runs it."""

import os
import re
import shlex
import subprocess
import sys
import tarfile
from zipfile import ZipFile

from tests.release.__main__ import VERSION, WHEEL, release
from tests.support.players import play_demented_round, start_demented
from tests.support.program import ROOT

PACKAGES = ["ansi", "door", "dropfiles", "engine"]


def output(*words, **options):
    return subprocess.check_output(words, text=True, **options)


def test_a_sysop_installs_from_the_archive_and_a_caller_plays_a_round(install, tmp_path, monkeypatch):
    unpacked = tmp_path / "unpacked"
    ZipFile(release(tmp_path / "dist")).extractall(unpacked)
    assert set(os.listdir(unpacked)) == {"FILE_ID.DIZ", "SYSOP.TXT", "CHANGES.TXT", WHEEL}
    tracked = set(output("git", "ls-files", *PACKAGES, cwd=ROOT).splitlines())
    assert tracked <= set(ZipFile(unpacked / WHEEL).namelist())
    with tarfile.open(tmp_path / "dist" / f"doubledealer-{VERSION}.tar.gz") as source:
        assert f"doubledealer-{VERSION}/Makefile" in source.getnames()

    monkeypatch.delenv("PYTHONPATH", raising=False)
    for name in ("PIPX_HOME", "PIPX_BIN_DIR", "PIPX_MAN_DIR"):
        monkeypatch.setenv(name, str(tmp_path / name.lower()))
    line = re.search(r"(?m)^    (pipx install .*)$", (unpacked / "SYSOP.TXT").read_text("cp437"))[1]
    output(sys.executable, "-m", *shlex.split(line), cwd=unpacked)
    program = tmp_path / "pipx_bin_dir" / "doubledealer"
    assert output(program, "manual", "guide", cwd=unpacked).startswith("The sysop's guide\n")

    entry = output(program, "setup", "enigma", "--data", install.data, cwd=unpacked)
    install.command = ["env", "-C", unpacked, re.search(r'cmd: "(.*)"', entry)[1]]
    assert install.command[-1] == str(program)
    caller = install.on_pty("door", install.door_sys()).expect("Press Enter").expect("█")
    play_demented_round(start_demented(caller.press("\r", "What will it be")))
    assert install.moves() == list("123456789")
    output(tmp_path / "pipx_home/venvs/doubledealer/bin/python", "-c", "import asyncssh")


def test_the_relay_that_is_shipped_is_what_its_source_builds(tmp_path):
    output("make", "-s", "relay", f"RELAY={tmp_path / 'built'}", cwd=ROOT)
    shipped = ROOT / "door" / "boards" / "dos" / "DDRELAY.COM"
    assert shipped.read_bytes() == (tmp_path / "built").read_bytes(), "run make relay"
