"""The review of both games, and `doubledealer review`."""

import json
import pickle
import subprocess
import sys
from functools import cache
from itertools import islice
from random import Random

import pytest

from door import main
from engine.dallas.bots import plan
from engine.dallas.bots.contrast import contrast
from engine.dallas.game import Game
from engine.dallas.moves import Draw, parse_move
from engine.dallas.review import Decision, Mistake, costliest, course, decisions, glance, rewound, worst
from engine.demented import review as demented
from engine.demented.solver import solve
from engine.records import Place, to_record
from engine.simulation import play_dallas, play_demented
from tests.engine.bots.positions import LIGHT, stacked, to_move, wander

RICH_THREE = "oil500 oil800 oil1000 land200 land300 cattle500 cattle800 estate300 securities200"
ALL_FITS = "oil200 oil200 oil200 oil300 land200 land200 land200 cash200 cattle1000"
USELESS_ROW = "estate1000 securities1000"
RASH = "draw; form oil500 oil800 oil1000; add oil 1; discard land200"


def moves(text):
    return [parse_move(move) for move in text.split("; ")]


def game_of(round):
    game = Game(2)
    game.deal(round.deal)
    for move in round.moves:
        game.play(move)
    return game


def judge(decision):
    return next(iter(costliest([pickle.loads(pickle.dumps(glance(decision)))])), None)


def rash_game(theirs="", their_ewing="land"):
    return game_of(stacked(RICH_THREE, theirs, USELESS_ROW, f"oil {their_ewing}", RASH))


def test_a_rash_three_is_found_and_explained():
    decision = decisions(rash_game(), 0)[-1]
    mistake = pickle.loads(pickle.dumps(judge(pickle.loads(pickle.dumps(decision)))))
    assert mistake.decision == decision and decision.played == tuple(moves(RASH)[1:])
    assert [str(move).split()[0] for move in mistake.better] == ["discard"]
    assert mistake.why == "Your $3.3M of Oil could be stolen; cards in hand cannot."
    assert 0 < mistake.chance < mistake.better_chance - 0.1 < 1


def test_the_verdict_does_not_change_when_hidden_cards_do():
    safe, doomed = rash_game("cash200 cash300", "land"), rash_game("oil200 oil300", "jr")
    assert safe.rounds[0].hands[1] != doomed.rounds[0].hands[1]
    one, other = ([judge(it._replace(effort=0.2)) for it in decisions(game, 0)] for game in (safe, doomed))
    assert one == other and any(one)


def test_the_course_falls_with_a_rash_turn_and_is_the_same_every_time():
    rash = decisions(rash_game(), 0)[-1]
    careful = rash._replace(played=judge(rash).better)

    low, high = course([rash, careful])

    assert 0 < low < high - 0.05 < 1 and course([rash, careful]) == [low, high]


def test_the_best_moves_in_another_order_are_no_mistake():
    played = "form land200 land200 land200; form oil200 oil200 oil200; add oil 2; add cash200 2; add oil300 2"
    round = stacked(ALL_FITS, row=USELESS_ROW, ewing="oil", totals=(19_000_000, 0))
    assert (
        judge(Decision(Place(0, 1), 1, to_move(round), tuple(moves(f"{played}; discard cattle1000")))) is None
    )


