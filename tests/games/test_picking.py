"""Over positions from seeded games: the keys reach exactly the legal moves, and the table shows them."""

import asyncio
import re
from random import Random

import pytest

from ansi.frame import WIDTH
from door.screens.dallas import going_out, pages, story
from door.screens.dallas.looks import Spot
from door.screens.dallas.table import Table
from door.screens.dallas.turn import choose_move
from door.screens.dallas.verbs import Verb
from door.ui.step import SCENE_HEIGHT
from engine.dallas.cards import CARDS, COMMODITIES, DALLAS_DECK, EWING_DECK
from engine.dallas.deal import Deal
from engine.dallas.game import Game
from engine.dallas.legal import legal_moves
from engine.dallas.moves import Discard
from engine.dallas.view import Investment
from engine.records import from_record, to_record

NAMES = ("You", "Clay", "Roz", "Big Hoyt")


def positions(seed):
    """Each position of a round between players who would rather deal than discard."""
    rng = Random(seed)
    game = Game(2 + seed % 3)
    game.deal(Deal.shuffled(0, rng))
    while not game.between_rounds:
        yield game
        moves = legal_moves(game.view(game.turn))
        game.play(rng.choice([move for move in moves if not isinstance(move, Discard)] or moves))
    yield game


class Unanswered(Exception):
    pass


class Keys:
    """Answers from a list of keys, and then hands over the step that it could not answer."""

    is_plain = False

    def __init__(self, keys):
        self.keys = iter(keys)

    async def ask(self, step):
        key = next(self.keys, None)
        if key is None:
            raise Unanswered(step)
        return next(choice.result for choice in step.choices if choice.key == key)


async def reachable(table, keys=()):
    try:
        return {await choose_move(Keys(keys), table)}
    except Unanswered as stop:
        (step,) = stop.args
    choices = [choice for choice in step.choices if choice.label and isinstance(choice.result, Verb | Spot)]
    assert len(choices) > 1 or not keys, "a pick with one choice was asked"
    assert len(step.prompt) < WIDTH - 1
    assert_keys_shown(step)
    return set().union(*[await reachable(table, (*keys, choice.key)) for choice in choices])


def assert_keys_shown(step):
    rows = step.scene.paint()
    assert len(rows) <= SCENE_HEIGHT
    assert all(row.inked_width <= WIDTH for row in rows)
    picture = "\n".join(row.chars for row in rows[3:18])
    for key in (choice.key for choice in step.choices if choice.in_scene):
        assert re.search(rf"\[{key}\]|{key}(:| ?[δ∩≈¥%]|[A-Z][a-z])", picture), (key, picture)


@pytest.mark.parametrize("seed", range(6))
def test_the_keys_make_exactly_the_legal_moves(seed):
    tried = 0
    for game in positions(seed):
        view = game.view(game.turn)
        if 0 < len(moves := legal_moves(view)) < 30:
            assert asyncio.run(reachable(Table(view, NAMES[: view.players]))) == set(moves)
            tried += 1
    assert tried > 10


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("investments", [5, 10, 15])
def test_the_table_stays_whole_with_25_in_the_row_and_30_in_the_hand(players, investments):
    game = Game(players)
    game.deal(Deal.shuffled(players - 1, Random(1)))
    game.play("draw")
    deck = Random(players).sample(DALLAS_DECK, 55)
    owned = [
        Investment(n + 1, 1, COMMODITIES[n % 5], DALLAS_DECK[:3] + EWING_DECK[:1], n % 2 == 0)
        for n in range(investments)
    ]
    hand = tuple(sorted([*deck[25:52], *EWING_DECK[-3:]]))
    view = game.view(0)._replace(row=tuple(sorted(deck[:25])), hand=hand, investments=tuple(owned))
    table = Table(view, NAMES[:players])

    def cards_drawn(rows):
        text = " ".join(row.chars for row in rows)
        figures = re.findall(r"(?:\$\d00K|\$1\.5M|\$1M|\d00|1\.5)(?:x(\d))?", text)
        return sum(int(count or 1) for count in figures)

    rows = table.paint()
    assert (cards_drawn(rows[9:12]), cards_drawn(rows[14:17])) == (25, 27)
    assert "J.R. x3" in rows[17].chars
    for verb, count in (("D", len(set(deck[25:52]))), ("S", investments)):
        with pytest.raises(Unanswered) as stop:
            asyncio.run(choose_move(Keys(verb), table))
        assert sum(choice.in_scene for choice in stop.value.args[0].choices) == count
        assert_keys_shown(stop.value.args[0])


def test_every_purchase_of_a_long_row_can_be_picked_and_nothing_else():
    game = Game(2)
    game.deal(Deal.shuffled(1, Random(1)))
    game.play("draw")
    row = "oil200 oil200 oil300 land200 land500 cattle300 cash200 cash300 cash500"
    hand, row = ([CARDS[name] for name in names.split()] for names in ("cash500 cash1000", row))
    view = game.view(0)._replace(row=tuple(row), hand=tuple(hand))

    assert asyncio.run(reachable(Table(view, NAMES[:2]))) == set(legal_moves(view))


def test_the_warning_comes_exactly_when_a_move_goes_out_behind():
    warned = 0
    for game in (game for seed in range(40) for game in positions(seed)):
        view = game.view(game.turn)
        for move in legal_moves(view) if len(view.hand) <= 3 else ():
            after = from_record(to_record(game))
            after.play(move)
            out = not after.view(view.seat).hand
            behind = out and after.totals[view.seat] < max(after.totals)
            assert (going_out.warning(view, move, NAMES) is not None) == behind
            warned += behind
    assert warned


def test_every_sentence_and_score_sheet_fits():
    for seed in range(30):
        for game in positions(seed):
            view = game.view(game.turn)
            for move in legal_moves(view)[:20]:
                assert len(story.suggest(move, view)) < 2 * WIDTH - 20
        rows = pages.score_sheet(view, NAMES[: view.players], "A remark.").paint()
        assert len(rows) <= SCENE_HEIGHT
        assert all(row.inked_width <= WIDTH for row in rows)
        assert [view.standing(seat) for seat in range(view.players)] == game.scores[0]
