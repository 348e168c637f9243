"""A step as plain scrolling text, with no escape codes: for screen readers, teletypes and narrow screens."""

from ansi.cells import cells, inert
from ansi.charsets import Charset
from door.screens.step import Showing, Status
from door.screens.theme import wrap


class PlainText:
    def __init__(self, charset: Charset, width: int, preface: str = "") -> None:
        self._charset = charset
        self._width = width
        self._preface = preface
        self._last: Showing | None = None
        self._told: set[str] = set()
        self._warning = ""
        self._echo = ""
        self._at_prompt = False

    def show(self, showing: Showing, status: Status) -> bytes:
        last, self._last = self._last, showing
        warning = status.warning if status.warning != self._warning else ""
        self._warning = status.warning
        same_step = last is not None and last.step is showing.step
        if last and same_step and not (warning or self._echo or (showing.refusal and showing is not last)):
            return self._charset.encode(_retype(last.typed or "", showing.typed or ""))

        paragraphs = [self._preface] + ([] if same_step else self._news(showing, status))
        paragraphs += [warning and f"{warning} ({status.time_left})", showing.refusal]
        if not same_step:
            paragraphs += [*self._listing(showing), self._keys(showing)]
        paragraphs.append(showing.step.prompt)
        lines = [
            line for text in paragraphs for part in text.splitlines() for line in wrap(part, self._width)
        ]
        text = self._end_prompt() + "\r\n" * (not same_step) + "\r\n".join(map(cells, lines))
        self._preface, self._at_prompt = "", True
        return self._charset.encode(f"{text} {cells(showing.typed or '')}")

    def chosen(self, key: str) -> None:
        """Echoed with the next step, so that each update stays one write."""
        self._echo = inert(key) if len(key) == 1 else " "

    def leave(self) -> bytes:
        return self._charset.encode(self._end_prompt())

    def _end_prompt(self) -> str:
        echo, self._echo = self._echo, ""
        return f"{echo}\r\n" if self._at_prompt else ""

    def _news(self, showing: Showing, status: Status) -> list[str]:
        paragraphs = [status.name and f"{status.name}: {status.time_left}.", *showing.step.scene.tell()]
        told, self._told = self._told, set(paragraphs)
        return [text for text in paragraphs if text not in told]

    def _listing(self, showing: Showing) -> list[str]:
        return [f"{c.key}) {c.label}" for c in showing.step.choices if c.label and c.in_scene]

    def _keys(self, showing: Showing) -> str:
        step = showing.step
        keys = [(c.key, c.label) for c in step.choices if c.label and not c.in_scene]
        if not any(choice.in_scene for choice in step.choices):
            keys[:0] = step.legend
        if step.choices and showing.typed is None:
            keys += [("?", "Help")] * bool(step.help) + [("Q", "Quit")] * ("Q" not in dict(keys))
        return ", ".join(f"{key}={label}" for key, label in keys)


def _retype(old: str, new: str) -> str:
    """Typing only ever adds to the end of a line or takes from it."""
    kept = min(len(old), len(new))
    return "\b \b" * len(cells(old[kept:])) + cells(new[kept:])
