"""A caller in a real browser, who uses only what a finger or a pointer can reach.

Before each touch, probe.js checks that nothing overflows, overlaps, is too small or speaks of keys.
"""

import json
import os
import re
from pathlib import Path

from tests.support.terminal import PATIENCE

SIZES = {
    "desktop": (1280, 800),
    "small": (360, 560),
    "small-sideways": (560, 360),
    "low": (640, 320),
    "upright": (375, 667),
    "sideways": (667, 375),
    "tablet": (820, 1100),
    "tablet-sideways": (1100, 820),
}
MENU = "What will it be"

_PROBE = Path(__file__).with_name("probe.js").read_text()
_VERBS = ["Y", "S", "A", "F", "Enter", "D", "X", " "]


class Tab:
    """`window` is one of those in windows.py."""

    def __init__(self, window, url):
        self.window = window
        self.twice = False  # every touch is a double tap
        self.open(url)

    @property
    def page(self):
        """Playwright's."""
        return self.window.page

    def open(self, url=None):
        """With no address, it reloads."""
        self.window.open(url)
        self.window.evaluate(_PROBE)
        return self

    def probe(self, name, *arguments):
        return self.window.evaluate(f"probe.{name}(...{json.dumps(arguments)})")

    def texts(self, selector):
        return self.probe("texts", selector)

    @property
    def cards(self):
        return self.texts("[data-zone] > .card")

    def look(self):
        seen = self.probe("look")
        if folder := os.environ.get("PAGE_PICTURES"):
            self._photograph(Path(folder), seen)
        assert not seen["faults"], seen
        return seen

    def _photograph(self, folder, seen):
        """Each screen once, for someone to look over."""
        name = "-".join(re.findall("[A-Za-z]+", f"{seen['title']} {seen['prompt']}")[:9])
        width, height = self.window.evaluate("[innerWidth, innerHeight]")
        if not (path := folder / f"{width}x{height}-{name}.png").exists():
            self.page.screenshot(path=path)

    def expect(self, pattern, where="#prompt"):
        self.probe("expect", where, pattern, PATIENCE)
        return self

    def touch(self, selector, pattern=None):
        """By its place on the page, so that anything lying over it would be hit instead."""
        seen = self.look()
        assert self._try(selector), f"cannot touch {selector}: {seen}"
        return self.expect(pattern) if pattern else self

    def _try(self, selector):
        """A touch does not count if the step changes under it."""
        for _ in range(3):
            if not (aim := self.probe("aim", selector)):
                return False
            self.window.touch(*aim)
            if counted := self.probe("answered", PATIENCE):
                if self.twice:
                    self.window.touch(*aim)
                return counted
        return False

    def tap(self, key, pattern=None):
        if self.window.phone and key not in self.probe("keys"):
            self.touch("#more")
        return self.touch(_keyed(key), pattern)

    def card(self, name, pattern=None, within=""):
        return self.touch(f'{within} button.card[title^="{name}"]', pattern)

    def back(self, pattern):
        return self.touch("#back", pattern)

    def fill(self, *values, then):
        self.probe("fill", *values)
        return self.touch("form button", then)

    def guest(self, then=MENU):
        return self.expect("Welcome").tap("G", then)

    def register(self, name, password="tumbleweed", then=MENU):
        return self.expect("Welcome").tap("R", "Register").fill(name, password, password, then=then)

    def sign_in(self, name, password="tumbleweed", then=MENU):
        return self.expect("Welcome").tap("S", "Sign in").fill(name, password, then=then)

    def hear(self, message):
        """As if the server had sent it."""
        self.page.evaluate("(data) => sockets.at(-1).onmessage({ data })", message.decode())

    def lose_network(self):
        self.page.context.set_offline(True)
        self.page.evaluate("() => sockets.at(-1).close(4999)")
        return self.expect("No connection", "#notice")

    def find_network(self):
        self.page.context.set_offline(False)
        return self.expect("", "body:not(.offline)")

    def turn_to(self, size):
        self.page.set_viewport_size(dict(zip(("width", "height"), SIZES[size], strict=True)))
        self.page.evaluate("() => new Promise(requestAnimationFrame)")  # by when it has been laid out again
        return self

    def play_dallas_step(self, rng):
        """One touch of a keen, careless player. Returns what they saw."""
        self.expect("", "#dock button, #spots button")
        seen = self.look()
        if "Game over" not in seen["prompt"]:
            verbs = [key for key in _VERBS if key in seen["keys"] and key not in seen["cards"]]
            spots = seen["cards"] or [key for key in seen["keys"] if key not in ("Q", "?", "L", "H", "Esc")]
            if verbs or spots:
                self._try(_keyed(verbs[0] if verbs else rng.choice(spots)))
        return seen


def _keyed(key):
    return f"[data-key={json.dumps(key)}]:not(#back)"


def every_screen(tab, *, every_tab=False):
    """Yields at each, from the first."""
    yield tab.expect("Welcome")
    yield (
        tab.tap("S", "Sign in")
        .fill("Nobody", "tumbleweed", then="Sign in")
        .expect("No player|no player", "#refusal")
    )
    yield tab.tap("R", "Register")
    yield tab.fill("Marguerite of the Wells", "tumbleweed", "tumbleweed", then=MENU)
    yield tab.tap("1")
    yield tab.tap("Enter", "Which box").tap("5")
    yield tab.back("Keep this game").tap("E", "Game over")
    yield tab.tap("Enter", MENU).tap("2")
    yield tab.tap("C", "Whom")
    yield tab.tap("3").tap("Enter", "Your turn").tap("D")
    yield tab.tap("L")
    yield tab.back(".").back("Keep this game").tap("E", "Game over")
    tab.tap("Enter", MENU)
    for page in "SY":
        tabs = len(tab.tap(page).texts(".tab"))
        for number in range(tabs if every_tab else 1):
            yield tab.touch(f".tab:nth-child({number + 1})")
        tab.back(MENU)
    yield tab.tap("3").tap("Enter", "Which box").tap("5").back("Keep").tap("E", "Game over").tap("C")
    tab.back("Game over").back(MENU)
    for page in "GWOP":
        yield tab.tap(page)
        tab.back(MENU)
    yield tab.tap("T")
    yield tab.tap("N")
    yield tab.tap("Enter", "Waiting for players")
    yield tab.tap("?").tap("I", "Which page")
    yield tab.tap("2", "Page 2")
