"""A caller in a seat at a match, solo or shared: the one loop that carries a game to its end."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from enum import Enum, auto
from typing import Any, ClassVar, Generic, TypeVar, cast

from ansi.keys import ENTER, ESC
from door.matches import solo
from door.matches.kind import GameKind, load
from door.matches.match import Match, MovedOn, Overtaken, Unreadable
from door.play import ending, result, table_talk, table_text
from door.play.ending import Next
from door.play.session import Session, message
from door.play.side_keys import SideKey, ask_with_side_keys, with_side_keys
from door.play.visit import Action, Visit, table_notice
from door.store import games
from door.store.errors import DayClosed, Refused
from door.store.games import Mode
from door.store.standings import SoloTerms
from door.ui.step import Choice, Leave, Scene, Step
from engine.money import dollars

T = TypeVar("T")
M = TypeVar("M", bound=Match[Any])

WATCHER = -1  # in place of a seat


class _Quit(Enum):
    KEEP = auto()
    END = auto()
    STAY = auto()


class Playing(ABC, Generic[M]):
    """It shows and asks; the match has the rules and the saving. Each game has one subclass."""

    cost_of_hints: ClassVar[str] = "a hinted game is not ranked"

    def __init__(self, session: Session, match: M, seat: int, visit: Visit | None = None) -> None:
        """`visit` is for a shared match."""
        self.session = session
        self.match = match
        self.seat = seat
        self.visit = visit
        self.just_dealt = False  # the caller has yet to see the first cards
        self.next_bots: Sequence[str] = ()  # the opponents for the solo game after this

    # What a game supplies.

    @abstractmethod
    def scene(self) -> Scene: ...

    @abstractmethod
    async def carry_on(self) -> None:
        """Show an unfinished match, from whatever position it is in, until something has happened."""

    # What a game may replace.

    @classmethod
    async def opening(cls, session: Session, kind: GameKind, mode: Mode) -> SoloTerms | None:
        """Before a solo game: its terms, or None if the caller backs out."""
        choices = [Choice(ENTER, "Deal", True), Choice(ESC, "Back", False)]
        step = Step(
            message(kind.title, f"{kind.blurb}."),
            session.worded("Press Enter to deal.", "Ready?"),
            choices,
            help=kind.key,
        )
        return SoloTerms() if await session.ask(step) else None

    @property
    def cost_of_ending(self) -> str:
        return "You keep what you have won." if self.match.ranked(self.seat) else "It is not ranked yet."

    @property
    def done(self) -> bool:
        """Whether there is nothing more to play or to watch."""
        return self.match.over or self.seat == WATCHER or self.match.finished(self.seat)

    async def arrive(self) -> None:
        """At a shared table, before anything else is shown."""
        where = "" if self.visit and self.visit.table.private else " at a table"
        self.session.doing = f"playing {self.match.kind.title}{where}"

    def side_keys(self) -> Sequence[Choice[Action]]:
        """Keys that work at every question, and leave the position as it is."""
        return table_talk.side_keys(self.visit, self.scene) if self.visit else ()

    async def gave_up(self) -> None:
        """The caller has just done so, at a shared table."""
        if self.visit and not self.done:
            table_notice(self.session, result.on_giving_up(self.visit))
            raise Leave

    async def sum_up(self) -> Next:
        """The last pages of a solo game."""
        lines = [f"You scored {dollars(self.match.final_scores()[self.seat])}.", *await self.ranking()]
        return await self.close(message(self.title(), " ".join(lines)))

    async def sum_up_at(self, visit: Visit) -> None:
        """The last pages at a shared table."""
        if self.match.over:
            await result.show_result(visit, self.match.final_scores)
        else:
            table_notice(self.session, "The game is not over yet. You will be told when it is.")

    # The loop, and what a game's screens call on.

    async def run(self) -> Next:
        """Until the game is over, or the caller leaves it and it is kept."""
        session, visit = self.session, self.visit
        if visit:
            await self.arrive()
        while not self.done:
            try:
                await self.carry_on()
            except Overtaken:
                continue
            except Refused as refused:
                if not (visit or isinstance(refused, MovedOn)):
                    raise  # alone, nothing would be different at the next try
                table_notice(session, refused)
            except table_talk.GaveUp:
                await self.gave_up()
            except Leave:
                if visit or (not self.match.over and await self._keeps_for_later()):
                    return Next.MENU
        if not visit:
            return await self.sum_up()
        if not self.match.called_off:
            await self.sum_up_at(visit)
        return Next.MENU

    def title(self) -> str:
        match = self.match
        if self.visit:
            return self.visit.title + (" (watching)" if self.seat == WATCHER else "")
        unranked = " (practice)" if match.mode is Mode.PRACTICE else " (hinted)" if match.hinted else ""
        return solo_title(match.kind, match.mode) + unranked

    def position(self) -> object:
        """A question is dropped when this changes."""
        return self.match.mark(self.seat), self.match.called_off

    async def ask(self, make: Callable[[], Step[T]]) -> T:
        """A question about the position. `make` is called afresh on news. Raises Overtaken."""
        asked_in = self.position()

        def live() -> "Step[T | SideKey]":
            if self.position() != asked_in:
                raise Overtaken
            step = with_side_keys(make(), self.side_keys())
            clock, stale_in = self.clock()
            return step._replace(clock=clock, stale_in=stale_in) if self.visit else step

        return await ask_with_side_keys(self.session, live)

    def clock(self) -> table_text.ClockText:
        return self.visit.clock() if self.visit else ("", None)

    async def act(self, action: Callable[..., Awaitable[T]], *args: object) -> T:
        """Do this from the caller's seat, as in `act(match.play, move)`. Raises Refused."""
        mark = self.match.mark(self.seat)

        async def attempt() -> T:
            if self.match.mark(self.seat) != mark:  # while the store was at fault
                raise MovedOn
            return await action(self.seat, *args)

        return await self.session.retrying(attempt)

    async def agrees_to_hints(self) -> bool:
        if not self.match.hint_has_a_price:
            return True
        warning, help = f"{self.cost_of_hints.capitalize()}. Show the hint?", self.match.kind.key
        return await self.session.confirm(self.scene(), warning, "Yes, show the hint", "No", help)

    async def ranking(self) -> list[str]:
        """What a finished solo game did for the player, in two lines at most."""
        match = self.match
        if match.mode is Mode.PRACTICE:
            return ["Practice is not ranked."]
        if not match.saved:
            return [
                "Guests are not ranked."
                + (" Register to get your scores listed." if self.session.may_register else "")
            ]
        if match.hinted:
            return [f"You took a hint: {self.cost_of_hints}."]
        return await ending.standing(self.session, match.kind.key, match.mode, match.earned)

    async def close(self, page: Scene, more: Sequence[Choice[T]] = (), help: str = "general") -> Next | T:
        """Show a solo game's last page, until the player goes on or makes one of the game's own choices."""
        return await ending.close(self.session, page, self.match.kind.key, self.match.mode, more, help)

    async def _keeps_for_later(self) -> bool:
        """Ask what Quit should mean in a solo game. Ending it is done here."""
        session, match = self.session, self.match
        if match.saved and match.saved.daily and match.saved.daily < session.today():
            raise DayClosed
        if match.saved:
            until = " until midnight" if match.mode is Mode.DAILY else " for later"
            cost = "" if match.mode is Mode.PRACTICE else self.cost_of_ending
            prompt = f"Keep this game{until}, or end it? {cost}"
            first = [Choice("K", f"Keep it{until}", _Quit.KEEP)]
            first += [Choice(key, "", _Quit.KEEP) for key in (ENTER, "Q")]
        else:
            prompt = "End this game? " + (
                "It cannot be kept." if session.player else "A guest's game cannot be kept."
            )
            first = [Choice(key, "", _Quit.END) for key in "YQ"]
        rest = [
            Choice("E", "End the game", _Quit.END),
            Choice(ESC, "Play on", _Quit.STAY),
            Choice("N", "", _Quit.STAY),
        ]
        answer = await session.ask(Step(self.scene(), prompt, first + rest, help=""))
        if answer is _Quit.END:
            await session.retrying(match.give_up, self.seat)
        return answer is _Quit.KEEP


