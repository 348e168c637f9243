"""Each rule and ruling of a Dallas turn."""

import pytest

from engine.dallas.legal import legal_moves
from engine.dallas.moves import Add, Draw, Quit, Swap, Trade
from engine.dallas.referee import check
from engine.errors import IllegalMove
from tests.engine.positions import cards, dallas, names, play, refused

OIL = "oil200 oil200 oil300"
MORE_OIL = "oil200 oil300 oil500"
LAND = "land200 land200 land300"


def hand(game, seat=0):
    return names(game.view(seat).hand)


def row(game):
    return names(game.view(0).row)


def investment(game, number):
    return game.view(0).investment(number)


class TestWheel:
    @pytest.mark.parametrize("cash", ["cash200", "cash1500"])
    def test_any_one_cash_card_buys_the_top_ewing_card_and_leaves_play(self, cash):
        game = play(dallas(f"oil200 {cash}", ewing="jr land", drawn=False), f"connect {cash}")
        assert (hand(game), row(game)) == ("oil200 jr", "")

    def test_a_swap_goes_under_the_ewing_deck_and_takes_the_top(self):
        game = play(dallas("oil", ewing="jr land", drawn=False), "swap oil")
        assert hand(game) == "jr"
        assert game.rounds[-1].ewing == cards("land oil")

    @pytest.mark.parametrize("first", ["connect cash200", "swap oil"])
    @pytest.mark.parametrize("second", ["connect cash300", "swap land"])
    def test_only_once_a_turn(self, first, second):
        refused(play(dallas("cash200 cash300 oil land", drawn=False), first), second, "once a turn")

    def test_again_on_the_next_turn(self):
        game = dallas("oil200 oil", their_hand="land", ewing="jr cattle", drawn=False)
        play(game, "swap oil", "draw", "discard oil200", "swap land")
        assert hand(game, 1) == "cattle"

    @pytest.mark.parametrize("move", ["connect cash200", "swap oil"])
    def test_only_before_the_draw(self, move):
        refused(dallas("cash200 oil"), move, "before you draw")

    @pytest.mark.parametrize("move", ["connect cash200", "swap oil"])
    def test_ruling_not_when_the_ewing_deck_is_empty(self, move):
        game = dallas("cash200 oil", ewing="", drawn=False)
        refused(game, move, "Ewing deck is empty")
        assert legal_moves(game.view(0)) == [Draw()]

    def test_takes_the_right_kind_of_card_from_the_hand(self):
        game = dallas("oil200 cash200 oil", drawn=False)
        refused(game, "connect oil200", "Only Cash")
        refused(game, "connect cash300", r"no Cash \$300K in your hand")
        refused(game, "swap cash200", "Only an Ewing card")
        refused(game, Swap(None), "Only an Ewing card")
        refused(game, "swap jr", "no J.R. in your hand")

    def test_ruling_spent_cash_is_seen_by_all(self):
        game = play(dallas("cash200", drawn=False), "connect cash200")
        assert names(game.view(1).spent) == "cash200"

    @pytest.mark.parametrize("move", ["connect cash200", "swap oil"])
    def test_ruling_the_ewing_card_drawn_is_secret(self, move):
        one, other = (play(dallas("cash200 oil", ewing=top, drawn=False), move) for top in ("jr", "land"))
        assert one.view(1) == other.view(1)
        assert names(one.view(0).history[-1].got) == "jr"

    def test_ruling_the_ewing_card_swapped_away_is_secret(self):
        one, other = (play(dallas("oil jr", drawn=False), f"swap {card}") for card in ("oil", "jr"))
        assert one.view(1) == other.view(1)


class TestDraw:
    def test_takes_the_top_two_cards(self):
        game = play(dallas("jr", deck="oil200 land300 cash500", drawn=False), "draw")
        assert (hand(game), game.view(1).deck_size) == ("oil200 land300 jr", 1)

    @pytest.mark.parametrize(
        "move",
        [
            f"form {MORE_OIL}",
            "add jr 1",
            "buy cash200 oil200",
            "trade land200 oil200 form oil300 oil500",
            "steal jr 2",
            "discard land200",
        ],
    )
    def test_is_compulsory(self, move):
        game = dallas(f"{MORE_OIL} land200 cash200 jr", row="oil200", mine=OIL, theirs=LAND, drawn=False)
        refused(game, move, "Draw your two cards first")
        play(game, "draw", move)

    def test_only_once_a_turn(self):
        refused(dallas("jr"), "draw", "already drawn")


