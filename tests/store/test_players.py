import pytest

from door.store import games, names, players, sysop
from door.store.errors import Banned, Refused, TakenOver
from door.store.events import Event, Kind
from door.store.passwords import check_password, hash_password
from door.store.tables import finding
from tests.store.helpers import DAY, NEXT_DAY, caller, demented, finish, lines, moves, start
from tests.support.clocks import held_at
from tests.support.saves import BOOK, add

SAME = {
    "number and name": (("Ann Lee", 7, "Ace"), ("ANN  LEE", "7", "Deuce")),
    "number and alias": (("Ann Lee", 7, "Ace"), ("Ann Ford", 7, "ACE")),
    "user number 0": (("Ann Lee", 0, "Ace"), ("Ann Ford", 0, "Ace")),
    "name, with no numbers": (("Ann Lee",), ("ann lee",)),
    "a format without numbers": (("Ann Lee", 7, "Ace"), ("ANN LEE",)),
    "a format with numbers": (("Ann Lee",), ("Ann Lee", 7, "Ace")),
    "Synchronet's two files": (("Captain Cribbage", 7, "Pegger"), ("Priya", 7, "Captain Cribbage")),
    "accents, folds and widths": (("René Straße",), ("ＲENE\u0301 STRASSE",)),
}
DIFFERENT = {
    "only an alias": (("Ann Lee", 7, "Ace"), ("Bob Day", 8, "Ace")),
    "only an alias, with no numbers": (("Ann Lee", None, "Ace"), ("Bob Day", None, "Ace")),
    "only a reused number": (("Ann Lee", 7, "Ace"), ("Bob Day", 7, "Deuce")),
    "only a reused number, with no aliases": (("Ann Lee", 7, ""), ("Bob Day", 7, "")),
    "a reused number and no real name": (("UNKNOWN", 7, "Ace"), ("UNKNOWN", 7, "Deuce")),
    "only a name": (("Ann Lee", 7), ("Ann Lee", 8)),
    "all but the board": (("Ann Lee", 7, "Ace"), ("Ann Lee", 7, "Ace", "other")),
    "all but a control character": (("Ann\x01",), ("Ann\x02",)),
}


@pytest.mark.parametrize("case", SAME)
def test_one_player(db, case):
    first, second = SAME[case]
    assert caller(db, *first).id == caller(db, *second).id == caller(db, *first).id


@pytest.mark.parametrize("case", DIFFERENT)
def test_two_players(db, case):
    assert [caller(db, *who).id for who in DIFFERENT[case] * 2] == [1, 2, 1, 2]


def test_a_name_that_two_players_share_gets_neither_save(db):
    caller(db, "Ann Lee", 7)
    caller(db, "Ann Lee", 8)
    assert caller(db, "Ann Lee").id == caller(db, "Ann Lee").id == 3


def test_the_shown_name_follows_the_alias_until_the_sysop_renames(db):
    assert caller(db, "Ann Lee", 7, "Ace").name == "Ace"
    assert caller(db, "Ann Lee", 7).name == "Ace"
    assert caller(db, "Ann Lee", 7, "Deuce").name == "Deuce"
    sysop.rename(db, 1, "Trey")
    assert caller(db, "Ann Lee", 7, "Rude").name == "Trey"


def test_a_boards_name_is_only_text(db):
    assert caller(db, "\x1b[2J\x00'); DROP--\n\udcff").name == "?[2J?'); DROP-- ?"
    assert caller(db, "x" * 500).name == "x" * 30
    with pytest.raises(Refused, match="no name"):
        caller(db, "  ")


def test_namesakes_are_told_apart_in_tables(db):
    demented(db, players.register(db, "ace", "hash", DAY), 4)
    demented(db, caller(db, "Ace", board="Far Horizons BBS"), 3)
    demented(db, caller(db, "Ann", 1, "Ace"), 2)
    demented(db, caller(db, "Bob", 2, "Ace"), 1)
    shown = [name for _, name in lines(db, "money")]
    assert shown == ["ace (direct)", "Ace (Far Horizo)", "Ace (#3)", "Ace (#4)"]


