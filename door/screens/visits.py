"""A whole call, from the first screen to the farewell, for each way in."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from door.house.house import TAKEN_OVER
from door.log import log
from door.screens.lobby.title import show_title, title_page
from door.screens.step import Leave
from door.screens.visit import Visit
from door.store import players
from door.store.errors import Refused, TakenOver

if TYPE_CHECKING:
    from door.house.doorman import Doorman

THANKS = "Thanks for playing Double Dealer. Call again tomorrow!"

_QUICK_SECONDS = 0.25


class Caller(NamedTuple):
    """Somebody for whom a board vouches."""

    board: str
    number: str | None
    name: str
    alias: str | None
    seconds: int | None


async def board_visit(visit: Visit, caller: Caller, game_key: str = "") -> None:
    """With a menu key for a game, the caller goes straight to it."""
    visit.talk.call.clock.allow(caller.seconds, visit.house.settings.limits.idle_seconds)
    with _farewells(visit):
        # The player's preferences should shape even the first screen, unless the store is slow.
        slow = asyncio.get_running_loop().call_later(
            _QUICK_SECONDS, lambda: visit.talk.show(title_page(visit), "One moment...")
        )
        try:
            who = (caller.board, caller.number, caller.name, caller.alias)
            player = await visit.house.store.write(players.sign_in_caller, *who, visit.today())
        finally:
            slow.cancel()
        await visit.sign_in(player)
        if not game_key:
            await show_title(visit)
        await _play(visit, game_key)


async def telnet_visit(visit: Visit, doorman: "Doorman", take_seat: Callable[[], bool]) -> None:
    from door.screens.lobby.login import TooManyTries, log_in  # a door has no use for it

    call, limits = visit.talk.call, visit.house.settings.limits
    with _farewells(visit):
        try:
            await log_in(visit, doorman)
        except TooManyTries:
            log.info("too many wrong passwords from %s", call.line.address)
            call.farewell = "Too many wrong passwords."
            return
        if take_seat():
            call.clock.allow(limits.call_minutes * 60, limits.idle_seconds)
            await _play(visit)


async def _play(visit: Visit, game_key: str = "") -> None:
    from door.screens.lobby.menu import main_menu  # and with it both games: not before a door's first screen

    call = visit.talk.call
    log.info("%s came in%s", visit.talk.name, f" from {call.line.address}" * bool(call.line.address))
    try:
        await main_menu(visit, game_key)
    finally:
        log.info("%s left. %s", visit.talk.name, call.farewell)


@contextmanager
def _farewells(visit: Visit) -> Iterator[None]:
    call = visit.talk.call
    try:
        yield
    except Leave:
        call.farewell = THANKS
    except TakenOver:
        call.farewell = TAKEN_OVER
    except Refused as refused:
        log.info("a caller was turned away: %s", refused)
        call.farewell = str(refused)