class TestForm:
    def test_three_assets_of_one_commodity_in_any_order(self):
        game = play(dallas(f"{MORE_OIL} jr"), "form oil500 oil200 oil300")
        formed = investment(game, 1)
        assert (formed.owner, formed.worth, formed.open, formed.protected) == (0, 1_000_000, False, False)
        assert hand(game) == "jr"

    @pytest.mark.parametrize(
        "three",
        [
            "oil200 oil300",
            "oil200 oil300 oil500 oil800",
            "oil200 oil300 land200",
            "oil200 oil300 oil",
            "oil200 oil300 cash200",
            "cash200 cash200 cash200",
            "jr jr jr",
        ],
    )
    def test_nothing_else_is_an_investment(self, three):
        refused(dallas(three), f"form {three}", "exactly three Assets of one commodity")

    def test_one_card_cannot_count_twice(self):
        refused(dallas(MORE_OIL), f"form {OIL}", r"only 1 Oil \$200K in your hand")

    def test_a_player_may_own_several_of_one_commodity(self):
        game = play(dallas(f"{MORE_OIL} jr", mine=OIL), f"form {MORE_OIL}")
        assert [it.number for it in game.view(0).owned_by(0)] == [1, 2]


class TestAdd:
    OFFERED = "oil800 oil land800 land cash500 jr"

    @pytest.mark.parametrize(
        ("table", "moves", "fits"),
        [
            pytest.param({"mine": OIL}, [], "oil jr", id="new: only its Ewing card or a J.R."),
            pytest.param({"mine": OIL}, ["add oil 1"], "oil800 oil cash500 jr", id="its Ewing card opens it"),
            pytest.param({"mine": OIL}, ["add jr 1"], "oil jr", id="ruling: a protecting J.R. does not open"),
            pytest.param(
                {"mine": OIL}, ["add jr 1", "add oil 1"], "oil800 oil cash500 jr", id="protected, then opened"
            ),
            pytest.param(
                {"theirs": OIL}, ["steal jr 1"], "oil800 oil jr", id="ruling: a J.R. theft admits Assets only"
            ),
            pytest.param(
                {"theirs": f"{OIL} oil"},
                ["steal jr 1"],
                "oil800 oil cash500 jr",
                id="ruling: a J.R. theft leaves an open one open",
            ),
            pytest.param(
                {"theirs": OIL},
                ["steal oil 1"],
                "oil800 oil cash500 jr",
                id="ruling: a theft by commodity card opens it fully",
            ),
        ],
    )
    def test_what_fits(self, table, moves, fits):
        for card in self.OFFERED.split():
            game = play(dallas(f"{self.OFFERED} oil jr", **table), *moves)
            if card in fits.split():
                game.play(f"add {card} 1")
                assert str(investment(game, 1).cards[-1]) == card
            else:
                refused(game, f"add {card} 1", "does not fit" if "land" in card else "not open")

    @pytest.mark.parametrize(("card", "protected"), [("jr", True), ("oil", False)])
    def test_ruling_only_a_jr_protects(self, card, protected):
        game = play(dallas("oil jr", mine=OIL), f"add {card} 1")
        assert investment(game, 1).protected is protected

    def test_only_from_the_hand_to_ones_own(self):
        game = dallas("jr", row="oil500", mine=f"{OIL} oil", theirs=LAND)
        refused(game, "add jr 2", "Investment 2 is not yours")
        refused(game, "add jr 3", "no Investment 3")
        refused(game, "add oil500 1", r"no Oil \$500K in your hand")


