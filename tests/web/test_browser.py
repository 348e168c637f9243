"""The page in Chromium, at a desk and on a phone."""

from random import Random

import pytest

from door.games.dallas.tableau import Tableau
from door.ui.browser import Browser
from door.ui.step import Showing, Status
from tests.games.dallas import positions
from tests.support.depth import many
from tests.support.web import web_server

# The phone is turned after each round.
at_a_desk_and_on_a_phone = pytest.mark.parametrize(
    "sizes", [["desktop"], ["upright", "sideways"]], ids="-".join
)


@pytest.fixture
def server(install):
    return web_server(install)


def mid_game(tab):
    return tab.tap("1", "deal").tap("Enter", "Which box").tap("5", "Which box")


@at_a_desk_and_on_a_phone
def test_a_game_of_demented_dealer_needs_no_keyboard(browse, server, sizes):
    tab = browse(server.url, sizes[0]).guest().tap("1", "deal").tap("Enter", "Which box")
    for number in range(rounds := many(2, 7)):
        tab.turn_to(sizes[number % len(sizes)])
        assert set(tab.look()[1]) >= set("123456789") and "Your turn" in tab.page.title()
        for box in "123456789":
            tab.tap(box)
        assert "Your turn" not in tab.expect("Round over").page.title()
        tab.tap("Enter", "Which box|Game over")
    if rounds < 7:
        tab.tap("Q").tap("E")
    tab.expect("Game over").tap("Enter", "What will it be")


@at_a_desk_and_on_a_phone
def test_a_game_of_dallas_needs_no_keyboard(browse, server, sizes):
    tab, rng, rounds = browse(server.url, sizes[0]).guest().tap("2", "deal"), Random(0), 0
    while "Game over" not in (prompt := tab.play_dallas_step(rng)):
        if "Round over" in prompt:
            rounds += 1
            tab.turn_to(sizes[rounds % len(sizes)])
        elif rounds == many(len(sizes), None) and "Q" in tab.look()[1] and "Your turn" in tab.page.title():
            tab.tap("Q").tap("E", "Game over")
    assert rounds


def test_every_choice_at_the_most_crowded_table_can_be_reached_on_a_phone(browse, server):
    tab = browse(server.url, "upright").guest()
    view = next(view for view in map(positions.mid_game, range(20)) if view.players == 4)
    scene = Tableau(positions.crowded(view, 1), positions.LONG_NAMES)
    verbs = [each.key for each in positions.step_after(scene).choices if each.label and each.key in "XATS"]
    for step in [positions.step_after(scene, keys) for keys in ("", *verbs)]:
        step = step._replace(clock=f"{positions.LONG_NAMES[0]} 2:59")
        Browser(tab.hear, lambda: ("", "")).show(Showing(step), Status("W" * 30, None, ""))
        for size in ("upright", "sideways"):
            tab.turn_to(size)
            assert {each.key for each in step.choices if each.label} <= set(tab.look()[1])
            assert not tab.covered()


def test_tab_is_a_key_only_where_the_screen_lists_it(browse, server):
    tab = browse(server.url).register("Tabby")
    tab.tap("T").tap("N").tap("Enter", "Waiting for players").tap("/", "Say:").page.keyboard.press("Tab")
    tab.expect("Which phrase").page.keyboard.press("Tab")
    assert tab.page.evaluate("() => document.activeElement.tagName") == "BUTTON"


def test_the_keys_work_and_blocks_tile_at_an_awkward_size(browse, server):
    tab = browse(server.url).expect("Your name")
    tab.page.set_viewport_size({"width": 1013, "height": 701})
    tab.page.wait_for_function("() => document.querySelector('#screen').width < 1013")
    # A seam would show as a colour between those of the title's top rows, which hold only blocks and shades.
    seams = """() => {
      const canvas = document.querySelector("#screen");
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width >> 1, canvas.height >> 2);
      const words = new Uint32Array(data.buffer);
      return words.filter((word, i) => word !== words[i - 1] && word !== words[i + 1]).length;
    }"""
    assert tab.page.evaluate(seams) == 0
    tab.page.keyboard.press("Enter")
    for prompt, key in [("What will it be", "1"), ("deal", "Escape"), ("What will it be", "?")]:
        tab.expect(prompt).page.keyboard.press(key)
    tab.expect("Page 1 of").page.keyboard.press("ArrowRight")
    tab.expect("Page 2 of")


def test_a_name_is_only_text_and_a_screen_reader_gets_words(browse, server):
    name = "<img src=x>"
    tab = browse(server.url).expect("Your name").enter(name, "Choose a password")
    assert tab.page.get_by_label("Choose a password").get_attribute("type") == "password"
    tab.enter("tumbleweed", "again").enter("tumbleweed", "What will it be")
    assert tab.page.text_content("#name") == name and not tab.page.locator("img").count()
    heard = mid_game(tab).page.locator("body").aria_snapshot()
    assert "round 1 of 7" in heard and "Which box" in heard and 'button "Hint"' in heard and "█" not in heard


def test_it_stays_signed_in_until_it_signs_out(browse, server):
    tab = mid_game(browse(server.url, "upright").register("Stayer"))
    words = tab.words
    tab.page.reload()
    assert tab.expect("Which box").words == words
    other = browse(server.url, context=tab.page.context).expect("What will it be")
    tab.expect("called in again", "#ending[open]").page.close()
    other.page.click("#sign-out")
    other.expect("Your name").page.reload()
    other.expect("Your name")
    assert not server.install.query("SELECT 1 FROM tokens JOIN players ON id = player WHERE name = 'Stayer'")


def test_it_reconnects_by_itself_but_not_over_another_call(browse, server):
    tab = mid_game(browse(server.url, "upright").register("Roamer"))
    words = tab.words
    assert tab.lose_network().find_network().words == words
    tab.tap("1").lose_network()
    caller = server.log_in("Roamer")
    tab.find_network().expect("called in again", "#ending[open]")
    caller.press("1", "Which box")
    tab.page.click("#again")
    assert "called in again" in caller.until_closed().text
    tab.page.locator("#ending[open]").wait_for(state="detached")
    assert not {"1", "5"} & set(tab.expect("Which box").look()[1])
