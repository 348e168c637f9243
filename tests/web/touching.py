"""The games by touch alone, on the smallest phone. tabs.py checks the layout at every touch."""

from contextlib import ExitStack, closing
from random import Random

import pytest

from door.games.dallas.score_sheet import score_sheet
from door.games.dallas.tableau import Tableau
from door.ui.browser import Browser
from door.ui.step import Showing, Status, Step
from tests.games.dallas import positions
from tests.support import saves
from tests.support.depth import many
from tests.support.program import Install
from tests.support.web import web_server
from tests.web.tabs import MENU, SIZES

HAND, ROW = "#held", "[data-zone='Trading row']"
FLIGHTS = """() => {
  window.flights = [];
  new MutationObserver((changes) => flights.push(...changes.flatMap((change) => [...change.addedNodes])))
    .observe(document.querySelector("#flying"), { childList: true });
}"""


def test_a_guest_plays_a_round_of_demented_dealer(browse, server):
    tab = browse(server.url).guest().tap("1").tap("Enter", "Which box")
    assert tab.look()["yourTurn"]
    for box in "159":
        (held,) = tab.texts("#held .face")
        assert tab.card(f"Box {box}").texts(f"[title^='Box {box}'] .face") == [held]
    tab.tap("H", "hint|Hint|[Bb]ox")
    if "Y" in tab.look()["keys"]:
        tab.tap("Y")
    for size, box in zip(
        ["small", "small-sideways", "sideways", "tablet", "small", "small"], "234678", strict=True
    ):
        tab.turn_to(size).card(f"Box {box}")
    assert not tab.expect("Round over").look()["yourTurn"]
    assert tab.tap("W", "worst placement").texts("#held .face")
    tab.back("Round over").tap("Enter", "Which box").back("End this game").tap("E", "Game over").tap(
        "Enter", MENU
    )


@pytest.mark.parametrize("size", many(["small"], ["small", "desktop"]))
def test_a_guest_plays_a_round_of_dallas(browse, server, size):
    tab, rng = browse(server.url, size).guest().tap("2").tap("Enter"), Random(0)
    while "Round over" not in tab.play_dallas_step(rng)["prompt"]:
        pass
    tab.expect("Your turn")
    if size == "small":  # sideways, the first hand takes two lines, and the sheet under More must fit
        assert len(tab.turn_to("low").texts("#held .many .card")) == 8
    tab.tap("Q").tap("E", "Game over").tap("Enter", MENU)


def test_a_guest_sees_their_games_first_and_the_ladder_keeps_its_headings(browse, server):
    tab = browse(server.url).guest()
    assert tab.texts(".item .name")[:2] == ["Demented Dealer", "Dallas"]
    tab.tap("2").tap("C", "Whom").probe("aim", "tbody[data-key='1']")
    assert tab.page.evaluate("document.querySelector('#scene').scrollTop") > 50
    assert not tab.probe("hidden", "th")


def test_a_touch_is_shown_with_no_layout(browse, server):
    tab = browse(server.url).guest().tap("2").tap("Enter", "Your turn")
    devtools = tab.page.context.new_cdp_session(tab.page)
    devtools.send("Performance.enable")

    def layouts():
        tab.page.evaluate("document.body.offsetTop")
        counts = devtools.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in counts if each["name"] == "LayoutCount")

    tab.page.mouse.move(*tab.probe("aim", "#choices button"))
    before = layouts()
    tab.page.mouse.down()
    assert tab.texts(".touched") and layouts() == before


def test_the_guided_round_points_at_what_is_on_the_screen(browse, server):
    tab = browse(server.url).guest().tap("2").tap("G")
    lessons = 0
    while "guided round" in tab.look()["title"]:
        title = tab.look()["title"]
        for name in tab.texts("#news strong"):
            if tab.look()["title"] != title:
                break
            if name in tab.texts("#choices button"):
                tab.touch("#choices button")
            elif any(card.startswith(name) for card in tab.texts("button.card")):
                tab.card(name, within=":is(#scene, #held):has(.lit)" if name == "Oil" else "")
        lessons += 1
        assert tab.look()["title"] != title, tab.texts("#news")
    assert lessons > 10
    tab.expect("Well played").tap("Enter", "end of the lesson").tap("Enter")


def test_after_a_wrong_card_the_guided_round_offers_only_the_right_one(browse, server):
    tab = browse(server.url).guest().tap("2").tap("G").tap("D").tap("F").tap("A").tap("A")
    tab.card("Cash $800K").tap("X").card("Cash $500K", "not this lesson's").tap("X", "which card")
    assert tab.texts("button.card") == ["Real Estate $200K"]