class TestBuy:
    def test_one_cash_card_takes_several_cards_into_the_hand_and_leaves_play(self):
        game = play(dallas("cash500", row="oil200 land300 land500"), "buy cash500 land300 oil200")
        assert (hand(game), row(game), names(game.view(1).spent)) == ("oil200 land300", "land500", "cash500")

    @pytest.mark.parametrize(("wanted", "price"), [("oil300", "300K"), ("oil300 land300", "600K")])
    def test_the_price_must_be_exact(self, wanted, price):
        game = dallas("cash500", row="oil300 land300")
        refused(game, f"buy cash500 {wanted}", rf"come to \${price}, not exactly \$500K")

    def test_cash_may_be_bought_beside_an_asset(self):
        game = play(dallas("cash500", row="oil200 cash300"), "buy cash500 cash300 oil200")
        assert hand(game) == "oil200 cash300"

    @pytest.mark.parametrize("move", ["buy cash500 cash200 cash300", "buy cash500"])
    def test_at_least_one_card_is_an_asset(self, move):
        refused(dallas("cash500", row="cash200 cash300"), move, "must include an Asset")

    def test_takes_cash_from_the_hand_and_cards_from_the_row(self):
        game = dallas("oil500 cash1000", row="land500")
        refused(game, "buy oil500 land500", "Only Cash")
        refused(game, "buy cash500 land500", r"no Cash \$500K in your hand")
        refused(game, "buy cash1000 land500 land500", r"only 1 Raw Land \$500K in the row")


class TestTrade:
    def test_the_card_taken_forms_an_investment_and_ruling_the_card_given_joins_the_row(self):
        game = dallas("land300 oil200 oil500 jr", row="oil300")
        game.play("trade land300 oil300 form oil500 oil200")
        assert (names(investment(game, 1).cards), hand(game), row(game)) == (MORE_OIL, "jr", "land300")

    def test_the_card_taken_may_be_added_instead(self):
        game = play(dallas("land500 jr", row="oil500", mine=f"{OIL} oil"), "trade land500 oil500 add 1")
        assert (investment(game, 1).worth, hand(game), row(game)) == (2_200_000, "jr", "land500")

    def test_the_card_taken_must_be_used_at_once(self):
        game = dallas("land500 oil200 land200 jr", row="oil500", mine=OIL)
        refused(game, "trade land500 oil500", "not a move")
        refused(game, "trade land500 oil500 add 1", "not open")
        refused(game, "trade land500 oil500 form oil200 land200", "three Assets of one commodity")
        give, take, other = cards("land500 oil500 jr")
        refused(game, Trade(give, take, Add(other, 1)), "straight into an Investment")

    def test_only_an_asset_for_an_asset_of_the_same_value(self):
        game = dallas("land300 cash500", row="oil500 cash300", mine=f"{OIL} oil")
        refused(game, "trade land300 oil500 add 1", "same value")
        refused(game, "trade cash500 oil500 add 1", "Only Assets")
        refused(game, "trade land300 cash300 add 1", "Only Assets")
        refused(game, "trade land500 oil500 add 1", "in your hand")
        refused(game, "trade land300 oil300 add 1", "in the row")

    def test_the_card_given_cannot_also_be_one_of_the_three(self):
        game = dallas("oil200 oil300", row="oil200")
        refused(game, "trade oil200 oil200 form oil200 oil300", r"only 1 Oil \$200K")


