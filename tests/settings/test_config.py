"""`doubledealer config`, and that the model, the file and the manual list the same keys."""

import io
import re
from pathlib import Path

import pytest

from door.cli import main
from door.errors import BAD_SETTINGS, BAD_USAGE
from door.settings import FILE_NAME, Settings, load
from door.settings.keys import TABLES, Key, Table
from door.settings.model import Board, Door, Games, Gateway, Limits, Node, RLogin, Server
from door.settings.writer import as_toml


def tables(keys=TABLES):
    for name, table in keys.items():
        if isinstance(table, Table):
            yield name, table
            yield from ((f"{name}.{inner}", found) for inner, found in tables(table.keys))


def test_every_field_of_the_model_is_a_key():
    assert {"data", *TABLES} == set(Settings._fields)
    for name, table in tables():
        assert set(table.keys) == set(table.model._fields), name


def test_every_key_has_a_row_in_the_manual():
    manual = (Path(__file__).parents[2] / "docs" / "settings.md").read_text("utf-8")
    for name, table in tables():
        section = re.search(rf"^## `\[+{re.escape(name)}\]+`$(.*?)(?=^## |\Z)", manual, re.M | re.S)[1]
        keys = [key for key, kind in table.keys.items() if isinstance(kind, Key)]
        assert re.findall(r"^\| `(\w+)`", section, re.M) == keys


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
