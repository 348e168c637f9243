"""The turn clock of a table, in words. It moves in steps, as each one costs every caller a repaint."""

from math import ceil
from typing import Any

from door.labels import fit
from door.matches.turn_clock import MOST_MISSED, TurnClock
from door.matches.turns import TurnMatch
from door.play import table_text
from door.store.tables.model import Seat
from door.text import minutes_and_seconds, span

_NAME = 10
_LAST_SECONDS = 10
_OWN_STEP, _OTHERS_STEP, _SLOW_STEP = 5, 15, 60
_HURRY_SECONDS = 20


def status(match: TurnMatch[Any], own: Seat | None, now: float) -> table_text.ClockText:
    """For the status line."""
    clock = _running(match)
    if not (clock and match.table) or clock.seat is None or clock.deadline is None:
        return "", None
    mine = own is not None and own.number == clock.seat
    who = "Your turn" if mine else fit(match.table.seats[clock.seat].name, _NAME)
    left = max(0.0, clock.deadline - now)
    if clock.undecided:
        return f"{who} is gone", None
    if not clock.live:
        return f"{who}: {span(left)} left", _SLOW_STEP
    if clock.paused:
        return f"Waiting {ceil(left / _SLOW_STEP)} min for {who}", left % _SLOW_STEP or _SLOW_STEP
    step = _OTHERS_STEP if not mine else 1 if left <= _LAST_SECONDS else _OWN_STEP
    bank = clock.bank(clock.seat)
    in_bank = left <= bank
    left -= 0 if in_bank else bank
    shown = minutes_and_seconds(ceil(left / step) * step)
    return f"{who}: {shown} in bank" if in_bank else f"{who}: {shown} left", left % step or step


def spoken(match: TurnMatch[Any], now: float) -> str:
    """For plain text, which has no status line and says each change aloud."""
    clock = _running(match)
    if not clock or clock.seat is None or clock.deadline is None or clock.paused:
        return ""
    left, bank = clock.deadline - now, clock.bank(clock.seat)
    if not clock.live:
        return f"{span(left)} for this turn"
    if left <= _HURRY_SECONDS:
        return f"under {_HURRY_SECONDS} seconds left"
    return (
        f"{'into' if left <= bank else 'a minute for this turn, then'} a bank of {minutes_and_seconds(bank)}"
    )


def missed(match: TurnMatch[Any], seat: int) -> str:
    count = match.clock.missed.get(seat, 0) if match.clock else 0
    return f"missed {count} of {MOST_MISSED} turns" if count else ""


def _running(match: TurnMatch[Any]) -> TurnClock | None:
    return None if match.over or match.bot_to_move else match.clock
