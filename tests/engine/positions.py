"""Positions from short text, so that a rule reads as a three-line test."""

import pickle
from random import Random

import pytest

from engine.dallas.cards import CARDS, DALLAS_DECK, EWING_DECK
from engine.dallas.deal import Deal
from engine.dallas.game import TARGET, Game
from engine.dallas.legal import legal_moves
from engine.dallas.view import Investment
from engine.demented import rules as demented
from engine.errors import IllegalMove


def cards(text):
    return [CARDS[name] for name in text.split()]


def names(pile):
    """Sorted as a view sorts: by commodity, then Dallas cards by value, then Ewing cards."""
    return " ".join(map(str, sorted(pile)))


def dallas(
    hand,
    *,
    row="",
    mine="",
    theirs="",
    their_hand="cattle200 cattle300",
    deck="securities200 securities300 securities500 securities800 securities1000",
    ewing="cattle estate",
    drawn=True,
    target=TARGET,
):
    """A game for two, with seat 0 to move.

    Investments are separated by commas and numbered from 1, `mine` first. Each is three Assets, and then
    whatever has been added.
    """
    game = Game(2, target)
    game.deal(Deal(1, DALLAS_DECK, EWING_DECK))
    round = game.rounds[-1]
    round.hands = [cards(hand), cards(their_hand)]
    round.row, round.deck, round.ewing, round.drawn = cards(row), cards(deck), cards(ewing), drawn
    for owner, text in enumerate((mine, theirs)):
        for pile in filter(None, map(cards, text.split(","))):
            round.formed += 1
            investment = Investment(round.formed, owner, pile[0].kind, tuple(pile[:3]))
            for card in pile[3:]:
                investment = investment.plus(card)
            round.investments[round.formed] = investment
    return game


def demented_deal(blue, cards):
    return demented.Deal(tuple(blue.split()), tuple(cards.split()))


def play(game, *moves):
    for move in moves:
        game.play(move)
    return game


def refused(game, move, reason):
    """Assert that the move is refused for this reason, and changes nothing."""
    before = pickle.dumps(game)
    with pytest.raises(IllegalMove, match=reason):
        game.play(move)
    assert pickle.dumps(game) == before


def random_play(seed, target=1):
    """Yield one Dallas game before each of its moves, and at its end. The seed also picks the seats."""
    rng = Random(seed)
    game = Game(2 + seed % 3, target)
    while not game.over:
        if game.between_rounds:
            dealer = rng.randrange(game.players) if game.next_dealer is None else game.next_dealer
            game.deal(Deal.shuffled(dealer, rng))
        yield game
        # The kind of move is picked first, or purchases would crowd out the rest.
        by_kind = {}
        for move in legal_moves(game.view(game.turn)):
            by_kind.setdefault(type(move), []).append(move)
        game.play(rng.choice(rng.choice(list(by_kind.values()))))
    yield game


def random_game(seed, target=1):
    *_, game = random_play(seed, target)
    return game
