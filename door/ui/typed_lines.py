"""Lines of text: editing one key by key, and what the words mean on one that was sent whole."""

from typing import NamedTuple

from ansi import keys
from ansi.cells import cells
from ansi.keys import DOWN, ENTER, ESC, LEFT, REDRAW, RIGHT, TAB, UNREADABLE, UP
from door.calls.answers import ENTRY
from door.ui.step import Blank, Step

HOW = (
    "Type a key and then Enter, or several keys with spaces between them. "
    "For Esc type esc, and to hear everything again, again."
)

MOST_HELD = 500  # characters that a field holds, while its caller cuts them down to what it takes

_LONGEST = 20
_NAMED = {key.lower(): key for key in (ENTER, ESC, TAB, UP, DOWN, LEFT, RIGHT)} | {
    "space": " ",
    "help": "?",
    "quit": "Q",
    "again": REDRAW,
}


class Line(NamedTuple):
    """What is in a field, on each side of the cursor."""

    before: str = ""
    after: str = ""

    @property
    def text(self) -> str:
        return self.before + self.after

    def edited(self, key: str) -> "Line":
        """A letter and the marks on it move and go as one."""
        before, after = self
        back = next((at for at in range(len(before) - 1, 0, -1) if cells(before[at])), 0)
        on = next((at for at in range(1, len(after)) if cells(after[at])), len(after))
        match key:
            case keys.LEFT:
                return Line(before[:back], before[back:] + after)
            case keys.RIGHT:
                return Line(before + after[:on], after[on:])
            case keys.HOME:
                return Line("", self.text)
            case keys.END:
                return Line(self.text)
            case keys.BACKSPACE:
                return Line(before[:back], after)
            case keys.DELETE:
                return Line(before, after[on:])
            case keys.ERASE_WORD:
                words = before.split()
                return Line(before.rstrip().removesuffix(words[-1]) if words else "", after)
            case keys.ERASE_LINE:
                return Line()
        return Line(before + key, after) if len(key) == 1 else self


def room(text: str, blank: Blank) -> str:
    """What a field says of its length."""
    left = blank.most - len(text)
    return f"{-left} too many" if left < 0 else f"{left} left" if blank.counted else ""


def first_key(entry: str, step: Step[object]) -> tuple[str, str]:
    """The key that a line's first word means, and the rest of the line. Nonsense comes back as no key."""
    word, _, rest = entry.strip().partition(" ")
    if len(word) <= 1:
        return word or " ", rest
    labelled = [each.key for each in step.choices if each.label.lower().split()[:1] == [word.lower()]]
    return labelled[0] if len(labelled) == 1 else _NAMED.get(word.lower(), f'"{word[:_LONGEST]}"'), rest


def entered(entry: str, typed: str, step: Step[object], *, exact: bool) -> tuple[str, str]:
    """Where text is asked for: the key that ends it, and the text.

    What cannot be shown is left out, unless the text must be `exact`, as a name or a password must.
    """
    stand_in = UNREADABLE if exact else ""
    text = typed + "".join(char if keys.is_text(char) else stand_in for char in entry.removeprefix(ENTRY))
    backs_out = text.lower() == ESC.lower() and any(choice.key == ESC for choice in step.choices)
    return ESC if backs_out else ENTER, text