class TestSteal:
    @pytest.mark.parametrize(("card", "open", "protected"), [("oil", True, False), ("jr", False, True)])
    def test_the_ewing_card_stays_on_it(self, card, open, protected):
        loot = investment(play(dallas("oil jr", theirs=OIL), f"steal {card} 1"), 1)
        assert (loot.owner, loot.worth, loot.open, loot.protected) == (0, 1_700_000, open, protected)

    def test_a_theft_by_commodity_card_can_be_stolen_back(self):
        game = dallas("oil land200 land300", theirs=OIL, their_hand="oil")
        play(game, "steal oil 1", "discard land200", "draw", "steal oil 1")
        assert (investment(game, 1).owner, investment(game, 1).worth) == (1, 2_700_000)

    @pytest.mark.parametrize("card", ["oil", "jr"])
    def test_ruling_not_even_a_jr_takes_a_protected_one(self, card):
        refused(dallas("oil jr", theirs=f"{OIL} jr"), f"steal {card} 1", "protected")

    def test_only_an_opponents_and_only_with_its_commodity_or_a_jr(self):
        game = dallas("land oil500", mine=LAND, theirs=OIL)
        refused(game, "steal land 1", "already yours")
        refused(game, "steal land 2", "takes Ewing Oil or J.R.")
        refused(game, "steal oil500 2", "Only an Ewing card")
        refused(game, "steal jr 2", "no J.R. in your hand")

    def test_it_may_stand_alone_beside_an_own_one(self):
        game = play(dallas("oil jr", mine=OIL, theirs=MORE_OIL), "steal oil 2")
        assert [(it.number, it.open) for it in game.view(0).owned_by(0)] == [(1, False), (2, True)]

    def test_a_joined_one_takes_the_thiefs_number_and_no_number_is_used_again(self):
        game = play(dallas(f"oil jr {LAND}", mine=OIL, theirs=MORE_OIL), "steal oil 2 into 1", f"form {LAND}")
        assert [(it.number, it.worth) for it in game.view(0).investments] == [(1, 2_700_000), (3, 700_000)]
        refused(game, "add jr 2", "no Investment 2")

    def test_it_joins_only_an_own_one_of_the_same_commodity(self):
        game = dallas("jr", mine=LAND, theirs=f"{OIL}, {MORE_OIL}")
        refused(game, "steal jr 2 into 1", "only join your own Oil")
        refused(game, "steal jr 2 into 3", "not yours")
        refused(game, "steal jr 2 into 2", "not yours")

    @pytest.mark.parametrize(
        ("mine", "card", "open_protected_stolen"),
        [
            (OIL, "oil", (True, False, False)),
            (OIL, "jr", (False, True, True)),
            (f"{OIL} oil", "jr", (True, True, True)),
            (f"{OIL} jr", "oil", (True, True, False)),
        ],
    )
    def test_ruling_a_joined_one_is_whatever_either_part_was(self, mine, card, open_protected_stolen):
        joined = investment(play(dallas("oil jr", mine=mine, theirs=MORE_OIL), f"steal {card} 2 into 1"), 1)
        assert (joined.open, joined.protected, joined.stolen_by_jr) == open_protected_stolen

    def test_ruling_a_jr_stolen_one_stays_so_when_another_joins_it(self):
        game = play(dallas("oil jr land", theirs=f"{OIL}, {MORE_OIL}"), "steal jr 1", "steal oil 2 into 1")
        assert investment(game, 1).stolen_by_jr


class TestEndOfTurn:
    def test_a_discard_joins_the_row_and_the_turn_passes_left(self):
        game = play(dallas("cash200 jr"), "discard cash200")
        assert (row(game), game.turn, game.view(1).drawn) == ("cash200", 1, False)

    def test_only_a_dallas_card_from_the_hand_is_discarded(self):
        game = dallas("oil200 jr")
        refused(game, "discard jr", "cannot be discarded")
        refused(game, "discard oil300", "in your hand")

    def test_only_a_hand_of_ewing_cards_just_ends_the_turn(self):
        refused(dallas("cash200 jr"), "end", "Discard a card")
        assert play(dallas("oil jr"), "end").turn == 1

    def test_a_seat_waits_for_its_turn_but_may_quit(self):
        waiting = dallas("jr", drawn=False).view(1)
        assert legal_moves(waiting) == []
        with pytest.raises(IllegalMove, match="not your turn"):
            check(waiting, Draw())
        check(waiting, Quit())


def test_ruling_deals_and_steals_come_in_any_order_any_number_of_times():
    game = dallas(
        "oil oil200 oil300 cash500 cash800 cattle500 land estate", row="oil500 oil800 land500", theirs=LAND
    )
    play(game, "steal land 1", "buy cash500 oil500", f"form {MORE_OIL}", "trade cattle500 land500 add 1")
    play(game, "add oil 2", "buy cash800 oil800", "add oil800 2")
    assert [it.worth for it in game.view(0).owned_by(0)] == [2_200_000, 2_800_000]
    assert game.turn == 0
