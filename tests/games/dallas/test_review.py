"""The sentence that opens a review, and the one way that turns are numbered."""

import re

from door.games.dallas import story
from door.games.dallas.review import Finished, verdict
from engine.dallas.review import decisions
from engine.money import short_dollars
from engine.simulation import play_dallas
from tests.games.dallas.positions import NAMES


def money(amount):
    return short_dollars(amount) if amount else "nothing"


def test_every_figure_in_the_verdict_is_the_games_own():
    causes = set()
    for seed in (*range(12), 60):
        bots = ["rustler", "gambler", "yardstick"][: 2 + seed % 2]
        game = play_dallas(bots, str(seed))
        totals, views = game.totals, [round.view(0) for round in game.rounds]
        rival = totals.index(max(totals[1:]), 1)
        name, words = NAMES[rival], verdict(Finished(game, 0, NAMES, bots))
        thefts = [(it.seat, it.stolen) for view in views for it in view.history if it.stolen]
        took, lost = (
            money(sum(loot.worth for seat, loot in thefts if (seat, loot.owner) == pair))
            for pair in ((0, rival), (rival, 0))
        )
        yours, theirs = (money(sum(it.ewing_counts[seat] for it in views) * 10**6) for seat in (0, rival))
        outcome = "won" if game.winner == 0 else "lost"

        assert words.startswith(f"You {outcome} by {short_dollars(abs(totals[0] - totals[rival]))}")
        if found := re.search(r"round (\d+)", words):
            scores = game.scores[int(found[1]) - 1]
            assert words.endswith(f"you scored {money(scores[0])} and {name} {money(scores[rival])}.")
            assert (scores[0] > scores[rival]) == (game.winner == 0)
        elif "thefts" in words:
            assert words.endswith(f"you stole {took} from {name}, who stole {lost} from you.")
        else:
            assert words.endswith(f"they cost you {yours}, and {name} {theirs}.")
        causes.add(re.search("round|thefts|Ewing", words)[0])
    assert len(causes) == 3


def test_a_game_won_by_a_stand_in_is_not_called_the_players():
    game = play_dallas(["wildcatter", "tenderfoot"], "1")

    assert verdict(Finished(game, game.winner, NAMES, (), gave_up=True)).startswith("You gave this game up")


def test_the_review_numbers_a_turn_as_the_ledger_does():
    game = play_dallas(["greenhorn"] * 3, "1")
    for seat in range(3):
        for decision in decisions(game, seat):
            if decision.view.drawn:
                assert story.numbered(decision.view)[-1][0] == decision.turn
