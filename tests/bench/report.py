"""What a measure is given, and the rows that it gives back."""

import math
import tempfile
from pathlib import Path
from typing import NamedTuple

_HEADINGS = ("measure", "figure", "baseline", "ratio", "target", "result")
_TAIL_FLOOR_MS = 50


class Invalid(Exception):
    """The figure would not mean what its row says."""


class Run(NamedTuple):
    names: list[str]
    seconds: int
    folder: Path
    smoke: bool = False  # only to see that the measures still run

    def size(self, count):
        """How many callers, games or launches to use."""
        return max(2, count // 50) if self.smoke else count

    def new_folder(self):
        return Path(tempfile.mkdtemp(dir=self.folder))


class Row(NamedTuple):
    measure: str
    figure: str
    baseline: str = ""
    ratio: str = ""
    target: str = ""
    met: bool | None = None


def percentile(values, percent):
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def amount(value, unit):
    places = 0 if isinstance(value, int) or value >= 100 else 1 if value >= 10 else 2
    return f"{value:,.{places}f} {unit}".rstrip()


def compared(measure, figure, baseline, unit, most_times=None):
    ratio = f"{figure / baseline:.2f}x" if baseline > 0 else ""
    row = Row(measure, amount(figure, unit), amount(baseline, unit), ratio)
    if most_times is None:
        return row
    return row._replace(target=f"<= {most_times}x", met=figure <= most_times * baseline)


def tail(measure, figure_ms, baseline_ms):
    return compared(measure, figure_ms, baseline_ms, "ms")._replace(
        target=f"<= 3x or {_TAIL_FLOOR_MS} ms", met=figure_ms <= max(3 * baseline_ms, _TAIL_FLOOR_MS)
    )


def capped(measure, figure, unit, most):
    return Row(measure, amount(figure, unit), target=f"<= {amount(most, unit)}", met=figure <= most)


def table(rows):
    """In Markdown, so that it can go into the docs as it is."""
    results = {True: "met", False: "MISSED", None: ""}
    lines = [_HEADINGS, *((*row[:-1], results[row.met]) for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)
