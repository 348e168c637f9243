"""One game being played. Every change goes one way: the engine checks it, it is stored, and then told."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar, Generic, TypeVar, cast

from door.matches.kind import GameKind, load
from door.matches.listeners import Listeners
from door.matches.resources import Resources
from door.matches.state import QUIT, Setup, State
from door.matches.storage import MatchStorage, SoloStorage, Update
from door.store import games
from door.store.errors import Refused, Stale, TakenOver
from door.store.events import Event, Kind
from door.store.games import Mode, Progress, Result
from door.store.players import Player
from door.store.standings import Earned
from door.store.tables import chat
from door.store.tables.model import Cause, Stage, Table
from door.store.tables.saving import TableStatus
from engine.errors import IllegalDeal, IllegalMove

S = TypeVar("S", bound=State[Any])

_UNTIMED = TableStatus(None, ())


class MovedOn(Refused):
    """The position is no longer the one that the player was looking at."""

    def __init__(self) -> None:
        super().__init__("The game has moved on, so that was not played.")


class Overtaken(MovedOn):
    """The position has changed under a question, as when a stand-in takes the turn."""


class Unreadable(Refused):
    """A stored game cannot be replayed. The fault may be ours, so the game is left as it is."""

    def __init__(self) -> None:
        super().__init__(
            "This game cannot be opened just now. It is kept, and the sysop's log has the cause."
        )


class Match(ABC, Generic[S]):
    state_class: ClassVar[type[State[Any]]]

    def __init__(self, kind: GameKind, resources: Resources, storage: MatchStorage, setup: Setup) -> None:
        self.kind = kind
        self.saved: games.Game | None = None  # a solo game's row as it was opened. A guest's has none.
        self.table: Table | None = None  # only a shared match has one
        self.chat: Sequence[chat.Line] = ()
        self.hinted = False
        self.earned = Earned()
        self.listeners = Listeners()  # told after every change
        self._resources = resources
        self._storage = storage
        self._state = cast(S, self.state_class(setup))
        self._players: dict[int, Player] = {}  # by id: the calls in this process that have a seat open
        self._lock = asyncio.Lock()

    # What a game supplies.

    @abstractmethod
    async def _result(self, state: S, seat: int) -> Result: ...

    @abstractmethod
    async def _ranks(self, state: S) -> Mapping[int, tuple[float, ...]] | None:
        """Higher is better. None until the order of a shared match's humans is decided."""

    async def _bots_turn(self, state: S) -> Event | None:
        return None

    # What anyone may see.

    @property
    def mode(self) -> Mode:
        return self._state.setup.mode

    @property
    def target(self) -> int | None:
        """None for the game's usual one."""
        return self._state.setup.target

    @property
    def events(self) -> int:
        return self._state.events

    @property
    def over(self) -> bool:
        return self.table.stage is Stage.OVER if self.table else self._state.over

    @property
    def gave_up(self) -> Sequence[int]:
        return self._state.gave_up

    @property
    def closed_by_sysop(self) -> bool:
        return self._state.closed

    def finished(self, seat: int) -> bool:
        """Whether this seat has nothing more to play."""
        return self.called_off or self._state.finished(seat)

    def waits_on(self, seat: int) -> bool:
        return not self.called_off and seat in self._state.waits_on

    @property
    def called_off(self) -> bool:
        return bool(self.table and self.table.called_off)

    @property
    def all_played(self) -> bool:
        """Whether every caller has finished a turn."""
        return self._state.all_played

    @property
    def can_call_off(self) -> bool:
        return bool(self.table) and not self.over and self._state.can_call_off

    def between_rounds(self, seat: int = 0) -> bool:
        return bool(self._state.game(seat).between_rounds)

    def round(self, seat: int = 0) -> int:
        """The latest that has been dealt, from 1."""
        return len(self._state.game(seat).rounds)

    def was_quit(self, seat: int = 0) -> bool:
        return bool(self._state.game(seat).quit)

    def ranked(self, seat: int = 0) -> bool:
        """Whether the seat has played enough to have a result."""
        return self._state.score(seat) is not None

    def mark(self, seat: int) -> object:
        """Changes whenever the position in front of this seat does, and not for chat."""
        return self._state.mark(seat)

    def final_scores(self) -> dict[int, int]:
        self._check_over()
        return {seat: self._state.score(seat) or 0 for seat in self._state.seats}

    def record(self, seat: int = 0) -> dict[str, Any]:
        """It holds every card."""
        self._check_over()
        return self._state.record(seat)

    # What a seat may do. Each raises Refused, with the reason in a player's words.

    @contextmanager
    def seated(self, player: Player) -> Iterator[None]:
        """Meanwhile the player's seat at a table can be played, under their lease."""
        self._players[player.id] = player
        try:
            yield
        finally:
            if self._players.get(player.id) is player:
                del self._players[player.id]

    async def play(self, seat: int, *moves: object) -> None:
        """The one way to move."""
        texts = [str(move) for move in moves]

        def event(state: S) -> Event:
            if any(text.splitlines() != [text] for text in texts):  # an event has a move on each line
                raise Refused("A move is one line of text.")
            if any(QUIT in text.lower().split() for text in texts):
                raise Refused("Giving up is not a move.")
            self._check_turn(state, seat)
            for text in texts[:-1]:  # none may run on into another seat's turn
                state = state.after([Event(Kind.MOVES, seat, text, self._storage.now())])
                self._check_turn(state, seat)
            return Event(Kind.MOVES, seat, "\n".join(texts))

        await self._act(seat, event)

    async def next_round(self, seat: int) -> None:
        """Where rounds wait for their player: in a solo game, or a duel."""
        await self._act(seat, lambda state: state.deal(seat, self._resources.shuffler))

    async def give_up(self, seat: int) -> None:
        def event(state: S) -> Event:
            if state.finished(seat):
                raise Refused("Your game is over already.")
            return Event(Kind.GIVE_UP, seat)

        await self._act(seat, event, whatever_comes=True)

    async def call_off(self, seat: int) -> None:
        """End a shared game that has hardly begun. It rates nobody."""

        def event(state: S) -> Event:
            if not state.can_call_off or seat in state.gave_up:
                raise Refused("The game is under way, so it can no longer be called off.")
            return Event(Kind.CALL_OFF, seat, Cause.PLAYER)

        await self._act(seat, event, whatever_comes=True)

    @property
    def hint_has_a_price(self) -> bool:
        """Whether the next hint would unrank the game, so that the player should be asked first."""
        return bool(self.saved) and not self.hinted and self.mode is not Mode.PRACTICE

    # What happens with no player's say.

    async def catch_up(self) -> None:
        async with self._lock:
            await self._catch_up()

    async def advance(self) -> bool:
        """Do the next thing that is due: a bot's turn, a deal or a deadline.

        Returns whether there was one. Any number of processes may try at once, and one write wins.
        """
        state, now = self._state, self._storage.now()
        if self.table and self.table.stage is not Stage.PLAYING:
            return False
        # The lock is not held while a bot thinks, so chat and comings and goings are not held up.
        event = (
            state.sequel(self._resources.shuffler)
            or await self._bots_turn(state)
            or (None if now is None else state.overdue(now))
        )
        if event and event.kind is Kind.MISSED and state.is_called_off_by_missing(event.seat):
            event = Event(Kind.CALL_OFF, event.seat, Cause.MISSED)
        async with self._lock:
            if self._state is not state:
                return True
            if not event and not (self.table and self.table.due != state.status().due):
                return False
            try:
                await self._commit(None, event)
            except Stale:
                await self._catch_up(behind=True)
        return True

    def take_in(self, update: Update) -> None:
        """Raises IllegalMove or IllegalDeal if the store holds what cannot have been played."""
        if update.shared and not self._state.events:  # seats are drawn by lot when a table starts
            self._state = type(self._state)(Setup.of_table(update.shared))
        if update.events:
            self._state = self._state.after(update.events)
        if update.shared:
            self.table, self.chat = update.shared.table, update.shared.chat
        self.earned = update.earned or self.earned
        self.listeners.notify()

    def _check_over(self) -> None:
        if not self._state.over:
            raise Refused("The game is not over yet.")

    def _check_turn(self, state: S, seat: int) -> None:
        if seat not in state.waits_on:
            raise Refused("The game is over." if state.finished(seat) else "It is not your turn.")

    async def _allow_hint(self) -> None:
        if self.table:
            raise Refused("There are no hints when you play other callers.")
        if self.hint_has_a_price and isinstance(self._storage, SoloStorage):
            await self._storage.mark_hinted()
        self.hinted = self.mode is not Mode.PRACTICE

    async def _act(self, seat: int, event: Callable[[S], Event], *, whatever_comes: bool = False) -> None:
        """Retried if others got in first, but never into a position that the player has not seen."""
        mark, player = self._state.mark(seat), self._player_at(seat)
        async with self._lock:
            while whatever_comes or self._state.mark(seat) == mark:
                try:
                    return await self._commit(player, event(self._state))
                except (IllegalMove, IllegalDeal) as illegal:
                    raise Refused(str(illegal)) from None
                except Stale:
                    await self._catch_up(behind=True)
                if self.called_off:
                    raise Refused("The game has been called off.")
        raise MovedOn

    def _player_at(self, seat: int) -> Player | None:
        if not self.table:
            return None
        if self.table.stage is not Stage.PLAYING:
            raise Refused("No game is on.")
        if not (player := self._players.get(self.table.seats[seat].player or 0)):
            raise Refused("That seat is not yours to play.")
        return player

    async def _commit(self, by: Player | None, event: Event | None) -> None:
        before = state = self._state
        events, now = [], self._storage.now()
        while event:
            events.append(event if now is None else event._replace(at=now))
            state = state.after(events[-1:])
            event = state.sequel(self._resources.shuffler)
        progress = await self._progress(before, state, events)
        status = await self._placed(state) if self.table else _UNTIMED
        update = await self._storage.save(by, before.events, progress, status)
        self._state = state
        if self.table:
            live, round = self.table.live and not status.slowed, max(self.table.round, progress.round or 0)
            self.table = self.table._replace(due=status.due, live=live, round=round)
        self.take_in(update)

    async def _progress(self, before: S, state: S, events: Sequence[Event]) -> Progress:
        scores = {
            seat: score
            for seat in state.seats
            if (score := state.score(seat)) is not None and score != before.score(seat)
        }
        unbooked = [seat.number for seat in self.table.seats if not seat.finished] if self.table else [0]
        results = {seat: await self._result(state, seat) for seat in unbooked if state.finished(seat)}
        dealt = (len(state.game(event.seat).rounds) for event in events if event.kind is Kind.DEAL)
        feats = [*state.feats()] if state.over and not state.closed else []
        return Progress(events, max(dealt, default=None), scores, results, feats)

    async def _placed(self, state: S) -> TableStatus:
        status, ranks = state.status(), await self._ranks(state)
        if ranks is None:
            return status
        places = {seat: 1 + sum(other > rank for other in ranks.values()) for seat, rank in ranks.items()}
        return status._replace(places=places, all_played=state.all_played)

    async def _catch_up(self, *, behind: bool = False) -> None:
        update = await self._storage.fetch(self._state.events)
        called_off = update.shared and update.shared.table.called_off  # whose events are not read
        if behind and not (update.events or called_off):
            raise TakenOver  # the store holds another history of this game
        self.take_in(update)


def match_class(kind: GameKind) -> type[Match[Any]]:
    return cast(type[Match[Any]], load(kind.match))
