"""The page as a web page, in Chromium: arriving, Back, copying, keys, coming back, and every other screen."""

from datetime import date, datetime, time, timedelta

import pytest

from tests.support.web import web_server
from tests.web.tabs import MENU, every_screen

HIDDEN = "() => Object.defineProperty(document, 'hidden', { value: true })"


def mid_game(tab):
    return tab.tap("1").tap("Enter", "Which box").tap("5", "Which box")


def test_every_screen_fits(browse, server):
    assert len({tab.look()["title"] for tab in every_screen(browse(server.url))}) > 12


def test_a_visitor_may_read_and_type_for_as_long_as_they_like(browse, server):
    tab = browse(server.url).expect("Welcome")
    assert tab.texts("#choices button") == ["Play as a guest", "Sign in", "Register"]
    assert tab.turn_to("low").look() and tab.turn_to("small").look()
    server.install.clock.leap(3600)
    tab.tap("R", "Register")
    purposes = [field.get_attribute("autocomplete") for field in tab.page.locator(".form input").all()]
    assert purposes == ["username", "new-password", "new-password"]
    server.install.clock.leap(3600)
    tab.fill("Slow", "tumbleweed", "tumbleweeds", then="Register").expect("not the same", "#refusal")
    assert tab.page.get_by_label("Name").input_value() == "Slow"
    tab.fill("Slow", "tumbleweed", "tumbleweed", then=MENU)


def test_a_private_table_is_joined_by_its_link_which_can_be_copied_without_https(browse, server):
    host = browse(server.url, permissions=["clipboard-read"]).register("Hosty")
    host.tap("T").tap("N").tap("W").tap("Enter", "Waiting for players")
    assert server.install.query("SELECT private FROM tables") == [(1,)]
    host.page.evaluate("() => { window.board = navigator.clipboard; delete Navigator.prototype.clipboard; }")
    host.touch(".sharing button").expect("Copied", ".sharing")
    link = host.page.evaluate("() => board.readText()")

    friend = browse(link).expect("Hosty", "#scene")
    assert "As a guest" not in friend.texts("#scene")[0]
    friend.register("Friend", then="Will you play").tap("Enter")
    for tab in (host, friend):
        assert tab.expect("Trading row", "#scene").look()
    mover = host if host.look()["yourTurn"] else friend
    assert mover.turn_to("low").page.locator("#bar").bounding_box()["height"] < 46
    mover.touch("#more").touch("#close").turn_to("small")
    while MENU not in mover.look()["prompt"]:
        mover.back(None)
    assert mover.expect("Next table", "#choices").texts("#choices button").count("Next table") == 1


def test_back_goes_back_a_screen_and_from_the_menu_it_leaves(browse, server):
    tab = browse(f"{server.url}/icon.svg").open(server.url).register("Backer")
    cards = mid_game(tab).cards
    tab.tap("?", "Page")
    for prompt in ("Which box", "Keep this game", "Which box", "Keep this game"):
        tab.page.evaluate("() => history.back()")
        assert tab.expect(prompt).cards == cards
    tab.tap("K", MENU).tap("S")
    tab.page.evaluate("() => history.back()")
    tab.expect(MENU).page.go_back()
    assert tab.page.url.endswith("icon.svg")


def test_back_does_not_undo_signing_out(browse, server):
    tab = mid_game(browse(f"{server.url}/icon.svg").open(server.url).register("Leaver"))
    tab.touch("#more").touch("#sign-out").expect("Your game is kept", "#leaving[open]").touch(
        "#go", "Welcome"
    )
    tab.page.wait_for_function("() => history.state === 'first'")
    tab.page.go_back()
    tab.page.go_forward()
    tab.open().expect("Welcome")
    assert not server.install.query("SELECT 1 FROM tokens")


def test_a_turn_in_a_hidden_tab_gets_the_title_a_sound_and_a_notification(browse, server):
    tab = browse(server.url).guest().tap("1")
    tab.page.evaluate("""() => {
      window.alerts = [];
      Object.defineProperty(Notification, "permission", { value: "granted" });
      Notification.requestPermission = async () => "granted";
      OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => alerts.push("sound");
      ServiceWorkerRegistration.prototype.showNotification = (title) => alerts.push(title);
    }""")
    tab.touch("#more").touch("#notify").expect(": on", "#notify").touch("#close")
    tab.page.evaluate(HIDDEN)
    tab.tap("Enter", "Which box").page.wait_for_function("() => alerts.length > 2")
    assert tab.look()["yourTurn"] and set(tab.page.evaluate("alerts")) == {
        "sound",
        "Your turn - Double Dealer",
    }


def test_keys_work_under_any_layout_and_resizing_changes_the_layout(browse, server):
    def press(key, code):
        tab.page.dispatch_event("body", "keydown", {"key": key, "code": code})

    tab = browse(server.url, "desktop").guest()
    press("ы", "KeyS")
    tab.expect("Scores|scores", "#words").page.keyboard.press("Escape")
    tab.expect(MENU)
    press("&", "Digit1")
    tab.expect("Press Enter to deal").page.keyboard.press("Enter")
    tab.expect("Which box").tap("5").turn_to("upright")
    assert len(tab.texts(".grid button")) == 8
    tab.turn_to("desktop").expect("", "body.framed").tap("1")


def test_the_keyboard_alone_plays_the_phones_layout_and_keeps_its_place(browse, server):
    tab = browse(server.url).guest().tap("2").tap("Enter", "Your turn")
    tab.page.focus("#held button[data-key='2']")
    tab.page.keyboard.press("Enter")
    tab.expect("", "#held .pointed")
    assert tab.page.evaluate("() => document.activeElement.dataset.key") == "2"