@pytest.mark.parametrize("seat", [0, 1, 2])
def test_decisions_hold_every_move_of_the_seat_and_say_where_they_lie(seat):
    game = play_dallas(["greenhorn", "yardstick", "rustler"], "1")
    found = decisions(game, seat)
    for place, _, view, played, _ in found:
        then = rewound(game, place)
        assert then.view(seat) == view and then.turn == seat
        assert tuple(game.rounds[place.round].moves[place.move :][: len(played)]) == played
    made = [it.move for round in game.rounds for it in round.view(seat).history if it.seat == seat]
    judged = [move for decision in found for move in decision.played]
    assert [move for move in judged if move != Draw()] == [move for move in made if move != Draw()]
    first_round = [decision.turn for decision in found if decision.place.round == 0]
    assert first_round == [1 + i // 2 for i in range(len(first_round))]


def test_a_stand_ins_moves_are_not_held_against_the_player():
    game = rash_game()
    assert [it.place for it in decisions(game, 0)] == [(0, 0), (0, 1)]
    assert [it.place for it in decisions(game, 0, [Place(0, 3)])] == [(0, 0)]
    assert decisions(game, 0, [Place(0, 0)]) == []


@pytest.mark.parametrize("last", ["draw", "form oil500 oil800 oil1000", "quit"])
def test_a_turn_that_was_not_finished_is_not_judged(last):
    game = game_of(stacked(RICH_THREE, moves="; ".join(dict.fromkeys(["draw", last]))))
    assert [it.played for it in decisions(game, 0)] == [(Draw(),)]


def test_a_long_game_gets_less_work_for_each_decision():
    game = play_dallas(["tenderfoot"] * 2, "3")
    game.rounds *= 2
    found = decisions(game, 0)
    assert len(found) > 30 and sum(it.effort for it in found) == pytest.approx(30)


def test_the_three_costliest_are_of_different_turns():
    def mistake(move, turn, cost):
        return Mistake(Decision(Place(0, move), turn, None, ()), (), "", 0, cost)

    verdicts = [mistake(0, 1, 0.3), mistake(1, 1, 0.4), *(mistake(n, n, n / 100) for n in (5, 6, 7))]
    assert [it.cost for it in worst(verdicts)] == [0.4, 0.07, 0.06]
    assert costliest([None, None]) == []


OUT = "form oil200 oil200 oil200; add oil 1; add oil300 1; add cash200 1; form land200 land200 land200"
THEFT = f"{RASH}; draw"


@pytest.mark.parametrize(
    ("position", "played", "better", "why"),
    [
        ({"first": ALL_FITS}, "discard cattle1000", f"{OUT}; discard cattle1000", "gone out with $2.7M"),
        (
            {"first": ALL_FITS, "totals": (19_000_000, 0)},
            "discard oil300",
            f"{OUT}; discard cattle1000",
            "won",
        ),
        (
            {"first": ALL_FITS, "totals": (0, 21_000_000)},
            f"{OUT}; discard cattle1000",
            "discard oil300",
            "behind",
        ),
        ({"first": RICH_THREE}, "discard land200", "discard estate300", "broke up a pair in Raw Land"),
        (
            {"first": RICH_THREE, "second": "oil300 cattle1000", "moves": THEFT},
            "discard cattle1000",
            "steal jr 1; discard cattle1000",
            "could have stolen $3.3M of Oil",
        ),
        (
            {"first": RICH_THREE, "second": "oil300 cattle1000", "moves": THEFT},
            "discard oil300",
            "discard cattle1000",
            "An opponent's Investment takes the Oil $300K",
        ),
        ({"first": "cash200 cash1000", "moves": ""}, "connect cash1000", "connect cash200", "the cheapest"),
    ],
)
def test_the_reason_names_the_difference(position, played, better, why):
    view = to_move(stacked(row=USELESS_ROW, ewing="oil jr", **position))
    assert why in contrast(view, moves(played), moves(better))


def test_any_two_plans_have_a_reason_that_fits_the_line():
    rng = Random(0)
    for round in islice(wander(seed=9, rounds=18), 0, None, 2):
        view = to_move(round)
        plans = [plan(bot, view, rng) for bot in ("tenderfoot", "spender", "yardstick", "rustler", "miser")]
        for played, better in zip(plans, rng.sample(plans, len(plans)), strict=True):
            why = contrast(view, played, better)
            assert len(why) <= 70 and why.endswith(".")


def test_any_decision_can_be_judged_and_the_better_moves_are_legal():
    mistakes = []
    for bots in (["tenderfoot", "spender"], ["yardstick", "sooner", "miser", "greenhorn"]):
        game = play_dallas(bots, "2")
        for mistake in filter(None, (judge(it._replace(effort=LIGHT)) for it in decisions(game, 0)[:12])):
            then = rewound(game, mistake.decision.place)
            for move in mistake.better:
                then.play(move)
            mistakes.append(mistake)
    assert mistakes and all(mistake.cost >= 0.02 for mistake in mistakes)


def test_demented_dealer_is_judged_exactly():
    solved = cache(solve)
    assert demented.costliest(play_demented("perfect", "1"), solved) == []
    slips = demented.costliest(play_demented("random", "1"), solved)
    assert len(slips) == 3 and slips[0].cost >= slips[1].cost >= slips[2].cost > 0
    assert all({slip.box, slip.better} <= set(slip.view.moves()) for slip in slips)


@pytest.fixture
def review(tmp_path, capsys):
    def run(game, *flags):
        (path := tmp_path / "game.json").write_text(json.dumps(to_record(game)))
        return main(["review", str(path), *flags]), *capsys.readouterr()

    return run


def test_the_command_reviews_a_record_on_standard_input(pytestconfig):
    record = to_record(rash_game())
    command = [sys.executable, "-m", "door", "review", "-", "--seat", "0", "--json"]
    done = subprocess.run(
        command, input=json.dumps(record), capture_output=True, text=True, cwd=pytestconfig.rootpath
    )
    assert (done.returncode, done.stderr) == (0, "")
    (turn,) = json.loads(done.stdout)["turns"]
    assert record["rounds"][turn["round"] - 1]["moves"][turn["move"] - 1 :] == turn["played"]
    assert sorted(turn["view"]["hand"]) == sorted([*RICH_THREE.split(), "oil"])
    assert turn["cost"] == pytest.approx(turn["better_chance"] - turn["chance"], abs=0.001)


def test_the_command_in_words(review):
    code, out, _ = review(rash_game())
    assert code == 0 and "played  form oil500 oil800 oil1000; add oil 1" in out and "could be stolen" in out
    assert review(rash_game(), "--seat", "1") == (0, "Dallas, seat 1: nothing was clearly wrong.\n", "")
    code, out, _ = review(play_demented("random", "1"))
    assert code == 0 and out.count("it gave up $") == 3


@pytest.mark.parametrize(
    ("marked", "code", "words"), [([1], 0, "nothing was clearly wrong"), ("1", 1, "list of move numbers")]
)
def test_the_command_passes_over_a_stand_ins_turns(tmp_path, capsys, marked, code, words):
    record = to_record(rash_game())
    record["rounds"][0]["stand_in"] = marked
    (path := tmp_path / "game.json").write_text(json.dumps(record))
    assert main(["review", str(path)]) == code
    assert words in "".join(capsys.readouterr())


def test_the_command_refuses_a_missing_seat_or_file(review, tmp_path, capsys):
    assert review(rash_game(), "--seat", "2") == (
        2,
        "",
        "--seat: there is no seat 2; this game has seats 0 to 1\n",
    )
    assert main(["review", str(tmp_path / "none.json")]) == 1
    assert "none.json: No such file" in capsys.readouterr().err
