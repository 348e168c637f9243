"""A step as plain scrolling text, with no escape codes: for screen readers, teletypes and narrow screens.

Every line is read aloud or costs paper, so a step leaves out whatever the step before it also had.
"""

from os.path import commonprefix

from ansi.cells import cells
from ansi.charsets import Charset
from door.ui import spoken
from door.ui.step import Showing, Status, Step
from door.ui.theme import wrap

_REMINDER_MINUTES = 10
_ANSWER_WIDTH = 2  # a space and a key follow the prompt


class PlainText:
    def __init__(self, charset: Charset, width: int, remark: str = "") -> None:
        self._charset = charset
        self._width = width
        self._remark = remark
        self._last: Showing | None = None
        self._printed: set[str] = set()
        self._listed: dict[str, str] = {}
        self._reminded: tuple[str, int] = ("", 0)
        self._warning = self._notice = ""
        self._echo = ""

    def show(self, showing: Showing, status: Status) -> bytes:
        last, step = self._last, showing.step
        warning = "\n".join(filter(None, [self._new_warning(status), self._new_notice(status)]))
        # The full screen shows a refusal in place of the prompt, so some end with it.
        refusal = "" if showing.unprompted else showing.refusal.removesuffix(step.prompt)
        if last is None or last.step is not step:
            # The remark is for a small window, where only the last lines stay in sight.
            news = [self._reminder(status), *self._news(showing), self._remark, warning]
            retyping = showing.typed and last and last.typed is not None
            carries_on = (
                last
                and last.step.prompt == step.prompt
                and (showing.unprompted or retyping or showing.refusal)
            )
            if any(news) or not carries_on:
                return self._say(showing, [*news, refusal], gap=True)
        if not showing.unprompted and (showing.refusal or showing.typed is None):
            return self._say(showing, [warning, refusal, _keys(showing)])
        if warning:
            return self._say(showing, [warning])
        self._last = showing
        return self._charset.encode(_retype(last, showing))

    def chosen(self, key: str) -> None:
        """Echoed with the next step, so that each update stays one write."""
        self._echo = cells(key) if len(key) == 1 else ""

    def leave(self) -> bytes:
        return self._charset.encode(self._end_prompt())

    def _say(self, showing: Showing, paragraphs: list[str], *, gap: bool = False) -> bytes:
        lines = [""] if gap else []
        lines += (
            line for text in paragraphs for part in text.splitlines() for line in wrap(part, self._width)
        )
        lines += wrap(showing.step.prompt.strip(), self._width - _ANSWER_WIDTH)
        text = self._end_prompt() + "\r\n".join(cells(line).rstrip(" ") for line in lines)
        self._last, self._remark = showing, ""
        return self._charset.encode(f"{text} {_retype(None, showing)}")

    def _end_prompt(self) -> str:
        echo, self._echo = self._echo, ""
        return f"{echo}\r\n" if self._last else ""

    def _news(self, showing: Showing) -> list[str]:
        """A list of choices is told whole, unless it only has a new word on some of the same keys."""
        listing, listed = _listing(showing.step), self._listed
        paragraphs = [*spoken.paragraphs(showing.step.scene.parts()), _keys(showing)]
        before, self._printed, self._listed = self._printed, set(paragraphs), listing
        same = (
            self._last and self._last.step.prompt == showing.step.prompt and listed.keys() == listing.keys()
        )
        choices = [line for key, line in listing.items() if not (same and listed[key] == line)]
        *scene, keys = ("" if text in before else text for text in paragraphs)
        return [*scene, "" if listing == listed else "\n".join(choices), keys]

    def _reminder(self, status: Status) -> str:
        """The status line, when the name changes and now and then as the time runs down."""
        name, minutes = status.name, status.minutes_left
        reminded, self._reminded = self._reminded, (name, ((minutes or 0) - 1) // _REMINDER_MINUTES)
        if not name or reminded == self._reminded:
            return ""
        return f"Playing as {name}." if minutes is None else f"Playing as {name}, {status.time_left}."

    def _new_warning(self, status: Status) -> str:
        warned, self._warning = self._warning, status.warning
        if status.warning in ("", warned):
            return ""
        return status.warning if status.minutes_left is None else f"{status.warning} ({status.time_left})"

    def _new_notice(self, status: Status) -> str:
        before, self._notice = self._notice, status.notice
        return "\n".join(line for line in status.notice.splitlines() if line not in before.splitlines())


def _listing(step: Step[object]) -> dict[str, str]:
    return {c.key: f"{c.key}) {c.label}" for c in step.choices if c.label and c.in_scene}


def _keys(showing: Showing) -> str:
    step = showing.step
    keys = [(c.key, c.label) for c in step.choices if c.label and not c.in_scene]
    if not any(choice.in_scene for choice in step.choices):
        keys[:0] = step.legend
    if step.choices and showing.typed is None:
        if step.help:
            keys.append(("?", "Help"))
        if all(choice.key != "Q" for choice in step.choices):
            keys.append(("Q", "Quit"))
    limit = [f"up to {showing.blank.most} characters"] if showing.blank and showing.blank.counted else []
    return ", ".join([*(f"{key}={label}" for key, label in keys), *limit])


def _retype(last: Showing | None, showing: Showing) -> str:
    """From one state of a field to the next, with backspaces alone. A full one rings as more is typed."""
    (old, was_at), (new, at) = _field(last), _field(showing)
    same = len(commonprefix([old, new]))  # noqa: RUF071
    if old == new:
        return "\b" * (was_at - at) + new[was_at:at]
    if was_at == len(old) and at == len(new) == same:
        return "\b \b" * (len(old) - same)
    start, spare = min(same, was_at), max(0, len(old) - len(new))
    over = last and showing.blank and len(showing.typed or "") > showing.blank.most
    written = "\b" * (was_at - start) + new[start:] + " " * spare + "\b" * (len(new) + spare - at)
    return f"\a{written}" if over else written


def _field(showing: Showing | None) -> tuple[str, int]:
    """Its cells, and how many come before the cursor."""
    if not showing or not showing.typed:
        return "", 0
    return cells(showing.typed), len(cells(showing.typed[: len(showing.typed) - showing.behind]))