@pytest.mark.parametrize("typed", ["Ann Lee", "ann  LEE", "Ann", "Аnn Lee", "Ann 1ee", "[RM]Ace"])
def test_no_answer_depends_on_a_name_that_is_never_shown(db, typed):
    def answers(real_name, gateways_name):
        db.execute("SAVEPOINT trial")
        known = [caller(db, real_name, 7, "Ace"), caller(db, real_name, 7, None)]
        known.append(players.sign_in_caller(db, "hub", None, gateways_name, "Ace", DAY, tag="RM"))
        given = [players.look_up(db, typed), finding.named(db, typed, 0, 9)]
        known.append(players.register(db, typed, "hash", DAY))
        given += [(each.name, label := names.label(db, each.id), label.shared) for each in known]
        db.execute("ROLLBACK TO trial")
        return given

    assert answers("Ann Lee", "[RM]Ace") == answers("Bea Low", "[XY]Ace")


def test_a_typed_name_is_free_an_account_or_a_board_players(db):
    zed = players.register(db, "Zed", "hash", DAY)
    caller(db, "Ann Lee", 7, "Ace")
    assert players.look_up(db, "Nobody") == (None, False)
    assert players.look_up(db, " ZED") == ((zed.id, "hash"), False)
    assert players.look_up(db, "ace") == (None, True)


@pytest.mark.parametrize("name", ["zed", "ＡＣＥ", "", " ", "x" * 31, "A\x1b[2J", "Ze\u200bd"])
def test_names_that_cannot_be_registered(db, name):
    players.register(db, "Zed", "hash", DAY)
    caller(db, "Ann Lee", 7, "Ace")
    with pytest.raises(Refused):
        players.register(db, name, "hash", DAY)


def test_a_board_cannot_take_a_telnet_account(db):
    zed = players.register(db, "Zed", "hash", DAY)
    assert caller(db, "Zed").id != zed.id
    assert players.sign_in_account(db, players.look_up(db, "Zed").account).id == zed.id


def test_a_password_reset_while_the_old_one_is_checked_wins(db):
    zed = players.register(db, "Zed", "old", DAY)
    account = players.look_up(db, "Zed").account
    sysop.set_password(db, zed.id, "new")
    with pytest.raises(Refused):
        players.sign_in_account(db, account)


def test_passwords():
    stored = hash_password("café")
    assert check_password("cafe\u0301", stored)
    assert not check_password("Café", stored)
    assert hash_password("café") != stored


def test_preferences_and_the_day_registered_are_kept(db):
    players.set_preferences(db, caller(db, "Ann"), {"plain": True})
    again = caller(db, "Ann", day=NEXT_DAY)
    assert (again.preferences, again.registered) == ({"plain": True}, DAY)


OUSTINGS = {
    "a newer call": lambda db: caller(db, "Ann"),
    "a ban": lambda db: sysop.set_banned(db, BOOK, 1, True, held_at(DAY)),
    "a merge": lambda db: sysop.merge(db, BOOK, 1, 2, held_at(DAY)),
    "a merge into them": lambda db: sysop.merge(db, BOOK, 2, 1, held_at(DAY)),
    "a delete and a new call": lambda db: (
        sysop.delete(db, 2, held_at(DAY)),
        sysop.delete(db, 1, held_at(DAY)),
        caller(db, "Ann"),
    ),
}


@pytest.mark.parametrize("cause", OUSTINGS)
def test_an_ousted_call_cannot_write(db, cause):
    old = caller(db, "Ann")
    caller(db, "Bob")
    game = start(db, old)
    OUSTINGS[cause](db)
    before = db.total_changes
    for write in (
        lambda: add(db, old, game.id, DAY, moves=["1"]),
        lambda: finish(db, old, game),
        lambda: games.save(db, BOOK, old, game.id, 1, games.Progress([Event(Kind.TAKE_BACK)]), DAY),
        lambda: games.mark_hinted(db, BOOK, old, game.id, DAY),
        lambda: start(db, old, "dallas"),
        lambda: players.set_preferences(db, old, {}),
    ):
        with pytest.raises(TakenOver):
            write()
    assert db.total_changes == before


def test_the_newer_call_plays_on(db):
    old = caller(db, "Ann")
    game = start(db, old)
    add(db, old, game.id, DAY, moves=["1"])
    add(db, caller(db, "Ann"), game.id, DAY, moves=["2"])
    assert moves(db, game) == [["1", "2"]]


def test_a_banned_player_cannot_sign_in(db):
    sysop.set_banned(db, BOOK, caller(db, "Ann").id, True, held_at(DAY))
    with pytest.raises(Banned):
        caller(db, "Ann")