def test_a_purchase_a_trade_and_a_theft_with_four_seats(browse, server):
    server.register("Ace").press("q").until_closed()
    hands = [
        "cash500 land300 land500 oil800 securities300 cash200 estate200",
        "cattle500 cattle800 cattle1000 oil200 oil300 estate500 land200",
        "securities200 securities500 securities800 estate300 estate800 oil500 cash300",
        "oil200 cattle200 cattle300 land800 land1000 estate1000 cash800",
    ]
    rest = "land300 cattle200 cash1000 oil1000 cattle300 securities200 estate500 cash300 oil500 oil300"
    first = ["draw", "discard estate200", "draw", "form cattle500 cattle800 cattle1000", "discard land200"]
    others = ["draw", "form securities200 securities500 securities800", "discard estate300"]
    record = saves.dallas(
        " ".join([*hands, rest]), "jr oil estate land", [*first, *others, "draw", "discard oil200"], players=4
    )
    saves.save_game(server.install, record, "greenhorn", account="Ace")
    tab = browse(server.url, reduced_motion="no-preference").sign_in("Ace")
    tab.tap("2", "Your turn").tap("D")
    tab.page.evaluate(FLIGHTS)

    tab.card("J.R.", "steal", within=HAND)
    assert [card.split(" $")[0] for card in tab.texts(".card.lit")] == ["Cattle", "Stocks"]
    assert not tab.probe("hidden", ".card.lit, .who b")
    tab.card("Cattle", within=".seats").expect("Cattle", ".seats.own")
    assert "Cattle" in tab.page.evaluate("() => flights.map((each) => each.textContent).join()")

    tab.card("Cash $500K", "buy", within=HAND).card("Real Estate $300K", within=ROW)
    tab.card("Raw Land $200K", within=ROW).expect("bought")
    assert "Real Estate $300K" in tab.texts(f"{HAND} .card")

    tab.card("Raw Land $300K", "trade", within=ROW).card("Stocks $300K", within=HAND)
    while "traded" not in tab.look()["prompt"]:
        tab.card("Raw Land", within=HAND)
    assert "Stocks $300K" in " ".join(tab.texts(f"{ROW} .card"))
    assert len(tab.texts(".seats.own .card")) == 2


@pytest.mark.parametrize("players", [2, 4])
def test_every_choice_at_the_most_crowded_table_can_be_reached(browse, server, players):
    tab = browse(server.url).guest()
    view = next(view for view in map(positions.mid_game, range(20)) if view.players == players)
    scene = Tableau(positions.crowded(view, 1), positions.LONG_NAMES[:players])
    verbs = [each.key for each in positions.step_after(scene).choices if each.label and each.key in "XTS"]
    browser = Browser(tab.hear, lambda: ("", ""), lambda: None)
    for step in [positions.step_after(scene, keys, by_touch=True) for keys in ("", *verbs)]:
        browser.by_touch = True
        browser.show(Showing(step._replace(clock="Your turn 2:59")), Status("W" * 30, None, ""))
        for size in many(["small", "sideways"], [size for size in SIZES if size != "desktop"]):
            offered = {each.key for each in step.choices if each.label and not each.corner}
            assert offered <= set(tab.turn_to(size).look()["keys"])
            assert not tab.probe("covered")
    late = view._replace(totals=(-10_500_000,) * players)
    sheet = score_sheet(late, positions.NAMES[:players])
    browser.show(Showing(Step(sheet, "Round over.")), Status("Ace", None, ""))
    assert tab.turn_to("small").look()


def test_a_game_with_every_tap_sent_twice_is_the_same_game(browse, tmp_path):
    def play(name, twice):
        """Each install shuffles from the same seed."""
        (tmp_path / name).mkdir()
        install = ending.enter_context(closing(Install(tmp_path / name)))
        tab = browse(web_server(install).url).register(name)
        tab.twice = twice
        tab.tap("1").tap("Enter", "Which box")
        tab.tap("H", "Show the hint").tap("N", "Which box")
        for _ in range(rounds := many(1, 7)):
            for box in "519372846":
                tab.card(f"Box {box}")
            tab.expect("Round over").tap("Enter", "Which box|Game over")
        if rounds < 7:
            tab.back("Keep this game").tap("E", "Game over")
        tab.tap("Enter", MENU)
        return install.query("SELECT kind, text FROM events ORDER BY game_id, number")

    with ExitStack() as ending:
        once = play("Once", twice=False)
        assert len(once) > 9 and play("Twice", twice=True) == once


def test_a_touch_counts_only_for_the_step_that_was_there_when_it_began(browse, server):
    tab = browse(server.url).guest().tap("1").tap("Enter", "Which box")
    tab.page.mouse.move(*tab.probe("aim", "[data-key='5']"))
    tab.page.mouse.down()
    tab.page.keyboard.press("1")
    tab.expect(".", "[title^='Box 1'] .face").page.mouse.up()
    assert "5" in tab.card("Box 9").look()["keys"]


def test_no_password_form_scrolls_on_a_phone_held_sideways(browse, server):
    def scrolls():
        return tab.page.evaluate("scene.scrollHeight > scene.clientHeight")

    tab = browse(server.url, "low").expect("Welcome")
    assert tab.tap("S", "Sign in") and not scrolls()
    assert tab.tap("R", "Register") and not scrolls()
    tab.fill("Ann", "tumbleweed", "tumbleweed", then=MENU).tap("O").tap("P", "Change password")
    assert not scrolls() and tab.turn_to("small-sideways").look() and not scrolls()


def test_the_scores_mark_the_period_on_show(browse, server):
    tab = browse(server.url).guest().tap("S").expect("All time", "#choices [aria-current]")
    assert tab.tap("M").expect("month", "#title").texts("[aria-current]") == ["Demented", "Month"]