def test_tab_is_a_key_only_where_the_screen_lists_it(browse, server):
    tab = browse(server.url, "desktop").register("Tabby")
    tab.tap("T").tap("N").tap("Enter", "Waiting for players").tap("/", "Say:").page.keyboard.press("Tab")
    tab.expect("Which phrase").page.keyboard.press("Tab")
    assert tab.page.evaluate("() => document.activeElement.tagName") == "BUTTON"


def test_the_keys_work_and_blocks_tile_at_an_awkward_size(browse, server):
    tab = browse(server.url, "desktop").expect("Welcome")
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
    for prompt, key in [("Welcome", "g"), (MENU, "1"), ("deal", "Escape"), (MENU, "?")]:
        tab.expect(prompt).page.keyboard.press(key)
    tab.expect("Page 1 of").page.keyboard.press("ArrowRight")
    tab.expect("Page 2 of")


@pytest.mark.parametrize("size", ["desktop", "small"])
def test_a_name_is_only_text_and_a_screen_reader_gets_words(browse, server, size):
    name = "<img src=x>"
    tab = browse(server.url, size).register(name)
    assert tab.texts("#name") == [name] and not tab.page.locator("img").count()
    heard = mid_game(tab).page.locator("body").aria_snapshot()
    assert "ound 1 of 7" in heard and "Which box" in heard and 'button "Hint"' in heard and "█" not in heard


def test_it_stays_signed_in_until_it_signs_out_even_if_its_storage_is_cleared(browse, server):
    tab = mid_game(browse(server.url).register("Stayer"))
    cards = tab.cards
    assert tab.open().expect("Which box").cards == cards
    tab.page.evaluate(
        "() => { for (const name of Object.keys(localStorage)) localStorage.removeItem(name); }"
    )
    other = browse(server.url, context=tab.page.context).expect(MENU)
    tab.expect("somewhere else", "#ending[open]").page.close()
    other.touch("#more").touch("#sign-out", "Welcome").open().expect("Welcome")
    assert not server.install.query("SELECT 1 FROM tokens JOIN players ON id = player WHERE name = 'Stayer'")
    assert not other.page.context.cookies()


def test_it_reconnects_by_itself_but_not_over_another_call(browse, server):
    tab = mid_game(browse(server.url).register("Roamer"))
    cards = tab.cards
    assert (
        tab.lose_network().page.evaluate(
            "() => getComputedStyle(document.querySelector('button.card')).filter"
        )
        != "none"
    )
    assert tab.find_network().cards == cards
    tab.tap("1").lose_network()
    caller = server.log_in("Roamer")
    tab.find_network().expect("somewhere else", "#ending[open]")
    caller.press("1", "Which box")
    tab.touch("#again")
    assert "called in again" in caller.until_closed().text
    tab.expect("", "#ending:not([open])")
    assert not {"1", "5"} & set(tab.expect("Which box").look()["keys"])


def test_it_comes_back_to_a_practice_game_after_its_call_has_ended(browse, server):
    tab = mid_game(browse(server.url).register("Learner").tap("P"))
    cards = tab.lose_network().cards
    server.install.clock.leap(3600)
    assert tab.find_network().expect("Which box").cards == cards


def test_the_menu_is_made_afresh_at_midnight(browse, install):

    midnight = datetime.combine(date.today() + timedelta(days=1), time()).timestamp()
    install.clock.set(midnight - 120)
    tab = browse(web_server(install).url).register("Owl")
    tab.expect(f"{date.today():%A}", "#scene")
    install.clock.leap(121)
    tab.expect(f"{date.today() + timedelta(days=1):%A}", "#scene")


def test_the_first_screen_takes_three_files_and_one_socket(browse, server):
    tab = browse(server.url).expect("Welcome")
    fetched = tab.page.evaluate("() => performance.getEntriesByType('resource').map((each) => each.name)")
    names = {address.rpartition("/")[2] for address in fetched}
    assert names - {"icon.svg", "page.webmanifest"} == {"dial.js", "page.css", "page.js"}
    assert tab.page.evaluate("() => sockets.length") == 1


def test_a_dailys_result_can_be_shared_without_scrolling_and_its_squares_need_no_font(browse, server):
    tab = browse(server.url, permissions=["clipboard-read"]).register("Sharer")
    tab.tap("3").tap("Enter", "Which box")
    for box in "123456789":
        tab.card(f"Box {box}")
    tab.expect("Round over").expect("Total", "#scene")
    tab.back("Keep").tap("E", "Game over")
    assert not tab.turn_to("low").probe("hidden", "#scene .text")
    tab.turn_to("small").tap("C").expect("", ".share .square")
    assert not tab.probe("hidden", ".sharing button")
    squares = tab.texts(".square")
    tab.touch(".sharing button").expect("Copied", ".sharing")
    assert f"house: {''.join(squares)}\n" in tab.page.evaluate("() => navigator.clipboard.readText()")


def test_sideways_each_daily_warns_of_its_one_try_without_scrolling(browse, server):
    tab = browse(server.url, "low").register("Ace")
    for key in "34":
        assert not tab.tap(key, "Ready").probe("hidden", "#scene .text")
        tab.back(MENU)


def test_a_player_waits_out_a_restart_and_is_back_at_their_game(browse, install):
    install.in_memory = False
    server = web_server(install)
    tab = mid_game(browse(server.url).register("Patient"))
    cards = tab.cards
    server.process.terminate()
    server.process.wait()
    tab.expect("closing down", "#ending[open]")
    web_server(server.install, "--web-port", server.web_port)
    assert tab.expect("", "#ending:not([open])").expect("Which box").cards == cards
