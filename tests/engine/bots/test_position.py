"""The bots' own picture of the rules and the cards agrees with the engine's."""

from collections import Counter
from random import Random

import pytest

from engine.dallas.after import after
from engine.dallas.bots import greenhorn, plan, wildcatter
from engine.dallas.bots.guesswork import Memory
from engine.dallas.bots.notebook import Notebook
from engine.dallas.bots.position import JR, UNIT
from engine.dallas.cards import Kind
from engine.dallas.legal import legal_moves
from engine.dallas.moves import Dealing, Discard, Draw, Swap
from tests.engine.bots.positions import dealt, hoarded, stacked, to_move, true_position, wander


class NoLapses(Random):
    def random(self):
        return 0.999


def state(position):
    hands = [[getattr(hand, name) for name in hand.__slots__] for hand in position.hands]
    stakes = [[getattr(stake, name) for name in stake.__slots__] for stake in position.stakes]
    return (
        position.seat,
        hands,
        stakes,
        position.row,
        position.deck,
        position.ewing_deck,
        position.unplayed,
        position.formed,
    )


def hidden_cards(position):
    hands = [hand for seat, hand in enumerate(position.hands) if seat != position.seat]
    held = [(kind, value) for hand in hands for kind, pile in enumerate(hand.piles) for value in pile]
    ewing = [kind for hand in hands for kind, count in enumerate(hand.ewing) for _ in range(count)]
    return Counter(held + position.deck + ewing + position.ewing_deck)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_trial_rounds_go_exactly_as_real_ones(players):
    """Real bots cannot peek, so this also shows that the imagined ones do not."""
    rng = Random(players)
    for _ in range(60):
        round = dealt(players, rng)
        position = true_position(round)
        while not round.over:
            seat = round.turn
            name, bot = rng.choice([("wildcatter", wildcatter), ("greenhorn", greenhorn)])
            bot.play_turn(position)
            while round.turn == seat and not round.over:
                for move in plan(name, to_move(round), NoLapses()):
                    round.play(move)
            assert (position.over, state(position)) == (round.over, state(true_position(round)))
        assert [score * UNIT for score in position.scores()] == round.scores()


def test_a_trial_round_ends_with_the_deck():
    position = true_position(hoarded(seed=0, turns=21))
    position.end_turn(next((kind, pile[0]) for kind, pile in enumerate(position.hand.piles) if pile))
    assert not position.over
    position.draw()
    position.end_turn(next((kind, pile[0]) for kind, pile in enumerate(position.hand.piles) if pile))
    assert position.over


def test_the_view_after_a_move_is_what_the_engine_then_shows():
    rng, kinds = Random(0), set()
    for round in wander(seed=6, rounds=12):
        view = to_move(round)
        if moves := [move for move in legal_moves(view) if isinstance(move, Dealing | Discard)]:
            move, real = rng.choice(moves), round.copy()
            real.play(move)
            assert after(view, move) == real.view(view.seat)
            kinds.add(type(move))
    assert len(kinds) == 6


def test_what_is_remembered_is_true_and_guesses_use_just_the_hidden_cards():
    rng, remembered = Random(0), 0
    for round in wander(seed=7, rounds=24):
        view = to_move(round)
        memory = Memory(view)
        for seat, rival in memory.rivals.items():
            assert Counter(rival.known) <= Counter(round.hands[seat])
            remembered += len(rival.known)
        assert all(known in (None, card) for known, card in zip(memory.ewing_deck, round.ewing, strict=True))
        guessed = memory.guess(rng).dealt_on(Notebook(view))
        assert hidden_cards(guessed) == hidden_cards(true_position(round))
        assert tuple(hand.dallas_count + hand.ewing_count for hand in guessed.hands) == view.hand_sizes
    assert remembered


def test_a_swapped_card_is_followed_through_the_deck_into_a_hand():
    round = dealt(2, Random(0))
    first = next(card for card in round.hands[round.turn] if card.is_ewing)
    seat, known = round.turn, []
    for _ in range(12):  # the twelfth wheel, an opponent's, reaches the first card put under the deck
        hand = sorted(round.hands[round.turn], key=lambda card: card.is_ewing)
        for move in (Swap(hand[-1]), Draw(), Discard(hand[0])):
            round.play(move)
        known.append(Memory(round.view(seat)).rivals[1 - seat].known)
    assert known == [[]] * 11 + [[first]]


def test_guesses_keep_bought_cards_and_doubt_a_jr_that_was_not_played():
    round = stacked(
        "oil200 oil300 oil500 cash1000 land200",
        row="cattle1000 estate200",
        moves="draw; form oil200 oil300 oil500; buy cash1000 cattle1000; discard land200; draw",
        ewing="land estate",
    )
    memory, rng = Memory(to_move(round)), Random(0)
    guesses = [memory.guess(rng) for _ in range(400)]
    assert all(10 in guess.hands[0].piles[Kind.CATTLE] and guess.rash[0] for guess in guesses)
    assert 0 < sum(guess.hands[0].ewing[JR] for guess in guesses) < 60  # blind chance gives 100
