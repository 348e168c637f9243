"""`doctor` finds each fault, gives its cure, and changes nothing."""

import json
import os
import shutil
import socket
import sqlite3
from collections import namedtuple
from contextlib import closing

import pytest

from door.store import backup, database, timekeeping
from tests.released.readings import STORE as RELEASED
from tests.support.certificates import new_certificate
from tests.support.clocks import DAY
from tests.support.program import free_port

TOPICS = "versions settings folder store clock backups space ports certificate art bulletins league sysop"


def settings(install, text="", games=""):
    (install.data / "doubledealer.toml").write_text(f"{text}\n[games]\n{games}\n")


def everything(folder):
    """Readers of a store write to the log's index."""
    found = folder.rglob("*")
    return {path: path.is_file() and not path.name.endswith("-shm") and path.read_bytes() for path in found}


@pytest.fixture
def store(used):
    settings(used)
    return used.data / "doubledealer.db"


@pytest.fixture
def faults(install, run):
    """The texts of what is wrong, by topic."""

    def faults(at_rest=True, **options):
        before = everything(install.folder)
        done = run("doctor", "--json", **options)
        assert not at_rest or everything(install.folder) == before
        report = json.loads(done.out)
        wrong = [each for each in report["findings"] if not each["ok"]]
        assert all(each["cure"] for each in wrong)
        assert (done.code, report["ok"], done.err) == (1 if wrong else 0, not wrong, "")
        return {each["topic"]: f"{each['text']} {each['cure']}" for each in wrong}

    return faults


def back_up(install, store):
    with backup.reading(store) as db:
        ours = backup.install_id(db)
    return backup.back_up_today(store, install.data / "backups", ours, install.clock.today())


def test_all_is_well_after_setup(run, tmp_path):
    run("setup", "enigma", data=tmp_path / "new")
    done = run("doctor", data=tmp_path / "new")
    assert done.code == 0 and done.out.endswith("\nAll is well.\n")
    assert [line.split()[1] for line in done.out.splitlines() if line.startswith("ok")] == TOPICS.split()


def test_a_wrong_data_folder(install, faults):
    found = faults(data=install.folder / "typo")
    assert set(found) == {"folder", "store"} and "--data" in found["store"]


def test_broken_settings_do_not_hide_a_damaged_store(install, store, faults, run):
    settings(install, "[server]\nprot = 23")
    with closing(sqlite3.connect(store)) as db:
        db.execute("PRAGMA writable_schema = ON")
        db.execute(
            "UPDATE sqlite_master SET sql = replace(sql, '(plain)', '(id)') WHERE name = 'players_by_plain'"
        )
        db.commit()
    found = faults()
    assert "did you mean server.port?" in found["settings"]
    assert "damaged" in found["store"] and "restore" in found["store"]
    printed = run("doctor").out
    assert printed.count("FAULT") == printed.count("Cure: ") == 2 and printed.endswith("2 to put right.\n")


@pytest.mark.parametrize("content", [b"", b"Not a store at all" * 500, RELEASED.read_bytes()[:9000]], ids=len)
def test_a_file_that_is_no_store(store, faults, content):
    store.write_bytes(content)
    assert set(faults()) == {"store"}


def test_an_older_store_is_not_upgraded(store, faults, run):
    shutil.copyfile(RELEASED, store)
    assert faults() == {} and "in format 1, which the next use" in run("doctor").out


def test_a_killed_servers_log_is_left_where_it_is(install, store, faults):
    server = install.serve()
    server.register("Bonnie")
    server.process.kill()
    server.process.wait()
    assert store.with_name("doubledealer.db-wal").exists() and faults() == {}


def test_backups_that_are_missing_old_or_damaged(install, store, faults):
    def call():
        install.query("REPLACE INTO last_calls VALUES (1, ?, 'door')", install.clock.now())

    call()
    assert faults() == {}  # today's may be under way
    install.clock.leap(DAY)
    assert "none yet" in faults()["backups"]
    made = back_up(install, store)
    install.clock.leap(30 * DAY)
    assert faults() == {}  # nobody has called since
    call()
    assert "there have been calls" in faults()["backups"]
    made.write_bytes(made.read_bytes()[:9000])
    assert "no use" in faults()["backups"]
    settings(install, "[backups]\ndaily = false")
    assert faults() == {}
    store.unlink()
    assert "`doubledealer restore`" in faults()["store"]


