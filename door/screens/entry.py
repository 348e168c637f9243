"""A whole call, from the first screen to the farewell, for each way in."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from door.lines.endings import Ending
from door.log import log
from door.screens.lobby.title import show_title, title_page
from door.screens.session import Session
from door.store import players
from door.store.errors import Banned, Refused, TakenOver
from door.ui.step import Leave

if TYPE_CHECKING:
    from door.screens.lobby.doorman import Doorman

_QUICK_SECONDS = 0.25


class Caller(NamedTuple):
    """Somebody for whom a board vouches."""

    board: str
    number: str | None
    name: str
    alias: str | None
    seconds: int | None


async def board_session(session: Session, caller: Caller, game_key: str = "") -> None:
    """With a menu key for a game, the caller goes straight to it."""
    session.call.clock.allow(caller.seconds, session.services.settings.limits.idle_seconds)
    with _farewells(session):
        # The player's preferences should shape even the first screen, unless the store is slow.
        slow = asyncio.get_running_loop().call_later(
            _QUICK_SECONDS, lambda: session.show(title_page(session), "One moment...")
        )
        try:
            who = (caller.board, caller.number, caller.name, caller.alias)
            player = await session.services.store.write(players.sign_in_caller, *who, session.today())
        finally:
            slow.cancel()
        await session.sign_in(player)
        if not game_key:
            await show_title(session)
        await _play(session, game_key)


async def telnet_session(session: Session, doorman: "Doorman", take_seat: Callable[[], bool]) -> None:
    from door.screens.lobby.login import TooManyTries, log_in  # a door has no use for it

    call, limits = session.call, session.services.settings.limits
    with _farewells(session):
        try:
            await log_in(session, doorman)
        except TooManyTries:
            log.info("too many wrong passwords from %s", call.line.address)
            call.hang_up(Ending.WRONG_PASSWORDS)
            return
        if take_seat():
            call.clock.allow(limits.call_minutes * 60, limits.idle_seconds)
            await _play(session)


async def _play(session: Session, game_key: str = "") -> None:
    from door.screens.lobby.menu import main_menu  # and with it both games: not before a door's first screen

    call = session.call
    log.info("%s came in%s", session.name, f" from {call.line.address}" * bool(call.line.address))
    try:
        await main_menu(session, game_key)
    finally:
        log.info("%s left. %s", session.name, call.farewell)


@contextmanager
def _farewells(session: Session) -> Iterator[None]:
    call = session.call
    try:
        yield
    except Leave:
        call.hang_up(Ending.QUIT)
    except TakenOver:
        call.hang_up(Ending.TAKEN_OVER)
    except Refused as refused:
        log.info("a caller was turned away: %s", refused)
        call.hang_up(Ending.BANNED if isinstance(refused, Banned) else Ending.REFUSED, str(refused))
