"""The main menu, which opens on today, or for a guest on what they can play.

To add to it, add a line to `_entries` or PAGES.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from sqlite3 import Connection
from typing import NamedTuple

from ansi import colours
from ansi.keys import ENTER
from door.catalog import GAMES
from door.lobby import gazette, practice, solo_games, today
from door.lobby.options import show_options
from door.lobby.own_page import show_own_page
from door.lobby.scores import show_scores
from door.lobby.solo_games import Remark, Solo
from door.lobby.tables import entering as tables
from door.lobby.who import show_who
from door.matches.kind import GameKind
from door.play import daily, waiting
from door.play.session import Session
from door.store import games
from door.store.players import Player
from door.store.tables import finding, reading
from door.store.tables.model import Need
from door.text import plural
from door.ui import page, parts
from door.ui.step import Choice, Leave, Step

Opener = Callable[[Session], Awaitable[None]]


class Entry(NamedTuple):
    key: str
    title: str
    hue: int
    open: Opener
    solo: Solo | None = None


def _entries() -> tuple[list[Entry], list[Entry]]:
    """Today's, and those for any time."""
    return (
        [
            *(_solo(games.Mode.DAILY, kind) for kind in GAMES.values()),
            Entry(tables.KEY, "Tables", colours.BLUE, tables.show_tables),
        ],
        [
            *(_solo(games.Mode.RANKED, kind) for kind in GAMES.values()),
            Entry(practice.KEY, "Practice", colours.GREEN, practice.choose),
        ],
    )


def _solo(mode: games.Mode, kind: GameKind) -> Entry:
    game, first = Solo(kind, mode), 1 + len(GAMES) if mode is games.Mode.DAILY else 1
    key = str(first + list(GAMES).index(kind.key))
    return Entry(key, game.title, kind.hue, partial(solo_games.play, key, game), game)


# These are listed in the key bar.
PAGES: Sequence[Choice[Opener]] = (
    Choice(gazette.KEY, "Gazette", gazette.show_gazette),
    Choice("S", "Scores", show_scores),
    Choice("Y", "Your page", show_own_page),
    Choice("W", "Who is on", partial(show_who, invite=tables.invite)),
    Choice("O", "Options", show_options),
)


async def _register(session: Session) -> None:
    await session.register()


async def _sysops_menu(session: Session) -> None:
    from door.lobby.sysop import SysopsMenu  # it is preloaded last, so the menu need not wait for it

    await SysopsMenu(session).run()


_SYSOP_KEY = "X"
_REGISTER: Choice[Opener] = Choice("R", "Register", _register)


async def main_menu(session: Session, first: str = "") -> None:
    """Runs until the caller leaves. `first` is a menu key or a game's key, to act on before it is shown."""
    opener = _greet if session.wanted_table else _openers().get(first, _greet)
    while True:
        with suppress(Leave):
            await opener(session)
        opener = await _ask(session)


def _openers() -> dict[str, Opener]:
    openers = {entry.key: entry.open for group in _entries() for entry in group}
    openers |= {each.key: each.result for each in PAGES}
    openers |= {key: _solo(games.Mode.RANKED, kind).open for key, kind in GAMES.items()}
    for kind in GAMES.values():
        place = practice.place_of(kind)
        openers[place] = partial(solo_games.play, place, Solo(kind, games.Mode.PRACTICE))
    return openers


async def _greet(session: Session) -> None:
    """The tables come first, since other callers may be waiting. One who followed a link gets no paper."""
    linked = bool(session.wanted_table)
    with suppress(Leave):
        await tables.greet(session)
    if not linked:
        await gazette.deliver(session)


async def _stay(session: Session) -> None:
    """The menu is made afresh."""


def _read(
    db: Connection, player: Player, day: date, per_day: int
) -> tuple[games.Status, today.Today, list[tuple[int, Need]], bool]:
    needs, seat_free = reading.needs_of(db, player.id), finding.has_a_seat(db, player.id)
    return games.status(db, player, day, per_day), today.read(db, player.id, day), needs, seat_free


