"""A step on the full screen: its scene, then a prompt, the keys that work, and the status line."""

from functools import lru_cache

from ansi import colours
from ansi.charsets import Charset
from ansi.frame import BLANK, WIDTH, Frame, Row, Strip, ink, join
from ansi.painter import Painter
from door.ui import theme
from door.ui.step import SCENE_HEIGHT, Showing, Status

_WARNING = colours.on(colours.YELLOW, colours.RED)
_NOTICE = colours.on(colours.BLACK, colours.CYAN)
_BAR_KEY = colours.on(colours.YELLOW, colours.BLUE)
_NAME_WIDTH = 37
_CORNER = (("H", "Hint"), ("L", "Ledger"))


class FullScreen:
    def __init__(self, charset: Charset) -> None:
        self._painter = Painter(charset)

    def show(self, showing: Showing, status: Status) -> bytes:
        return self._painter.paint(frame_of(showing, status))

    def chosen(self, key: str) -> None:
        """The next frame shows what the key did."""

    def leave(self) -> bytes:
        return self._painter.leave()


def frame_of(showing: Showing, status: Status) -> Frame:
    step, refusal, typed = showing[:3]
    scene = step.scene.paint()[:SCENE_HEIGHT]
    keys = (*step.legend, *((c.key, c.label) for c in step.choices if c.label and not c.in_scene))
    if typed is None:
        prompt = ink(f" {refusal} ", theme.ALARM) if refusal else ink(f" {step.prompt} ", theme.STRONG)
        below = _key_bar(keys)
    else:
        # A long entry scrolls, so that its end stays in sight.
        prompt, entry = ink(f" {step.prompt} ", theme.STRONG), ink(typed, theme.KEY)
        hidden = max(0, prompt.width + entry.width - WIDTH + 1)
        prompt = join(prompt, entry.part(hidden, entry.width))
        below = ink(f" {refusal}", theme.ALARM) if refusal else _key_bar(keys)
    own_q = any(key == "Q" for key, _ in keys)
    hints = () if typed is not None else (("?", "Help"),) * bool(step.help) + (("Q", "Quit"),) * (not own_q)
    rows: list[Row] = [
        *scene,
        *[BLANK] * (SCENE_HEIGHT - len(scene)),
        prompt,
        below,
        _status_line(status, hints, step.clock),
    ]
    return Frame.of(rows, (SCENE_HEIGHT, prompt.width))


@lru_cache(maxsize=512)
def _key_bar(keys: tuple[tuple[str, str], ...]) -> Strip:
    """Keys that are on offer step after step keep to the corner, where they need not be sent again."""
    corner = _spaced([each for each in keys if each in _CORNER], 2)
    others = [each for each in keys if each not in _CORNER]
    roomy = _spaced(others, 2)
    bar = roomy if roomy.width + corner.width < WIDTH else _spaced(others, 1)
    return join(bar.left(WIDTH - corner.width), corner)


def _spaced(keys: list[tuple[str, str]], space: int) -> Strip:
    """[F]orm where a label starts with its key, and otherwise [Esc] Back."""
    labels = (f"[{key}]{label[1:] if label[:1] == key else f' {label}'}" for key, label in keys)
    # One colour: this line changes at most keys, and two would cost ten bytes a label.
    return ink(" " * bool(keys) + (" " * space).join(labels), theme.KEY)


@lru_cache(maxsize=8192)  # one or two for each caller
def _status_line(status: Status, hints: tuple[tuple[str, str], ...], clock: str) -> Strip:
    if status.notice and not status.warning:
        return ink(f" {status.notice}", _NOTICE).left(WIDTH, _NOTICE)
    name = ink(f" {status.name or 'Double Dealer'}", theme.BAR).left(_NAME_WIDTH, theme.BAR)
    if clock:
        name = name.overlaid(_NAME_WIDTH - len(clock) - 2, ink(f" {clock} ", _BAR_KEY))
    time_left = ink(f" {status.time_left}" if status.name else "", theme.BAR)
    keys = join(*(join(ink(f"[{key}]", _BAR_KEY), ink(f" {label} ", theme.BAR)) for key, label in hints))
    end = ink(f" {status.warning} ", _WARNING) if status.warning else keys
    return join(name, time_left).left(WIDTH, theme.BAR).overlaid(WIDTH - end.width, end)
