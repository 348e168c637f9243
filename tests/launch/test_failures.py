"""A door that cannot go on gives the caller one polite line, the log the cause, and the board a code."""

import os
import re
import socket
import subprocess
import sys
import termios
from contextlib import suppress

import pytest

from door import errors
from tests.launch import boards
from tests.launch.boards import SORRY, ends_cleanly, to_menu
from tests.support.program import PASSWORD, ROOT


def fails(install, caller, exit_code, cause):
    caller.expect(SORRY)
    with suppress(OSError):
        caller.send("\r")  # or the door waits for the apology to be read
    ends_cleanly(install, caller, exit_code)
    while caller.read(0):
        pass
    assert caller.raw.count(b"Sorry") == 1
    assert cause in install.log and cause.encode() not in caller.raw
    assert PASSWORD not in install.log and PASSWORD.encode() not in caller.raw


def fails_at_start(install, caller, exit_code, cause):
    fails(install, caller, exit_code, cause)
    assert len(caller.raw.strip().splitlines()) == 1


def test_a_missing_drop_file(install):
    caller = install.on_pty("door", install.folder / "DOOR.SYS")
    fails_at_start(install, caller, 1, "no such file")
    assert termios.tcgetattr(caller.reader) == caller.modes_at_launch


def test_a_drop_file_that_stops_at_the_password(install):
    path = install.door_sys()
    path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:14]))
    fails_at_start(install, install.on_pipes("door", path), 1, f"{path}: line")


def test_the_apology_finds_a_socket_without_the_drop_file(install):
    caller = boards.inherited(install, lambda handle: ["door", install.folder / "none", "--socket", handle])
    fails_at_start(install, caller, 1, "no such file")


@pytest.mark.parametrize("launch", [boards.cooked_pty, boards.clean_socket, boards.dialled_port])
def test_bad_settings(install, launch):
    install.settings("[server]\nprot = 23")
    fails_at_start(install, launch(install), 3, "server.prot")


def test_a_damaged_store(install):
    (install.data / "doubledealer.db").write_bytes(b"This is no database. " * 100)
    caller = boards.pipes(install).until_closed()
    ends_cleanly(install, caller, 4)
    assert len(caller.raw.strip().splitlines()) == 1 and b"Sorry" in caller.raw
    assert "doubledealer.db" in install.log


def test_a_store_that_has_gone_and_left_only_its_backups(install):
    (backups := install.data / "backups").mkdir()
    (backups / "doubledealer-2026-03-14-0123abcd.db").touch()
    caller = boards.pipes(install).until_closed()
    ends_cleanly(install, caller, 4)
    assert b"Sorry: the store has been moved or deleted. Please tell the sysop." in caller.raw
    assert "doubledealer restore" in install.log and not install.store.exists()
    assert install.run("serve", "--port", 0).returncode == 4


def test_a_socket_that_was_not_inherited(install):
    fails_at_start(install, install.on_pty("door", install.door32(2, 77)), 5, "socket 77 was not inherited")


def test_a_port_that_nobody_answers(install):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        caller = boards.pipes(install, "--connect", held.getsockname()[1])
        fails_at_start(install, caller, 5, "cannot reach the board")


def test_a_socket_door_with_no_socket_is_explained(install):
    assert boards.detached(install, "door", install.door_sys()).wait(boards.EXIT_SECONDS) == 0
    assert "needs DOOR32.SYS or --socket" in install.log


def test_closed_standard_input(install):
    process = boards.detached(install, "door", install.door_sys(), preexec_fn=lambda: os.close(0))
    assert process.wait(boards.EXIT_SECONDS) == 5
    assert "standard input or output is closed" in install.log


def test_with_no_log_the_cause_goes_to_standard_error(install):
    (install.data / "doubledealer.log").mkdir()
    result = install.run("door", install.folder / "DOOR.SYS")
    assert result.returncode == 1 and SORRY in result.stdout
    assert "no such file" in result.stderr and "Traceback" not in result.stderr


def breaking(module, name):
    return f"""
import {module}

def broken(*args, **options):
    raise RuntimeError("a loose wire\\x1b[2J")

{module}.{name} = broken
"""


@pytest.mark.parametrize(
    ("module", "name", "keys"),
    [
        ("door.launch", "take_call", None),
        ("engine.demented.rules", "Game.deal", "\r1\r"),
        ("ansi.keys", "KeyDecoder.feed", "\r"),
    ],
    ids=["starting", "in a game", "reading a key"],
)
def test_a_crash(install, module, name, keys):
    install.prelude = breaking(module, name)
    caller = boards.cooked_pty(install)
    if keys:
        caller.expect("Press Enter").send(keys)
    fails(install, caller, 6, "RuntimeError: a loose wire")
    assert "\x1b" not in install.log
    assert termios.tcgetattr(caller.reader) == caller.modes_at_launch


def test_a_crash_in_the_farewell_does_not_hold_the_node(install):
    install.prelude = breaking("door.ui.display", "Display._part")
    caller = to_menu(boards.pipes(install))
    caller.send("q")
    ends_cleanly(install, caller, 6)


def test_the_password_is_kept_nowhere(install):
    boards.quits(install, install.door())
    assert all(PASSWORD.encode() not in path.read_bytes() for path in install.data.iterdir())


def test_the_guide_lists_every_exit_code():
    listed = re.findall(r"^\| (\d) \|", (ROOT / "docs/sysops/guide.md").read_text("utf-8"), re.MULTILINE)
    codes = [value for name, value in vars(errors).items() if name.isupper()]
    assert sorted(map(int, listed)) == sorted([0, *codes])


def test_the_log_stays_under_its_cap_with_several_writers(install):
    code = """
import pathlib, sys
from door.log import log, start_log
start_log(pathlib.Path(sys.argv[1]))
for number in range(800):
    log.info("%s %d", "x\\n" * 300, number)
"""
    writers = [subprocess.Popen([sys.executable, "-c", code, install.data], cwd=ROOT) for _ in range(3)]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    logs = list(install.data.glob("doubledealer.log*"))
    assert {path.name for path in logs} <= {"doubledealer.log", "doubledealer.log.1"}
    assert all(path.stat().st_size < 520 * 1024 for path in logs)
    lines = [line for path in logs for line in path.read_text().splitlines()]
    assert all(re.fullmatch(r"[-\d]+ [:\d]+ \[\d+\] (x\\n){300} \d+", line) for line in lines)
    assert any(line.endswith(" 799") for line in lines)
