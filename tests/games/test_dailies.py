"""A Daily's cards and bots follow from a secret and the date alone, and a try from its moves."""

from datetime import date, timedelta
from hashlib import sha256

import pytest

from door.catalog import GAMES
from door.matches.dailies import own_moves, play_house, replay
from door.matches.shuffle import seeded
from door.store import dailies
from door.store.events import Event, Kind
from engine.errors import IllegalMove
from tests.support.saves import BOOK

MONDAY = date(2026, 3, 9)


def daily(game, day=MONDAY):
    return dailies.from_secret(BOOK, b"secret", game, day)


def test_the_shuffle_is_the_one_in_the_manual():
    def number(n):
        return int(sha256(f"sha256:00 deal 1 {n}".encode()).hexdigest(), 16)

    chance, pack = seeded("sha256:00", "deal 1"), list(range(50))
    assert chance.sample(pack, 50) == [pack.pop(number(n) % len(pack)) for n in range(50)]
    assert chance.choice("ABCDEFG") == "ABCDEFG"[number(50) % 7]
    assert chance.random() == (number(51) >> 203) / 2**53


def test_dallas_is_short_and_climbs_the_ladder_through_the_week():
    terms = [daily("dallas", MONDAY + timedelta(n)).terms for n in range(7)]
    week = ["tenderfoot", "greenhorn", "yardstick", "sooner", "rustler", "miser", "wildcatter"]
    assert terms == [((bot, bot), 10_000_000) for bot in week]


def test_the_house_makes_the_same_of_a_week_everywhere():
    """If this changes, boards of different versions disagree about a Daily."""
    played = [play_house(GAMES["dallas"].match, daily("dallas", MONDAY + timedelta(n))) for n in range(7)]
    assert all(each.finished and sum(each.rounds) == each.money for each in played)
    assert [(each.money, each.place) for each in played] == [
        (23300000, 1),
        (12000000, 1),
        (11300000, 1),
        (-2000000, 2),
        (15000000, 1),
        (2600000, 2),
        (6700000, 2),
    ]

    coach = play_house(GAMES["demented"].match, daily("demented"))
    assert (coach.rounds, coach.inaccuracy) == ((0, 5000, 30000, 100000, 100000, 0, 1000000), 0)


def test_a_try_is_worked_out_from_its_moves():
    match, moves = GAMES["demented"].match, list("123456789" * 7)
    whole, cut_off = replay(match, daily("demented"), moves), replay(match, daily("demented"), moves[:20])
    assert whole.finished and whole.inaccuracy > 0 and len(whole.rounds) == 7
    assert (cut_off.finished, cut_off.inaccuracy, cut_off.rounds) == (False, None, whole.rounds[:2])


@pytest.mark.parametrize("moves", [["1", "1"], ["1\n2"], ["quit"], [""], list("123456789" * 7 + "1")])
def test_a_move_that_could_not_have_been_made_is_refused(moves):
    with pytest.raises(IllegalMove):
        replay(GAMES["demented"].match, daily("demented"), moves)


def test_the_moves_of_a_try_are_the_players_own_that_stood():
    history = [
        Event(Kind.DEAL, 0, "{}"),
        Event(Kind.MOVES, 0, "draw\nform oil"),
        Event(Kind.TAKE_BACK, 0),
        Event(Kind.MOVES, 0, "discard land"),
        Event(Kind.MOVES, 1, "draw\ndiscard cash"),
        Event(Kind.GIVE_UP, 0),
        Event(Kind.MOVES, 0, "quit"),
    ]
    assert own_moves(history) == ["draw", "discard land"]
