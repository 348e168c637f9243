"""Demented Dealer's field and its coach's words, with no line involved."""

from functools import cache
from random import Random

import pytest

from ansi.charsets import ASCII, CP437, UTF8
from ansi.colours import DARK_GREY
from ansi.frame import WIDTH, strips
from door.games.demented import cheers, coaching, tension
from door.games.demented.field import Field
from door.games.demented.grades import grade
from door.games.demented.panel import Rival
from door.ui.full import FullScreen
from door.ui.lettering import Style, large
from door.ui.step import SCENE_HEIGHT, Showing, Status, Step
from engine.demented import coach, solver
from engine.demented.rules import BOXES, PAIRS, RANKS, ROUNDS, STAKES, Deal, Game, open_pairs

solve = cache(solver.solve)


def reviewed(round):
    return coach.review(solve(solver.pattern_of(round.deal.blue)), round.deal, round.moves)


def at_random(view, rng):
    return rng.choice(view.moves())


def matching(view, rng):
    pairs = [PAIRS[i] for i in open_pairs(view.blue, view.green) if view.blue[i] == view.red]
    return rng.choice([BOXES[box] for pair in pairs for box in pair if not view.green[box]] or view.moves())


def best(view, rng):
    worths = coach.box_values(solve(solver.pattern_of(view.blue)), view.blue, view.green, view.red)
    return coaching.best_boxes(worths)[0]


def positions(player, games):
    """After every card, with what it won."""
    rng = Random(1)
    for _ in range(games):
        game = Game()
        while not game.over:
            if game.between_rounds:
                game.deal(Deal.shuffled(rng))
            before = game.view()
            game.play(player(before, rng))
            yield game, before, game.view().total - before.total


def text(scene):
    return [row.chars for row in strips(scene.paint())]


@pytest.mark.parametrize("player, letter", [(at_random, "F"), (matching, "D"), (best, "A+")])
def test_grades_tell_ways_of_playing_apart(player, letter):
    given_up = [
        reviewed(game.rounds[-1]).given_up for game, *_ in positions(player, 10) if game.between_rounds
    ]

    assert grade(sum(given_up), len(given_up)).letter == letter


@pytest.mark.parametrize(
    "melds, perfect, given_up, words",
    [
        (0, 0, 0.0, "Bad luck"),
        (0, 0, 0.5, "No harm done"),
        (0, 1, 0.5, "Not bad luck"),
        (0, 1, 0.001, "Hard luck"),
        (1, 1, 0.001, "Skill"),
        (1, 1, 0.5, "Luck"),
        (1, 0, 0.5, "Luck"),
    ],
)
def test_luck_is_told_from_skill(melds, perfect, given_up, words):
    assert coaching.luck_or_skill(melds, perfect, given_up).startswith(f"{words}:")


def test_the_coach_does_not_nag():
    tiny, large_one = (
        coach.Review(cost, coach.Slip(1, "7", "1", "2", cost), 0, 0.5) for cost in (0.001, 0.2)
    )

    assert coaching.worst([tiny]) is None
    assert coaching.worst([tiny, large_one]) == (2, large_one.costliest)


def test_the_worst_placement_is_the_one_that_cost_most_dollars():
    early, late = (coach.Review(cost, coach.Slip(1, "7", "1", "2", cost), 0, 0.5) for cost in (0.9, 0.5))
    perfect = coach.Review(0, None, 0, 0.5)

    assert coaching.worst([early, *[perfect] * 5, late]) == (7, late.costliest)


@pytest.mark.parametrize(
    "green, card, box, better, reasons",
    [
        ("7........", "7", "3", "2", ("spoils the K meld", "makes the 7 meld and spoils the K meld")),
        (".........", "7", "2", "1", ("starts the 7 meld and spoils the K meld", "starts the 7 meld")),
        (".........", "9", "2", "1", ("spoils two melds", "spoils the 7 meld")),
        (".7.......", "9", "1", "3", ("spoils the half-made 7 meld", "spoils nothing")),
        (
            "9........",
            "9",
            "4",
            "3",
            ("spoils the 2 meld", "spoils the K meld, and leaves more room for misses"),
        ),
    ],
)
def test_the_coach_says_what_each_box_does(green, card, box, better, reasons):
    game = Game()
    game.deal(Deal(tuple("7K2345"), (card,) * 9))
    view = game.view()._replace(green=tuple(None if each == "." else each for each in green))

    assert coaching.reasons(view, coach.Slip(1, card, box, better, 0.1)) == reasons


