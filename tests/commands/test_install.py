"""`config --write`, the settings file's name, and what `setup` makes."""

import os
import shutil

import pytest

from door.errors import BAD_SETTINGS
from door.settings import FILE_NAME, Settings, load
from tests.released.readings import STORE as RELEASED

MINE = '# Ask Sam first\n[board]\nname = "Zoë\'s Café"\n'


def test_config_write_makes_the_file_and_its_folder(run, tmp_path):
    data = tmp_path / "new" / "data"
    done = run("config", "--write", data=data)
    assert (done.code, done.out) == (0, f"The settings are in {data / FILE_NAME}\n")
    assert "[limits]" in (data / FILE_NAME).read_text() and load(data) == Settings(data)
    assert run("config", "--write", "--config", tmp_path / "other.toml").code == 0
    assert load(data, tmp_path / "other.toml") == Settings(data)


def test_it_keeps_the_values_the_mode_and_the_file_as_it_was(install, run):
    path = install.data / FILE_NAME
    for before, kept in ((MINE, "doubledealer.toml.old"), (MINE + "# More\n", "doubledealer.toml.old2")):
        path.write_text(before, "utf-8")
        path.chmod(0o660)
        assert kept in run("config", "--write").out
        assert (install.data / kept).read_text("utf-8") == before
    assert load(install.data).board.name == "Zoë's Café" and "[limits]" in path.read_text("utf-8")
    assert path.stat().st_mode & 0o777 == 0o660
    assert "as it was" not in run("config", "--write").out


def test_it_leaves_a_file_with_a_mistake_alone(install, run):
    (install.data / FILE_NAME).write_text("[server]\nprot = 23\n")
    assert run("config", "--write").code == BAD_SETTINGS
    assert (install.data / FILE_NAME).read_text() == "[server]\nprot = 23\n"


@pytest.mark.parametrize("name", ["doubledealer.toml.txt", "doubledealer.toml.toml", "DOUBLEDEALER.TOML"])
def test_the_file_is_read_under_the_name_that_an_editor_gave_it(tmp_path, name):
    (tmp_path / name).write_text(MINE, "utf-8")
    assert load(tmp_path).board.name == "Zoë's Café"
    assert load(tmp_path / "elsewhere", tmp_path / FILE_NAME).board.name == "Zoë's Café"


def test_of_two_such_files_neither_is_ignored(install, run):
    (install.data / "doubledealer.toml.txt").write_text(MINE, "utf-8")
    done = run("config")
    assert done.code == BAD_SETTINGS and "both doubledealer.toml and doubledealer.toml.txt" in done.err


BOARD = 4321  # the uid of a board's account
as_root = pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid() != 0, reason="needs root")


def test_setup_makes_the_folder_and_the_store_and_never_touches_one(run, tmp_path):
    data = tmp_path / "new" / "data"
    assert "Made the store" in run("setup", "enigma", data=data).err
    assert run("close", data=data).code == 0
    shutil.copyfile(RELEASED, data / "doubledealer.db")
    assert "Made" not in run("setup", "enigma", data=data).err
    assert (data / "doubledealer.db").read_bytes() == RELEASED.read_bytes()


def test_a_setup_that_fails_makes_nothing(run, tmp_path):
    assert run("setup", "mystic", "--io", "socket", data=tmp_path / "new").code == 2
    assert not (tmp_path / "new").exists()


@as_root
@pytest.mark.parametrize("sign", ["folder", "parent", "board", "program"])
def test_what_root_sets_up_is_the_boards(run, public, monkeypatch, sign):
    theirs = public / "bbs"
    theirs.mkdir()
    os.chown(theirs, BOARD, BOARD)
    data = {"folder": theirs, "parent": theirs / "doors" / "cards"}.get(sign, public / "cards")
    if sign == "program":
        monkeypatch.setattr("sys.prefix", str(theirs))
    flags = ["--board-folder", theirs] if sign == "board" else []
    assert run("setup", "talisman", *flags, data=data).code == 0
    assert {each.stat().st_uid for each in (data, data / "doubledealer.db", *data.iterdir())} == {BOARD}


@as_root
def test_in_a_folder_that_root_shares_the_store_is_left_for_the_board_to_make(run, public):
    public.chmod(0o777)
    assert "The first call will make the store" in run("setup", "enigma", data=public).err
    assert not (public / "doubledealer.db").exists()


def test_a_command_that_may_begin_an_install_says_when_it_finds_none(used, run, tmp_path):
    copy, mistyped = tmp_path / "copy.db", tmp_path / "dtaa"
    run("backup", copy)
    for words in (["config", "--write"], ["restore", copy]):
        assert "no store" not in run(*words, typed="n\n").err
        assert f"There is no store in {mistyped}: check --data" in run(*words, typed="n\n", data=mistyped).err
