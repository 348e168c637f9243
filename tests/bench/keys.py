"""Keys in a turn of Dallas: the wildcatter's own turns, entered through the screens' questions."""

from collections import Counter
from itertools import count, islice

from door.games.dallas import places, verbs
from door.games.dallas.looks import Spot
from door.games.dallas.tableau import Tableau
from door.games.dallas.verbs import spots_of
from door.ui.step import Step
from engine.dallas.moves import Form
from tests.bench.report import Invalid, Row, capped, percentile
from tests.games.dallas.positions import NAMES as SEATS
from tests.games.dallas.positions import bot_game, step_after

NAMES = ("keys",)
_TURNS = 200


def measure(run):
    turns = list(islice(recorded_turns(), _TURNS))
    keys, moves = [len(keys_for_turn(*turn)) for turn in turns], [len(moves) for _, moves in turns]
    for what, percent, most in (("median", 50, 6), ("p95", 95, 13)):
        yield capped(f"keys: a Dallas turn, {what} of {len(turns)}", percentile(keys, percent), "keys", most)
        yield Row(f"keys: the moves alone, {what}", f"{percentile(moves, percent)} moves")


def recorded_turns():
    """Every seat's turns from whole games of two, three and four: the game before each, and its moves."""
    for seed in count():
        turn = None
        for game, move in bot_game(seed, "wildcatter", 2 + seed % 3):
            if not places.this_turn(game.view(game.turn)):
                yield from [turn] if turn else []
                turn = (game.copy(), [])
            turn[1].append(move)
        yield turn


def keys_for_turn(game, moves):
    return [key for keys, _ in entries(game, moves) for key in keys]


def entries(game, moves):
    """Keys, and the moves that the last of them makes.

    Verb first or card first, whichever is shorter; and one key for adds that it would make.
    """
    game = game.copy()
    while moves:
        view = game.view(game.turn)
        scene = Tableau(view, SEATS[: game.players])
        batch = verbs.all_that_fits(view) if view.drawn else []
        if batch and _table(game, batch) == _table(game, moves[: len(batch)]):
            keys, made = _enter(scene, [verbs.ADD_ALL_KEY], batch[0])
        else:
            verb, in_hand = verbs.verb_for(moves[0], view).key, places.hand_keys(view)
            starts = [[verb], *([in_hand[card], verb] for card in places.played_from_hand(moves[0])[:1])]
            keys, made = min(
                (_enter(scene, start, moves[0]) for start in starts), key=lambda way: len(way[0])
            )
        if _table(game, made) != _table(game, moves[: len(made)]):
            raise Invalid(f"the keys {keys} made {made}, and not {moves[: len(made)]}")
        for move in made:
            game.play(move)
        yield keys, made
        moves = moves[len(made) :]


def _enter(scene, keys, move):
    """Carry on from these keys until a move is made."""
    if not isinstance(step := step_after(scene), Step):
        return [], step  # a draw with no wheel to be had
    while isinstance(step := step_after(scene, keys), Step):
        offered = {
            choice.result: choice.key for choice in step.choices if isinstance(choice.result, Spot | Form)
        }
        left = (Counter(spots_of(move)) - Counter(step.scene.marks.picked)).elements()
        key = next(
            (offered[each] for each in (move, *left) if each in offered), "Y"
        )  # or to going out behind
        keys = [*keys, key]
    return keys, step


def _table(game, moves):
    game, seat = game.copy(), game.turn
    for move in moves:
        game.play(move)
    view = game.view(seat)
    return view.hand, view.row, [each._replace(cards=sorted(each.cards)) for each in view.investments]
