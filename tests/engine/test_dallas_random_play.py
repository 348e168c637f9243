"""What must hold in every position, checked over seeded random games."""

import pickle
from collections import Counter
from itertools import chain, combinations, islice
from random import Random
from typing import get_args

import pytest

from engine.dallas.cards import CARDS, DALLAS_DECK, EWING_DECK
from engine.dallas.game import Game
from engine.dallas.legal import legal_moves
from engine.dallas.moves import Connect, Draw, Move, Quit, Swap, parse_move
from engine.errors import IllegalMove
from engine.records import from_record, to_record
from tests.engine.positions import random_game, random_play
from tests.support.depth import many

EVERY_CARD = Counter(DALLAS_DECK + EWING_DECK)
# Each turn draws from a deck of at most 46, which allows 23 turns of a wheel, a draw and an ending.
# Every other move spends a Cash card or lays a card down for good.
LONGEST_ROUND = 23 * 3 + EVERY_CARD.total()


def batches(count, size):
    return pytest.mark.parametrize("seeds", [range(i * size, (i + 1) * size) for i in range(count)], ids=str)


def state(game):
    return vars(game) | {"rounds": [vars(round) for round in game.rounds]}


@batches(many(1, 8), many(80, 250))
def test_no_card_is_made_or_lost_and_every_round_ends(seeds):
    for seed in seeds:
        for game in random_play(seed):
            round = game.rounds[-1]
            invested = (investment.cards for investment in round.investments.values())
            held = Counter(chain(round.deck, round.ewing, round.row, round.spent, *round.hands, *invested))
            assert held.items() == EVERY_CARD.items(), f"seed {seed}"
            assert len(round.moves) <= LONGEST_ROUND, f"seed {seed}"


@batches(many(1, 2), many(10, 20))
def test_a_record_replays_to_the_same_state_wherever_it_stops(seeds):
    for seed in seeds:
        for count, game in enumerate(random_play(seed, target=10_000_000)):
            if count % 60 == seed or game.over:
                assert state(from_record(to_record(game))) == state(game), f"seed {seed}"


def test_every_move_offered_is_read_back_from_its_text():
    offered = {Quit()}
    for seed in range(60):
        for game in random_play(seed):
            offered.update(legal_moves(game.view(game.turn)))
    assert {type(move) for move in offered} == set(get_args(Move))
    assert [move for move in offered if parse_move(str(move)) != move] == []


def candidates(view):
    """Every legal move and many near misses, from the grammar of moves and not from the rules."""
    hand, row = ([str(card) for card in pile] for pile in (view.hand, view.row))
    numbers = range(1, max((it.number for it in view.investments), default=0) + 2)
    yield from ("draw", "end")
    for card in CARDS:
        yield from (f"{verb} {card}" for verb in ("connect", "swap", "discard"))
        yield from (f"{verb} {card} {number}" for verb in ("add", "steal") for number in numbers)
    yield from (f"steal {card} {prize} into {own}" for card in hand for prize in numbers for own in numbers)
    yield from (f"form {' '.join(cards)}" for size in (2, 3) for cards in combinations(hand + hand[:1], size))
    baskets = [("", 0)]
    for card in view.row:
        baskets += [(f"{text} {card}", cost + card.value) for text, cost in baskets if cost < 1_500_000]
    for spent in view.hand:
        yield from (f"buy {spent}{text}" for text, cost in baskets if abs(cost - spent.value) <= 100_000)
    for take in row:
        alike = [card for card in (*hand, take) if CARDS[card].kind == CARDS[take].kind]
        uses = [*(f"add {n}" for n in numbers), *(f"form {a} {b}" for a, b in combinations(alike, 2))]
        yield from (f"trade {give} {take} {use}" for give in hand for use in uses)


def accepted(game, texts):
    """The moves that the game takes, each tried from the same position."""
    saved = pickle.dumps(game)
    trial, moves = pickle.loads(saved), set()
    for text in texts:
        try:
            trial.play(text)
        except IllegalMove:
            continue
        moves.add(parse_move(text))
        trial = pickle.loads(saved)
    return moves


@batches(many(1, 4), many(6, 12))
def test_the_moves_offered_are_exactly_the_moves_accepted(seeds):
    kinds = set()
    for seed in seeds:
        for game in islice(random_play(seed), seed % 11, None, 11):
            view = game.view(game.turn)
            offered = legal_moves(view)
            assert len(set(offered)) == len(offered), f"seed {seed}"
            assert set(offered) == accepted(game, set(candidates(view))), f"seed {seed}"
            kinds.update(type(move).__name__ for move in offered)
    assert kinds >= {"Connect", "Swap", "Draw", "Form", "Add", "Buy", "Trade", "Steal", "Discard"}


def test_a_refused_move_changes_nothing():
    for seed in range(many(4, 9)):
        for game in islice(random_play(seed), seed, None, 9):
            view = game.view(game.turn)
            offered, before = set(legal_moves(view)), state(pickle.loads(pickle.dumps(game)))
            for move in map(parse_move, candidates(view)):
                if move not in offered:
                    with pytest.raises(IllegalMove):
                        game.play(move)
            assert state(game) == before, f"seed {seed}"


def replayed(players, deal, moves):
    game = Game(players)
    game.deal(deal)
    for move in moves:
        game.play(move)
    return game


def unseen_places(players, deal, moves, seat):
    """The places in each deck whose cards were neither dealt to the row nor taken by this seat."""
    order = (seat - deal.dealer - 1) % players
    deck = {*range(7 * order, 7 * order + 7), 7 * players, 7 * players + 1}
    ewing, next_card, next_ewing = {order}, 7 * players + 2, players
    for mover, move, *_ in replayed(players, deal, moves).view(seat).history:
        if isinstance(move, Draw):
            deck |= {next_card, next_card + 1} if mover == seat else set()
            next_card += 2
        elif isinstance(move, Connect | Swap):
            ewing |= {next_ewing} if mover == seat else set()
            next_ewing += 1
    return {
        "deck": [i for i in range(len(deal.deck)) if i not in deck],
        "ewing": [i for i in range(len(deal.ewing)) if i not in ewing],
    }


@batches(many(1, 2), many(30, 60))
def test_a_view_does_not_change_when_the_cards_hidden_from_it_do(seeds):
    """The deal itself is changed and the same moves are replayed, so the history is tested too."""
    changed_hands = 0
    for seed in seeds:
        rng, game = Random(seed), random_game(seed)
        players, deal, moves = game.players, game.rounds[0].deal, game.rounds[0].moves
        seat, moves = rng.randrange(players), moves[: rng.randrange(len(moves))]
        real = replayed(players, deal, moves)
        for name, places in [*unseen_places(players, deal, moves, seat).items()] * 8:
            deck = list(getattr(deal, name))
            i, j = rng.sample(places, 2)
            deck[i], deck[j] = deck[j], deck[i]
            try:
                other = replayed(players, deal._replace(**{name: tuple(deck)}), moves)
            except IllegalMove:
                continue  # one of the two had been played, so it was no longer hidden
            assert other.view(seat) == real.view(seat), f"seed {seed}"
            changed_hands += other.rounds[0].hands != real.rounds[0].hands
    assert changed_hands > len(seeds)
