"""A whole call, from the first screen to the farewell, for each way in."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from door.calls import journal
from door.calls.journal import Who
from door.catalog import GAMES
from door.clock import Clock
from door.lines.endings import Ending
from door.lobby.title import show_title, title_page
from door.play.services import Bulletins, Services
from door.play.session import Session
from door.settings import Settings
from door.store import players
from door.store.errors import Refused, TakenOver
from door.store.threads import Store
from door.ui.step import Leave
from door.workers.bot_pool import BotPool

if TYPE_CHECKING:
    from door.boards.dropfile import Found

_QUICK_SECONDS = 0.25

LogIn = Callable[[Session], Awaitable[None]]


class Caller(NamedTuple):
    """Somebody for whom a board vouches."""

    board: str
    number: str | None
    name: str
    alias: str | None
    seconds: int | None
    node: str = ""
    lasting: bool = False  # the number is never given to anyone else
    tag: str | None = None  # their own board, when `board` is a gateway
    slow: bool = False  # on a slow modem
    level: int = 0  # of security

    @classmethod
    def of(cls, found: "Found", board: str, seconds: int | None) -> "Caller":
        record = found.record
        node = "" if record.node is None else str(record.node)
        return cls(
            board,
            record.user_number,
            record.name,
            record.alias,
            seconds,
            node,
            record.lasting_number,
            slow=found.slow,
            level=found.level,
        )

    @property
    def who(self) -> Who:
        return Who(self.alias or self.name, None, self.tag or self.board, self.node)


def make_services(
    settings: Settings, store: Store, clock: Clock, shuffler: Random, bots: BotPool
) -> Services:
    return Services(settings, store, clock, shuffler, GAMES, bots, _bulletins)


def _bulletins(services: Services) -> Bulletins:
    from door.lobby import bulletin_writer  # not before a door's first screen

    return bulletin_writer.BulletinWriter(services.scorebook, services.clock, lambda: services.settings)


async def board_session(
    session: Session, caller: Caller, game_key: str = "", take_seat: Callable[[], bool] = lambda: True
) -> None:
    """With a game's key, the caller goes straight to it."""
    call = session.call
    call.who = caller.who._replace(node=caller.node or call.who.node)
    call.is_slow |= caller.slow
    session.level = caller.level
    call.time_limits.allow(caller.seconds, session.services.settings.limits.idle_seconds)
    await _in_the_room(session, lambda: _vouched_for(session, caller, game_key, take_seat))


async def _vouched_for(
    session: Session, caller: Caller, game_key: str, take_seat: Callable[[], bool]
) -> None:
    # The player's preferences should shape even the first screen, unless the store is slow.
    slow = asyncio.get_running_loop().call_later(
        _QUICK_SECONDS, lambda: session.show(title_page(session), "One moment...")
    )
    try:
        who = (caller.board, caller.number, caller.name, caller.alias, session.today())
        player = await session.services.store.write(players.sign_in_caller, *who, caller.lasting, caller.tag)
    finally:
        slow.cancel()
    await session.sign_in(player)
    if not take_seat():  # only now, since signing in frees the seat of the player's older call
        return
    _come_in(session)
    if not game_key:
        await show_title(session)
    await _play(session, game_key, take_seat)


async def login_session(session: Session, log_in: LogIn, take_seat: Callable[[], bool]) -> None:
    """For a caller whom no board vouches for."""
    await _in_the_room(session, lambda: _logging_in(session, log_in, take_seat))


async def _logging_in(session: Session, log_in: LogIn, take_seat: Callable[[], bool]) -> None:
    call, limits = session.call, session.services.settings.limits
    await log_in(session)
    await session.services.room.check(session)
    if take_seat():
        call.time_limits.allow(limits.call_minutes * 60, limits.idle_seconds)
        _come_in(session)
        await _play(session, session.place, take_seat)


def _come_in(session: Session) -> None:
    if not session.player:
        session.call.who = Who("a guest")  # what a guest typed for a name may have been a password
    session.call.come_in()
    session.services.room.show(session)


async def _play(session: Session, game_key: str, take_seat: Callable[[], bool]) -> None:
    from door.lobby.menu import main_menu  # not before a door's first screen

    session.doing = "at the menu"
    session.services.scores_changed()  # by a new day or a new alias, perhaps
    _ = session.services.tables  # which starts this process's share of bots and deadlines
    with ExitStack() as watching:

        def watch_tables() -> None:
            if session.player:
                watching.enter_context(session.waiting.watching_for(session.player.id))

        def registered() -> None:
            take_seat()
            journal.came_in(session.call.line, session.call.who)
            session.services.room.show(session)
            watch_tables()

        watch_tables()
        session.on_register = registered
        watching.callback(setattr, session, "on_register", None)  # no cycle outlives the call
        await main_menu(session, game_key)


async def _in_the_room(session: Session, script: Callable[[], Awaitable[None]]) -> None:
    """Under the sysop's orders, and with each way of leaving turned into the call's ending."""
    call, room = session.call, session.services.room
    try:
        await room.enter(session)
        await script()
    except Leave:
        call.hang_up(Ending.QUIT)
    except TakenOver:
        await room.end_for_lost_lease(session)
    except players.PlayerBanned as banned:
        call.who = call.who._replace(name=banned.name, player=banned.player)
        call.hang_up(Ending.BANNED, str(banned))
    except Refused as refused:
        call.hang_up(Ending.REFUSED, str(refused))
    finally:
        room.leave(session)
        session.services.scores_changed()