def screens_of(kind: GameKind) -> type[Playing[Any]]:
    return cast(type[Playing[Any]], load(kind.screens))


def solo_title(kind: GameKind, mode: Mode) -> str:
    return f"Daily {kind.title}" if mode is Mode.DAILY else kind.title


async def play_solo(session: Session, kind: GameKind, mode: Mode, saved: games.Game | None) -> None:
    """Carry on the saved game or start one, and then as many more as the caller asks for. Raises Refused."""
    resources, player, screens = session.services.resources, session.player, screens_of(kind)
    if saved and player:
        try:
            match = await session.retrying(solo.resume, kind, resources, player, saved)
        except Unreadable as unreadable:
            if await would_end(session, kind.title, unreadable, "It then counts as given up, as it stood."):
                await session.retrying(solo.end_unread, resources, player, saved)
            return
    elif (terms := await screens.opening(session, kind, mode)) is not None:
        match = await session.retrying(solo.start, kind, resources, player, mode, *terms)
    else:
        return
    playing = screens(session, match, solo.SEAT)
    playing.just_dealt = not saved
    while await playing.run() is Next.AGAIN:
        if mode is Mode.DAILY:
            await play_solo(session, kind, Mode.RANKED, None)
            return
        match = await session.retrying(
            solo.start, kind, resources, player, mode, playing.next_bots, match.target
        )
        playing = screens(session, match, solo.SEAT)
        playing.just_dealt = True


async def would_end(session: Session, title: str, unreadable: Unreadable, cost: str) -> bool:
    """A game that cannot be opened is kept, unless its player says otherwise."""
    text = f"Sorry. {unreadable} You can try again later, or end it. {cost}"
    choices = [
        Choice(ENTER, "Keep it", False),
        Choice(ESC, "", False),
        Choice("E", "End the game", True, final=True),
    ]
    with suppress(Leave):
        return await session.ask(Step(message(title, text), "Keep this game, or end it?", choices, help=""))
    return False
