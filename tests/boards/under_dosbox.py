"""The relay under DOSBox, behind a stand-in for the board. It is slow, so only `make test-dos` runs it."""

import os
import re
import socket
import subprocess
from pathlib import Path
from random import Random

import pytest

from tests.support.dos import set_up
from tests.support.players import dallas_keys
from tests.support.program import Install
from tests.support.servers import eventually
from tests.support.terminal import PATIENCE, STATUS, SocketTerminal

MENU, BOARD_MENU = "What will it be", r"Board menu>\s*$"
QUIET = """\
[dosbox]
memsize=1
[render]
frameskip=10
[cpu]
cycles=fixed 3000
[mixer]
nosound=true
[midi]
mpu401=none
mididevice=none
[sblaster]
sbtype=none
oplmode=none
[speaker]
pcspeaker=false
tandy=off
disney=false
"""


class Board:
    """Its drive C: is a folder here, and each node is a DOSBox that dials its caller."""

    def __init__(self, install, make="wildcat", *flags):
        self.install, self.drive = install, install.folder / "drive c"
        self.home = self.drive / "WILDCAT"
        self.home.mkdir(parents=True)
        drop_file = self.home / "WCWORK" / "NODE{node}" / "DOOR.SYS"
        where = ("--board-folder", self.home) if make == "wildcat" else ("--drop-file", drop_file)
        self.printed, self.arranged = set_up(install, make, *where, *flags)
        self.settings = re.search(r"(?s)\[serial\].*?mount .*?\n", self.printed)[0].replace("       ", "")
        self.door = re.search(r"Y:\\\S+BAT", self.printed)[0]
        if make == "wildcat":  # which runs a copy
            self.door = Path(self.arranged.folder, self.door[3:]).read_text().strip()

    def call(self, node=1, com=1, port_id=None, arguments="", by_modem=False, **user):
        """A caller at the board's menu. With `port_id` the board says that they are on another port."""
        work = self.home / "WCWORK" / f"NODE{node}"
        work.mkdir(parents=True)
        port_id = com if port_id is None else port_id
        record = self.install.door_sys(node=node, **user).read_bytes()
        (work / "USER.TXT").write_bytes(record.replace(b"COM1", b"COM%d" % port_id))
        (work / "DOOR.BAT").write_text(
            f"TYPE USER.TXT > DOOR.SYS\n{self.door} {arguments}\nIF ERRORLEVEL 1 MD FAILED\nMD RETURNED\n",
            newline="\r\n",
        )
        with socket.create_server(("127.0.0.1", 0)) as listener, open(work / "dosbox.log", "w") as log:
            port = listener.getsockname()[1]
            line = f"nullmodem server:127.0.0.1 port:{port} transparent:1 txdelay:1"
            build = ["nasm", f"-DCOM={com}", "-o", work / "BOARD.COM", Path(__file__).with_name("board.asm")]
            if by_modem:
                line, build = "modem listenport:0", [*build, f"-DDIAL={port}"]
            subprocess.run(build, check=True)
            (work / "dosbox.conf").write_text(
                f"{QUIET}[serial]\nserial{com}={line}\n{self.settings}"
                f'mount C "{self.drive}"\nC:\nCD \\WILDCAT\\WCWORK\\NODE{node}\n'
                f"SET WCNODEID={node}\nSET WCPORTID={port_id}\nBOARD\nEXIT\n"
            )
            headless = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "HOME": str(work)}
            dosbox = subprocess.Popen(
                ["dosbox", "-conf", work / "dosbox.conf"],
                env=os.environ | headless,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
            self.install._processes.append(dosbox)
            listener.settimeout(PATIENCE)
            caller = self.install.watch(SocketTerminal(listener.accept()[0]), dosbox)
        caller.speakers, caller.work = [], work  # DOSBox is never at rest
        return caller.expect(BOARD_MENU)


def enter(caller):
    return caller.press("D", "Press Enter").press("\r", MENU)


def is_at_the_board(caller):
    """Its own interrupt handler has the keys again."""
    caller.expect(BOARD_MENU).press("!", "Board menu>!")


@pytest.fixture
def other_install(tmp_path):
    (tmp_path / "direct").mkdir()
    other = Install(tmp_path / "direct")
    yield other
    other.close()


def test_a_round_of_each_game_looks_as_it_does_on_a_direct_call(install, other_install):
    board = Board(install)
    port = set_up(other_install)[1].first_port
    install.serve("--dos")
    server = other_install.serve("--node", f"{port}={other_install.door_sys()}")
    relayed, direct = board.call(), server.call(port).expect("Press Enter")

    def cells(caller):
        return [[caller.screen.buffer[y][x] for x in range(80)] for y in range(STATUS)]

    def alike():
        direct.read(0)
        return relayed.lines[:STATUS] == direct.lines[:STATUS] and cells(relayed) == cells(direct)

    def press(key, pattern=None):
        direct.press(key, pattern)
        relayed.send(key)
        relayed.until(alike, f"it showed\n{direct.text}\n")

    relayed.press("D").until(alike)
    press("\r", MENU)
    for key in "1\r123456789":
        press(key)
    assert "Round over" in relayed.text
    for key in "\rQK2":
        press(key)
    press("\r", "Your turn|You drew|Round over")
    rng = Random(0)
    while "Round over" not in relayed.prompt:
        for key in dallas_keys(direct, rng):
            press(key, r"\? Help")
    assert install.moves() == other_install.moves()


@pytest.mark.parametrize("by_modem", [False, True])
def test_two_nodes_a_quit_a_second_run_and_a_hang_up(install, by_modem):
    board = Board(install)
    install.serve("--dos")
    ace = enter(board.call(node=1, by_modem=by_modem)).expect("Ace")
    bo = enter(board.call(node=12, com=2, by_modem=by_modem, name="Bo Diddley", alias="Bo", number=8)).expect(
        r"Bo +\d+ min"
    )

    is_at_the_board(ace.press("Q", "Thanks for playing"))
    assert b"CARRIER" not in ace.raw and not (ace.work / "FAILED").exists()
    enter(ace).press("1", "Press Enter to deal").send("\r")

    bo.press("1", "Press Enter to deal").send(b"\xff\xff\xff+++\r")  # no way into the modem's commands
    bo.expect("Which box").close()
    assert bo.process.wait(PATIENCE) == 0 and (bo.work / "RETURNED").exists()
    eventually(lambda: re.search("Bo left .*: hung up", install.log))
    ace.expect("Which box").press("5").press("5", "Box 5 is taken")
    for text in (install.log, (bo.work / "dosbox.log").read_text(), bo.raw.decode("cp437")):
        assert board.arranged.key not in text.lower()


@pytest.mark.parametrize("arguments", ["", r"C:\WILDCAT\WCWORK\NODE11\DOOR.SYS", "COM2 11"])
def test_any_other_board_gives_its_port_and_node_by_door_sys_or_by_number(install, arguments):
    board = Board(install, "dos", "--modem", 3)
    install.serve("--dos")
    board.call(node=11, com=2, arguments=arguments).press("D", "Press Enter")
    assert "Ace came in" in install.log


def is_told(caller, words):
    caller.press("D", words).send(" ")
    is_at_the_board(caller)
    assert (caller.work / "FAILED").exists()


def test_a_server_that_is_down_is_named_and_then_reached(install):
    caller = Board(install).call()
    is_told(caller, "its server is not running")
    install.serve("--dos")
    enter(caller)


def test_the_key_is_not_sent_to_a_port_that_does_not_ask(install):
    board = Board(install)
    with socket.create_server(("127.0.0.1", board.arranged.first_port)) as listener:
        listener.settimeout(PATIENCE)
        caller = board.call()
        caller.send("D")
        with listener.accept()[0] as sock:
            sock.sendall(b"\xff\xfb\x01")
            caller.expect("not the relay's").send(" ")
            assert sock.recv(100) == b""


def test_each_mistake_in_the_install_is_named(install):
    board = Board(install)
    is_told(board.call(node=13), "more --nodes")
    board.settings = board.settings.replace("modem listenport:0", "disabled")
    is_told(board.call(node=1), "DOSBox has no modem")
    Path(board.arranged.folder, "DDRELAY.CFG").write_text("4 2401 12 short")
    is_told(board.call(node=2), "DDRELAY.CFG is missing or damaged")


def test_a_local_login_is_told_on_the_boards_own_screen(install):
    caller = Board(install).call(port_id=0)
    caller.press("D", BOARD_MENU)
    assert (caller.work / "FAILED").exists() and caller.raw == b"\r\nBoard menu>" * 2
    assert b"cannot be played on a local login" in (caller.work / "SCREEN").read_bytes()[::2]
