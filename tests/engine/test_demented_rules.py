"""Each rule and ruling of Demented Dealer."""

from collections import Counter
from random import Random

import pytest

from engine.demented.rules import BOXES, RANKS, Deal, Game
from engine.errors import IllegalDeal
from engine.records import from_record, to_record
from tests.engine.positions import demented_deal, play, refused

ONE_MELD = demented_deal("A 2 3 4 5 6", "A A K K K K K K K")


def dealt(deal):
    game = Game()
    game.deal(deal)
    return game


def melds(field):
    """The blue boxes, counted from 0, that meld in a field written row by row as it lies."""
    rows = [row.split() for row in field.split("/")]
    blue = tuple(card for row in rows for card in (row[0], row[4]))
    return play(dealt(Deal(blue, tuple(card for row in rows for card in row[1:4]))), *BOXES).view().melds


@pytest.mark.parametrize(
    ("field", "made"),
    [
        pytest.param("A A A K 2 / 3 3 3 K 4 / 5 5 5 K 6", (0, 2, 4), id="a left blue and its nearest two"),
        pytest.param("A K 2 2 2 / 3 K 4 4 4 / 5 K 6 6 6", (1, 3, 5), id="ruling: the right mirrors the left"),
        pytest.param("7 7 7 7 7 / 3 K Q J 4 / 5 K Q J 6", (0, 1), id="ruling: five across are two melds"),
        pytest.param("A K K K 2 / 3 Q Q Q 4 / 5 J J J 6", (), id="three greens without a blue are nothing"),
        pytest.param("A K A A 2 / 3 3 K 3 4 / 5 6 6 K 6", (), id="only the nearest two count"),
        pytest.param("A A K Q 2 / A A K Q 2 / A A K Q 2", (), id="columns are nothing"),
        pytest.param("A A K 2 2 / 3 K A K 4 / 5 2 K A A", (), id="diagonals are nothing"),
    ],
)
def test_melds(field, made):
    assert melds(field) == made


def test_a_meld_pays_its_rounds_stake_and_the_game_is_seven_rounds():
    game = Game()
    for stake in (1_000, 5_000, 10_000, 50_000, 100_000, 500_000, 1_000_000):
        assert not game.over
        game.deal(ONE_MELD)
        assert game.view().stake == stake
        assert play(game, *BOXES).scores[-1] == [stake]
    assert (game.over, game.totals, game.view().total, game.winner) == (True, [1_666_000], 1_666_000, None)
    with pytest.raises(IllegalDeal, match="already over"):
        game.deal(ONE_MELD)


def test_ruling_cards_show_one_at_a_time():
    one, other = (dealt(demented_deal("A 2 3 4 5 6", "7 8 " + rest * 7)) for rest in ("K ", "Q "))
    assert (one.view().red, one.view()) == ("7", other.view())
    assert (play(one, "5").view().red, one.view()) == ("8", play(other, "5").view())


def test_ruling_a_placed_card_stays():
    game = play(dealt(ONE_MELD), "5")
    refused(game, "5", "Box 5 is taken")
    assert game.view().moves() == list("12346789")


@pytest.mark.parametrize("move", ["0", "10", "12", "", " 1", "QUIT", "１"])
def test_a_move_is_a_box_number(move):
    refused(dealt(ONE_MELD), move, "the boxes are 1 to 9")


@pytest.mark.parametrize("move", ["1", "quit"])
def test_no_move_is_made_between_rounds(move):
    refused(Game(), move, "No cards have been dealt")
    game = play(dealt(ONE_MELD), *BOXES)
    refused(game, move, "round is over")
    assert (game.view().red, game.view().moves()) == (None, [])


def test_a_round_is_neither_scored_nor_followed_until_it_ends():
    game = play(dealt(ONE_MELD), "1", "2")
    assert (game.view().melds, game.scores, game.totals) == ((0,), [], [0])
    with pytest.raises(IllegalDeal, match="unfinished"):
        game.deal(ONE_MELD)


def test_ruling_quit_ends_the_game_and_keeps_every_meld_completed():
    game = play(dealt(ONE_MELD), *BOXES)
    game.deal(ONE_MELD)
    play(game, "1", "2", "quit")
    assert (game.over, game.scores, game.view().red) == (True, [[1_000], [5_000]], None)
    refused(game, "3", "round is over")


def test_ruling_every_card_is_an_independent_uniform_draw_from_the_13_hearts():
    rng = Random(1)
    deals = [blue + cards for blue, cards in (Deal.shuffled(rng) for _ in range(2_600))]
    for place in range(15):
        counts = Counter(deal[place] for deal in deals)
        assert all(140 < counts[rank] < 260 for rank in RANKS)
    # From one pack, a card would repeat the one before it 1 time in 17 at most, not 1 in 13.
    repeats = sum(deal[place] == deal[place + 1] for deal in deals for place in range(14))
    assert 2_600 < repeats < 3_000


def test_random_games_replay_from_their_records_to_the_same_state():
    for seed in range(1_000):
        rng, game = Random(seed), Game()
        while not game.over:
            if game.between_rounds:
                # Two ranks make melds common.
                game.deal(Deal(tuple(rng.choices("AK", k=6)), tuple(rng.choices("AK", k=9))))
            game.play("quit" if rng.random() < 0.02 else rng.choice(game.view().moves()))
        again = from_record(to_record(game))
        assert (again.view(), again.scores, again.quit) == (game.view(), game.scores, game.quit)