def test_any_slip_is_explained_whole():
    for game, *_ in positions(at_random, 5):
        if game.between_rounds and (slip := reviewed(game.rounds[-1]).costliest):
            field = coaching.replayed(Field(game.view(), ""), game.rounds, len(game.rounds), slip)
            shown = " ".join(" ".join(row[11:] for row in text(field)[15:]).split())
            assert " ".join(field.caption.lines).replace("*", "") in shown


def test_the_field_promises_a_meld_exactly_where_one_is_made():
    for _, before, won in positions(matching, 10):
        field = Field(before, "")
        rows, promised = text(field), set()
        for area in field.areas():
            box = "".join(
                row[area.column : area.column + area.width] for row in rows[area.row :][: area.height]
            )
            assert area.key in box
            promised |= {area.key} if "MELD!" in box else set()
        assert promised == {
            box for box, rank in tension.wanted(before.blue, before.green) if rank == before.red
        }
        assert promised or not won


@pytest.mark.parametrize("style", Style)
def test_no_two_ranks_look_alike(style):
    assert len({tuple(large(rank, style)) for rank in RANKS}) == len(RANKS)
    assert style is not Style.ASCII or all(row.isascii() for rank in RANKS for row in large(rank, style))


def test_a_full_duel_fits_with_every_verdict_whole_and_nothing_in_dark_grey():
    rivals = [Rival("山田太郎" * 5, 7, 8), *(Rival(f"Rival {n}", 8, money=9_996_000) for n in range(6))]
    for game, *_ in positions(matching, 6):
        if not game.between_rounds:
            continue
        caption = coaching.verdict(game.view(), reviewed(game.rounds[-1]))
        field = Field(game.view(), "Duel", caption=caption, rivals=rivals, chat=("Bartholomew" * 3, "w" * 60))
        rows = strips(field.paint())

        assert len(rows) == SCENE_HEIGHT and max(row.width for row in rows) == WIDTH
        assert " ".join(" ".join(row.chars[11:55] for row in rows[16:20]).split()).endswith(caption.lines[-1])
        assert rows[18].chars.split()[-4:] == ["Rival", "5", "$9.996M", "done"] and "w" * 60 in rows[20].chars
        assert not any(colour & 15 == DARK_GREY for row in rows for colour in row.colours)


def test_the_celebration_grows_with_the_stake():
    game, lengths = Game(), []
    for stake in STAKES:
        game.deal(Deal(tuple("7K2345"), tuple("779999999")))
        for box in BOXES:
            game.play(box)
        beats = list(cheers.beats(Field(game.view(), "", won=stake)))
        lengths.append(sum(beat.seconds for beat in beats))

    assert lengths == sorted(lengths) and lengths[-1] > 2 * lengths[-2] > 0
    assert "MILLION" in text(beats[-1].scene)[0] and len(lengths) == ROUNDS


@pytest.mark.parametrize(
    "charset, style", [(CP437, Style.BLOCKS), (ASCII, Style.ASCII), (UTF8, Style.HEARTS)]
)
def test_a_good_players_median_move_with_its_animations(charset, style):
    screen, sizes = FullScreen(charset), []

    def cost(scene, prompt, legend):
        return len(screen.show(Showing(Step(scene, prompt, legend=(legend,))), Status("Ace", 60, "")))

    for game, _, won in positions(best, 4):
        view = game.view()
        field = Field(view, "Demented Dealer", style, won=won)
        beats = cheers.beats(field) if cheers.are_due(view, won) else ()
        size = sum(cost(beat.scene, beat.prompt, ("Space", "Skip")) for beat in beats)
        sizes.append(size + cost(field, f"Which box for the {view.red}?", ("1-9", "Place")))

    assert sorted(sizes)[len(sizes) // 2] <= 250
