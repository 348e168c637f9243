"""What each game supplies for a report on a record, or on a run of games between bots."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

Progress = Callable[[Sequence[Any]], Iterable[Any]]  # yields what it is given, and may show how far it is


class Report(NamedTuple):
    figures: dict[str, object]  # for JSON
    lines: list[str]  # for a reader


class Trial(NamedTuple):
    """Bots on one deal of the cards."""

    records: dict[str, dict[str, object]]  # by what tells them apart in a file's name
    tally: Any  # what the game's summary needs of it


def words(things: Iterable[object]) -> list[str]:
    return list(map(str, things))
