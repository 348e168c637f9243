import re

import pytest

from tests.support.players import start_dallas
from tests.support.saves import dallas, resume, save_game
from tests.support.terminal import ESC, KEYS, LEFT, RIGHT

YOURS = "oil200 oil300 oil500 cash200 cash500 land800 estate1000"
THEIRS = "cattle500 cattle800 cattle1000 securities200 securities300 estate200 estate300"
ROW = "land200 land300"
NEXT = "cattle200 securities1000"


def table(moves=("draw",), row=ROW, ewing="oil land"):
    return dallas(f"{YOURS} {THEIRS} {row} {NEXT}", ewing, moves)


def point_at(caller, label):
    for _ in range(40):
        if caller.press(RIGHT).prompt.endswith(label):
            return caller.press("\r")
    raise AssertionError(f"no {label} to pick:\n{caller.text}")


def test_only_legal_moves_are_offered_and_a_wish_is_answered(install):
    caller = resume(install, table())

    assert caller.lines[KEYS].split()[1::2] == ["Discard", "Form", "Buy", "Hint", "Ledger"]
    assert "To steal, you need" in caller.press("s").prompt
    assert "no Investment to add to" in caller.press("a").prompt
    assert "before you draw" in caller.press("w").prompt
    assert install.moves() == ["draw"]


def test_a_step_with_one_choice_is_not_asked(install):
    resume(install, table()).press("f").press("a", r"\+Oil \+Cash")

    assert install.moves() == ["draw", "form oil200 oil300 oil500", "add oil 1"]


def test_wheeling_draws_at_once_and_says_what_came(install):
    caller = resume(install, table(moves=(), ewing="oil land jr")).press("w")

    point_at(caller, "Cash $200K")

    assert caller.prompt == "You got J.R., and drew Cattle $200K and Stocks $1M."
    assert install.moves() == ["connect cash200", "draw"]


def test_a_purchase_is_picked_card_by_card_with_a_running_total(install):
    yours = "cash1000 oil800 oil1000 land800 land1000 estate800 estate1000"
    theirs = "cattle200 cattle300 cattle500 securities200 securities300 estate200 estate300"
    turns = [
        "draw",
        "discard oil500",
        "draw",
        "discard cattle500",
        "draw",
        "discard oil300",
        "draw",
        "discard cattle300",
    ]
    later = "oil500 oil300 cattle800 cattle1000 securities800 securities1000 securities500 estate500"
    later += " land500 cash1500"
    caller = resume(install, dallas(f"{yours} {theirs} {ROW} {later}", "oil land", [*turns, "draw"]))

    point_at(caller.press("b"), "Cash $1M")
    assert "$0 of $1M so far, $1M to go" in caller.prompt
    point_at(caller, "Oil $500K")
    assert "$500K of $1M so far, $500K to go" in caller.prompt
    caller.press(ESC, r"\$0 of \$1M")
    point_at(point_at(caller, "Cattle $500K"), "Cattle $300K")

    assert install.moves()[-1] == "buy cash1000 land200 cattle300 cattle500"
    assert caller.prompt == "You bought Raw Land $200K, Cattle $300K and Cattle $500K."


def test_arrows_wrap_and_esc_backs_out(install):
    caller = resume(install, table()).press("x", "Discard which card")

    assert caller.press(LEFT).prompt.endswith("Stocks $1M")
    assert caller.press(RIGHT).prompt.endswith("Oil $200K")
    caller.press(ESC, "F Form")
    assert install.moves() == ["draw"]


def test_deals_can_be_taken_back_but_not_the_draw(install):
    caller = resume(install, table()).expect("You drew")
    before = caller.lines[:18]

    caller.press("f").press("a").press("u").press("u")

    assert caller.lines[:18] == before
    assert caller.prompt == "Taken back."
    assert install.moves() == ["draw"]
    assert "can be undone" in caller.press("u").prompt


def test_going_out_behind_is_warned_of(install):
    yours = "oil200 oil200 oil200 land200 land200 land200 cash200"
    theirs = "cattle500 cattle800 cattle1000 estate500 estate800 estate1000 cash300"
    first = ["draw", "discard securities200", "draw", "form cattle500 cattle800 cattle1000"]
    first += ["form estate500 estate800 estate1000", "discard cash300"]
    second = ["draw", "form oil200 oil200 oil200", "form land200 land200 land200", "add oil 3"]
    second += ["add oil300 3", "add oil300 3", "add cash200 3"]
    later = "securities800 securities1000 securities200 oil300 cash500 cash800 oil300 securities300"
    caller = resume(install, dallas(f"{yours} {theirs} {later}", "oil land", first + second))

    caller.press("x", "leaves you \\$600K behind Clay. Go out anyway").press("n", "U Undo")
    assert install.moves()[-1] == "add cash200 3"

    caller.press("x").press("y", "You went out")
    sheet = " ".join(caller.text.split())
    assert "Clay LEADS $3.6M Cattle $2.3M Estate $2.3M You $3M Oil $2.4M Land $600K" in sheet
    assert "Clay $4,600,000 -$1,000,000 $3,600,000 $0 You $3,000,000 none $3,000,000 $0" in sheet


def test_a_ewing_card_is_swapped_by_wheeling_with_it(install):
    resume(install, table(moves=(), ewing="oil land jr")).press("4", "swap it").press("w", "You got J.R.")

    assert install.moves() == ["swap oil", "draw"]


