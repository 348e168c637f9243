"""Each character's habit, in a position where the wildcatter does otherwise, and the order of the rungs."""

from random import Random

import pytest

from engine.dallas import legal
from engine.dallas.bots import plan
from engine.dallas.bots.temper import TEMPERS
from engine.dallas.ladder import LADDER
from engine.dallas.moves import Buy, Connect, Steal
from engine.simulation import play_dallas
from tests.engine.bots.positions import stacked, to_move, wander

ALL_FITS = "oil200 oil200 oil200 oil300 land200 land200 land200 cash200 cattle1000"


def makes(bot, round, kind):
    return any(isinstance(move, kind) for move in plan(bot, to_move(round), Random(0)))


def goes_out(bot, round):
    round = round.copy()
    for move in plan(bot, to_move(round), Random(0)):
        round.play(move)
    return round.over


def test_the_spender_buys_what_it_cannot_lay_down():
    hand = "oil200 oil300 land200 land300 cattle200 securities300 estate200 estate300 cash800"
    round = stacked(hand, row="securities800 cash1500", ewing="oil")
    assert makes("spender", round, Buy) and not makes("wildcatter", round, Buy)


def test_the_rustler_steals_whenever_it_can():
    chances = passed_up = 0
    for round in wander(seed=3, rounds=15):
        view = to_move(round)
        if view.drawn and legal.steals(view):
            chances += 1
            passed_up += not makes("wildcatter", round, Steal)
            assert makes("rustler", round, Steal)
    assert chances > passed_up > 0


def test_the_sooner_goes_out_even_to_lose_the_game():
    round = stacked(ALL_FITS, row="estate1000 securities1000", ewing="oil", totals=(0, 21_000_000))
    assert goes_out("sooner", round) and not goes_out("wildcatter", round)


def test_the_miser_stays_in_for_more():
    round = stacked(ALL_FITS, row="estate1000 securities1000", ewing="oil")
    assert goes_out("wildcatter", round) and not goes_out("miser", round)


def test_the_gambler_pays_for_a_long_shot():
    round = stacked("oil200 land200 cattle200 estate200 securities200 oil300 cash1500", ewing="jr", moves="")
    assert makes("gambler", round, Connect) and not makes("wildcatter", round, Connect)


@pytest.mark.parametrize("lower", range(len(LADDER) - 3), ids=lambda i: LADDER[i].bot)
@pytest.mark.soak
def test_a_rung_beats_the_one_two_below(lower):
    """A rough guard. `python -m tests.bench.ladder` measures each step."""
    bots = [LADDER[lower + 2].bot, LADDER[lower].bot]
    assert sum(play_dallas(bots, str(number)).winner == 0 for number in range(20)) > 10


def test_every_temper_is_on_the_ladder():
    assert TEMPERS.keys() < {rung.bot for rung in LADDER}
