"""What a word means on a line that was typed whole: a key, the name of one, or a choice's label."""

from ansi.keys import DOWN, ENTER, ESC, LEFT, REDRAW, RIGHT, TAB, UNREADABLE, UP
from door.calls.answers import ENTRY
from door.ui.step import Step

HOW = (
    "Type a key and then Enter, or several keys with spaces between them. "
    "For Esc type esc, and to hear everything again, again."
)

_LONGEST = 20
_NAMED = {key.lower(): key for key in (ENTER, ESC, TAB, UP, DOWN, LEFT, RIGHT)} | {
    "space": " ",
    "help": "?",
    "quit": "Q",
    "again": REDRAW,
}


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
    text = typed + "".join(char if char.isprintable() else stand_in for char in entry.removeprefix(ENTRY))
    backs_out = text.lower() == ESC.lower() and any(choice.key == ESC for choice in step.choices)
    return ESC if backs_out else ENTER, text
