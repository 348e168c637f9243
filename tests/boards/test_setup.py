"""What `setup` prints is run as each board would run it."""

import configparser
import json
import os
import re
import socket
import subprocess
import sys
import time
import tomllib
from datetime import date
from importlib import import_module
from pathlib import Path, PureWindowsPath
from random import Random
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import pytest

from door.boards.launcher import Launcher
from door.cli import main
from door.errors import Failure
from door.store.tables import seating
from door.store.tables.model import Offer, Terms
from tests.launch.boards import answer, quits, to_menu
from tests.support.program import ROOT, tcp_pair
from tests.support.saves import TABLE_RULES, sign_in, write
from tests.support.terminal import SocketTerminal, Terminal

AWKWARD = 'Tom\'s $HOME; "cards" é'


@pytest.fixture
def home():
    """An install whose paths are short, as a temporary folder's seldom are."""
    with TemporaryDirectory(dir="/tmp") as name:
        program = Path(name, "doubledealer")
        program.write_text(
            f"#!{sys.executable}\nimport sys\nsys.path.insert(0, {str(ROOT)!r})\n"
            "from door import main\nsys.exit(main())\n"
        )
        program.chmod(0o755)
        yield Path(name)


@pytest.fixture
def setup(install, home):
    def setup(*words, exit_code=0):
        install.prelude = "import sys; sys.argv[0] = './doubledealer'"
        result = install.run("setup", *words, cwd=home, data=False)
        assert result.returncode == exit_code, result.stderr
        return result.stderr if exit_code else result.stdout

    return setup


def launch(install, words, cwd="/", **options):
    """With no HOME or PATH, as under an ENiGMA env block."""
    process = subprocess.Popen(words, cwd=cwd, env={}, start_new_session=True, **options)
    install._processes.append(process)
    return process


def on_pty(install, words, cwd="/"):
    master, slave = os.openpty()
    process = launch(install, words, cwd, stdin=slave, stdout=slave, stderr=slave)
    os.close(slave)
    return install.watch(Terminal(master), process)


def on_socket(install, words, cwd="/"):
    near, far = tcp_pair()
    with far:
        process = launch(install, words(far.fileno()), cwd, stdin=subprocess.DEVNULL, pass_fds=[far.fileno()])
    return install.watch(SocketTerminal(near), process)


def field(text, label):
    return re.search(rf"^\s+{label}:?\s+(.*)", text, re.MULTILINE)[1]


def program_section(text):
    ini = configparser.ConfigParser(interpolation=None)
    ini.read_string(f"[root]\n{text}")
    assert ini["root"]["name"] == "Double Dealer"
    return ini["prog:DDEALER"]


def synchronet(install, text):
    section = program_section(text)
    command, folder = section["cmd"], section["startup_dir"]
    assert len(command) <= 100 and len(folder) < 100 and not set(command) & set('<>|;"')
    assert section["type"] == "XTRN_DOOR32"

    def words(kind, handle):
        return command.replace("%f", str(install.door32(kind, handle))).split(" ")

    if "XTRN_IO_INTS" in section["settings"]:
        return on_pty(install, words(0, -1), folder)
    return on_socket(install, lambda handle: words(2, handle), folder)


def enigma(install, text):
    path = str(install.door32(2, -1))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        values = {"{dropFilePath}": path, "{srvPort}": str(listener.getsockname()[1])}
        arguments = [values.get(word, word) for word in json.loads(field(text, "args"))]
        words = [json.loads(field(text, "cmd")), *arguments]
        if field(text, "io") == '"stdio"':
            return on_pty(install, words)
        return answer(install, listener, launch(install, words, stdin=subprocess.DEVNULL))


def mystic(install, text):
    folder = install.door32(2, 0, "Mystic 1.10").parent
    return on_pty(install, ["/bin/sh", "-c", field(text, "Data").replace("%P", f"{folder}/")])


def wwiv(install, text):
    command = field(text, "Filename")
    assert len(command) <= 78
    command = command.replace("%E", str(install.door32(0, 0, "WWIV 5.9")))
    if field(text, "Exec Mode") == "STDIO":
        return on_pty(install, ["/bin/sh", "-c", command])
    return on_socket(install, lambda handle: ["/bin/sh", "-c", command.replace("%H", str(handle))])


def talisman(install, text):
    (item,) = tomllib.loads(text)["menuitem"]
    (install.folder / "temp").mkdir()
    install.door32(0, 9, "Talisman v0.54").parent.rename(install.folder / "temp" / "3")
    return on_pty(install, [item["data"], "3"], install.folder)


