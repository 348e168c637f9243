"""The main menu. To add to it, add a line to `_groups` or PAGES."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from ansi import colours
from door.catalog import GAMES
from door.lobby import news, practice, solo_games
from door.lobby.options import show_options
from door.lobby.own_page import show_own_page
from door.lobby.scores import show_scores
from door.lobby.solo_games import Remark, Solo
from door.lobby.tables import entering as tables
from door.lobby.who import show_who
from door.matches.kind import GameKind
from door.play import waiting
from door.play.session import Session
from door.store import games
from door.ui import page, parts, theme
from door.ui.step import SCENE_HEIGHT, Choice, Leave, Step

Opener = Callable[[Session], Awaitable[None]]


class Entry(NamedTuple):
    key: str
    title: str
    hue: int
    open: Opener
    remark: Callable[[Session, games.Status], Awaitable[Remark]]


def _groups() -> list[list[Entry]]:
    return [
        [_solo(games.Mode.RANKED, kind) for kind in GAMES.values()],
        [_solo(games.Mode.DAILY, kind) for kind in GAMES.values()],
        [
            Entry(tables.KEY, "Tables", colours.BLUE, tables.show_tables, tables.remark),
            Entry(practice.KEY, "Practice", colours.GREEN, practice.choose, practice.remark),
        ],
    ]


def _solo(mode: games.Mode, kind: GameKind) -> Entry:
    game, first = Solo(kind, mode), 1 + len(GAMES) if mode is games.Mode.DAILY else 1
    key = str(first + list(GAMES).index(kind.key))
    return Entry(
        key, game.title, kind.hue, partial(solo_games.play, key, game), partial(solo_games.remark, game)
    )


# These are listed in the key bar.
PAGES: Sequence[Choice[Opener]] = (
    Choice("S", "Scores", show_scores),
    Choice("Y", "Your page", show_own_page),
    Choice("W", "Who is on", partial(show_who, invite=tables.invite)),
    Choice("O", "Options", show_options),
)


async def _register(session: Session) -> None:
    await session.register()


_REGISTER: Choice[Opener] = Choice("R", "Register", _register)
_NEXT_TABLE: Choice[Opener] = Choice(waiting.NEXT_KEY, waiting.NEXT_LABEL, tables.go_to_next)


async def main_menu(session: Session, first: str = "") -> None:
    """Runs until the caller leaves. `first` is a menu key or a game's key, to act on before it is shown."""
    openers = {entry.key: entry.open for group in _groups() for entry in group}
    openers |= {each.key: each.result for each in PAGES}
    openers |= {key: _solo(games.Mode.RANKED, kind).open for key, kind in GAMES.items()}
    chosen: Opener | None = openers.get(first, tables.greet)
    while True:
        opener, chosen = chosen or await _ask(session), None
        with suppress(Leave):
            await opener(session)


async def _ask(session: Session) -> Opener:
    session.doing = "at the menu"
    status, groups = await solo_games.status(session), _groups()
    entries = [entry for group in groups for entry in group]
    remarks = {entry.key: await entry.remark(session, status) for entry in entries}
    headlines = await news.headlines(session)
    refusals = {key: remark.why_not for key, remark in remarks.items() if remark.why_not}
    prompt = "What will it be?"
    if status.games_left is not None:
        prompt += f" You have {theme.plural(status.games_left, 'new game')} left today."

    def step() -> Step[Opener]:
        """Live, for the sysop's pinned line and art, and for a table that comes to wait on the caller."""
        latest = remarks | tables.alert(session)
        items = {e.key: latest[e.key].item(e.key, e.title, e.hue) for e in entries}
        choices = [page.offer(items[entry.key], entry.open) for entry in entries if entry.key not in refusals]
        choices += [*PAGES, _NEXT_TABLE] if session.waiting.needs else PAGES
        choices += [_REGISTER] if session.may_register else []
        art = parts.Picture(session.picture("menu"))
        menus = [parts.Menu([items[entry.key] for entry in group]) for group in groups]
        room = SCENE_HEIGHT - page.height(art, *menus) - len(menus) - 1  # with a blank row after each
        column = news.column(session.services.room.orders.pinned, headlines, room)
        scene = page.Page(parts.Title("Main menu", bar=False), art, *menus, *column)
        return Step(scene, prompt, choices, ((f"1-{2 * len(GAMES)}", "Play"),), why_not=refusals.get)

    with tables.looking_out(session, remarks):
        return await session.ask(step)
