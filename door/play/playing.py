"""What the screens of both games share: carrying a solo match to its end, leaving it, and hints."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from enum import Enum, auto
from typing import Any, ClassVar, Generic, TypeVar

from ansi.keys import ENTER, ESC
from door.matches.match import Match, MovedOn
from door.matches.solo import SEAT
from door.play import ending
from door.play.ending import Next
from door.play.session import Session
from door.store.errors import DayClosed
from door.ui.step import Choice, Leave, Scene, Step

T = TypeVar("T")
M = TypeVar("M", bound=Match[Any])


class _Quit(Enum):
    KEEP = auto()
    END = auto()
    STAY = auto()


class Playing(ABC, Generic[M]):
    """A caller at a match, in one seat. It shows and asks; the match has the rules and the saving."""

    cost_of_hints: ClassVar[str]

    def __init__(self, session: Session, match: M, seat: int = SEAT) -> None:
        self.session = session
        self.match = match
        self.seat = seat

    @property
    @abstractmethod
    def cost_of_ending(self) -> str: ...

    @abstractmethod
    async def carry_on(self) -> None:
        """Show an unfinished match, from whatever position it is in, until something has happened."""

    @abstractmethod
    def scene(self) -> Scene: ...

    @abstractmethod
    async def sum_up(self) -> Next: ...

    async def run(self) -> Next:
        while not self.match.over:
            try:
                await self.carry_on()
            except MovedOn as moved:
                self.session.notify(str(moved))
            except Leave:
                if not self.match.over and await self._keeps_for_later():
                    return Next.MENU
        return await self.sum_up()

    async def act(self, action: Callable[..., Awaitable[T]], *args: object) -> T:
        """Do this from the caller's seat, as in `act(match.play, move)`. Raises Refused."""
        mark = self.match.mark(self.seat)

        async def attempt() -> T:
            if self.match.mark(self.seat) != mark:  # while the store was at fault
                raise MovedOn
            return await action(self.seat, *args)

        return await self.session.patiently(attempt)

    async def agrees_to_hints(self) -> bool:
        if not self.match.hint_has_a_price:
            return True
        warning = f"{self.cost_of_hints.capitalize()}. Show the hint?"
        return await self.session.confirm(self.scene(), warning, "Yes, show the hint", "No", self.match.name)

    async def ranking(self) -> list[str]:
        """What the finished game did for the player, in two lines at most."""
        match = self.match
        if match.practice:
            return ["Practice is not ranked."]
        if not match.kept:
            return ["Guests are not ranked. Call again with a name to get on the tables."]
        if match.hinted:
            return [f"You took a hint: {self.cost_of_hints}."]
        return await ending.standing(self.session, match.name, match.earned, is_daily=match.daily)

    async def close(self, page: Scene, more: Sequence[Choice[T]] = (), help: str = "general") -> Next | T:
        """Show the last page, until the player goes on or makes one of the game's own choices."""
        match = self.match
        return await ending.close(
            self.session,
            page,
            match.name,
            is_daily=match.daily,
            practice=match.practice,
            more=more,
            help=help,
        )

    async def _keeps_for_later(self) -> bool:
        """Ask what Quit should mean. Ending the game is done here."""
        session, match = self.session, self.match
        if match.kept and match.kept.daily and match.kept.daily < session.today():
            raise DayClosed
        if match.kept:
            until = " until midnight" if match.daily else " for later"
            prompt = f"Keep this game{until}, or end it? {self.cost_of_ending * (not match.practice)}"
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
            await session.patiently(match.give_up, self.seat)
        return answer is _Quit.KEEP
