"""A step for the web page: its parts, its frame and its choices, as JSON that holds only what has changed.

door/web/view.js describes the same message, for the page that reads it.
"""

import json
from base64 import b64encode
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any

from ansi.frame import HEIGHT, Row, Strip, whole
from door.ui import spoken
from door.ui.full import areas_of, frame_of
from door.ui.lettering import Style
from door.ui.parts import Card, Part, Text
from door.ui.step import Area, Showing, Status

as_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode

_NO_CELLS = Strip()
_NO_ROWS = (None,) * HEIGHT


class Browser:
    """Remembers what one page shows."""

    def __init__(self, send: Callable[[bytes], None], whereabouts: Callable[[], tuple[str, str]]) -> None:
        """`whereabouts` gives what the page keeps, to come back to if this call is lost."""
        self.by_touch = False
        self._send = send
        self._whereabouts = whereabouts
        self._rows: tuple[Row | None, ...] = _NO_ROWS
        self._parts: Sequence[Part] = ()
        self._facts: dict[str, Any] = {}

    def show(self, showing: Showing, status: Status) -> None:
        step, frame = showing.step, frame_of(showing, status)
        areas = areas_of(showing, status)
        held = step.scene.parts()
        facts = {
            "partCount": len(held),
            "words": spoken.paragraphs(held),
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
        before, self._parts = dict(enumerate(self._parts)), held
        changed = [(at, part) for at, part in enumerate(held) if not _is_same(part, before.get(at))]
        rows = [_row(y, row) for y, row in enumerate(frame.rows) if row != shown[y]]
        self._send(_message(news, changed, rows))

    def show_afresh(self) -> None:
        """All of it, for a page that has connected again."""
        rows = [_row(y, row) for y, row in enumerate(self._rows) if row]
        self._send(_message(self._facts, enumerate(self._parts), rows))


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
        if step.help:
            buttons.append(("?", "Help", False))
        if "Q" not in keys:
            buttons.append(("Q", "Quit", False))
    return buttons


def _is_same(part: Part, other: Part | None) -> bool:
    return type(part) is type(other) and part == other


def _message(facts: dict[str, Any], held: Iterable[tuple[int, Part]], rows: list[str]) -> bytes:
    described = ",".join(f"[{at},{_described(part)}]" for at, part in held)
    message = f'{{"rows":[{",".join(rows)}],"parts":[{described}],"facts":{as_json(facts)}}}'
    return message.encode(errors="replace")


def _described(thing: Any) -> str:
    """A part, or anything in one, as JSON."""
    if isinstance(thing, Card):
        return _card(thing)
    if isinstance(thing, str | int | float):
        return as_json(thing)
    if isinstance(thing, Strip):
        return as_json((thing.chars, b64encode(thing.colours).decode()))
    if isinstance(thing, Text):
        spans = thing.text.split("*") if thing.stressed else [thing.text]
        return as_json({"kind": "text", "spans": spans, "tone": thing.tone, "centred": thing.centred})
    return _fields(thing) if hasattr(thing, "_fields") else f"[{','.join(map(_described, thing))}]"


def _fields(thing: Any) -> str:
    """One that is empty, false or 0 is left out."""
    fields = [f'"kind":"{type(thing).__name__.lower()}"'] if isinstance(thing, Part) else []
    fields += [
        f'"{name}":{_described(value)}'
        for name, value in zip(thing._fields, thing, strict=True)
        if value and value != _NO_CELLS and not isinstance(value, Style)
    ]
    return f"{{{','.join(fields)}}}"


_card = lru_cache(maxsize=4096)(_fields)  # a move leaves most cards as they were


@lru_cache(maxsize=4096)
def _row(y: int, row: Row) -> str:
    chars, colours = whole(row)
    return as_json((y, chars, b64encode(colours).decode()))
