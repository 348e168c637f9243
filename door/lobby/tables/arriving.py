"""Coming to a table without a seat at it: an invitation, a seat that is free, or why there is none."""

from enum import Enum, auto

from ansi.keys import ENTER, ESC
from door.labels import fit
from door.lobby.tables.looking import changes, keep_looking
from door.play import table_text
from door.play.seats import heading
from door.play.session import Session
from door.store.tables import chat, reading
from door.store.tables.model import SeatState, Stage, Table
from door.ui import parts
from door.ui.page import Page
from door.ui.step import Choice, Step

_HOST = 40


class Reply(Enum):
    SIT = auto()
    REGISTER = auto()
    DECLINE = auto()
    MUTE = auto()
    WATCH = auto()
    NEW = auto()
    TABLES = auto()
    BACK = auto()


class SeatOffer:
    """It keeps itself up to date, so it never offers a seat that has gone."""

    def __init__(self, session: Session, table: Table) -> None:
        self.table = table
        self._session = session
        self._me = session.player_id
        self._muted_by_host = False

    async def ask(self) -> Reply:
        session = self._session
        with changes(session) as changed:
            if self.table.host:
                self._muted_by_host = self._me in await session.read(chat.muted_by, self.table.host)
            with keep_looking(changed, self._look):
                reply: Reply = await session.ask(self._step)
        return reply

    async def _look(self) -> None:
        self.table = await self._session.services.store.read(reading.get, self.table.id)
        self._session.call.wake()

    def _step(self) -> Step[Reply]:
        table, session = self.table, self._session
        why_not = self._why_not()
        line, prompt, choices = (why_not, "What now?", self._instead()) if why_not else self._offer()
        page = Page(
            *heading(table, session.services.games[table.game], self._me),
            parts.Text(line, "bright", centred=True),
            parts.Picture(session.picture(table.game), spare=True),
        )
        return Step(page, prompt, choices, help=table_text.HELP)

    def _why_not(self) -> str:
        table = self.table
        if table.called_off:
            return "This table has been closed."
        if table.stage is Stage.OVER:
            return "The game at this table is over."
        if not (table.open_seats or table.seat_of(self._me)):
            return "This table is full."
        return "The host is not taking you at this table." if self._muted_by_host else ""

    def _instead(self) -> list[Choice[Reply]]:
        choices = []
        if self.table.watchable:
            choices.append(Choice("W", "Result" if self.table.stage is Stage.OVER else "Watch", Reply.WATCH))
        if (seat := self.table.seat_of(self._me)) and seat.state is SeatState.INVITED:
            choices.append(Choice("D", "Decline", Reply.DECLINE))
        if self._me:
            choices.append(Choice("N", "Open your own", Reply.NEW))
        return [
            *choices,
            Choice("T", "Other tables", Reply.TABLES),
            Choice(ENTER, "Back", Reply.BACK, final=True),
            Choice(ESC, "", Reply.BACK, final=True),
        ]

    def _offer(self) -> tuple[str, str, list[Choice[Reply]]]:
        invited, host = self.table.seat_of(self._me), self.table.seat_of(self.table.host)
        offers = "invites you to" if invited else "has a seat for you at"
        line = f"{fit(host.name, _HOST) if host else 'The host'} {offers} this table."
        later = Choice(ESC, "Not now", Reply.BACK, final=True)
        if not self._me:
            register = [Choice(ENTER, "Register", Reply.REGISTER)] if self._session.may_register else []
            return (
                line,
                "You need a name to sit down.",
                [*register, Choice("T", "Other tables", Reply.TABLES), later],
            )
        choices = [Choice(ENTER, "Sit down", Reply.SIT, final=True)]
        if invited:
            choices.append(Choice("D", "Decline", Reply.DECLINE, final=True))
            choices.append(Choice("M", "Decline and mute", Reply.MUTE, final=True))
        return line, "Will you play?", [*choices, later]
