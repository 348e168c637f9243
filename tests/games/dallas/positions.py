"""Dallas positions from seeded games, and the real questions of a turn answered with no terminal."""

from random import Random

from door.games.dallas import turn
from door.games.dallas.turn import Asker
from engine.dallas import bots
from engine.dallas.cards import COMMODITIES, DALLAS_DECK, JR, ewing_card
from engine.dallas.deal import Deal
from engine.dallas.game import Game
from engine.dallas.legal import legal_moves
from engine.dallas.moves import Discard
from engine.dallas.view import Investment

NAMES = ("Ace", "Clay", "Roz", "Big Hoyt")
LONG_NAMES = ("Marguerite of the Seven Wells", "Marguerite of the Nine Ranches", "W" * 30, "山田太郎" * 3)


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


def bot_game(seed, bot="yardstick", players=None):
    """Yields the game before each move, with that move."""
    rng = Random(seed)
    game = Game(players or rng.randint(2, 4))
    while not game.over:
        if game.between_rounds:
            game.deal(Deal.shuffled(game.next_dealer or 0, rng))
        for move in bots.plan(bot, game.view(game.turn), rng):
            yield game, move
            game.play(move)


def mid_game(seed):
    """The view of a player who has just drawn, with some Investments on the table."""
    views = [game.view(game.turn) for game, _ in bot_game(seed)]
    drawn = [view for view in views if view.drawn and view.history[-1].got]
    enough = min(views[0].players, max(len(view.investments) for view in drawn))
    return Random(seed).choice([view for view in drawn if len(view.investments) >= enough])


def crowded(view, seed, row=25, hand=14, investments=5):
    """The same position with more of everything, and so with no moves that led to it."""
    rng = Random(seed)
    deck = rng.sample(DALLAS_DECK, row + hand - 2)
    owned = []
    for number in range(1, investments * view.players + 1):
        kind = rng.choice(COMMODITIES)
        assets = [card for card in DALLAS_DECK if card.kind == kind]
        each = Investment(number, number % view.players, kind, tuple(rng.sample(assets, 3)))
        for card in rng.sample([JR, ewing_card(kind), *rng.sample(assets, 2)], rng.randint(0, 4)):
            each = each.plus(card) if each.takes(card) else each
        owned.append(each)
    held = tuple(sorted([*deck[row:], JR, ewing_card(rng.choice(COMMODITIES))]))
    *before, drew = view.history
    return view._replace(
        row=tuple(sorted(deck[:row])),
        hand=held,
        hand_sizes=tuple(hand if seat == view.seat else size for seat, size in enumerate(view.hand_sizes)),
        ewing_counts=tuple(2 if seat == view.seat else count for seat, count in enumerate(view.ewing_counts)),
        investments=tuple(owned),
        formed=len(owned),
        history=(*before, drew._replace(got=tuple(deck[row : row + 2]))),
    )


class Unanswered(Exception):
    pass


class Keys:
    """Answers from a list of keys, and then hands over the step that it could not answer."""

    def __init__(self, keys, is_plain=False, by_touch=False):
        self.keys = iter(keys)
        self.is_plain, self.by_touch = is_plain, by_touch

    async def ask(self, live):
        step, key = live(), next(self.keys, None)
        if key is None:
            raise Unanswered(step)
        return next(choice.result for choice in step.choices if choice.key == key)


def step_after(scene, keys=(), is_plain=False, by_touch=False):
    """The step that these keys lead to, or the moves that they make."""
    choosing = turn.choose(Asker(Keys(keys, is_plain, by_touch), lambda: scene), hints=True)
    try:
        choosing.send(None)  # nothing in it waits, so it needs no event loop
    except StopIteration as done:
        return done.value
    except Unanswered as stop:
        return stop.args[0]
