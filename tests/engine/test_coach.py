"""Hints, reviews and the two bots of Demented Dealer."""

from functools import cache
from random import Random
from statistics import fmean

import pytest

from engine.demented import bots
from engine.demented.coach import Slip, box_values, review
from engine.demented.rules import BOXES, Deal, Game
from engine.demented.solver import pattern_of, solve
from engine.errors import IllegalMove
from tests.engine.positions import demented_deal, play

solved = cache(solve)
BLUE = "A 2 3 4 5 6"


def table(blue):
    return solved(pattern_of(blue))


def reviewed(cards, moves):
    deal = demented_deal(BLUE, cards)
    return review(table(deal.blue), deal, moves.split())


def hint(view):
    return box_values(table(view.blue), view.blue, view.green, view.red)


def played(deal, choose):
    game = Game()
    game.deal(deal)
    while not game.between_rounds:
        game.play(choose(game.view()))
    return game.rounds[0]


def test_a_hint_counts_finished_melds_and_covers_only_the_empty_boxes():
    blue, green = BLUE.split(), ["A", "A", "K", "3", None, "K", "K", "K", None]
    assert box_values(table(blue), blue, green, "3") == {"5": 2.0, "9": 14 / 13}


def test_equal_boxes_have_exactly_equal_values():
    blue = BLUE.split()
    values = box_values(table(blue), blue, [None] * 9, "K")
    assert len({values[box] for box in "134679"}) == len({values[box] for box in "258"}) == 1
    assert values["1"] > values["2"]


def test_a_slip_names_its_turn_card_better_box_and_cost():
    # With boxes 1 and 9 left, the ace that would meld goes astray, and only 1 card in 13 can make up for it.
    deal = demented_deal(BLUE, "A K K K K K K A Q")
    verdict = review(table(deal.blue), deal, list("234678591"))
    assert verdict.costliest == Slip(turn=8, card="A", box="9", better="1", cost=12 / 13)
    assert verdict.perfect_melds == 1


def test_what_is_given_up_is_the_sum_of_the_hints_ignored():
    rng = Random(1)
    for _ in range(200):
        deal, moves, game = Deal.shuffled(rng), rng.sample(BOXES, 9), Game()
        game.deal(deal)
        costs = []
        for box in moves:
            values = hint(game.view())
            costs.append(max(values.values()) - values[box])
            game.play(box)
        verdict = review(table(deal.blue), deal, moves)
        assert verdict.given_up == pytest.approx(sum(costs))
        assert (verdict.costliest.cost if verdict.costliest else 0) == pytest.approx(max(costs))


def test_a_perfect_player_is_never_told_that_perfect_play_did_otherwise():
    rng = Random(2)

    def any_best_box(view):
        values = hint(view)
        return rng.choice([box for box in values if values[box] == max(values.values())])

    for _ in range(500):
        round = played(Deal.shuffled(rng), any_best_box)
        verdict = review(table(round.deal.blue), round.deal, round.moves)
        assert verdict[:3] == (0.0, None, len(round.melds))


def test_perfect_play_does_not_see_ahead_so_a_lucky_slip_can_beat_it():
    rng = Random(3)
    rounds = [played(Deal.shuffled(rng), lambda view: rng.choice(view.moves())) for _ in range(600)]
    assert any(len(it.melds) > review(table(it.deal.blue), it.deal, it.moves).perfect_melds for it in rounds)


@pytest.mark.parametrize(("moves", "perfect_melds"), [("quit", 0), ("9 quit", 0), ("9 8 quit", 1)])
def test_a_quit_round_is_judged_on_the_cards_placed(moves, perfect_melds):
    verdict = reviewed("A A 3 3 5 5 K K K", moves)
    assert verdict.perfect_melds == perfect_melds
    assert (verdict.given_up > 0) == (moves != "quit")
    assert round(verdict.expected, 6) == 0.638469


@pytest.mark.parametrize(
    ("bot", "figure", "margin"), [("perfect", 0.582331, 0.04), ("random", 6 / 169, 0.012)]
)
@pytest.mark.soak
def test_the_bots_make_the_published_melds(bot, figure, margin):
    """Each margin is a little over three standard errors."""
    rng = Random(4)
    rounds = [played(Deal.shuffled(rng), lambda view: bots.choose(bot, view, rng)) for _ in range(3_000)]
    assert fmean(len(round.melds) for round in rounds) == pytest.approx(figure, abs=margin)
    verdicts = [review(table(round.deal.blue), round.deal, round.moves) for round in rounds]
    assert fmean(verdict.given_up for verdict in verdicts) == pytest.approx(0.582331 - figure, rel=0.05)
    assert fmean(verdict.perfect_melds for verdict in verdicts) == pytest.approx(0.582331, abs=0.04)


def test_a_bot_needs_a_known_name_and_a_card_to_place():
    game = Game()
    game.deal(Deal.shuffled(Random(5)))
    with pytest.raises(ValueError, match="'tycoon' is not a Demented Dealer bot: choose perfect or random"):
        bots.choose("tycoon", game.view(), Random(5))
    with pytest.raises(IllegalMove, match="round is over"):
        bots.choose("random", play(game, "quit").view(), Random(5))
