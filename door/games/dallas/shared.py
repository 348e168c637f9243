"""Dallas at a shared table: the solo game's flow, with other callers in the seats."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from ansi.keys import ENTER
from door.games.dallas import absence, timekeeping
from door.games.dallas.asker import Asker, Clock, Overtaken, Side
from door.games.dallas.flow import PlayingDallas
from door.games.dallas.looks import shortened
from door.games.dallas.match import DallasMatch
from door.games.dallas.tableau import Tableau
from door.labels import fit
from door.matches.match import MovedOn
from door.play import alerts, result, table_talk, table_text
from door.play.visit import Action, Visit, tell
from door.store.errors import Refused
from door.store.tables import saving
from door.store.tables.model import Seat
from door.ui.step import Choice, Leave, Step
from engine.dallas.view import WATCHER

_LATEST_TALK = 3  # as many as can come at once. The full screen shows two.
_NAME = 26
_CLOCK_HELP = f"{table_text.HELP}#The clock"


class SharedDallas(PlayingDallas):
    def __init__(self, visit: Visit, match: DallasMatch) -> None:
        own = visit.seat
        super().__init__(visit.session, match, own.number if own else WATCHER)
        self.visit = visit
        self.sheets_seen = own.sheets_seen if own and not own.given_up else len(match.scores)
        self._plays_on = False  # has chosen to, with every other caller gone

    async def attend(self) -> None:
        """Until the caller leaves, which keeps their seat."""
        self.session.doing = "watching Dallas" if self.seat == WATCHER else "playing Dallas at a table"
        if self._has_catching_up_to_do():
            await absence.show_what_was_missed(self.session, self.match, self.scene(), self.sheets_seen)
        while not self.match.over:
            try:
                with suppress(Overtaken):
                    await self.carry_on()
            except Refused as refused:
                tell(self.session, refused)
            except table_talk.GaveUp:
                self.sheets_seen = len(self.match.scores)
                if not self.match.over:
                    tell(self.session, result.on_giving_up(self.visit))
                    raise Leave from None
        await self.show_last_sheets()
        review: list[Choice[Action]] = [Choice("R", "Review", self._review)] * (self.seat != WATCHER)
        await result.show_result(self.visit, lambda: self.match.totals, review, self.sheets_seen)

    def names(self) -> Sequence[str]:
        return [seat.name for seat in self.visit.table.seats]

    def title(self) -> str:
        return table_text.title(self.visit.table) + " (watching)" * (self.seat == WATCHER)

    def remarks(self) -> Mapping[int, str]:
        remarks = {seat.number: self._remark(seat) for seat in self.visit.table.seats if seat.human}
        if self.session.is_plain and (turn := self.match.turn) is not None and turn in remarks:
            time = timekeeping.spoken(self.match, self.visit.tables.now())
            remarks[turn] = ", ".join(filter(None, [remarks[turn], time]))
        return remarks

    def chat(self) -> Sequence[tuple[str, str]]:
        return [(line.name, line.text) for line in self.visit.heard()[-_LATEST_TALK:]]

    def sides(self) -> Sequence[Side]:
        return [Side(each.key, each.label, each.result) for each in table_talk.asides(self.visit, self.scene)]

    def clock(self) -> Clock:
        """Asked at each repaint. Waiting on a live opponent is not idleness: their clock bounds it."""
        clock = self.match.clock
        playing = self.seat != WATCHER and not self.match.finished(self.seat)
        if playing and clock and clock.live and clock.seat != self.seat and not clock.undecided:
            self.session.call.time_limits.key_pressed()
        return self.visit.clock()

    def asker(self, round: int | None = None) -> Asker:
        """Whom the table waits on can change with no card moving."""
        asked_in = self._phase()

        def scene() -> Tableau:
            if not (round and self.session.is_plain):  # whose score sheet has no clock
                self.session.withdraw(alerts.TURN)
            if not round and self._phase() != asked_in:
                raise Overtaken
            return self.scene(round)

        return Asker(self.session, scene, self.sides, self.clock)

    async def carry_on(self) -> None:
        if self._is_last_caller() and not self._plays_on:
            await self._play_on_or_stop()
            return
        seen = self.sheets_seen
        await super().carry_on()
        if self.sheets_seen > seen and self.seat != WATCHER:
            await self.visit.change(saving.seen, self.visit.table.id, self.sheets_seen)

    async def wait_for_others(self) -> None:
        clock = self.match.clock
        with suppress(Overtaken):
            if clock and clock.undecided and self.seat != WATCHER and not self.match.finished(self.seat):
                await self._stop_waiting()
            else:
                await self.asker().ask(self._waiting)

    def _waiting(self, scene: Tableau) -> Step[None]:
        clock, name = self.match.clock, self._mover()
        prompt = f"{name}'s turn."
        if self.match.bot_to_move and not self.match.bots[scene.view.turn]:
            prompt = f"A stand-in takes {name}'s turn."
        elif self.seat != WATCHER and self.match.finished(self.seat):
            prompt += " You have given this game up."
        elif clock and clock.paused:
            prompt = f"{name} has left the table, and is being waited for."
        elif undone := self._just_taken_back(scene):
            prompt += f" {undone}"
        elif self.seat != WATCHER and clock and not clock.live and not self.match.bot_to_move:
            prompt += " Stay, or leave with Q: your seat is kept."
        why = "You are only watching." if self.seat == WATCHER else "It is not your turn yet."
        return Step(scene, prompt, help=table_text.HELP, why_not=lambda key: f"{why} {name} is to play.")

    def _just_taken_back(self, scene: Tableau) -> str:
        view = scene.view
        for place, played in self.match.taken_back[-1:]:
            if place == (view.round_number, len(view.history)):
                return absence.taken_back(played, view, shortened(scene.names))
        return ""

    async def _stop_waiting(self) -> None:
        prompt = f"{self._mover()} has been gone too long. How shall we go on?"
        choices = [
            Choice("S", "Slow play", False, final=True),
            Choice("B", "Bot stands in", True, final=True),
        ]
        stand_in = await self.asker().ask(lambda scene: Step(scene, prompt, choices, help=_CLOCK_HELP))
        with suppress(MovedOn):
            await self.session.patiently(self.match.stop_waiting, self.seat, stand_in=stand_in)

    async def _play_on_or_stop(self) -> None:
        own = self.visit.seat
        assert own
        rated = f", rated {table_text.rating(own)}" if own.rating else ""
        prompt = f"Every other caller has given up: you win{rated}. Play on?"
        choices = [Choice(ENTER, "Play on against bots", True), Choice("S", "Stop here", False, final=True)]
        help = f"{table_text.HELP}#Leaving"
        self._plays_on = await self.asker().ask(lambda scene: Step(scene, prompt, choices, help=help))
        if not self._plays_on:
            await self.session.patiently(self.match.give_up, self.seat)

    async def _review(self) -> None:
        with suppress(Leave):
            await self.review()

    def _has_catching_up_to_do(self) -> bool:
        own = self.visit.seat
        return bool(own and not own.given_up and (own.wants or not self.match.over))

    def _remark(self, seat: Seat) -> str:
        clock = self.match.clock
        if seat.number in self.match.gave_up:
            return "gave up"
        if (clock and clock.live and seat.number in clock.covered) or self._is_out_of_time(seat.number):
            return "stand-in"
        return "away" * (not seat.here and seat.number != self.seat)

    def _phase(self) -> tuple[object, ...]:
        match, clock = self.match, self.match.clock
        timing = clock and (clock.undecided, clock.paused)
        return match.waits_on(self.seat), match.over, self._is_last_caller(), timing

    def _is_last_caller(self) -> bool:
        match = self.match
        staying = [at for at, bot in enumerate(match.bots) if not bot and at not in match.gave_up]
        return bool(match.gave_up) and staying == [self.seat]

    def _is_out_of_time(self, seat: int) -> bool:
        clock = self.match.clock
        return bool(clock and clock.out_of_time and clock.seat == seat)

    def _mover(self) -> str:
        turn = self.match.turn or 0
        return fit(self.visit.table.seats[turn].name, _NAME)