def test_the_first_hint_warns_and_books_a_loss(install):
    caller = resume(install, table()).press("h", "counts as a loss").press("y", "Hint: [A-Z]")

    assert install.query("SELECT DISTINCT games, wins, points FROM standings") == [(1, 0, -1)]
    caller.press("q").press("e", "gave the game up")
    assert install.query("SELECT DISTINCT games, wins, points FROM standings") == [(1, 0, -1)]


@pytest.mark.parametrize(("key", "move"), [("j", "steal oil 2 1"), ("k", "steal oil 2")])
def test_a_theft_is_joined_or_kept_apart_by_a_listed_key(install, key, move):
    theirs = "oil200 oil300 oil800 securities200 securities300 estate200 estate300"
    turns = ["draw", "form oil200 oil300 oil500", "discard land800"]
    turns += ["draw", "form oil200 oil300 oil800", "discard estate200", "draw"]
    caller = resume(install, dallas(f"{YOURS} {theirs} {ROW} {NEXT}", "oil land", turns)).press("s", "apart")

    assert caller.lines[KEYS].startswith(" J Join your Oil $1M  K Keep it apart")
    caller.press(key)
    assert install.moves()[-1].replace(" into", "") == move


def test_a_terminal_that_answers_slowly_gets_small_cards(install):
    install.prelude = "from door.calls import call; call.SLOW_LINE_SECONDS = 0"

    assert not re.search("╬|║|▀█|█ █|═", start_dallas(install.serve().guest()).text)


def test_a_boards_slow_caller_gets_small_cards_until_they_ask_for_large(install):
    save_game(install, table())
    path = install.door_sys()
    path.write_bytes(path.read_bytes().replace(b"COM1:\r\n0", b"COM1:\r\n2400"))
    caller = install.on_pty("door", path).expect("Press Enter").press("\r").press("2", "Trading row")
    assert "╬" not in caller.text

    caller.press("q").press("k", "What will it be").press("o").press("c", "size +small").press(
        "c", "size +large"
    )

    assert "╬" in caller.press("\r").press("2", "Trading row").text


def test_the_table_says_what_the_bot_did(install):
    turn = ["draw", "form oil200 oil300 oil500", "discard land800"]
    reply = ["draw", "steal oil 1", "discard estate200"]

    caller = resume(install, table(turn + reply, ewing="land oil"))

    assert "Clay STOLE YOUR Oil $1M, discarded Estate $200K" in " ".join(caller.text.split())
    ledger = " ".join(caller.press("l").text.split())
    assert "Page 1" not in ledger
    assert "Clay stole your Oil ($1M) and discarded Real Estate $200K." in ledger
    assert "Clay: Oil $2M (at risk, grows with Oil or Cash) = Oil $200K $300K $500K; Ewing Oil" in ledger


@pytest.mark.parametrize(("keys", "title"), [("", "A turn"), ("b", "Buying and trading")])
def test_help_fits_the_moment(install, keys, title):
    caller = resume(install, table())
    for key in keys:
        caller.press(key)
    before = caller.text

    assert caller.press("?").lines[0].strip().startswith(title)
    assert caller.press("\r").text == before


def test_leaving_the_guided_round_is_asked_first(install):
    caller = install.door().press("2", "New to Dallas").press("g", "step 1 of").press("d", "step 2 of")
    assert "Press F to form" in caller.press("q", "Leave the guided round").press("n", "step 2 of").prompt
    caller.press("q", "Leave the guided round").press("y", "New to Dallas")


def test_the_guided_round_can_be_played_by_doing_as_it_says(install):
    caller = install.door().press("2", "New to Dallas").press("g", "step 1 of")
    assert caller.press("f").prompt == "Not yet. Press D to draw."
    caller.press("d").press("f").press("a")
    assert "not this lesson's" in point_at(caller.press("a"), "Cash $200K").prompt

    lessons = [
        ("a", "Cash $800K"),
        ("x", "Real Estate $200K"),
        ("w", "Cash $200K"),
        ("a", "J.R."),
        ("a", "Oil $800K"),
        ("b", "Cash $500K", "Raw Land $200K"),
        ("t",),
        ("x", "Real Estate $500K"),
        ("w", "Cash $300K"),
        ("x", "Stocks $200K"),
        ("w", "Ewing Stocks"),
        ("s",),
        ("a", "Cattle $500K"),
        ("a",),
        ("x", "Raw Land $200K"),
    ]
    for key, *cards in lessons:
        assert f"Press {key.upper()} to" in caller.prompt
        lesson = " ".join(" ".join(caller.lines[18:21]).split())
        assert lesson.endswith((".", ")")), "the lesson is cut short"
        caller.press(key)
        for card in cards:
            assert card in lesson
            point_at(caller, card)

    assert "You went out" in caller.text
    caller.press("\r", "Tips").press("\r", "1 tenderfoot")
    assert "New to Dallas" not in caller.text
    assert install.query("SELECT * FROM games") == []


def test_keys_typed_ahead_neither_draw_nor_discard(install):
    caller = resume(install, table(moves=())).expect("Your turn")

    caller.press("ddx1", "Discard which card")
    assert install.moves() == ["draw"]

    caller.press("1xdw3", "Give up which card")
    assert install.moves()[1] == "discard oil200"
    assert install.moves()[-1].startswith("discard")


def test_the_same_game_again_is_one_key(install):
    caller = resume(install, table(), level="greenhorn").press("q").press("e", "A Play again")

    caller.press("a", "greenhorn level|Skeeter went out")

    assert install.query("SELECT count(*) FROM games") == [(2,)]
    assert "Skeeter" in caller.text
