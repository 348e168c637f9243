"""How the caller's day and week stand, at the head of the menu."""

from calendar import day_abbr
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from sqlite3 import Connection
from typing import NamedTuple

from door.rankings import honours, score_tables
from door.rankings.scoring import WEEK
from door.store import careers, dailies, weeks
from door.text import plural
from door.ui import parts

_DAYS_WIDTH = 36


class Today(NamedTuple):
    day: date
    tries: Sequence[weeks.Try] = ()  # this week's
    points: int = 0
    place: int | None = None
    best_week: int = 0  # before this one
    streak: int = 0
    awaiting_house: Sequence[tuple[str, date]] = ()

    @property
    def finished(self) -> Mapping[str, weeks.Try]:
        """Today's, by game."""
        return {each.game: each for each in self.tries if each.day == str(self.day)}


def read(db: Connection, player: int, day: date) -> Today:
    own = score_tables.table(db, WEEK, "week", day, player, limit=0).own
    return Today(
        day,
        weeks.tries(db, player, weeks.monday(day), day),
        own.points if own else 0,
        honours.place_to_tell(db, WEEK, weeks.period(day), own),
        weeks.best_before(db, player, day),
        careers.days_in_a_row(db, player, day),
        dailies.awaiting_house(db),
    )


def heading(today: Today, note: str) -> parts.Heading:
    return parts.Heading(f"Today, {today.day:%A} {today.day.day} {today.day:%B}", note)


def week(today: Today) -> parts.Part:
    """Each day's points so far, beside the Week's total and the streak."""
    days = [weeks.monday(today.day) + timedelta(days=number) for number in range(7)]
    points = [sum(each.points for each in today.tries if each.day == str(day)) for day in days]
    columns = [
        parts.Column(day_abbr[day.weekday()], right=True, tone="bright" if day == today.day else None)
        for day in days
    ]
    cells = [str(got) if day <= today.day else "" for day, got in zip(days, points, strict=True)]
    facts = [parts.Fact(WEEK.title, _standing(today)), parts.Fact("Streak", _streak(today.streak))]
    scored = ", ".join(f"{got} on {day:%A}" for day, got in zip(days, points, strict=True) if got)
    said = f"Points: {scored}." if scored else ""
    table = parts.Table(columns, [parts.Row(cells, "good")], naming=0, centred=True, said=said)
    return parts.Beside([table], [parts.Facts(facts)], _DAYS_WIDTH)


def _standing(today: Today) -> str:
    words = plural(today.points, "point")
    if today.place:
        words += f", number {today.place}"
    if today.best_week:
        words += "; new best" if today.points > today.best_week else f"; best {today.best_week}"
    return words


def _streak(days: int) -> str:
    if not days:
        return "play today to start one"
    return "; ".join(filter(None, [honours.streak(days), honours.next_streak_mark(days)]))