def test_a_short_disk(store, faults, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: namedtuple("Usage", "free")(2**20))
    assert faults()["space"].startswith("1.0 MB free")


def test_a_clock_that_is_behind_the_store(install, store, faults):
    with database.opened(store, write=True) as db:
        timekeeping.note(db, install.clock, print)
    install.clock.set(install.clock.now() - 365 * DAY)
    assert "365 days behind" in faults()["clock"]


def test_a_clock_that_has_gone_ahead_is_remarked_on_before_and_after_the_next_use(
    install, store, faults, run
):
    def told():
        assert "clock" not in faults()
        return " ".join(run("doctor").out.split())

    run("bans")
    assert "put it right" not in told()
    install.clock.set(install.clock.now() + 365 * DAY)
    assert "365 days after the store's last use" in told()
    run("bans")
    assert "gone ahead by 365 days" in told()


def test_a_clock_that_is_behind_hides_no_backup(install, store, run):
    run("bans")
    back_up(install, store)
    install.clock.set(install.clock.now() - 7 * DAY)
    assert "The latest is sound" in run("doctor").out


def test_a_port_is_fine_if_free_or_held_by_our_own_server(install, store, faults, run):
    port = free_port()
    settings(install, f"[server]\nport = 0\n[web]\nport = {port}\n[backups]\ndaily = false")
    assert faults() == {}
    server = install.serve()
    assert faults(at_rest=False) == {} and "held by this install's server" in " ".join(
        run("doctor").out.split()
    )
    server.process.kill()
    server.process.wait()
    with socket.create_server(("127.0.0.1", port)):
        held = "is held by another program, or by your server from before an upgrade"
        assert f"web.port {port} on 127.0.0.1 {held}" in faults()["ports"]


def test_a_certificate_that_is_missing_or_about_to_run_out(install, store, faults):
    pem, key, _ = new_certificate(install.folder)
    settings(install, f"[web]\ncertificate = '{pem}'\nkey = '{key}'")
    assert faults() == {}
    install.clock.set(pem.stat().st_mtime + 20 * DAY)
    assert "Renew it" in faults()["certificate"]
    key.unlink()
    assert "cannot read" in faults()["certificate"]


def test_art_bulletins_and_the_notify_program(install, store, faults):
    (install.data / "art").mkdir()
    (install.data / "art" / "title.ans").write_bytes(b"x" * 2**21)
    (install.data / "text").write_text("a file")
    settings(install, "[tables]\nnotify = ['/no/such/program']", "art = 'art'\nbulletins = 'text/dd'")
    found = faults()
    assert "title.ans" in found["art"] and "not a folder" in found["bulletins"]
    assert "/no/such/program" in found["settings"]
    settings(install, "[backups]\nfolder = 'text'", "art = 'gone'")
    found = faults()
    assert "picture: No such file" in found["art"] and "board's account" not in found["backups"]


def test_a_picture_that_will_be_cut_is_named_and_is_no_fault(install, store, run):
    (install.data / "art").mkdir()
    for name, columns, rows in (("TITLE.ANS", 79, 21), ("meld.ans", 25, 5), ("menu.ans", 79, 6)):
        (install.data / "art" / name).write_bytes((b"x" * columns + b"\r\n") * rows)
    settings(install, games="art = 'art'")
    report = json.loads(run("doctor", "--json").out)
    assert report["ok"] and [each["text"] for each in report["findings"] if " cut " in each["text"]] == [
        "title.ans is cut at the bottom: only its first 20 rows are shown.",
        "meld.ans is cut at the right: only its first 24 columns are shown.",
    ]


def test_a_library_that_is_too_old(store, faults, monkeypatch):
    monkeypatch.setattr(
        "importlib.metadata.requires", lambda _: ["tqdm<9999,>=999.2", "ruff>=999; extra == 'lint'"]
    )
    assert "Install again, for 999.2 or later" in faults()["versions"]


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid() != 0, reason="needs root")
def test_a_file_of_roots_in_the_boards_folder_and_one_that_anybody_may_read(run, public, faults):
    os.chown(public, 4321, 4321)
    run("setup", "enigma", data=public)
    store = public / "doubledealer.db"
    assert faults(data=public) == {}
    os.chown(store, 0, 0)
    assert f"chown 4321 {store}" in faults(data=public)["folder"]
    os.chown(store, 4321, 4321)
    store.chmod(0o644)
    assert f"chmod o-rwx {store}" in faults(data=public)["folder"]
