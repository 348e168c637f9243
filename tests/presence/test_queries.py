"""Presence, closures, bans and reserved names, under a clock of the test's own."""

import json
import time
from datetime import date
from random import Random

import pytest

from door.catalog import GAMES
from door.matches.kind import bot_names
from door.presence.orders import Bans
from door.presence.reserved import reserved_as
from door.settings.model import Room
from door.store import players, presence, room
from door.store import sysop as store_sysop
from door.store.passwords import LONGEST, SHORTEST, check_password
from door.store.room import AddressBan
from door.store.tables import chat, seating
from door.store.tables.model import Terms
from door.store.tables.timing import table_time
from tests.support import saves
from tests.support.saves import TABLE_RULES

DAY = date(2026, 3, 14)


@pytest.fixture
def db(install):
    with saves.connect(install.data / "doubledealer.db") as connection:
        yield connection


def arrive(db, process, now, player=None, name="Guest", number=1):
    who = (player.id, player.lease, player.name) if player else (None, None, name)
    entry = presence.Entry(number, *who, "telnet", "", "", "192.0.2.1", now, now, "at the menu")
    presence.renew(db, process, now)
    presence.report(db, process, presence.Report(0, [entry], [], []))


def test_a_killed_process_leaves_the_list_within_twenty_seconds(db):
    ann, bob = (players.register(db, name, "hash", DAY) for name in ("Ann", "Bob"))
    arrive(db, 1, 1000, ann)
    arrive(db, 2, 1001, bob)
    assert presence.is_on(db, ann.id, 1019) and presence.last_callers(db, 1019, 5) == []
    assert presence.renew(db, 2, 1019)
    assert [call.name for call in presence.everyone(db, 1020)] == ["Bob"]
    assert [seen.name for seen in presence.last_callers(db, 1020, 5)] == ["Ann"]
    assert not presence.is_on(db, ann.id, 1020)
    assert not presence.is_on(db, ann.id, 900), "nor does a clock stepped back keep it"
    presence.renew(db, 2, 1020)
    assert db.execute("SELECT name FROM presence").fetchall() == [("Bob",)]


@pytest.mark.parametrize("listed_first", [True, False])
@pytest.mark.parametrize(
    ("change", "lost"),
    [
        (lambda db, id: players.sign_in_account(db, players.Account(id, "hash")), (True, False)),
        (lambda db, id: store_sysop.set_password(db, id, "other"), (False, False)),
    ],
)
def test_whatever_ends_a_lease_ousts_the_call(db, change, lost, listed_first):
    ann = players.register(db, "Ann", "hash", DAY)
    if listed_first:
        arrive(db, 1, 1000, ann)
        assert presence.ousted(db, 1) == []
    change(db, ann.id)
    arrive(db, 1, 1000, ann)
    assert presence.ousted(db, 1) == [(1, None)]
    assert tuple(map(bool, players.lost_lease(db, ann.id))) == lost


def test_callers_are_not_shown_what_a_guest_typed(db):
    arrive(db, 1, 1000, name="hunter2 (guest)")
    assert [seen.name for seen in presence.newest(db, 1000, 5)] == ["Guest"]


def test_the_clock_of_the_tables_stands_still_while_closed(db):
    def at(*moments):
        return [table_time(db).at(moment) for moment in moments]

    room.close(db, 100, 60, "called off")
    room.reopen(db, 150)
    assert at(170) == [170]
    room.close(db, 190, 10, "")
    room.close(db, 220, 500, "only a new message")
    assert at(195, 200, 210) == [195, 200, 200]
    room.reopen(db, 230)
    room.close(db, 300, 0, "")
    assert at(230, 299, 300, 5000) == [200, 269, 270, 270]


@pytest.mark.parametrize(
    ("address", "reason"),
    [
        ("192.0.2.255", "network"),
        ("192.0.3.0", None),
        ("198.51.100.7", None),
        ("2001:db8::1%eth0", "six"),
        ("2001:db9::1", None),
        ("::c000:201", None),
        ("", None),
    ],
)
def test_which_ban_holds(address, reason):
    bans = [
        ("192.0.2.0/24", 101, "network"),
        ("198.51.100.7/32", 100, "over"),
        ("2001:db8::/32", None, "six"),
    ]
    ban = Bans(map(AddressBan._make, bans)).on(address, 100)
    assert (ban and ban.reason) == reason


@pytest.mark.parametrize(("length", "seconds"), [("90m", 5400), ("1 Day", 86_400), ("2 weeks", 1_209_600)])
def test_a_bans_length_may_be_spelt_out(db, sysop, length, seconds):
    before = time.time()
    sysop("bans", "add", "192.0.2.1", "--for", length)
    assert before <= room.orders(db, before).bans[0].expires - seconds <= time.time()


