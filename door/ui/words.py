"""What a word means on a line that was typed whole: a key, the name of one, or a choice's label."""

from ansi.keys import DOWN, ENTER, ESC, LEFT, REDRAW, RIGHT, TAB, UP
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


def key_for(word: str, step: Step[object]) -> str:
    """A word that means nothing here is returned as it is, and is no key."""
    if len(word) <= 1:
        return word or " "
    labelled = [each.key for each in step.choices if each.label.lower().split()[:1] == [word.lower()]]
    return labelled[0] if len(labelled) == 1 else _NAMED.get(word.lower(), f'"{word[:_LONGEST]}"')