@pytest.mark.parametrize(
    ("board", "data", "flags"),
    [
        (synchronet, "d", []),
        (synchronet, AWKWARD, ["--io", "stdio"]),
        (synchronet, "long" * 18, []),
        (enigma, AWKWARD, []),
        (enigma, "d", ["--io", "stdio"]),
        (mystic, "d", []),
        (mystic, AWKWARD, []),
        (mystic, "dos", ["--script", "dd.sh"]),
        (wwiv, "d", ["--io", "stdio"]),
        (wwiv, "my cards", []),
        (talisman, AWKWARD, []),
    ],
)
def test_the_entry_launches_the_door(install, home, setup, board, data, flags):
    text = setup(board.__name__, "--data", data, *flags)
    quits(install, to_menu(board(install, text)))
    assert (home / data / "doubledealer.db").exists()


def test_a_line_that_fits_needs_no_script(home, setup):
    section = program_section(setup("synchronet", "--data", "d"))
    assert section["cmd"] == f"{home.resolve()}/doubledealer door %f --data {home.resolve()}/d"
    assert not list((home / "d").glob("*.sh"))


def test_the_settings_file_goes_along(install, home, setup):
    (home / "my.toml").write_text('[board]\nname = "The Copper Kettle"')
    enigma(install, setup("enigma", "--data", "d", "--config", "my.toml")).expect("The Copper Kettle")


@pytest.mark.parametrize(
    ("words", "exit_code", "cause"),
    [
        (["synchronet", "--data", "long" * 30], 1, "--script"),
        (["wwiv", "--data", "long" * 15], 1, "--script"),
        (["mystic", "--data", "dos"], 1, "/DOS"),
        (["talisman", "--data", "d", "--script", "doubledealer"], 1, "something else is there"),
        (["enigma", "--data", "a\nb"], 1, "such a character"),
        (["mystic", "--data", "d", "--io", "socket"], 2, "--io"),
        (["enigma", "--data", "d", "--config", "none.toml"], 3, "no such settings file"),
    ],
)
def test_an_entry_that_could_not_work_is_refused(home, setup, words, exit_code, cause):
    assert cause in setup(*words, exit_code=exit_code)
    assert [path.name for path in home.iterdir()] == ["doubledealer"]


def test_its_own_script_is_rewritten(home, setup):
    setup("talisman", "--data", "d")
    setup("talisman", "--data", "d", "--board-folder", "/bbs")
    assert "/bbs/temp/" in (home / "d" / "talisman.sh").read_text()


def test_wwiv_gets_78_characters_and_not_one_more():
    def entry(data):
        return import_module("door.boards.wwiv").entry(
            Launcher(("/dd",), ("--data", data), Path("/s"), False)
        )

    fits = "/" + "d" * 44
    assert len(field(entry(fits).text, "Filename")) == 78
    assert entry(fits + "d").script and not entry(fits).script
    assert "//CE" in entry(fits).text and field(entry(fits).text, "Pause after") == "Yes"


def test_a_data_folder_inside_an_environment_is_warned_of(tmp_path, capsys):
    (tmp_path / "dd").mkdir()
    (tmp_path / "dd" / "pyvenv.cfg").touch()
    for data, warned in (("dd/data", True), ("dd-data", False)):
        assert main(["setup", "enigma", "--data", str(tmp_path / data)]) == 0
        assert ("would delete every player" in capsys.readouterr().err) == warned


LOGON_COMMANDS = {
    "synchronet": r"(?s)prog:DDWAIT.*?^cmd = (.*?)$",
    "mystic": r"FIRSTCMD\n.*\n +Data +(.*)",
    "wwiv": r"LOGON_CMD = (.*)",
    "talisman": r'^# data = "(.*)"',
}


@pytest.mark.parametrize("board", LOGON_COMMANDS)
@pytest.mark.parametrize("data", ["d", "my cards"])
def test_the_logon_entry_runs_waiting_on_the_same_store(home, monkeypatch, capsys, board, data):
    (home / "doubledealer").write_text('#!/bin/sh\nprintf "%s\\n" "$@"')
    monkeypatch.setattr("sys.argv", [str(home / "doubledealer")])
    (home / data).mkdir()
    assert main(["setup", board, "--data", str(home / data)]) == 0
    command = re.search(LOGON_COMMANDS[board], capsys.readouterr().out, re.MULTILINE)[1]
    line = (
        f"'{command}' 3"
        if board == "talisman"
        else re.sub("%[fE]|%Pdoor32.sys", "temp/3/door32.sys", command)
    )
    words = subprocess.check_output(line, shell=True, cwd=home / data, text=True).splitlines()
    hold = ["--hold"] if board == "synchronet" else []
    assert words == ["waiting", "temp/3/door32.sys", *hold, "--data", str(home / data)]


