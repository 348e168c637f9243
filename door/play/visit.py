"""A caller's stay at one table, seated or watching: what every screen there can do."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from sqlite3 import Connection
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from ansi.keys import ESC, TAB
from door.matches import talk
from door.matches.match import Match
from door.matches.turn_clock import MOST_MISSED
from door.matches.turns import TurnMatch
from door.play import table_text, turn_time
from door.play.session import Session
from door.rankings import honours
from door.store.errors import Refused, StoreError
from door.store.players import Player
from door.store.tables import chat, reading
from door.store.tables.model import Need, Seat, SeatState, Stage, Table
from door.ui.step import Asking, Choice, Scene, Step

P = ParamSpec("P")
T = TypeVar("T")

Action = Callable[[], Awaitable[object]]

TABLE_NOTICE = "tables"  # a topic
TURN_NOTICE = "turn"  # the topic of one that the table itself withdraws, so that only other pages show it
_SLOWED, _MISSED = "slowed", "missed"  # topics
_NAMES = 40
NO_GUESTS = "Guests can watch, but need a name to play other callers."


class Elsewhere(Exception):
    """The caller is going straight on to another table."""

    def __init__(self, table_id: int) -> None:
        self.table_id = table_id


def signed_in(session: Session) -> Player:
    if not session.player:
        raise Refused(NO_GUESTS)
    return session.player


async def change(
    session: Session, query: Callable[Concatenate[Connection, Player, P], T], *args: P.args, **kw: P.kwargs
) -> T:
    """Have the caller's player change a table. Raises Refused."""
    player = signed_in(session)
    return await session.retrying(lambda: session.services.tables.write(query, player, *args, **kw))


async def waiting_tables(session: Session) -> dict[int, Need]:
    """The other tables that need the caller, the longest waiting first."""
    if session.player:
        session.waiting.note(await session.read(reading.needs_of, session.player.id))
    return session.waiting.needs


async def go_on(session: Session) -> None:
    """Raises Elsewhere, if another table waits on the caller."""
    if waiting := await waiting_tables(session):
        raise Elsewhere(next(iter(waiting)))
    table_notice(session, "No other table waits on you.")


def table_notice(session: Session, text: object) -> None:
    """The answer to a key. It may hold a caller's name, which a notice shows as it is."""
    session.notify(str(text), TABLE_NOTICE)


class Visit:
    def __init__(self, session: Session, match: Match[Any], muted: frozenset[int]) -> None:
        self.session = session
        self.match = match
        self.muted = muted
        self.tables = session.services.tables
        self.me = session.player_id
        self._honours: dict[int, str] = {}  # by player
        self._learning: asyncio.Task[None] | None = None

    @property
    def table(self) -> Table:
        assert self.match.table
        return self.match.table

    @property
    def title(self) -> str:
        return table_text.title(self.table, self.match.kind)

    @property
    def seat(self) -> Seat | None:
        """Seats are drawn by lot when the game starts, so a number from before then means nothing."""
        return table_text.own_seat(self.table, self.me)

    @property
    def voice(self) -> talk.Voice:
        return talk.voice(self.tables, self.match, self.session.player)

    @property
    def decliners(self) -> list[Seat]:
        """Those who were invited, and will not play."""
        return [seat for seat in self.table.seats if seat.state is SeatState.DECLINED and seat.player]

    async def learn_honours(self) -> None:
        services, players = self.session.services, {seat.player for seat in self.table.seats if seat.player}
        self._honours = dict.fromkeys(players, "") | self._honours
        with suppress(StoreError):  # the table does without
            self._honours |= await services.store.read(
                honours.worn, services.scorebook, players, services.clock.today()
            )

    def honours(self, seat: Seat) -> str:
        """Its player's title and mark. Those of one who has just sat down follow in a moment."""
        if seat.player and seat.player not in self._honours and not self._learning:
            self._learning = asyncio.create_task(self._learn_of_newcomers())
        return self._honours.get(seat.player or 0, "")

    async def _learn_of_newcomers(self) -> None:
        await self.learn_honours()
        self._learning = None
        self.session.call.wake()

    def heard(self) -> list[chat.Line]:
        """Oldest first."""
        if not self.match.chat:
            return []
        lines = talk.heard(self.tables, self.match, self.session.player, self.muted)
        return _numbered(lines) if self.session.is_plain else lines

    def clock(self) -> table_text.ClockText:
        if not isinstance(self.match, TurnMatch):
            return "", None
        return turn_time.status(self.match, self.seat, self.tables.now())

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
                table_notice(self.session, refused)
        return bool(action)

    async def keep_asking(self, live: Callable[[], Step[Action | None] | None]) -> None:
        while await self.ask(live):
            pass

    async def change(
        self, query: Callable[Concatenate[Connection, Player, P], T], *args: P.args, **kw: P.kwargs
    ) -> T:
        result = await change(self.session, query, *args, **kw)
        await self.session.retrying(self.match.catch_up)
        return result

    async def say(self, text: str) -> None:
        try:
            await self.session.retrying(talk.say, self.tables, self.match, self.session.player, text)
        except Refused as refused:
            table_notice(self.session, refused)

    async def type_a_line(self, scene: Callable[[], Scene]) -> bool:
        """The game goes on behind it. Returns whether the caller would rather have a stock phrase."""
        choices = [Choice(TAB, "Phrases", True), Choice(ESC, "Cancel", False)]
        typed = refusal = ""

        def step() -> Step[bool]:
            return self.step(scene(), "Say:", choices)._replace(legend=(("Enter", "Send"),))

        while True:
            answer: str | bool = await self.session.read_line(
                step, chat.LONGEST, refusal, typed=typed, counted=True
            )
            if not isinstance(answer, str) or not answer.strip():
                return answer is True
            try:
                await self.session.retrying(talk.say, self.tables, self.match, self.session.player, answer)
            except Refused as refused:
                typed, refusal = answer, str(refused)
            else:
                return False


