"""Too slow for `make test`, so `make test-browsers` runs these."""

import re
from pathlib import Path
from random import Random

import pytest

from tests.web import windows
from tests.web.tabs import MENU, Tab, every_screen

AXE = Path(__file__).with_name("node_modules") / "axe-core" / "axe.min.js"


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


def test_every_screen_fits_sideways_and_on_a_tablet(browse, server):
    for tab in every_screen(browse(server.url), every_tab=True):
        for size in ("small-sideways", "tablet", "small"):
            assert tab.turn_to(size).look()


@pytest.mark.parametrize("size", ["small", "desktop"])
def test_axe_core_finds_nothing_serious(browse, server, size):
    def at_a_desk():
        yield tab.expect("Welcome")
        yield tab.guest().tap("1").tap("Enter", "Which box")

    tab, found = browse(server.url, size), set()
    tab.page.evaluate(AXE.read_text())
    for _ in every_screen(tab) if size == "small" else at_a_desk():
        faults = tab.page.evaluate("async () => (await axe.run({ resultTypes: ['violations'] })).violations")
        serious = [fault for fault in faults if fault["impact"] in ("serious", "critical")]
        found |= {(fault["id"], node["html"]) for fault in serious for node in fault["nodes"]}
    assert not found, sorted(found)


def test_all_of_the_help_suits_a_phone(browse, server):
    tab = browse(server.url).guest().tap("?", "Page 1 of")
    for page in range(1, int(re.search(r"of (\d+)", tab.look()["prompt"])[1])):
        tab.tap("N", f"Page {page + 1} of")
    assert tab.tap("I", "Which page").texts(".item")