def invite_the_caller(install):
    def invite(db):
        guest, at = (
            sign_in(db),
            seating.Circumstances(time.time(), date.today(), 3600, 10, Random(1), TABLE_RULES),
        )
        seating.open_table(db, sign_in(db, "Host", None, 8), Terms("dallas", others=(Offer(guest.id),)), at)

    write(install, invite)


@pytest.mark.parametrize("asked", ["--hold", "SBBSNODE", None])
def test_the_line_at_logon_is_held_only_when_there_is_one(install, monkeypatch, capsys, asked):
    held, words = [], ["waiting", str(install.door_sys()), "--data", str(install.data)]
    clock = SimpleNamespace(sleep=lambda seconds: held.append((capsys.readouterr().out, seconds)))
    monkeypatch.setattr("door.commands.room.time", clock)
    if asked == "SBBSNODE":
        monkeypatch.setenv(asked, "/sbbs/node1/")
    elif asked:
        words.append(asked)
    write(install, sign_in)
    assert (main(words), held) == (0, [])
    invite_the_caller(install)
    assert (main(words), held) == (0, [("You have 1 invitation.\n", 3)] if asked else [])


def test_enigma_pauses_at_logon_only_for_a_line(install, capsys):
    main(["setup", "enigma", "--data", str(install.data)])
    entry = capsys.readouterr().out.partition("doubleDealerWaiting: {")[2]
    words = json.loads(field(entry, "args"))
    assert words[words.index("waiting") :] == [
        "waiting",
        "{dropFilePath}",
        "--hold",
        "--data",
        str(install.data),
    ]
    assert "nextTimeout" not in entry


def test_a_margin_puts_the_line_at_logon_low_enough_to_survive_scrolling(install):
    invite_the_caller(install)
    words = ["waiting", str(install.door_sys()), "--margin", "3"]
    assert install.run(*words).stdout == "\n\n\nYou have 1 invitation.\n"


def on_windows(board, program="C:\\dd\\doubledealer.exe", data="C:\\dd\\data", **options):
    install = Launcher((program,), ("--data", data), PureWindowsPath(data, "dd.bat"), True, **options)
    return import_module(f"door.boards.{board}").entry(install)


class TestWindows:
    SPACED = "C:\\Program Files\\dd\\doubledealer.exe"

    def test_synchronet_does_not_echo_stdio(self):
        section = program_section(on_windows("synchronet", io="stdio").text)
        assert section["cmd"] == "C:\\dd\\doubledealer.exe door %f --data C:\\dd\\data"
        assert "XTRN_NOECHO" in section["settings"]

    def test_synchronet_reaches_awkward_paths_through_a_batch_file(self):
        text, script = on_windows("synchronet", self.SPACED, "C:\\100% fun")
        section = program_section(text)
        assert (section["cmd"], section["startup_dir"]) == (".\\dd.bat %f", "C:\\100% fun")
        assert "XTRN_SH" in section["settings"]
        assert script.splitlines()[-1] == f'"{self.SPACED}" door %* --data "C:\\100%% fun"'

    def test_enigma_gets_its_backslashes(self):
        assert json.loads(field(on_windows("enigma", self.SPACED).text, "cmd")) == self.SPACED

    def test_mystic_and_talisman_use_the_socket(self):
        assert "--stdio" not in on_windows("mystic").text
        text, script = on_windows("talisman")
        assert tomllib.loads(text)["menuitem"][0]["data"] == "C:\\dd\\data\\dd.bat"
        assert '"temp\\%1\\door32.sys" --socket %2' in script

    def test_wwiv_has_stdio_here_too(self):
        text = on_windows("wwiv", io="stdio").text
        assert field(text, "Exec Mode") == "STDIO" and '"%E" --stdio' in field(text, "Filename")

    def test_wwiv_never_gets_a_quoted_program(self):
        assert field(on_windows("wwiv", self.SPACED).text, "Filename").startswith("C:\\dd\\data\\dd.bat ")
        with pytest.raises(Failure, match="--script"):
            on_windows("wwiv", data="C:\\my data")