class _Turn(NamedTuple):
    own: bool = False
    missed: int = 0
    live: bool = False


class TurnAlerts:
    """What a player of a game by turns must not miss, even from a page that hides the table."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._known = self._turn() or _Turn()
        if self._known.live and self._known.own:
            self._call_to_the_table()

    def look(self) -> None:
        """After any change at the table."""
        session, before, now = self._visit.session, self._known, self._turn()
        self._known = now or _Turn()
        if not (now and now.own):
            session.withdraw(TURN_NOTICE)
        elif not before.own:
            self._call_to_the_table()
        if now and now.missed > before.missed:
            warning = f"{MOST_MISSED} in a row give the game up."
            session.notify(f"Your time ran out, so a stand-in took that turn. {warning}", _MISSED)
        elif now and now.missed < before.missed:
            session.withdraw(_MISSED)
        if now and before.live and not now.live:
            session.notify("This table has turned slow.", _SLOWED)
        if not now:
            session.withdraw(_SLOWED)

    def leaving(self) -> None:
        visit, match, seat = self._visit, self._visit.match, self._visit.seat
        clock = match.clock if isinstance(match, TurnMatch) and not match.over else None
        visit.session.withdraw(_SLOWED)
        if seat and clock and clock.live and clock.here == {seat.number}:
            visit.session.notify(f"You were the last at table {visit.table.id}, so it has turned slow.")

    def _call_to_the_table(self) -> None:
        hurry = ", and your clock is running" if self._known.live else ""
        self._visit.session.notify(f"It is your turn{hurry}.", TURN_NOTICE)

    def _turn(self) -> _Turn | None:
        match, seat = self._visit.match, self._visit.seat
        if not (isinstance(match, TurnMatch) and match.clock and seat) or match.finished(seat.number):
            return None
        return _Turn(match.waits_on(seat.number), match.clock.missed.get(seat.number, 0), match.clock.live)


class Declines:
    """Tells the host of a duel, who is playing and so does not see its seats, of an invitation declined."""

    def __init__(self, visit: Visit, *, news: bool) -> None:
        """`news` if there was one while the host was away."""
        self._visit = visit
        self._announced = set() if news else {seat.number for seat in visit.decliners}
        self.look()

    def look(self) -> None:
        visit, table = self._visit, self._visit.table
        fresh = [seat for seat in visit.decliners if seat.number not in self._announced]
        if fresh and table.duel and table.stage is Stage.PLAYING and table.host == visit.me:
            self._announced |= {seat.number for seat in fresh}
            visit.session.notify(f"{table_text.names(fresh, _NAMES)} declined your invitation.")


def _numbered(lines: list[chat.Line]) -> list[chat.Line]:
    """Plain text would take a line that is said again for one that it has told already."""
    counts = Counter[tuple[int, str]]()
    apart = []
    for line in lines:
        counts[line.player, line.text] += 1
        count = counts[line.player, line.text]
        apart.append(line._replace(text=f"{line.text} ({count} times)") if count > 1 else line)
    return apart
