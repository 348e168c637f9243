"""A Demented Dealer duel: the solo game's flow, with rivals on the same cards."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from ansi.frame import Strip, ink, join
from ansi.keys import ENTER, ESC, LEFT, RIGHT
from door.games.demented import match, panel
from door.games.demented.field import Caption, Field
from door.games.demented.flow import Demented
from door.games.demented.match import DementedMatch
from door.labels import fit
from door.play import result, table_talk, table_text
from door.play.ending import Next
from door.play.seats import HUES
from door.play.visit import Action, Visit, tell
from door.store.errors import Refused
from door.store.tables.model import Booking
from door.ui import theme
from door.ui.lettering import style_for
from door.ui.step import Choice, Page, Scene, Step
from engine.demented.rules import ROUNDS, View
from engine.money import dollars

T = TypeVar("T")

_NAME = 30
_HELP = "Duels"
_UNSTARTED = {Booking.OPEN: "open to anyone", Booking.INVITED: "invited", Booking.TAKEN: "just sat down"}


class Duel(Demented):
    def __init__(self, visit: Visit, match: DementedMatch) -> None:
        """With no seat, the caller can only look at a duel that is over."""
        self._own = visit.seat.number if visit.seat else None
        super().__init__(visit.session, match, self._own or 0)
        self.visit = visit

    async def attend(self) -> None:
        """Until the caller leaves, which keeps their seat."""
        self.session.doing = "playing a duel"
        if self._own is not None and not self.match.finished(self.seat):
            await self._play()
            await self.sum_up()
        await self.visit.dwell(self._so_far)
        if self.match.over:
            await result.show_result(self.visit, self._money, self._looks_back())

    async def _play(self) -> None:
        while not self.match.finished(self.seat):
            try:
                await self.carry_on()
            except Refused as refused:
                tell(self.session, refused)
            except table_talk.GaveUp:
                return
        if self.match.was_quit(self.seat):
            tell(self.session, "Your duel has been ended, and scores as it stood.")

    def scene(self) -> Field:
        said = self.visit.heard()[-1:]
        deadline = None if self.match.finished(self.seat) else self.match.deadline(self.seat)
        left = f", {table_text.span(deadline - self.visit.tables.now())} left" if deadline else ""
        return (
            super()
            .scene()
            ._replace(
                title=f"Duel, table {self.visit.table.id}{left}",
                rivals=[self._panel(rival) for rival in self._rivals()],
                chat=(fit(said[0].name, 15), said[0].text) if said else None,
            )
        )

    def asides(self) -> Sequence[Choice[Action]]:
        return [*self._fields_key(), *table_talk.asides(self.visit, self.scene)]

    async def ranking(self) -> list[str]:
        return []

    async def close(self, page: Scene, more: Sequence[Choice[T]] = (), help: str = "general") -> Next | T:
        choices: list[Choice[Next | T]] = [
            *more,
            Choice(ENTER, "Standings", Next.MENU),
            Choice(ESC, "", Next.MENU),
        ]
        self.session.call.drop_keys()
        return await self.session.ask(Step(page, "You have played your cards.", choices, help=help))

    def _rivals(self) -> list[match.Rival]:
        return self.match.rivals(self._own)

    def _name(self, seat: int) -> str:
        return self.visit.table.seats[seat].name

    def _panel(self, rival: match.Rival) -> panel.Rival:
        round = ROUNDS + 1 if rival.finished else rival.round
        placed = None if self.session.is_plain else rival.placed  # each change would be a line of its own
        return panel.Rival(self._name(rival.seat), round, placed, rival.money if rival.rounds else None)

    def _money(self) -> dict[int, int]:
        own = {} if self._own is None else {self.seat: self.match.view(self.seat).total}
        return own | {rival.seat: rival.money for rival in self._rivals()}

    def _looks_back(self) -> list[Choice[Action]]:
        own: list[Choice[Action]] = [Choice("Y", "Your game", self.show_summary)]
        return [*self._fields_key(), *own * (self._own is not None)]

    def _fields_key(self) -> list[Choice[Action]]:
        return [Choice("V", "Fields", self._show_fields)] * any(each.rounds for each in self._rivals())

    def _so_far(self) -> Step[Action | None] | None:
        if self.match.over:
            return None
        choices: list[Choice[Action | None]] = [Choice(ENTER, "Tables", None), Choice(ESC, "", None)]
        choices += [*self._looks_back(), *table_talk.asides(self.visit, self._standings)]
        prompt = "The duel is not over yet. You will be told when it is."
        return self.visit.step(self._standings(), prompt, choices, _HELP)

    def _standings(self) -> Page:
        table, money = self.visit.table, self._money()
        rivals = {rival.seat: rival for rival in self._rivals()}
        lines = []
        for seat in sorted(table.seats, key=lambda each: -money.get(each.number, -1)):
            if seat.state is Booking.DECLINED:
                continue
            rival = rivals.get(seat.number)
            state = "finished" if seat.finished else _UNSTARTED[seat.state]
            if rival and not rival.finished:
                state = f"round {rival.round}, {theme.plural(rival.placed, 'card')} placed"
            known = seat.number == self._own or (rival and rival.rounds)
            lines.append((seat.name or "(free)", dollars(money[seat.number]) if known else "", state))
        closes = self.match.entry_closes
        notes = [f"Entry closes in {table_text.span(closes - self.visit.tables.now())}."] if closes else []
        notes += table_talk.link_lines(self.visit)
        said = table_talk.talk(self.visit.heard(), 5)
        rows = [theme.banner(table_text.title(table), "So far", HUES[table.game]), Strip()]
        rows += [
            join(ink(f"   {fit(name, _NAME)}", theme.STRONG).left(_NAME + 4), ink(f"{won:>12}   {state}"))
            for name, won, state in lines
        ]
        rows += [Strip(), *(ink(f" {note}", theme.LABEL) for note in notes), Strip(), *said.rows]
        told = [f"{name}: {won}{', ' * bool(won)}{state}." for name, won, state in lines]
        return Page(rows, [f"{table_text.title(table)}, so far.", *told, *notes, *said.paragraphs])

    async def _show_fields(self) -> None:
        """Opens at the last round that the caller may see."""
        rivals = [rival for rival in self._rivals() if rival.rounds]
        at: tuple[int, int] | None = rivals[0].seat, len(rivals[0].rounds)
        while at:
            at = await self.session.ask(partial(self._field_step, *at))

    def _field_step(self, seat: int, round: int) -> Step[tuple[int, int] | None]:
        rivals = {rival.seat: rival.rounds for rival in self._rivals() if rival.rounds}
        views, seats = rivals[seat], list(rivals)
        other = seats[(seats.index(seat) + 1) % len(seats)]
        earlier, later = (seat, (round - 2) % len(views) + 1), (seat, round % len(views) + 1)
        choices: list[Choice[tuple[int, int] | None]] = [Choice(ENTER, "Back", None), Choice(ESC, "", None)]
        if len(views) > 1:
            choices += [Choice("P", "Previous round", earlier), Choice("N", "Next round", later)]
            choices += [Choice(LEFT, "", earlier), Choice(RIGHT, "", later)]
        if other != seat:
            choices.append(Choice("V", "Next rival", (other, min(round, len(rivals[other])))))
        name, view = self._name(seat), views[round - 1]
        title, style = f"{fit(name, _NAME)}'s field", style_for(self.session.charset)
        field = Field(view, title, style, caption=self._versus(view), theirs=True)
        return self.visit.step(field, f"{fit(name, _NAME)}'s round {round}.", choices, _HELP)

    def _versus(self, view: View) -> Caption:
        won = "They won" if view.red is None else "So far they have"
        lines = [f"{won} *{dollars(view.winnings[-1])}* in this round."]
        own = () if self._own is None else self.match.view(self.seat).winnings
        if len(own) >= view.number:
            lines.append(f"You won *{dollars(own[view.number - 1])}* with the same cards.")
        return Caption(tuple(lines))
