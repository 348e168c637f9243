"""What holds for every command."""

import re
import subprocess
import sys

import pytest

from door.cli import SUBJECTS, main
from door.errors import BAD_SETTINGS, NO_STORE
from tests.support.program import ROOT

COMMANDS = [name for subject in SUBJECTS for name in subject.commands]
NEED_NO_SETTING = (
    *("who", "say Hello", "close", "open", "pin", "pin Hello", "bans", "bans add 192.0.2.7"),
    *("players", "players ban Ace --yes", "players silence Ace", "backup {}"),
)
ADMINISTER = (
    *NEED_NO_SETTING,
    *("kick Ace", "bans remove 192.0.2.7", "reload", "tables", "tables close 1", "tables chat 1"),
    *("scores", "scores --json", "bulletins", "season Spring", "export Ace --out {}", "backup {} --yes"),
)


def test_help_lists_every_command_under_its_subject(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--help"])
    text = capsys.readouterr().out
    assert re.search(r"the store:\n  backup .*\n  restore .*\n\n", text)
    assert re.findall(r"^  ([a-z]+)  ", text, re.M) == COMMANDS
    assert max(map(len, text.splitlines())) < 80


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_help(name, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([name, "--help"])
    assert capsys.readouterr().out.startswith(f"usage: doubledealer {name} ")


@pytest.mark.parametrize(
    ("words", "cure"),
    [
        ("--data here who", "comes first, as in `doubledealer who --data"),
        ("score", "Did you mean:\n  scores "),
        ("unban Bob", "Did you mean:\n  players "),
        ("help", "--help` lists them"),
        ("players ban Bob Spam", "--reason TEXT"),
        ("--colour who", "unrecognized arguments: --colour"),
    ],
)
def test_a_slip_in_the_command_line_is_given_its_cure(words, cure, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(words.split())
    assert cure in capsys.readouterr().err


def test_no_subject_imports_asyncio_or_a_games_screens():
    subjects = ", ".join(f"door.commands.{each.module}" for each in SUBJECTS)
    code = f"import sys, {subjects}, door.lobby.bulletins; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert "door.commands.room" in modules
    assert not {"asyncio", "door.ui.dialogue", "door.play.session", "door.lobby.menu"} & set(modules)


@pytest.mark.parametrize("words", ADMINISTER)
def test_with_no_store_a_command_says_where_it_looked_and_makes_nothing(install, run, words):
    install.settings(games='bulletins = "text"')
    before = set(install.folder.rglob("*"))
    done = run(*words.format(install.folder / "out").split())
    assert (done.code, done.out) == (NO_STORE, "")
    assert str(install.data / "doubledealer.db") in done.err and "--data" in done.err
    assert set(install.folder.rglob("*")) == before


@pytest.mark.parametrize("words", NEED_NO_SETTING)
def test_a_typo_in_the_settings_is_reported_and_stops_no_command_that_needs_none(used, run, words):
    used.settings("[server]\nprot = 23")
    done = run(*words.format(used.folder / "copy.db").split())
    assert done.code == 0 and done.out and "did you mean server.port?" in done.err


def test_nor_does_it_stop_a_restore(used, run):
    copy = used.folder / "copy.db"
    run("backup", copy)
    used.settings("[server]\nprot = 23")
    used.store.write_bytes(b"damaged" * 1000)
    done = run("restore", copy, "--yes")
    assert done.code == 0 and "did you mean server.port?" in done.err
    assert used.query("SELECT name FROM players") == [("Ace",)]


@pytest.mark.parametrize("words", ["scores", "export Ace", "tables", "reload", "season Spring"])
def test_a_typo_stops_those_that_need_the_boards_date_or_its_rules(used, run, words):
    used.settings("[server]\nprot = 23")
    assert run(*words.split()).code == BAD_SETTINGS


def test_nor_does_it_cut_short_a_log_that_is_allowed_to_be_long(used, run):
    used.settings("[log]\nkilobytes = 9000\nsize = 1")
    (used.data / "doubledealer.log").write_text("line\n" * 200_000)
    assert run("close").code == 0
    assert used.log.count("line\n") == 200_000
