"""What a Dallas player must not miss, even from a page that hides the table."""

from typing import NamedTuple

from door.games.dallas.match import DallasMatch
from door.matches.turn_clock import MOST_MISSED
from door.play.visit import Visit, tell

TURN = "turn"  # the topic of a notice that the table itself withdraws, so that only other pages show it


class _Facts(NamedTuple):
    on_turn: bool = False
    missed: int = 0
    live: bool = False


class Alerts:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._known = self._facts() or _Facts()
        if self._known.live and self._known.on_turn:
            self._call_to_the_table()

    def look(self) -> None:
        """After any change at the table."""
        session, before, now = self._visit.session, self._known, self._facts()
        self._known = now or _Facts()
        if not (now and now.on_turn):
            session.withdraw(TURN)
        elif not before.on_turn:
            self._call_to_the_table()
        if now and now.missed > before.missed:
            warning = f"{MOST_MISSED} in a row give the game up."
            tell(session, f"Your time ran out, so a stand-in takes this turn. {warning}")
        if now and before.live and not now.live:
            tell(session, "This table has turned slow.")

    def _call_to_the_table(self) -> None:
        hurry = ", and your clock is running" * self._known.live
        self._visit.session.notify(f"It is your turn{hurry}.", TURN)

    def _facts(self) -> _Facts | None:
        match, seat = self._visit.match, self._visit.seat
        if not (isinstance(match, DallasMatch) and match.clock and seat) or match.finished(seat.number):
            return None
        return _Facts(match.waits_on(seat.number), match.clock.missed.get(seat.number, 0), match.clock.live)
