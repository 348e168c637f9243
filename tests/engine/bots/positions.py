"""Positions for the bots' tests: from seeded play, or written out by hand."""

from random import Random

from engine.dallas.bots import plan
from engine.dallas.bots.guesswork import Guess
from engine.dallas.bots.notebook import Notebook
from engine.dallas.bots.position import UNIT, Hand
from engine.dallas.cards import CARDS, DALLAS_DECK, EWING_DECK
from engine.dallas.deal import Deal
from engine.dallas.game import TARGET
from engine.dallas.legal import legal_moves
from engine.dallas.moves import Discard, Draw, parse_move
from engine.dallas.round import Round

LIGHT = 0.03  # enough effort to run every part of the tycoon's search


def dealt(players, rng, dealer=None):
    dealer = rng.randrange(players) if dealer is None else dealer
    return Round(Deal.shuffled(dealer, rng), 1, (0,) * players, TARGET)


def wander(seed, rounds):
    """Rounds at 2 to 4 seats, yielded before each move. Some moves are random, as a person's might be."""
    rng = Random(seed)
    for number in range(rounds):
        round = dealt(2 + number % 3, rng)
        while not round.over:
            yield round
            view = to_move(round)
            bot = rng.choice(("wildcatter", "greenhorn", None))
            round.play(plan(bot, view, rng)[0] if bot else rng.choice(legal_moves(view)))


def hoarded(seed, turns):
    """A round in which both seats have only drawn and discarded, with the next seat about to deal."""
    rng = Random(seed)
    round = dealt(2, rng)
    for _ in range(turns):
        round.play(Draw())
        round.play(Discard(rng.choice([card for card in round.hands[round.turn] if not card.is_ewing])))
    round.play(Draw())
    return round


def cards(text):
    return [CARDS[name] for name in text.split()]


def stacked(first, second="", row="", ewing="", moves="draw", totals=(0, 0)):
    """A two-seat round after `moves`. Each seat's cards are the seven dealt and then its first draw."""
    named = [cards(first), cards(second), cards(row)]
    rest = _without(DALLAS_DECK, [card for group in named for card in group])
    for group, size in zip(named, (9, 9, 2), strict=True):
        group += [rest.pop() for _ in range(size - len(group))]
    one, two, face_up = named
    deck = (*one[:7], *two[:7], *face_up, *one[7:], *two[7:], *rest)
    round = Round(Deal(1, deck, (*cards(ewing), *_without(EWING_DECK, cards(ewing)))), 1, totals, TARGET)
    for move in filter(None, moves.split("; ")):
        round.play(parse_move(move))
    return round


def to_move(round):
    return round.view(round.turn)


def true_position(round):
    """The fast position with every hidden card where it really is."""

    def dallas(cards):
        return [(card.kind, card.value // UNIT) for card in cards if not card.is_ewing]

    def ewing(cards):
        return [card.kind for card in cards if card.is_ewing]

    hands = {seat: Hand.of(dallas(hand), ewing(hand)) for seat, hand in enumerate(round.hands)}
    truth = Guess(hands, [], dallas(round.deck[::-1]), ewing(round.ewing[::-1]))
    return truth.dealt_on(Notebook(to_move(round)))


def _without(deck, taken):
    rest = list(deck)
    for card in taken:
        rest.remove(card)
    return Random(0).sample(rest, len(rest))
