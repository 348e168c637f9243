"""`doubledealer config`, and that the model, the file and the manual list the same keys."""

import io
import re

import pytest

from door.cli import main
from door.errors import BAD_SETTINGS, BAD_USAGE
from door.settings import FILE_NAME, Settings, load
from door.settings.keys import TABLES
from door.settings.model import Board, Door, Games, Gateway, Limits, Node, RLogin, Server
from door.settings.writer import as_toml
from tests.settings.manual import MANUAL, rewritten, tables


def test_every_field_of_the_model_is_a_key():
    assert {"data", "config", *TABLES} == set(Settings._fields)
    for name, table in tables():
        assert set(table.keys) == set(table.model._fields), name


def test_the_manual_has_every_key_with_its_default_range_and_comment():
    manual = MANUAL.read_text("utf-8")
    assert manual == rewritten(manual), "run python -m tests.settings.manual"
    assert "| `idle_seconds` | `300` | 1 to 86400 | Time without a key before a call is ended. |" in manual


@pytest.fixture
def config(tmp_path, monkeypatch):
    def run(out):
        monkeypatch.setattr("sys.stdout", out)
        return main(["config", "--data", str(tmp_path)])

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "ascii", "cp1252"])
@pytest.mark.parametrize("changed", [False, True])
def test_the_output_loads_back_the_same(config, tmp_path, encoding, changed):
    wanted = Settings(tmp_path)
    if changed:
        wanted = Settings(
            tmp_path,
            Board('Zoë\'s "Café" \\ 🂡', "a\\b", "Europe/Oslo"),
            Server("::1", 23, "cp437"),
            (Node(2401, tmp_path / "1"), Node(2402, tmp_path / "2" / "DOOR.SYS")),
            RLogin(513, "127.0.0.1", (Gateway("A", ("::1", "10.0.0.0/8"), 1), Gateway("B", ("192.0.2.7",)))),
            Door("ascii", 0),
            Limits(*(default + 1 for default in Limits())),
            Games(3, False, tmp_path / "art", tmp_path / "out"),
        )
        (tmp_path / FILE_NAME).write_text(as_toml(wanted), "utf-8")
    with open(tmp_path / "new.toml", "w", encoding=encoding) as out:
        assert config(out) == 0
    assert load(tmp_path, tmp_path / "new.toml") == wanted


def test_the_examples_work_when_uncommented(tmp_path):
    text = as_toml(Settings(tmp_path))
    text = re.sub(r"^# (?=\[\[|\w+ = )", "", text, flags=re.M)
    (tmp_path / FILE_NAME).write_text(text)
    loaded = load(tmp_path)
    assert (loaded.nodes[0].port, loaded.rlogin.boards[0].name) == (2401, "Copper Kettle")


def test_printing_over_the_file_gives_the_defaults_and_says_so(config, tmp_path, capsys):
    with open(tmp_path / FILE_NAME, "w") as out:
        assert config(out) == 0
    assert "now holds the defaults" in capsys.readouterr().err
    assert (tmp_path / FILE_NAME).read_text() == as_toml(Settings(tmp_path))


def test_a_written_file_follows_its_folder_when_that_is_moved(tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    old.mkdir()
    (old / FILE_NAME).write_text(
        f"[games]\nbulletins = 'www'\nart = '{tmp_path}'\n[league]\noutbound = ['../out', '.']\n"
        "[[nodes]]\nport = 2401\npath = 'node1'\n"
    )
    assert main(["config", "--write", "--data", str(old)]) == 0
    moved = load(old.rename(new))
    assert (moved.games.bulletins, moved.games.art) == (new / "www", tmp_path)
    assert (moved.league.outbound, moved.nodes[0].path) == ((new / "../out", new), new / "node1")


def test_an_abbreviated_time_zone_is_not_taken_for_another(config, tmp_path, capsys):
    (tmp_path / FILE_NAME).write_text("[board]\ntimezone = 'CST'\n")
    assert config(io.StringIO()) == BAD_SETTINGS
    assert capsys.readouterr().err.endswith("not 'CST'\n")


def test_appending_to_the_file_is_refused(config, tmp_path):
    (tmp_path / FILE_NAME).write_text("[server]\n")
    with open(tmp_path / FILE_NAME, "a") as out:
        assert config(out) == BAD_USAGE
    assert (tmp_path / FILE_NAME).read_text() == "[server]\n"


def test_a_wrong_file_prints_nothing_but_the_cause(config, tmp_path, capsys):
    (tmp_path / FILE_NAME).write_text("[server]\nprot = 1\n")
    out = io.StringIO()
    assert config(out) == BAD_SETTINGS
    assert out.getvalue() == ""
    assert "server.port" in capsys.readouterr().err
