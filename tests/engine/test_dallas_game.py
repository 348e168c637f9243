"""The cards, the cut, the deal, the end of a round and the end of a game of Dallas."""

from collections import Counter
from random import Random

import pytest

from engine.dallas.cards import CARDS, DALLAS_DECK, EWING_DECK
from engine.dallas.deal import Deal, cut
from engine.dallas.game import Game
from engine.dallas.legal import legal_moves
from engine.dallas.moves import parse_move
from engine.errors import IllegalDeal, IllegalMove
from engine.money import dollars, short_dollars
from tests.engine.positions import dallas, names, play, random_play, refused

COMMODITIES = ("oil", "estate", "land", "cattle", "securities")
OIL = "oil200 oil300 oil500"
LAND = "land200 land300 land500"


def unshuffled(dealer):
    return Deal(dealer, DALLAS_DECK, EWING_DECK)


class TestCards:
    def test_the_dallas_deck_is_45_assets_and_17_cash(self):
        assets = {200: 3, 300: 2, 500: 2, 800: 1, 1000: 1}
        cash = {200: 4, 300: 4, 500: 4, 800: 2, 1000: 2, 1500: 1}
        assert Counter(map(str, DALLAS_DECK)) == {
            **{f"{kind}{value}": count for kind in COMMODITIES for value, count in assets.items()},
            **{f"cash{value}": count for value, count in cash.items()},
        }

    def test_the_ewing_deck_is_two_of_each_commodity_and_three_jrs_at_a_million_each(self):
        assert Counter(map(str, EWING_DECK)) == dict.fromkeys(COMMODITIES, 2) | {"jr": 3}
        assert {card.value for card in EWING_DECK} == {1_000_000}

    def test_cards_and_money_are_written_as_players_say_them(self):
        labels = [CARDS[name].label for name in ("estate200", "cash1500", "land", "jr")]
        assert labels == ["Real Estate $200K", "Cash $1.5M", "Ewing Raw Land", "J.R."]
        assert [short_dollars(amount) for amount in (0, -800_000, 20_000_000)] == ["$0", "-$800K", "$20M"]
        assert [dollars(amount) for amount in (0, -1_250_000)] == ["$0", "-$1,250,000"]


@pytest.mark.parametrize("players", [2, 3, 4])
class TestCut:
    def test_the_highest_card_deals_and_ruling_only_those_tied_for_it_cut_again(self, players):
        cuts = [cut(players, Random(seed)) for seed in range(200)]
        assert any(len(tries) > 1 for tries, _ in cuts)
        for tries, dealer in cuts:
            still_in = set(range(players))
            for shown in tries:
                assert set(shown) == still_in
                assert len(still_in) > 1
                highest = max(card.value for card in shown.values())
                still_in = {seat for seat, card in shown.items() if card.value == highest}
            assert still_in == {dealer}

    def test_it_favours_no_seat(self, players):
        rng = Random(players)
        deals = Counter(cut(players, rng).dealer for _ in range(1000 * players))
        assert all(900 < deals[seat] < 1100 for seat in range(players))


class TestDeal:
    @pytest.mark.parametrize("players", [1, 5])
    def test_two_to_four_play(self, players):
        with pytest.raises(ValueError, match="2 to 4 players"):
            Game(players)

    def test_from_the_dealers_left_each_takes_seven_and_an_ewing_card_then_the_row_takes_two(self):
        game, deal = Game(3), Deal.shuffled(1, Random(0))
        game.deal(deal)
        for i, seat in enumerate((2, 0, 1)):
            assert names(game.view(seat).hand) == names([*deal.deck[7 * i : 7 * i + 7], deal.ewing[i]])
        view = game.view(0)
        assert (names(view.row), view.deck_size, view.ewing_deck_size) == (names(deal.deck[21:23]), 39, 10)

    @pytest.mark.parametrize(("dealer", "first"), [(0, 1), (3, 0)])
    def test_ruling_the_dealers_left_plays_first(self, dealer, first):
        game = Game(4)
        game.deal(unshuffled(dealer))
        assert game.turn == first

    def test_ruling_the_deal_passes_left_and_the_table_is_cleared(self):
        game = play(dallas(OIL), f"form {OIL}")
        with pytest.raises(IllegalDeal, match='"dealer" must be 0'):
            game.deal(unshuffled(1))
        game.deal(unshuffled(0))
        view = game.view(0)
        assert (view.round_number, view.investments, view.history, view.deck_size) == (2, (), (), 46)

    def test_no_move_comes_before_it(self):
        refused(Game(2), "draw", "No cards have been dealt")


