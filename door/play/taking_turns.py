"""A seat at a game played by turns: waiting for bots and other callers, and what to do about the absent."""

from abc import abstractmethod
from contextlib import suppress
from typing import Any, TypeVar

from ansi.keys import ENTER
from door.matches.match import MovedOn
from door.matches.turns import TurnMatch
from door.play import table_text
from door.play.playing import WATCHER, Playing
from door.play.session import Session
from door.play.visit import TURN_NOTICE, Visit
from door.ui.step import Choice, Step

M = TypeVar("M", bound=TurnMatch[Any])

_NAME = 26


class TakingTurns(Playing[M]):
    def __init__(self, session: Session, match: M, seat: int, visit: Visit | None = None) -> None:
        super().__init__(session, match, seat, visit)
        self.next_bots = [bot for bot in match.bots if bot]
        self._plays_on = False  # has chosen to, with every other caller gone

    @abstractmethod
    async def own_move(self) -> None:
        """Ask for a move, and make it."""

    async def bots_turn(self) -> None:
        """In a solo game. At a table, the bots are played for everyone."""
        await self.session.retrying(self.match.advance)

    def news_of_the_turn(self) -> str:
        """What to add, for those who wait, to the words that say whose turn it is."""
        return ""

    @property
    def done(self) -> bool:
        return self.match.over

    @property
    def has_a_part(self) -> bool:
        """Neither a watcher, nor one who has given up."""
        return self.seat != WATCHER and not self.match.finished(self.seat)

    async def arrive(self) -> None:
        await super().arrive()
        if self.seat == WATCHER:
            self.session.doing = f"watching {self.match.kind.title}"

    async def carry_on(self) -> None:
        match, visit = self.match, self.visit
        if match.between_rounds():
            await self.act(match.next_round)
        elif visit and match.is_last_caller(self.seat) and not self._plays_on:
            await self._play_on_or_stop(visit)
        elif match.waits_on(self.seat):
            self.session.withdraw(TURN_NOTICE)
            await self.own_move()
        elif not visit:
            await self.bots_turn()
        elif match.clock and match.clock.undecided and self.has_a_part:
            await self._stop_waiting(visit)
        else:
            await self.ask(lambda: self._waiting(visit))

    def position(self) -> object:
        """Whom the table waits on can change with no card moving."""
        match, clock = self.match, self.match.clock
        timing = clock and (clock.undecided, clock.paused)
        return (
            super().position(),
            match.waits_on(self.seat),
            match.over,
            match.is_last_caller(self.seat),
            timing,
        )

    def clock(self) -> table_text.ClockText:
        """Asked at each repaint. Waiting on a live opponent is not idleness: their clock bounds it."""
        clock = self.match.clock
        if self.has_a_part and clock and clock.live and clock.seat != self.seat and not clock.undecided:
            self.session.call.time_limits.key_pressed()
        return super().clock()

    def _waiting(self, visit: Visit) -> Step[None]:
        match, clock, name = self.match, self.match.clock, self._mover(visit)
        prompt = f"{name}'s turn."
        if match.bot_to_move and not match.bots[match.turn or 0]:
            whose = "your" if match.turn == self.seat else f"{name}'s"
            prompt = f"A stand-in takes {whose} turn."
        elif self.seat != WATCHER and match.finished(self.seat):
            prompt += " You have given this game up."
        elif clock and clock.paused:
            prompt = f"{name} is away. Their clock has stopped while we wait."
        elif news := self.news_of_the_turn():
            prompt += f" {news}"
        elif self.seat != WATCHER and clock and not clock.live and not match.bot_to_move:
            prompt += self.session.worded(
                " Stay, or leave with Q: your seat is kept.", " If you leave, your seat is kept."
            )
        why = "You are only watching." if self.seat == WATCHER else "It is not your turn yet."
        return Step(
            self.scene(), prompt, help=table_text.HELP, why_not=lambda key: f"{why} {name} is to play."
        )

    async def _stop_waiting(self, visit: Visit) -> None:
        prompt = f"{self._mover(visit)} has been gone too long. How shall we go on?"
        choices = [
            Choice("S", "Slow play", False, final=True),
            Choice("B", "Bot stands in", True, final=True),
        ]
        help = f"{table_text.HELP}#The clock"
        stand_in = await self.ask(lambda: Step(self.scene(), prompt, choices, help=help))
        with suppress(MovedOn):
            await self.session.retrying(self.match.stop_waiting, self.seat, stand_in=stand_in)

    async def _play_on_or_stop(self, visit: Visit) -> None:
        own = visit.table.seats[self.seat]
        rated = f", rated {table_text.rating(own)}" if own.rating else ""
        prompt = f"Every other caller has given up: you win{rated}. Play on?"
        choices = [Choice(ENTER, "Play on against bots", True), Choice("S", "Stop here", False, final=True)]
        help = f"{table_text.HELP}#Leaving"
        self._plays_on = await self.ask(lambda: Step(self.scene(), prompt, choices, help=help))
        if not self._plays_on:
            await self.session.retrying(self.match.give_up, self.seat)

    def _mover(self, visit: Visit) -> str:
        return table_text.name(visit.table.seats[self.match.turn or 0], _NAME)
