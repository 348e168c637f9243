"""A step for the web page: its frame, its words and its choices, as JSON that holds only what has changed.

door/web/view.js describes the same message, for the page that reads it.
"""

import json
from base64 import b64encode
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from ansi.frame import HEIGHT, Row, whole
from door.ui import spoken
from door.ui.full import areas_of, frame_of
from door.ui.step import Area, Showing, Status

as_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode

_NO_ROWS = (None,) * HEIGHT


class Browser:
    """Remembers what one page shows."""

    def __init__(self, send: Callable[[bytes], None], whereabouts: Callable[[], tuple[str, str]]) -> None:
        """`whereabouts` gives what the page keeps, to come back to if this call is lost."""
        self._send = send
        self._whereabouts = whereabouts
        self._rows: tuple[Row | None, ...] = _NO_ROWS
        self._facts: dict[str, Any] = {}

    def show(self, showing: Showing, status: Status) -> None:
        step, frame = showing.step, frame_of(showing, status)
        areas = areas_of(showing, status)
        facts = {
            "words": spoken.paragraphs(step.scene.parts()),
            "prompt": step.prompt,
            "refusal": showing.refusal.removesuffix(step.prompt),
            "buttons": _buttons(showing, areas),
            "areas": areas,
            "closeUp": getattr(step.scene, "close_up", None),
            "pictured": getattr(step.scene, "pictured", ()),
            "bands": getattr(step.scene, "bands", None),
            "blank": showing.blank and (*showing.blank, frame.cursor[1]),
            "typed": showing.typed,
            "name": status.name,
            "clock": step.clock or ("" if status.minutes_left is None else status.time_left),
            "notice": status.warning or status.notice,
            "yourTurn": step.your_turn,
            "whereabouts": self._whereabouts(),
        }
        known, self._facts = self._facts, facts
        shown, self._rows = self._rows, frame.rows
        news = {name: fact for name, fact in facts.items() if name not in known or known[name] != fact}
        self._send(_message(news, [_row(y, row) for y, row in enumerate(frame.rows) if row != shown[y]]))

    def show_afresh(self) -> None:
        """All of it, for a page that has connected again."""
        self._send(_message(self._facts, [_row(y, row) for y, row in enumerate(self._rows) if row]))


def _buttons(showing: Showing, areas: list[Area]) -> list[tuple[str, str, bool]]:
    """Each one's key, its label, and whether it is final. One with no label is drawn from its area."""
    step, drawn = showing.step, {area.key for area in areas}
    buttons = [
        (choice.key, label, choice.final)
        for choice in step.choices
        if (label := choice.button or choice.label) or (choice.key in drawn and choice.key != "Q")
    ]
    buttons += [(" ", label, False) for key, label in step.legend if key == "Space" and not step.choices]
    if showing.blank is None:
        keys = [key for key, _, _ in buttons]
        buttons += [("?", "Help", False)] * bool(step.help) + [("Q", "Quit", False)] * ("Q" not in keys)
    return buttons


def _message(facts: dict[str, Any], rows: list[str]) -> bytes:
    return f'{{"rows":[{",".join(rows)}],"facts":{as_json(facts)}}}'.encode(errors="replace")


@lru_cache(maxsize=4096)
def _row(y: int, row: Row) -> str:
    chars, colours = whole(row)
    return as_json((y, chars, b64encode(colours).decode()))
