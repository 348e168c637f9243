"""`backup`, the daily backups, and who owns what is made in the data folder."""

import os
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import pytest

from door import files
from door.cli import main
from door.clock import DAY
from door.errors import Failure
from door.log import LOG_NAME, log_once
from door.settings import Settings
from door.settings.model import Backups
from door.store import backup, database, timekeeping
from door.store.daily_backup import DailyBackup
from door.store.errors import StoreError
from door.store.restore import restore
from tests.store.helpers import caller
from tests.support import saves
from tests.support.clocks import held_at
from tests.support.terminal import PATIENCE

MONDAY = date(2026, 3, 2)
NOBODY = 65534
AT_ONCE = "import door.store.daily_backup as d; d.FIRST_SECONDS = 0; d.LOOK_SECONDS = 0.02"
posix = pytest.mark.skipif(os.name != "posix", reason="needs Unix owners and modes")


def names(path):
    with closing(backup.open_backup(path)) as db:
        backup.check(db, path)
        return [name for (name,) in db.execute("SELECT name FROM players ORDER BY name")]


def spoil_an_index(path):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(
            """PRAGMA writable_schema = ON;
            UPDATE sqlite_master SET sql = replace(sql, 'name_key', 'board') WHERE name = 'players_by_name'"""
        )


def look(path, day, **backups):
    return DailyBackup(lambda: Settings(path.parent, backups=Backups(**backups)), held_at(day)).look()


def days(path):
    return [(each.day - MONDAY).days for each in backup.dated(path.parent / "backups")]


def day(number):
    return MONDAY + timedelta(number)


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_backup_refuses_what_restore_would(db, path, tmp_path):
    caller(db, "Ann")
    backup.back_up(path, tmp_path / "good.db")
    spoil_an_index(shutil.copy(tmp_path / "good.db", tmp_path / "bad.db"))
    with pytest.raises(StoreError, match="damaged"):
        backup.back_up(tmp_path / "bad.db", tmp_path / "good.db")
    assert main(["restore", str(tmp_path / "bad.db"), "--data", str(path.parent), "--yes"]) == 1
    assert names(tmp_path / "good.db") == ["Ann"]


def test_no_other_install_and_no_empty_store_replaces_a_backup(db, path, tmp_path):
    target, other = tmp_path / "copy.db", tmp_path / "other.db"
    caller(db, "Ann")
    backup.back_up(path, target)
    with saves.connect(other, "another install") as elsewhere:
        caller(elsewhere, "Bob")
    (tmp_path / "blank.db").touch()
    db.execute("DELETE FROM players")
    for store, words in ((other, "another install"), (tmp_path / "blank.db", "empty"), (path, "has none")):
        with pytest.raises(Failure, match=words):
            backup.back_up(store, target)
    assert names(target) == ["Ann"]


def test_each_day_has_one_and_seven_daily_and_four_weekly_are_kept(db, path):
    folder = path.parent / "backups"
    folder.mkdir()
    strangers = [folder / "doubledealer-2020-01-01-0badcafe.db", folder / "doubledealer-2020-01-01.db"]
    for stranger in strangers:
        stranger.touch()
    for number in range(45):
        assert look(path, day(number))
    caller(db, "Late")
    assert look(path, day(44))
    assert days(path)[:-1] == [44, 43, 42, 41, 40, 39, 38, 35, 28, 21, 14]
    assert all(stranger.exists() for stranger in strangers)
    assert names(backup.dated(folder)[0].path) == []

    look(path, day(400))  # by count, not by age
    assert days(path)[:-1] == [400, 44, 43, 42, 41, 40, 39, 35, 28, 21, 14]


def test_one_from_the_future_pushes_out_none_and_does_not_stand_for_its_day(db, path):
    for number in range(9):
        look(path, day(number))
    real, wrong = days(path), held_at(day(20))
    for clock in (held_at(day(8)), wrong):
        timekeeping.note(db, clock, lambda db, player: None)
    look(path, day(20))
    assert days(path) == [20, *real]

    caller(db, "Ann")
    look(path, day(9))
    assert backup.latest(path.parent / "backups", backup.install_id(db), day(9)).day == day(9)
    look(path, day(20))
    assert names(backup.dated(path.parent / "backups")[0].path) == ["Ann"]


def test_a_damaged_store_or_a_short_disk_is_logged_and_prunes_nothing(db, path, monkeypatch, caplog):
    caller(db, "Ann")
    for number in range(1, 8):
        look(path, day(number))
    with monkeypatch.context() as patch:
        patch.setattr(backup, "SPARE_BYTES", 1 << 60)
        assert not look(path, day(8))
    spoil_an_index(path)
    assert not look(path, day(8))
    assert "MB are free" in caplog.text and "damaged" in caplog.text
    assert days(path) == [7, 6, 5, 4, 3, 2, 1] and not list(path.parent.rglob("*partial*"))


def test_one_that_is_cut_short_or_in_other_hands_is_left_to_the_next(db, path):
    folder, install = path.parent / "backups", backup.install_id(db)
    with pytest.raises(InterruptedError):
        backup.back_up_today(path, folder, install, MONDAY, stopping=lambda: True)
    with database.exclusively(path, 0, path.with_suffix(".backup.lock")):
        assert look(path, MONDAY)
    (folder / f".doubledealer-{install}.partial").write_text("what a killed door left")
    assert days(path) == []
    look(path, MONDAY)
    assert days(path) == [0] and not list(folder.glob("*partial*"))


