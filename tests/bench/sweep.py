"""Every screen by every way in, and every command, on an empty store and a very busy one: slowest first."""

import re
import select
import time
from collections import defaultdict
from contextlib import closing, suppress
from datetime import date

from door.store import players as accounts
from tests.bench import busy_board, league, players, sweep_commands, tour
from tests.bench.report import Invalid, Row, amount
from tests.bench.tour import ENTER, ESC, MENU, TAB
from tests.support import ssh, web
from tests.support.program import COMMAND, Install
from tests.support.terminal import PATIENCE

NAMES = ("sweep",)
_STORES = ("busy", "empty")
_KEY_MS, _COMMAND_MS = 50, 500
_TITLE_SECONDS, _KEY_SECONDS = 0.5, 0.02  # for which a caller looks at the title, and at any other screen
_LEAGUE_BOARDS = 20
_LEVEL = 90
_PAGE_KEYS = {ENTER: "Enter", TAB: "Tab", ESC: "Esc"}


def measure(run):
    sweep_commands.check_whole()
    keys, commands = (defaultdict(lambda: defaultdict(list)) for _ in range(2))
    for store in _STORES:
        with closing(Install(run.new_folder(), COMMAND)) as install:
            _fill(run, install, busy=store == "busy")
            server = web.every_way_server(install)
            for screen, way, seconds in _screens(install, server, busy=store == "busy"):
                keys[screen][store].append((seconds * 1000, f" by {way}"))
            for command, seconds in sweep_commands.run_all(install, server):
                commands[command][store].append((seconds * 1000, ""))
    yield from _rows(keys, _KEY_MS, exempt={"Esc"})  # on a terminal it waits for the rest of an arrow key
    yield from _rows(commands, _COMMAND_MS, exempt=sweep_commands.SEARCH_OR_COPY)


def _rows(times, most_ms, exempt):
    """The busy store's slowest is the figure, and the empty one's is the baseline."""
    slowest = {name: {store: max(each) for store, each in stores.items()} for name, stores in times.items()}
    for name, stores in sorted(slowest.items(), key=lambda item: max(item[1].values()), reverse=True):
        figures = {store: amount(ms, "ms") + way for store, (ms, way) in stores.items()}
        row = Row(f"sweep: {name}", *(figures.get(store, "") for store in _STORES))
        met = all(ms <= most_ms for ms, _ in stores.values())
        yield row if name in exempt else row._replace(target=f"<= {most_ms} ms", met=met)


def _fill(run, install, *, busy):
    """Even the empty store has the sweep's callers, and a league with one other board."""
    settings = f"{league.SETTINGS}[door]\nsysop_level = {_LEVEL}"
    install.settings(settings, games="animations = false\nbulletins = 'bulletins'")
    with players.filling(install.data) as db:
        regulars = [players.register(db, name) for name in ("Telnet", "Ssh", "Page")]
        regulars.append(accounts.sign_in_caller(db, "local", "7", "Tess Terwilliger", "Ace", date.today()))
        db.execute("UPDATE players SET sysop = 1 WHERE password IS NOT NULL")
    if busy:
        busy_board.fill(run, install.data, regulars)
    league.deliver(install.data, run.size(_LEAGUE_BOARDS) if busy else 1)
    install.run("league", "sync").check_returncode()
    install.query("UPDATE players SET gazette_read = NULL")


def _screens(install, server, *, busy):
    def signing_in(key):
        """On the busy board, the paper and a waiting table come before the menu."""
        if busy:
            news = r"paper\.|Waiting for you"
            return [("coming in", key, news), ("the day's news", ENTER, news), ("the menu", ENTER, MENU)]
        return [("coming in", key, MENU)]

    def log_in(name):
        return [("the password", name, "Password for"), *signing_in(players.PASSWORD)]

    def telnet():
        return _Terminal(server.call().expect("Your name"))

    def page():
        return _Page(web.Page(server).expect(web.WELCOME), offered, pressed)

    offered, pressed = set(), set()
    stops = [*tour.EVERY_STORE, *(tour.BUSY_STORE if busy else ())]
    plain = [("the title, in plain text", TAB, "Press Enter"), ("the title", TAB, "Press Enter")]
    form = [("the sign-in form", "S", r"Sign in\."), *signing_in(("Page", players.PASSWORD))]
    calls = (
        ("door", lambda: _Terminal(_door(install)), [*plain, *signing_in(ENTER), *stops, *tour.SYSOP]),
        ("telnet", telnet, [*log_in("Telnet"), *stops, *tour.PLAIN]),
        (
            "SSH",
            lambda: _Terminal(ssh.call(server).expect("Your name")),
            [*log_in("Ssh"), *stops, *tour.SYSOP],
        ),
        ("page", page, [*form, *stops]),
        ("telnet", telnet, tour.GUEST_BY_TERMINAL),
        ("page", page, tour.GUEST_BY_PAGE),
    )
    for way, call, route in calls:
        caller = call()
        caller.look(_TITLE_SECONDS)
        for screen, key, words in route:
            try:
                yield screen, way, caller.open(key, words)
            except (AssertionError, TimeoutError) as error:
                raise Invalid(f"by {way}, the tour lost its way at {screen!r}:\n{caller.text}") from error
    if missed := offered - pressed - {"Q", "Enter"}:  # which leaves, and which stands for another key
        raise Invalid(f"the menu has keys that tour.py does not press: {', '.join(sorted(missed))}")


def _door(install):
    return install.on_pty("door", install.door_sys(level=_LEVEL)).expect("Press Enter")


class _Terminal:
    def __init__(self, terminal):
        self._terminal = terminal

    @property
    def text(self):
        return self._terminal.text

    def look(self, seconds):
        while self._terminal.read(seconds):
            pass

    def open(self, key, words):
        """Returns the time from the key to the first byte of its answer."""
        terminal = self._terminal
        if len(key) > 1:
            terminal.send(key)
            self.look(5 * _KEY_SECONDS)
        began = time.monotonic()
        terminal.send(ENTER if len(key) > 1 else key)
        assert select.select([terminal.reader], [], [], PATIENCE)[0]
        took = time.monotonic() - began
        self.look(_KEY_SECONDS)
        terminal.expect(words)
        return took


class _Page:
    """It notes the menu's keys in `offered`, and those of them that it sends in `pressed`."""

    def __init__(self, page, offered, pressed):
        self._page, self._offered, self._pressed = page, offered, pressed

    @property
    def text(self):
        return self._page.text

    def look(self, seconds):
        with suppress(TimeoutError):
            while True:
                self._page.read(seconds)

    def open(self, key, words):
        page = self._page
        if re.search(MENU, page.facts["prompt"]):
            self._offered.update(button[0] for button in page.facts["buttons"])
            self._pressed.add(key)
        kind = "form" if isinstance(key, tuple) else "line" if len(key) > 1 else "key"
        began = time.monotonic()
        page.send(**{kind: _PAGE_KEYS.get(key, key)}).read()
        took = time.monotonic() - began
        page.expect(words)
        self.look(_KEY_SECONDS)
        return took