@pytest.mark.parametrize("words", ["add nowhere", "add 192.0.2.1 --for 0d", "add 192.0.2.1 --for 1month"])
def test_a_ban_that_makes_no_sense_is_refused(sysop, words, capsys):
    with pytest.raises(SystemExit):
        sysop("bans", *words.split())
    assert f"'{words.split()[-1]}' is not" in capsys.readouterr().err


@pytest.mark.parametrize(
    "name",
    ["SYSOP", "Sys Op", "$y$0p", "Sysop!", "_sysop_", "Ѕуѕор", "Sÿsóp", "Ｓｙｓｏｐ", "Sysop\u3164", "AdmIn"],
)
def test_a_reserved_name_in_disguise(name):
    assert reserved_as(name, Room(), bot_names(GAMES)) in ("Sysop", "Admin")


def test_the_bots_names_and_the_sysops_own():
    assert reserved_as("big hoyt", Room(), bot_names(GAMES)) and reserved_as(
        "Tycoon", Room(), bot_names(GAMES)
    )
    assert not any(
        reserved_as(name, Room(), bot_names(GAMES)) for name in ("Bob", "Sysop Fan", "Clayton", "山田", "???")
    )
    own = Room(reserved_names=("Jim", "山田"), reserve_bot_names=False)
    found = [reserved_as(name, own, bot_names(GAMES)) for name in ("J1m", "山田", "田中", "Clay", "Sysop")]
    assert found == ["Jim", "山田", None, None, None]


def test_silencing_is_listed_and_logged(db, install, sysop):
    ann = players.register(db, "Ann", "hash", DAY)
    players.sign_in_caller(db, "local", 7, "Tess", "Ace", DAY)
    sysop("players", "silence", "ann")
    assert players.is_silenced(db, ann.id)
    assert [player["silenced"] for player in json.loads(sysop("players", "--json"))] == [False, True]
    _, ace_row, ann_row = sysop("players").splitlines()
    assert "local user 7 as ace" in ace_row and ann_row.split()[-4:] == ["password", "as", "ann", "silenced"]
    sysop("players", "unsilence", "ann")
    assert not players.is_silenced(db, ann.id)
    said = [line.partition("] ")[2] for line in install.log.splitlines()]
    assert said == ["sysop: Silenced Ann (#1).", "sysop: Ann (#1) may chat."]


@pytest.mark.parametrize(
    ("length", "code"), [(SHORTEST - 1, 1), (SHORTEST, 0), (LONGEST, 0), (LONGEST + 1, 1)]
)
def test_a_password_has_the_limits_that_a_caller_meets(db, install, sysop, length, code):
    players.register(db, "Ann", "hash", DAY)
    said = sysop("players", "password", "Ann", "--yes", code=code, piped="z" * length + "\n")
    (stored,) = db.execute("SELECT password FROM players").fetchone()
    if code:
        assert stored == "hash" and f"{SHORTEST} to {LONGEST} characters" in said
    else:
        assert check_password("z" * length, stored) and "zzzz" not in install.log


def test_a_tables_chat_is_read_and_removed(db, install, sysop):
    ann = players.register(db, "Ann", "hash", DAY)
    table = seating.open_table(
        db, ann, Terms("dallas"), seating.Circumstances(0, DAY, 3600, 10, Random(1), TABLE_RULES)
    )
    for at, text in enumerate(["Hello", "Something vile", "Bye"]):
        chat.say(db, ann, table, text, 10 * at)
    vile = next(
        row for row in sysop("tables", "chat", table).splitlines() if row.endswith("Ann   Something vile")
    )
    sysop("tables", "chat", table, "--remove", vile.split()[0])
    assert [line["text"] for line in json.loads(sysop("tables", "chat", table, "--json"))] == ["Hello", "Bye"]
    assert "has no line" in sysop("tables", "chat", table, "--remove", vile.split()[0], code=1)
    assert "no table 99" in sysop("tables", "chat", 99, code=1)
    sysop("tables", "chat", table, "--clear")
    assert chat.latest(db, table) == [] and "sysop: Removed 2 lines of chat" in install.log


def test_the_size_of_the_log_is_a_setting(db, install, sysop):
    install.settings("[log]\nkilobytes = 16")
    (install.data / "doubledealer.log").write_text("x" * 8000)
    sysop("say", "word " * 50)
    assert (install.data / "doubledealer.log.1").exists() and install.log == ""
