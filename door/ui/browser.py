"""A step for the web page: its parts, its frame and its choices, as JSON that holds only what has changed.

door/web/view.js describes the same message, for the page that reads it.
"""

import json
from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypeVar

from ansi.frame import Strip, strips
from ansi.keys import ENTER, ESC
from door.ui import spoken
from door.ui.full import areas_of, frame_of
from door.ui.lettering import Style
from door.ui.parts import Card, Part, Text
from door.ui.step import Choice, Showing, Status

T = TypeVar("T")
Role = Literal["", "main", "back", "corner", "current"]

as_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode

_SKIP = " "
_BACK = "Back"
_NO_CELLS = Strip()


class Button(NamedTuple):
    key: str
    label: str
    role: Role = ""


class _Shown(NamedTuple):
    facts: Mapping[str, Any]
    parts: Sequence[Part] = ()
    words: Sequence[str] = ()
    rows: Sequence[Strip] = ()


class Browser:
    """Remembers what one page shows."""

    def __init__(
        self,
        send: Callable[[bytes], None],
        whereabouts: Callable[[], tuple[str, str]],
        drop_keys: Callable[[], None],
    ) -> None:
        """`whereabouts` gives what the page keeps, to come back to if this call is lost."""
        self.by_touch = False  # the page lays the parts out, and needs no frame
        self._send = send
        self._whereabouts = whereabouts
        self._drop_keys = drop_keys
        self._shown = _Shown({})
        self._step = 0
        self._question: tuple[str, Sequence[Button]] = ("", ())
        self._answer: str | None = None  # to the step on show

    def accepts(self, step: int, key: str = "") -> bool:
        """A touch or a form counts once, and only for the step that it was meant for."""
        offered = ("", self._shown.facts.get("back"), *(button.key for button in self._question[1]))
        if step != self._step or self._answer is not None or key not in offered:
            return False
        self._answer = key
        return True

    def show(self, showing: Showing, status: Status) -> None:
        step, buttons = showing.step, _buttons(showing)
        self._number((step.prompt, buttons))
        held = step.scene.parts()
        words = spoken.paragraphs(held)
        frame = None if self.by_touch else frame_of(showing, status)
        blank = showing.blank
        facts = {
            "step": self._step,
            "partCount": len(held),
            "wordCount": len(words),
            "prompt": step.prompt,
            "refusal": showing.refusal.removesuffix(step.prompt),
            "buttons": buttons,
            "back": ESC if any(c.key == ESC for c in step.choices) else "" if step.home or blank else "Q",
            "areas": areas_of(showing, status) if frame else None,
            "blank": blank
            and ("current-password" if blank.secret else "off", frame.cursor[1] if frame else 0),
            "typed": showing.typed,
            "name": status.name,
            "clock": step.clock or ("" if status.minutes_left is None else status.time_left),
            "notice": status.warning or status.notice,
            "links": step.links,
            "yourTurn": step.your_turn,
            "whereabouts": self._whereabouts(),
        }
        before, self._shown = self._shown, _Shown(facts, held, words, strips(frame.rows) if frame else ())
        self._send(_message(before, self._shown))

    def show_afresh(self) -> None:
        """All of it, for a page that has connected again."""
        if self._shown.facts:
            self._send(_message(_Shown({}), self._shown))

    def _number(self, question: tuple[str, Sequence[Button]]) -> None:
        if question != self._question and self._answer == _SKIP:
            self._drop_keys()  # in case its pause had just ended
        if question != self._question or self._answer is not None:
            self._step += 1
        self._question, self._answer = question, None


def _buttons(showing: Showing) -> list[Button]:
    step = showing.step
    main = next((choice.key for choice in step.choices if choice.main), ENTER)
    buttons = [
        Button(choice.key, label, _role(choice, main))
        for choice in step.choices
        if (label := choice.button or choice.label) or choice.in_scene
    ]
    buttons += [Button(_SKIP, label) for key, label in step.legend if key == "Space" and not step.choices]
    if showing.blank is None:
        if step.help:
            buttons.append(Button("?", "Help", "corner"))
        if all(button.key != "Q" for button in buttons):
            buttons.append(Button("Q", "Quit", "corner"))
    return buttons


def _role(choice: Choice[object], main: str) -> Role:
    if choice.label == _BACK:
        return "back"
    if choice.current:
        return "current"
    return "main" if choice.key == main else "corner" if choice.corner else ""


def _message(before: _Shown, now: _Shown) -> bytes:
    known = before.facts
    facts = {name: fact for name, fact in now.facts.items() if name not in known or known[name] != fact}
    rows = ",".join(_row(y, row) for y, row in _changed(before.rows, now.rows))
    held = ",".join(f"[{at},{_described(part)}]" for at, part in _changed(before.parts, now.parts))
    rest = as_json({"words": _changed(before.words, now.words), "facts": facts})
    return f'{{"rows":[{rows}],"parts":[{held}],{rest[1:]}'.encode(errors="replace")


def _changed(before: Sequence[T], now: Sequence[T]) -> list[tuple[int, T]]:
    """Parts are tuples, so two of different kinds can be equal."""
    return [
        (at, each)
        for at, each in enumerate(now)
        if at >= len(before) or each != before[at] or type(each) is not type(before[at])
    ]


def _described(thing: Any) -> str:
    """A part, or anything in one, as JSON."""
    if isinstance(thing, Card):
        return _card(thing)
    if isinstance(thing, (str, int, float)):
        return as_json(thing)
    if isinstance(thing, Strip):
        return as_json((thing.chars, b64encode(thing.colours).decode()))
    if isinstance(thing, Text):
        spans = thing.text.split("*") if thing.stressed else [thing.text]
        return as_json({"kind": "text", "spans": spans, "tone": thing.tone, "centred": thing.centred})
    if hasattr(thing, "_fields"):
        return _record(thing)
    return f"[{','.join(map(_described, thing))}]"


def _record(thing: Any) -> str:
    """A field that is empty, false or 0 is left out."""
    kind = [f'"kind":"{type(thing).__name__.lower()}"'] if isinstance(thing, Part) else []
    fields = [
        f'"{name}":{_described(value)}'
        for name, value in zip(thing._fields, thing, strict=True)
        if value and value != _NO_CELLS and not isinstance(value, Style)
    ]
    return f"{{{','.join(kind + fields)}}}"


_card = lru_cache(maxsize=4096)(_record)  # a move sends again every card that lies beside the one that moved


@lru_cache(maxsize=4096)
def _row(y: int, row: Strip) -> str:
    return as_json((y, row.chars, b64encode(row.colours).decode()))
