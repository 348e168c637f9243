"""Dallas at a shared table: the solo game's flow, with other callers in the seats."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from ansi.keys import ENTER
from door.games.dallas import DallasMatch
from door.games.dallas_state import Place
from door.games.match import MovedOn
from door.labels import fit
from door.screens.dallas import ledger
from door.screens.dallas.asker import Asker, Clock, Overtaken, Side
from door.screens.dallas.flow import PlayingDallas
from door.screens.dallas.tableau import Tableau
from door.screens.tables import company, result, timekeeping, words
from door.screens.tables.visit import Visit, tell
from door.store.errors import Refused
from door.store.tables import saving
from door.store.tables.model import Seat
from door.ui.step import Choice, Leave, Step
from engine.dallas.view import WATCHER

_LATEST_TALK = 2
_NAME = 20
_CLOCK_HELP = f"{words.HELP}#The clock"


class SharedDallas(PlayingDallas):
    def __init__(self, visit: Visit, match: DallasMatch) -> None:
        own = visit.seat
        super().__init__(visit.session, match, own.number if own else WATCHER)
        self.visit = visit
        self.sheets_seen = own.sheets_seen if own else len(match.scores)
        self._plays_on = False  # has chosen to, with every other caller gone

    async def attend(self) -> None:
        """Until the caller leaves, which keeps their seat."""
        self.session.doing = "watching Dallas" if self.seat == WATCHER else "playing Dallas at a table"
        await self._catch_the_player_up()
        while not self.match.over:
            try:
                with suppress(Overtaken):
                    await self.carry_on()
            except Refused as refused:
                tell(self.session, refused)
            except company.GaveUp:
                self.sheets_seen = len(self.match.scores)
                if not self.match.over:
                    tell(self.session, result.on_giving_up(self.visit))
                    raise Leave from None
        await self.sum_up_the_table()

    async def sum_up_the_table(self) -> None:
        await self.show_last_sheets()
        await result.show_result(self.visit, lambda: self.match.totals, sheets=self.sheets_seen)

    def names(self) -> Sequence[str]:
        return [seat.name for seat in self.visit.table.seats]

    def title(self) -> str:
        return words.title(self.visit.table) + " (watching)" * (self.seat == WATCHER)

    def remarks(self) -> Mapping[int, str]:
        remarks = {seat.number: self._remark(seat) for seat in self.visit.table.seats if seat.human}
        if self.session.is_plain and (turn := self.match.turn) is not None and turn in remarks:
            time = timekeeping.spoken(self.match, self.visit.tables.now())
            remarks[turn] = ", ".join(filter(None, [remarks[turn], time]))
        return remarks

    def chat(self) -> Sequence[tuple[str, str]]:
        return [(line.name, line.text) for line in self.visit.heard()[-_LATEST_TALK:]]

    def sides(self) -> Sequence[Side]:
        return [Side(each.key, each.label, each.result) for each in company.asides(self.visit, self.scene)]

    def clock(self) -> Clock:
        return self.visit.clock()

    def asker(self, round: int | None = None) -> Asker:
        """Whom the table waits on can change with no card moving."""
        asked_in = self._phase()

        def scene() -> Tableau:
            if self._phase() != asked_in:
                raise Overtaken
            return self.scene()

        return super().asker(round) if round else Asker(self.session, scene, self.sides(), self.clock)

    async def carry_on(self) -> None:
        if self._is_last_caller() and not self._plays_on:
            await self._play_on_or_stop()
            return
        seen = self.sheets_seen
        try:
            await super().carry_on()
        except Overtaken:
            if self._is_out_of_time(self.seat):
                tell(self.session, "Your time ran out, so a stand-in takes this turn.")
            raise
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
        elif self.seat != WATCHER and clock and not clock.live and not self.match.bot_to_move:
            prompt += " Stay, or leave with Q: your seat is kept."
        why = "You are only watching." if self.seat == WATCHER else "It is not your turn yet."
        return Step(scene, prompt, help=words.HELP, why_not=lambda key: f"{why} {name} is to play.")

    async def _stop_waiting(self) -> None:
        prompt = f"{self._mover()} has been gone too long. How shall the game go on?"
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
        rated = f", rated {words.rating(own)}" if own.rating else ""
        prompt = f"You are the last caller here, and have won{rated}. Play on?"
        choices = [Choice(ENTER, "Play on against bots", True), Choice("S", "Stop here", False, final=True)]
        help = f"{words.HELP}#Leaving"
        self._plays_on = await self.session.ask(lambda: Step(self.scene(), prompt, choices, help=help))
        if not self._plays_on:
            await self.session.patiently(self.match.give_up, self.seat)

    async def _catch_the_player_up(self) -> None:
        if self.seat == WATCHER or (self.match.finished(self.seat) and not self.match.over):
            return
        own = self.visit.seat
        if not self.match.over or (own and own.wants):
            since = self._last_own_move()
            if self._table_would_hide(since):
                await ledger.show_missed(self.session, self.scene(), since)

    def _last_own_move(self) -> Place:
        """The place after it. A stand-in's moves do not count."""
        for round in range(self.match.round(), 0, -1):
            own, by_stand_in = 0, False
            for at, played in enumerate(self.match.view(self.seat, round).history):
                by_stand_in = played.seat == self.seat and (by_stand_in or (round, at) in self.match.stood_in)
                own = at + 1 if played.seat == self.seat and not by_stand_in else own
            if own:
                return Place(round, own)
        return Place(1, 0)

    def _table_would_hide(self, since: Place) -> bool:
        """It has a line for each opponent's latest turn, which does for an uneventful absence."""
        match = self.match
        moves = match.view(self.seat).history[since.moves if since.round == match.round() else 0 :]
        return (
            self.sheets_seen < len(match.scores)
            or any(each.stolen or each.seat == self.seat for each in moves)
            or any(place >= since and played.seat != self.seat for place, played in match.taken_back)
        )

    def _remark(self, seat: Seat) -> str:
        clock = self.match.clock
        if seat.number in self.match.gave_up:
            return "gave up"
        if (clock and clock.live and seat.number in clock.covered) or self._is_out_of_time(seat.number):
            return "stand-in"
        return "away" * (not seat.here and seat.number != self.seat)

    def _phase(self) -> tuple[object, ...]:
        match = self.match
        return (
            match.waits_on(self.seat),
            match.over,
            self._is_last_caller(),
            match.clock and match.clock.undecided,
        )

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
