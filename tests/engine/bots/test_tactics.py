"""Positions that show each bot's character, and the hint."""

from random import Random

import pytest

from engine.dallas.bots import advise, plan
from engine.dallas.bots.reasons import reason
from engine.dallas.legal import legal_moves
from engine.dallas.moves import Form, parse_move
from tests.engine.bots.positions import LIGHT, hoarded, stacked, to_move, wander

ONE_THREE = "oil500 oil800 oil1000 land200 land300 cattle500 cattle800 estate300 securities200"
ALL_FITS = "oil200 oil200 oil200 oil300 land200 land200 land200 cash200 cattle1000"
USELESS_ROW = "estate1000 securities1000"


def planned(bot, round, effort=0.2):
    return [str(move) for move in plan(bot, to_move(round), Random(0), effort)]


def played_out(bot, round):
    for move in planned(bot, round):
        round.play(parse_move(move))
    return round


def test_the_wildcatter_holds_a_three_that_the_greenhorn_lays():
    round = stacked(ONE_THREE, row=USELESS_ROW, ewing="oil")
    assert planned("greenhorn", round)[0] == "form oil500 oil800 oil1000"
    assert planned("wildcatter", round) in (["discard estate300"], ["discard securities200"])


def test_the_wildcatter_lays_a_three_that_it_can_protect():
    round = stacked(ONE_THREE, row=USELESS_ROW, ewing="jr")
    assert planned("wildcatter", round)[:2] == ["form oil500 oil800 oil1000", "add jr 1"]


@pytest.mark.parametrize("bot", ["wildcatter", "tycoon"])
def test_all_is_laid_on_the_last_turn(bot):
    round = played_out(bot, hoarded(seed=0, turns=22))
    assert round.over
    assert not any(isinstance(move, Form) for move in legal_moves(to_move(round)._replace(over=False)))


@pytest.mark.parametrize("bot", ["wildcatter", "tycoon"])
@pytest.mark.parametrize(("their_total", "goes_out"), [(0, True), (18_000_000, False)])
def test_it_goes_out_unless_that_loses_the_game(bot, their_total, goes_out):
    round = stacked(
        "estate500 estate800 estate1000 securities1000",
        ALL_FITS,
        row="securities800 cash1500",
        ewing="jr oil",
        moves="draw; form estate500 estate800 estate1000; add jr 1; discard securities1000; draw",
        totals=(their_total, 10_000_000),
    )
    assert played_out(bot, round).over == goes_out


def test_the_tycoon_finds_a_winning_way_out_that_rules_of_thumb_miss():
    def position():
        # Only the cheap Oil may be formed: the $1M card must be left to trade for the third Land.
        hand = "oil200 oil200 oil200 oil1000 land200 land300 cattle200 cattle200 cattle200"
        return stacked(hand, row="land1000 cash1500", ewing="cattle", totals=(17_000_000, 0))

    assert not played_out("wildcatter", position()).over
    assert played_out("tycoon", position()).over


def test_a_tycoon_with_no_effort_plays_as_the_wildcatter():
    round = stacked(ONE_THREE, row=USELESS_ROW, ewing="jr")
    assert planned("tycoon", round, effort=0) == planned("wildcatter", round)


def test_hints_followed_move_by_move_finish_the_turn():
    rng = Random(0)
    for round in [hoarded(1, 4), hoarded(2, 12), stacked(ALL_FITS, moves=""), stacked(ONE_THREE, moves="")]:
        seat = round.turn
        while round.turn == seat and not round.over:
            advice = advise(to_move(round), Random(seed := rng.random()), LIGHT)
            assert advice.move == plan("tycoon", to_move(round), Random(seed), LIGHT)[0]
            round.play(advice.move)


def test_every_move_has_a_reason_that_fits_the_line():
    for round in wander(seed=8, rounds=18):
        view = to_move(round)
        for moves in [plan("wildcatter", view, Random(0)), *([move] for move in legal_moves(view)[:25])]:
            text = reason(view, moves)
            assert len(text) <= 70 and text.endswith(".") and ". " not in text.replace("J.R. ", "")


@pytest.mark.parametrize(
    ("hand", "ewing", "moves", "expected"),
    [
        (ONE_THREE, "jr", "draw", "It scores $2.3M, and you can protect it with J.R. this turn."),
        (ONE_THREE, "jr", "draw; form oil500 oil800 oil1000", "Then nobody can ever steal that $3.3M."),
        (ONE_THREE, "estate", "", "You have nothing to lay it on, and left in hand it costs $1M."),
        (ONE_THREE, "estate", "swap estate", "You have wheeled, and that is allowed only once a turn."),
        (ALL_FITS, "oil", "draw", "It leads to going out this turn with $2.7M."),
    ],
)
def test_reasons_give_the_facts(hand, ewing, moves, expected):
    view = to_move(stacked(hand, row=USELESS_ROW, ewing=ewing, moves=moves))
    assert reason(view, plan("wildcatter", view, Random(0))) == expected


def test_the_hint_takes_a_rich_prize_for_good():
    moves = "draw; form oil500 oil800 oil1000; add oil 1; discard land200; draw"
    theirs = "land300 land500 cattle200 cattle300 estate200 estate500 securities300 securities500 oil200"
    view = to_move(stacked(ONE_THREE, theirs, row=USELESS_ROW, ewing="oil jr", moves=moves))
    advice = advise(view, Random(0), effort=0.3)
    assert (str(advice.move), advice.reason) == (
        "steal jr 1",
        "It is worth $3.3M, and J.R. keeps it safe for good.",
    )
