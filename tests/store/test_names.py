"""No two players look the same, in any character set or column, and none is blank."""

import sqlite3
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ansi.cells import cells
from ansi.charsets import CHARSETS
from door.labels import BOARD_CODES, fit, looks
from door.store import names, passwords, players, schema
from door.store.errors import Refused
from tests.store.helpers import DAY, caller
from tests.support.program import COMMAND

LIKE_ACE = ["Ace\u3164", "Ace\u034f", "Ace\ufe0f", "Ace\u0335", "\u115f Ace", "Асе", "Αce", "Acé", "𝖠ce"]
BLANK = ["\u0301", "\u3164", "\ufe0f \u034f", "\uffa0"]


@pytest.mark.parametrize("name", [*LIKE_ACE, *BLANK, "BiIl", "Bi11", "0tto"])
def test_a_lookalike_or_a_blank_cannot_be_registered(db, name):
    caller(db, "Ace")
    for taken in ("Bill", "Otto"):
        players.register(db, taken, "hash", DAY)
    with pytest.raises(Refused):
        players.register(db, name, "hash", DAY)


def test_names_that_only_an_old_terminal_confuses_are_allowed_and_told_apart(db):
    ids = [players.register(db, name, "hash", DAY).id for name in ("李明", "王芳", "Ali", "All")]
    assert [names.label(db, player) for player in ids] == ["李明 (#1)", "王芳 (#2)", "Ali", "All"]


@pytest.mark.parametrize("name", LIKE_ACE)
def test_a_boards_lookalike_gets_in_and_is_told_apart(db, name):
    ace, other = players.register(db, "Ace", "hash", DAY), caller(db, name)
    assert (names.label(db, ace.id), names.label(db, other.id)) == ("Ace (direct)", f"{name} (local)")


@pytest.mark.parametrize("name", BLANK)
def test_a_boards_blank_name_shows_as_something(db, name):
    assert caller(db, name).name == names.label(db, 1) == "Player (#1)"


def test_a_cut_name_gets_its_number_only_when_it_needs_it(db):
    for name in ("Captain Cribbage", "Captain Crunch", "Bartholomew Oats"):
        caller(db, name)
    assert [fit(names.label(db, n), 11) for n in (1, 2, 3)] == ["Captain C#1", "Captain C#2", "Bartholome."]
    assert [fit(names.label(db, n), 14) for n in (1, 2)] == ["Captain Cribb.", "Captain Crunch"]


PIECES = [*"aAаál1I .?#()|@_│漢字😀█\u3164\u0301", "aaaa", " (one)", " (#1)", "#2", "Player"]
NAMES = st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map("".join).filter(str.strip)


@pytest.fixture(scope="module")
def empty():
    with closing(sqlite3.connect(":memory:")) as db:
        schema.migrate(db, 0)
        db.commit()
        yield db


@given(NAMES, st.lists(st.tuples(NAMES, st.sampled_from(["one", "оne", "two", "#1"])), max_size=12))
def test_no_two_labels_look_the_same_at_any_width(empty, start, callers):
    with closing(sqlite3.connect(":memory:")) as db:
        empty.backup(db)
        everyone = [(start, "one"), *callers, *((start + name, board) for name, board in callers)]
        ids = [caller(db, name, n, board=board).id for n, (name, board) in enumerate(everyone)]
        labels = [names.label(db, player) for player in ids]
    for width in (4, 5, 7, 12, 60):
        shown = [cells(fit(label, width)) for label in labels]
        assert all(each.strip() and len(each) <= width for each in shown)
        assert len({looks(each).glyphs for each in shown}) == len(ids)
        for charset in CHARSETS.values():
            posted = [charset.encode(each).translate(BOARD_CODES) for each in shown]
            assert len({b" ".join(each.split()) for each in posted}) == len(ids)


def test_released_lookalikes_keep_their_accounts():
    with closing(sqlite3.connect(":memory:")) as db:
        schema.MIGRATIONS[0](db)
        old = ["Ace", "Ace\u034f", "\u0301"]
        for n, name in enumerate(old, 1):
            db.execute(
                "INSERT INTO players (name, name_key, password, registered) VALUES (?, ?, 'x', '2026-01-01')",
                (name, names.key(name)),
            )
            db.execute("INSERT INTO accounts VALUES (?, ?)", (names.key(name), n))
        schema.migrate(db, 1)
        accounts = [players.look_up(db, names.checked(name)).account for name in old]
        assert [players.sign_in_account(db, account).id for account in accounts] == [1, 2, 3]
        assert [names.label(db, n) for n in (1, 2, 3)] == ["Ace (#1)", "Ace\u034f (#2)", "Player (#3)"]


def test_a_lasting_number_follows_a_changed_alias(db):
    def call(number, alias):
        return players.sign_in_caller(db, "local", number, alias, alias, DAY, lasting=True)

    caller(db, "Ann Lee", "7", "Ann")  # from another format, whose number has gone to someone else
    assert [call(*who).id for who in [("k1", "Ace"), ("k1", "Deuce"), ("k2", "Ace"), ("7", "Bo")]] == [
        2,
        2,
        3,
        4,
    ]
    assert names.label(db, 2) == "Deuce"


def test_a_gateways_tag_is_the_board_and_an_older_player_is_kept(db):
    def call(gateway, tag):
        return players.sign_in_caller(db, gateway, None, f"[{tag}]Carol", "Carol", DAY, tag=tag)

    before, local = caller(db, "[RM]Carol", board="hub"), caller(db, "Carol")
    after = call("hub", "RM")
    assert (after.id, after.name, after.board) == (before.id, "Carol", "RM")
    assert len({after.id, local.id, call("hub", "local").id, call("other", "RM").id}) == 4


def test_a_released_hash_is_replaced_at_sign_in(install, monkeypatch, real_hashes):
    install.command = COMMAND
    with monkeypatch.context() as patch:
        patch.setattr(passwords, "_COST", (2**14, 8, 1))
        released = passwords.hash_password("secret")
    with closing(sqlite3.connect(install.data / "doubledealer.db")) as db:
        schema.migrate(db, 0)
        players.register(db, "Zed", released, DAY)
        db.commit()
        install.serve().log_in("Zed", "secret")
        stored = players.look_up(db, "Zed").account.password_hash
    assert stored.startswith("scrypt$16384$8$5$") and passwords.check_password("secret", stored)
    assert passwords.outdated(released) and not passwords.outdated(stored)