def test_the_settings_move_them_or_turn_them_off(db, path, tmp_path):
    look(path, MONDAY, daily=False)
    look(path, MONDAY, folder=tmp_path / "far" / "away")
    assert days(path) == [] and len(backup.dated(tmp_path / "far" / "away")) == 1


def test_a_door_makes_one_and_a_server_the_next_days_and_restore_lists_them(install):
    folder = install.data / "backups"
    assert "no daily backups" in install.run("restore").stderr
    install.prelude = AT_ONCE
    install.door()
    wait_until(lambda: "backed up" in install.log)
    install.serve()
    install.clock.leap(DAY)
    wait_until(lambda: len(backup.dated(folder)) == 2)
    listing = install.run("restore").stdout.splitlines()
    assert [line.split()[3] for line in listing[:-1]] == [str(each.path) for each in backup.dated(folder)]
    assert names(backup.dated(folder)[0].path) == ["Ace"]


def test_the_list_of_backups_says_what_each_holds(db, path, commands):
    look(path, MONDAY)
    caller(db, "Ann")
    for days_later in (1, 2):
        look(path, MONDAY + timedelta(days_later))
    backup.dated(path.with_name("backups"))[0].path.write_text("torn")

    *rows, advice = commands.said(
        "restore", data=path.parent, clock=held_at(MONDAY + timedelta(2))
    ).splitlines()

    holds = [row.partition(".db")[2].strip() for row in rows]
    assert holds == ["cannot be read", "players: 1, games: 0", "players: 0, games: 0"]
    assert "a copy that you made" in advice


def test_a_door_leaves_at_once_though_its_backup_hangs(install):
    install.prelude = f"""{AT_ONCE}
import threading, door.log, door.store.database
door.store.database.copy = lambda *_: (door.log.log.info("copying"), threading.Event().wait())"""
    ace = install.door()
    wait_until(lambda: "copying" in install.log)
    ace.close()
    assert ace.process.wait(PATIENCE) == 0 and backup.dated(install.data / "backups") == []


@posix
def test_all_that_is_made_in_the_data_folder_has_its_owner_and_the_stores_mode(path):
    data = path.parent
    data.mkdir()
    if os.geteuid() == 0:
        os.chown(data, NOBODY, NOBODY)
    database.connect(path, write=True).close()
    path.chmod(0o660)
    (data / LOG_NAME).touch(0o644)  # as 2.0.0 left it

    log_once(data, "a line")
    look(path, MONDAY)
    backup.back_up(path, data / "copy.db")
    restore(path, data / "copy.db", saves.BOOK, held_at(MONDAY), lambda db: None)
    files.write_whole(data / "key", b"private", 0o600)

    for made in data.rglob("*"):
        assert (made.stat().st_uid, made.stat().st_gid) == (data.stat().st_uid, data.stat().st_gid), made
        assert made.is_dir() or made.stat().st_mode & 0o777 == (0o600 if made.name == "key" else 0o660), made


@posix
def test_a_folder_that_a_group_shares_needs_no_umask(path):
    path.parent.mkdir()
    path.parent.chmod(0o2770)
    database.connect(path, write=True).close()
    look(path, MONDAY)
    assert {made.stat().st_mode & 0o7777 for made in path.parent.rglob("*")} == {0o660, 0o2770}


@posix
def test_logs_that_were_left_open_to_all_are_closed(install):
    logs = [install.data / LOG_NAME, install.data / f"{LOG_NAME}.1"]
    for log in logs:
        log.touch()
        log.chmod(0o644)
    install.door()
    wait_until(lambda: install.log)
    assert [log.stat().st_mode & 0o007 for log in logs] == [0, 0]


@posix
def test_a_log_that_this_user_cannot_write_makes_way():
    user = os.geteuid()
    with tempfile.TemporaryDirectory() as name:  # pytest's own is closed to other users
        os.chmod(name, 0o777)
        (log := Path(name, LOG_NAME)).touch(0o444)
        os.seteuid(user or NOBODY)
        try:
            log_once(log.parent, "a line")
        finally:
            os.seteuid(user)
        assert "a line" in log.read_text()


@posix
def test_a_log_that_is_a_link_leaves_its_target_as_it_is(db, path, tmp_path):
    (tmp_path / "elsewhere").touch()
    (tmp_path / "elsewhere").chmod(0o604)
    (path.parent / LOG_NAME).symlink_to(tmp_path / "elsewhere")
    log_once(path.parent, "a line")
    assert (tmp_path / "elsewhere").stat().st_mode & 0o777 == 0o604


@posix
def test_a_backup_that_cannot_be_read_says_why(install):
    saves.write(install, saves.sign_in)
    copy = install.folder / "copy.db"
    install.run("backup", copy)
    copy.chmod(0)
    if os.geteuid() == 0:  # who may read anything
        install.prelude = f"""
import os, door.store.restore as r
opening = r.open_backup
r.open_backup = lambda path: (os.seteuid({NOBODY}), opening(path))"""
    refused = install.run("restore", copy, "--yes")
    assert refused.returncode == 1 and "this user cannot read it: Permission denied" in refused.stderr
