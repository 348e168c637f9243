"""The main path in Firefox and WebKit. They are slow to start, so only `make test-browsers` runs this."""

from random import Random

import pytest

from tests.web import windows
from tests.web.tabs import MENU, Tab


@pytest.mark.parametrize("browser", [windows.firefox, windows.webkit])
def test_a_visitor_registers_plays_both_games_and_stays_signed_in(browser, server, tmp_path):
    (home := tmp_path / "home").mkdir()
    with browser(home) as window:
        tab = Tab(window, server.url).register("Visitor").tap("1").tap("Enter", "Which box")
        for box in "123456789":
            tab.card(f"Box {box}")
        tab.expect("Round over").tap("Enter", "Which box")
        window.evaluate("history.back()")
        tab.expect("Keep this game").tap("K", MENU).tap("2").tap("Enter")
        rng = Random(0)
        while "Round over" not in tab.play_dallas_step(rng)["prompt"]:
            pass
        cards = tab.expect("Your turn").cards
        assert tab.open(server.url).expect("Your turn").cards == cards
