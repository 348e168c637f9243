"""A Demented Dealer duel: the rivals beside the field, their fields, and the standings."""

from functools import partial

from ansi.keys import ENTER, ESC, LEFT, RIGHT
from door.games.demented import match, panel
from door.games.demented.field import Caption, Field
from door.games.demented.match import DementedMatch
from door.labels import fit
from door.play import result, table_talk
from door.play.visit import Action, Visit
from door.store.tables.model import SeatState
from door.text import plural, span
from door.ui import parts
from door.ui.lettering import style_for
from door.ui.page import Page, latest
from door.ui.step import Choice, Step
from engine.demented.rules import ROUNDS, View
from engine.money import dollars

_NAME = 30
_TALK_ROWS = 5
_COLUMNS = (parts.Column(width=_NAME, tone="strong"), parts.Column(right=True, width=12), parts.Column())
_HELP = "Duels"
_UNSTARTED = {
    SeatState.OPEN: "free",
    SeatState.DECLINED: "declined",
    SeatState.INVITED: "invited",
    SeatState.TAKEN: "just sat down",
}


class Duel:
    def __init__(self, visit: Visit, match: DementedMatch) -> None:
        """With no seat, the caller can only look at a duel that is over."""
        self.visit = visit
        self.session = visit.session
        self.match = match
        self._own = visit.seat.number if visit.seat else None

    def with_rivals(self, field: Field) -> Field:
        said, own = self.visit.heard()[-1:], self._own
        deadline = None if own is None or self.match.finished(own) else self.match.deadline(own)
        left = f", {span(deadline - self.visit.tables.now())} left" if deadline else ""
        return field._replace(
            title=f"Duel, table {self.visit.table.id}{left}",
            rivals=[self._panel(rival) for rival in self._rivals()],
            chat=(fit(said[0].name, 15), said[0].text) if said else None,
        )

    def fields_key(self) -> list[Choice[Action]]:
        return (
            [Choice("V", "Fields", self._show_fields)] if any(each.rounds for each in self._rivals()) else []
        )

    async def show_standings(self, show_own_game: Action) -> None:
        """As they are so far, and then the result if the duel is over."""
        await self.visit.keep_asking(partial(self._so_far, show_own_game))
        if self.match.over and not self.match.called_off:
            await result.show_result(self.visit, self._money, self._looks_back(show_own_game))

    def _rivals(self) -> list[match.Rival]:
        return self.match.rivals(self._own)

    def _name(self, seat: int) -> str:
        return self.visit.table.seats[seat].name

    def _panel(self, rival: match.Rival) -> panel.Rival:
        round = ROUNDS + 1 if rival.finished else rival.round
        placed = None if self.session.is_plain else rival.placed  # each change would be a line of its own
        money, stopped = rival.money if rival.rounds else None, self.visit.table.seats[rival.seat].given_up
        through = len(rival.rounds) if len(rival.rounds) < rival.round else 0
        return panel.Rival(self._name(rival.seat), round, placed, money, through, stopped)

    def _money(self) -> dict[int, int]:
        own = {} if self._own is None else {self._own: self.match.view(self._own).total}
        return own | {rival.seat: rival.money for rival in self._rivals()}

    def _looks_back(self, show_own_game: Action) -> list[Choice[Action]]:
        own: list[Choice[Action]] = [] if self._own is None else [Choice("Y", "Your game", show_own_game)]
        return [*self.fields_key(), *own]

    def _so_far(self, show_own_game: Action) -> Step[Action | None] | None:
        if self.match.over:
            return None
        choices: list[Choice[Action | None]] = [Choice(ENTER, "Done", None), Choice(ESC, "", None)]
        choices += [*self._looks_back(show_own_game), *table_talk.side_keys(self.visit, self._standings)]
        prompt = "The duel is not over yet. You will be told when it is."
        return self.visit.step(self._standings(), prompt, choices, _HELP)

    def _standings(self) -> Page:
        table, money = self.visit.table, self._money()
        rivals = {rival.seat: rival for rival in self._rivals()}
        lines = []
        for seat in sorted(table.seats, key=lambda each: -money.get(each.number, -1)):
            if seat.state is SeatState.DECLINED and not seat.player:
                continue
            rival = rivals.get(seat.number)
            state = _UNSTARTED[seat.state]
            if seat.finished:
                state = "stopped early" if seat.given_up else "finished"
            if rival and not rival.finished:
                state = f"round {rival.round}, {plural(rival.placed, 'card')} placed"
            if rival and 0 < len(rival.rounds) < rival.round:
                state = f"after round {len(rival.rounds)} (the rest is hidden)"
            known = seat.number == self._own or (rival and rival.rounds)
            state = ", ".join(filter(None, [self.visit.honours(seat), state]))
            cells = [seat.name or "(free)", dollars(money[seat.number]) if known else "", state]
            lines.append(parts.Row(cells, own=seat.number == self._own))
        closes = self.match.entry_closes
        left = span(closes - self.visit.tables.now()) if closes else ""
        return Page(
            parts.Title(self.visit.title, "So far", self.match.kind.hue),
            parts.Table(_COLUMNS, lines),
            parts.Text(f"Entry closes in {left}.", "label") if left else None,
            *table_talk.link(self.visit),
            latest(table_talk.said(self.visit), _TALK_ROWS),
        )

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
        own = () if self._own is None else self.match.view(self._own).winnings
        if len(own) >= view.number:
            lines.append(f"You won *{dollars(own[view.number - 1])}* with the same cards.")
        return Caption(tuple(lines))
