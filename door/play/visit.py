"""A caller's stay at one table, seated or watching: what every screen there can do."""

from collections import Counter
from collections.abc import Awaitable, Callable
from sqlite3 import Connection
from typing import Concatenate, ParamSpec, TypeVar

from ansi.keys import ESC, TAB
from door.games.dallas import timekeeping
from door.games.dallas.asker import Clock
from door.games.dallas.match import DallasMatch
from door.matches import talk
from door.matches.tables import SharedMatch
from door.play import table_text, told
from door.play.session import Session
from door.store.errors import Refused
from door.store.players import Player
from door.store.tables import chat
from door.store.tables.model import Seat, Table
from door.ui.step import Asking, Choice, Scene, Step

P = ParamSpec("P")
T = TypeVar("T")

Action = Callable[[], Awaitable[object]]

NO_GUESTS = "Guests can watch, but need a name to play other callers."


class Elsewhere(Exception):
    """The caller is going straight on to another table."""

    def __init__(self, table_id: int) -> None:
        self.table_id = table_id


def signed_in(session: Session) -> Player:
    if not session.player:
        raise Refused(NO_GUESTS)
    return session.player


def player_id(session: Session) -> int | None:
    return session.player.id if session.player else None


async def change(
    session: Session, query: Callable[Concatenate[Connection, Player, P], T], *args: P.args, **kw: P.kwargs
) -> T:
    """Have the caller's player change a table. Raises Refused."""
    player = signed_in(session)
    return await session.patiently(lambda: session.services.tables.write(query, player, *args, **kw))


async def go_on(session: Session) -> None:
    """Raises Elsewhere, if another table waits on the caller."""
    if waiting := await told.waiting(session):
        raise Elsewhere(next(iter(waiting)))
    tell(session, "No other table waits on you.")


def tell(session: Session, text: object) -> None:
    """The answer to a key. It may hold a caller's name, which a notice shows as it is."""
    session.notify(str(text), "tables")


class Visit:
    def __init__(self, session: Session, match: SharedMatch, muted: frozenset[int]) -> None:
        self.session = session
        self.match = match
        self.muted = muted
        self.tables = session.services.tables
        self.me = player_id(session)

    @property
    def table(self) -> Table:
        assert self.match.table
        return self.match.table

    @property
    def seat(self) -> Seat | None:
        """Seats are drawn by lot when the game starts, so a number from before then means nothing."""
        return table_text.own_seat(self.table, self.me)

    @property
    def voice(self) -> talk.Voice:
        return talk.voice(self.tables, self.match, self.session.player)

    def heard(self) -> list[chat.Line]:
        """Oldest first."""
        if not self.match.chat:
            return []
        lines = talk.heard(self.tables, self.match, self.session.player, self.muted)
        return _told_apart(lines) if self.session.is_plain else lines

    def clock(self) -> Clock:
        if not isinstance(self.match, DallasMatch):
            return "", None
        return timekeeping.status(self.match, self.seat, self.tables.now())

    def step(self, scene: Scene, prompt: str, choices: list[Choice[T]], help: str = "") -> Step[T]:
        return self.timed(Step(scene, prompt, choices, help=f"{table_text.HELP}#{help}"))

    def timed(self, step: Step[T]) -> Step[T]:
        """Whatever page the caller is on, they see the turn clock."""
        (clock, stale_in), seat = self.clock(), self.seat
        your_turn = bool(seat and self.match.waits_on(seat.number))
        return step._replace(clock=clock, stale_in=stale_in, your_turn=your_turn)

    async def ask(self, live: Callable[[], Step[Action | None] | None]) -> bool:
        """Do what the caller chooses at this step. Returns False if they choose to go on, or it is gone."""
        asking: Asking[Action | None] = live
        if action := await self.session.ask(asking):
            try:
                await action()
            except Refused as refused:
                tell(self.session, refused)
        return bool(action)

    async def dwell(self, live: Callable[[], Step[Action | None] | None]) -> None:
        while await self.ask(live):
            pass

    async def change(
        self, query: Callable[Concatenate[Connection, Player, P], T], *args: P.args, **kw: P.kwargs
    ) -> T:
        result = await change(self.session, query, *args, **kw)
        await self.session.patiently(self.match.catch_up)
        return result

    async def say(self, text: str) -> None:
        try:
            await self.session.patiently(talk.say, self.tables, self.match, self.session.player, text)
        except Refused as refused:
            tell(self.session, refused)

    async def type_a_line(self, scene: Callable[[], Scene]) -> bool:
        """The game goes on behind it. Returns whether the caller would rather have a stock phrase."""
        choices = [Choice(TAB, "Phrases", True), Choice(ESC, "Cancel", False)]
        answer: str | bool = await self.session.read_line(
            lambda: self.step(scene(), "Say:", choices)._replace(legend=(("Enter", "Send"),)), chat.LONGEST
        )
        if isinstance(answer, str) and answer.strip():
            await self.say(answer.strip())
        return answer is True


def _told_apart(lines: list[chat.Line]) -> list[chat.Line]:
    """Plain text would take a line that is said again for one that it has told already."""
    counts = Counter[tuple[int, str]]()
    apart = []
    for line in lines:
        counts[line.player, line.text] += 1
        count = counts[line.player, line.text]
        apart.append(line._replace(text=f"{line.text} ({count} times)") if count > 1 else line)
    return apart
