"""What holds for every bot: legal, complete, fair and repeatable plans."""

import os
import subprocess
import sys
from hashlib import sha256
from itertools import islice
from random import Random

import pytest

from engine.dallas.bots import BOTS, plan
from engine.dallas.moves import Buy, Connect, Discard, Draw, End, Steal, Swap, Trade
from engine.simulation import play_dallas
from tests.engine.bots.positions import LIGHT, dealt, hoarded, to_move, wander
from tests.support.depth import many


def check_plan(bot, round, rng):
    round = round.copy()
    *steps, last = plan(bot, to_move(round), rng, LIGHT)
    for move in steps:
        assert not isinstance(move, Connect | Swap | Draw | Discard | End)
        round.play(move)
    round.play(last)
    assert round.over or isinstance(last, Connect | Swap | Draw | Discard | End)


@pytest.mark.parametrize("bot", BOTS)
def test_plans_are_legal_and_complete_from_any_point_of_a_turn(bot):
    rng = Random(1)
    for round in islice(wander(seed=1, rounds=many(3, 9)), 0, None, 2):
        check_plan(bot, round, rng)


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("turns", [15, 21, 22])
def test_plans_are_legal_with_a_long_row_and_as_the_deck_runs_out(bot, turns):
    for seed in range(3):
        check_plan(bot, hoarded(seed, turns), Random(seed))


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_rounds_between_like_bots_end(bot, players):
    rng = Random(players)
    for _ in range(many(1, 3) if bot == "tycoon" else many(4, 25)):
        round = dealt(players, rng)
        while not round.over:
            for move in plan(bot, to_move(round), rng, LIGHT):
                round.play(move)
        assert max(round.scores()) > 0


@pytest.mark.parametrize("bot", BOTS)
def test_the_choice_does_not_change_when_hidden_cards_do(bot):
    rng = Random(2)
    for round in islice(wander(seed=2, rounds=many(3, 6)), 0, None, 5):
        other = round.copy()
        rivals = [hand for seat, hand in enumerate(other.hands) if seat != round.turn]
        for deck, is_ewing in ((other.deck, False), (other.ewing, True)):
            places = [
                (p, i) for p in (deck, *rivals) for i, card in enumerate(p) if card.is_ewing == is_ewing
            ]
            redealt = rng.sample([pile[i] for pile, i in places], len(places))
            for (pile, i), card in zip(places, redealt, strict=True):
                pile[i] = card
        assert (other.hands, other.deck) != (round.hands, round.deck)
        assert plan(bot, to_move(other), Random(3), LIGHT) == plan(bot, to_move(round), Random(3), LIGHT)


def transcript():
    views = [to_move(round) for round in wander(seed=4, rounds=2)]
    return [str(move) for view in views for bot in BOTS for move in plan(bot, view, Random(5), LIGHT)]


def test_plans_repeat_in_another_process(pytestconfig):
    program = "from tests.engine.bots.test_plans import transcript; print(transcript())"
    there = subprocess.check_output(
        [sys.executable, "-c", program],
        cwd=pytestconfig.rootpath,
        env=os.environ | {"PYTHONHASHSEED": "12345"},
        text=True,
    )
    assert there.strip() == str(transcript())


@pytest.mark.parametrize(
    ("seats", "games", "digest"),
    [
        (["greenhorn"] * 4, 12, "c41cfd340158ab3f"),
        (["yardstick"] * 4, 30, "aec1d62c4d7d85b8"),
        (["wildcatter"] * 4, 12, "950eef20b40495aa"),
        (["tycoon", "greenhorn"], 1, "784bb395c65aa41b"),
    ],
    ids=["greenhorn", "yardstick", "wildcatter", "tycoon"],
)
def test_the_released_bots_never_change(seats, games, digest):
    """The digests are of commit 9ff609d's moves. Daily Deals and every published figure rest on them."""
    played = [play_dallas(seats[: 2 + number % 3], str(number)) for number in range(games)]
    moves = "\n".join(str(move) for game in played for round in game.rounds for move in round.moves)
    assert sha256(moves.encode()).hexdigest()[:16] == digest


def test_the_wildcatter_uses_every_kind_of_move():
    def name(move):
        match move:
            case Buy(cards=cards):
                return "buy several" if len(cards) > 1 else "buy one"
            case Trade(use=use):
                return f"trade to {type(use).__name__.lower()}"
            case Steal(into=into):
                return "steal joined" if into else "steal alone"
        return type(move).__name__.lower()

    games = [play_dallas(["wildcatter", "greenhorn"], str(number)) for number in range(30)]
    history = [played for game in games for round in game.rounds for played in round.view(0).history]
    assert {name(played.move) for played in history if played.seat == 0} >= {
        *("connect", "swap", "draw", "form", "add", "discard"),
        *("buy one", "buy several", "trade to add", "trade to form", "steal alone", "steal joined"),
    }


@pytest.mark.parametrize(("bot", "least", "most"), [("greenhorn", 15, 35), ("wildcatter", 85, 100)])
@pytest.mark.soak
def test_strength_against_the_yardstick(bot, least, most):
    wins = sum(play_dallas([bot, "yardstick"], str(number)).winner == 0 for number in range(100))
    assert least <= wins <= most


def test_a_bot_must_exist_and_be_on_turn():
    round = dealt(2, Random(0))
    with pytest.raises(ValueError, match="no bot called 'sheriff'"):
        plan("sheriff", to_move(round), Random(0))
    with pytest.raises(ValueError, match="not the turn"):
        plan("wildcatter", round.view(1 - round.turn), Random(0))
