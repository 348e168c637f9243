"""A drop file as numbered lines, whatever its line ends and character set."""

import re
from collections.abc import Mapping
from typing import TypeVar

from dropfiles.decoding import board_text, without_notepad
from dropfiles.record import DropFileError

T = TypeVar("T")

# WWIV gives its seconds two decimals, after a point or, in some locales, a comma.
_NUMBER = re.compile(r"([+-]?)([0-9]+)(?:\.[0-9]*|,[0-9]{1,2})?")


def split(data: bytes) -> list[bytes]:
    data = without_notepad(data, "replace").partition(b"\x1a")[0]
    # Split before decoding: some CP437 letters are line breaks or spaces in other character sets.
    rows = data.split(b"\n" if b"\n" in data.rstrip() else b"\r")
    if not rows[-1].strip():
        rows.pop()
    return rows


class Lines:
    """Lines count from 1. Each is decoded only when asked for, so junk in the others is harmless."""

    def __init__(self, rows: list[bytes]) -> None:
        self._rows = rows

    def __len__(self) -> int:
        return len(self._rows)

    def need(self, count: int, format: str) -> None:
        if len(self) < count:
            raise DropFileError(len(self) + 1, f"the file ends early; {format} needs at least {count} lines")

    def padded(self, line: int) -> bytes:
        """Empty past the end of the file."""
        return self._rows[line - 1].rstrip(b"\r") if line <= len(self) else b""

    def text(self, line: int) -> str:
        """The line without its padding; empty past the end of the file."""
        return board_text(self.padded(line).strip(b" \t\r\n\0"))

    def number(self, line: int) -> int | None:
        """None when the line holds anything but a number."""
        match = _NUMBER.fullmatch(self.text(line))
        if not match:
            return None
        # int() refuses thousands of digits, and twenty are as huge as any more.
        return int(match[1] + (match[2].lstrip("0")[:20] or "0"))

    def count(self, line: int) -> int | None:
        """A number that cannot be negative, such as a node's."""
        number = self.number(line)
        return None if number is None or number < 0 else number

    def time_left(self, line: int, unit: int) -> int | None:
        """In seconds. A blank is no answer; a word means that this is not the file it claims to be."""
        number = self.number(line)
        if number is None and self.text(line):
            raise DropFileError(line, "the time left is not a number")
        return None if number is None else number * unit

    def choice(self, line: int, what: str, meanings: Mapping[str, T]) -> T:
        number = self.number(line)
        word = self.text(line).upper() if number is None else str(number)
        if word not in meanings:
            *most, last = meanings
            raise DropFileError(line, f"{what} should be {', '.join(most)} or {last}")
        return meanings[word]