class TestEndOfRound:
    @pytest.mark.parametrize(
        ("hand", "move"),
        [
            ("cattle200", "discard cattle200"),
            (OIL, f"form {OIL}"),
            ("cash200", "add cash200 1"),
            ("jr", "add jr 1"),
            ("oil", "steal oil 2"),
            ("oil800", "trade oil800 land800 add 1"),
        ],
    )
    def test_any_move_that_empties_the_hand_ends_it_at_once(self, hand, move):
        game = play(dallas(hand, row="land800", mine=f"{LAND} land", theirs=OIL), move)
        assert len(game.scores) == 1
        assert legal_moves(game.view(game.turn)) == []
        refused(game, "draw", "round is over")

    def test_an_ewing_card_in_hand_keeps_a_player_in(self):
        assert not play(dallas("oil200 jr"), "discard oil200").between_rounds

    @pytest.mark.parametrize(
        ("hand", "drawn", "move"),
        [
            ("cash200", False, "connect cash200"),
            ("jr", False, "swap jr"),
            ("cash200", True, "buy cash200 oil200"),
        ],
    )
    def test_ruling_wheeling_and_buying_never_go_out(self, hand, drawn, move):
        assert not play(dallas(hand, row="oil200", drawn=drawn), move).between_rounds

    def test_ruling_the_turn_that_draws_the_last_card_is_played_out(self):
        game = play(dallas("oil200 cash200 jr", deck="oil300 oil500", drawn=False), "draw", f"form {OIL}")
        assert not game.between_rounds
        assert play(game, "discard cash200").between_rounds

    def test_ruling_the_last_draw_may_be_one_card(self):
        game = play(dallas("oil jr", deck="oil500", mine=f"{OIL} oil", drawn=False), "draw")
        assert names(game.view(0).hand) == "oil500 oil jr"
        assert play(game, "add oil500 1", "end").between_rounds

    def test_investments_score_at_face_value_less_a_million_for_each_ewing_card_in_hand(self):
        game = dallas(
            "cash200",
            mine=f"{OIL} oil cash800 jr, {LAND}",
            theirs=OIL,
            their_hand="cash1500 land1000 jr land",
        )
        assert [game.view(0).standing(seat) for seat in (0, 1)] == [4_800_000, -1_000_000]
        assert play(game, "discard cash200").scores == [[4_800_000, -1_000_000]]


class TestEndOfGame:
    def test_the_target_is_twenty_million(self):
        assert Game(2).target == 20_000_000

    @pytest.mark.parametrize(
        ("theirs", "target", "winner"),
        [
            pytest.param("", 1_000_000, 0, id="exactly the target wins"),
            pytest.param("", 1_000_001, None, id="short of the target plays on"),
            pytest.param(f"{LAND} land", 1_000_000, 1, id="the leader wins, not whoever went out"),
            pytest.param(LAND, 1_000_000, None, id="a tie for the lead plays on"),
        ],
    )
    def test_ruling_it_takes_a_lone_leader_with_the_target(self, theirs, target, winner):
        game = play(dallas(OIL, theirs=theirs, target=target), f"form {OIL}")
        assert (game.winner, game.over) == (winner, winner is not None)

    def test_ruling_the_target_counts_only_once_the_round_ends(self):
        assert not play(dallas(f"{OIL} cash200", target=1), f"form {OIL}").over

    def test_ruling_scores_add_up_over_rounds_and_may_be_negative(self):
        game = play(dallas(OIL, their_hand="jr land"), f"form {OIL}")
        game.deal(unshuffled(0))
        assert game.view(0).totals == (1_000_000, -2_000_000)
        while not game.between_rounds:
            game.play("draw")
            game.play(f"discard {game.view(game.turn).history[-1].got[0]}")
        assert game.totals == [0, -3_000_000]

    def test_quit_scores_nothing_and_has_no_winner(self):
        game = play(dallas("jr", mine=f"{OIL} oil", target=1, drawn=False), "quit")
        assert (game.over, game.scores, game.winner) == (True, [], None)
        refused(game, "draw", "round is over")
        with pytest.raises(IllegalDeal, match="already over"):
            game.deal(unshuffled(0))


class TestTakeBack:
    @pytest.mark.parametrize("seed", range(3))
    def test_it_restores_every_seats_view(self, seed):
        before = None
        for game in random_play(seed, target=15_000_000):
            views = [game.view(seat) for seat in range(game.players)]
            if game.rounds[-1].moves and not game.between_rounds:
                move, scores = game.rounds[-1].moves[-1], list(game.scores)
                game.take_back()
                assert [game.view(seat) for seat in range(game.players)] == before
                assert game.scores == scores
                game.play(move)
            before = views
        assert len(game.rounds) > 1

    def test_not_before_the_first_move_nor_after_the_last(self):
        for game in (Game(2), dallas("jr"), play(dallas(OIL), f"form {OIL}"), play(dallas("jr"), "quit")):
            with pytest.raises(IllegalMove, match="nothing to take back"):
                game.take_back()


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Draw",
        "draw ",
        " draw",
        "draw\n",
        "draw 2",
        "discard",
        "discard  oil200",
        "discard\toil200",
        "discard OIL200",
        "discard oil400",
        "discard cash",
        "add jr 0",
        "add jr 01",
        "add jr +1",
        "add jr ١",
        pytest.param("add jr " + "1" * 5000, id="add jr 111..."),
        "steal jr 2 into",
        "steal jr 2 onto 1",
        "swap ?",
    ],
)
def test_a_move_is_lower_case_with_single_spaces_and_nothing_more(text):
    with pytest.raises(IllegalMove, match="is not a"):
        parse_move(text)