async def _ask(session: Session) -> Opener:
    session.doing = "at the menu"
    player, day, clock = session.player, session.today(), session.services.clock
    status, own, seat_free = solo_games.GUEST, today.Today(day), False
    if player:
        per_day = session.services.settings.games.per_day
        status, own, needs, seat_free = await session.read(_read, player, day, per_day)
        session.waiting.note(needs)
    todays, others = _entries()
    for unplayed in own.awaiting_house:
        session.services.house.play(*unplayed)
    if was_sysop := session.is_sysop:
        others.append(Entry(_SYSOP_KEY, "Sysop's menu", colours.RED, _sysops_menu))
    entries = [*todays, *others]
    remarks = {
        entry.key: solo_games.remark(game, session, status, own.finished.get(game.kind.key))
        for entry in entries
        if (game := entry.solo)
    }
    remarks[tables.KEY] = tables.remark(session, seat_free=seat_free)
    remarks[practice.KEY] = practice.remark(status)
    remarks[_SYSOP_KEY] = Remark("Callers, players and tables")
    paper = await gazette.column(session)
    refusals = {key: remark.why_not for key, remark in remarks.items() if remark.why_not}
    tried = [status.saved(key, games.Mode.DAILY) for key in GAMES]
    note = f"New cards {daily.next_deal(clock.local())}" if all(each and each.ended for each in tried) else ""
    left = "" if status.games_left is None else f" {plural(status.games_left, 'new game')} left today."

    def step() -> Step[Opener] | Opener:
        """Live, for midnight, the sysop's pinned line, art and menu, and a table that comes to wait."""
        if session.today() != day or session.is_sysop != was_sysop:
            return _stay
        latest, prompt = remarks | tables.alert(session), "What will it be?"
        choices: list[Choice[Opener]] = []
        if best := _next_thing(session, status, entries, latest):
            latest[best.key] = latest[best.key]._replace(waiting=True)
            choices.append(Choice(ENTER, "", best.open, button=best.title))
            prompt += session.worded(f" Enter: {best.title}.")
        items = {e.key: latest[e.key].item(e.key, e.title, e.hue) for e in entries}
        choices += [
            page.offer(items[entry.key], entry.open) for entry in entries if entry.key not in refusals
        ]
        choices += PAGES
        if session.waiting.needs:  # by touch, Enter's button says the same
            choices.append(Choice(waiting.NEXT_KEY, session.worded(waiting.NEXT_LABEL), tables.go_to_next))
        choices += [_REGISTER] if session.may_register else []
        for_today = today.heading(own, note), parts.Menu([items[entry.key] for entry in todays])
        any_time = parts.Menu([items[entry.key] for entry in others])
        scene = page.Page(
            parts.Title("Main menu", bar=False),
            parts.Picture(session.picture("menu"), spare=True),
            *((*for_today, today.week(own), any_time) if player else (any_time, *for_today)),
            *paper(),
        )
        return Step(
            scene,
            prompt + left,
            choices,
            ((f"1-{2 * len(GAMES)}", "Play"),),
            why_not=refusals.get,
            stale_in=daily.until_midnight(clock.local()).total_seconds(),
            home=True,
        )

    with tables.looking_out(session, remarks):
        return await session.ask(step)


def _next_thing(
    session: Session, status: games.Status, entries: Sequence[Entry], remarks: Mapping[str, Remark]
) -> Entry | None:
    """A table that waits, a Daily, a saved game, and then a new one: with a title to win, if any has."""
    if session.waiting.needs:
        return Entry(tables.KEY, waiting.NEXT_LABEL, colours.BLUE, tables.go_to_next)
    urgency = {}
    for at, entry in enumerate(entries):
        if (game := entry.solo) and not remarks[entry.key].why_not and (session.player or not game.daily):
            saved = status.saved(game.kind.key, game.mode)
            if not (saved and saved.ended):
                titled = not game.daily and bool(session.player and game.kind.scoring.titles)
                urgency[at] = (game.daily, bool(saved), titled)
    return entries[max(urgency, key=urgency.__getitem__)] if urgency else None
