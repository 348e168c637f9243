"""A step on the full screen: its scene, then a prompt, the keys that work, and the status line."""

from functools import lru_cache

from ansi import colours
from ansi.charsets import Charset
from ansi.frame import BLANK, WIDTH, Frame, Strip, gap, ink, join
from ansi.painter import Painter
from door.screens import theme
from door.screens.step import SCENE_HEIGHT, Showing, Status

_WARNING = colours.on(colours.YELLOW, colours.RED)
_BAR_KEY = colours.on(colours.YELLOW, colours.BLUE)
_NAME_WIDTH = 37


class FullScreen:
    def __init__(self, charset: Charset) -> None:
        self._painter = Painter(charset)

    def show(self, showing: Showing, status: Status) -> bytes:
        step, refusal, typed = showing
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
        hints = (
            () if typed is not None else (("?", "Help"),) * bool(step.help) + (("Q", "Quit"),) * (not own_q)
        )
        rows = [*scene, *[BLANK] * (SCENE_HEIGHT - len(scene)), prompt, below, _status_line(status, hints)]
        return self._painter.paint(Frame.of(rows, (SCENE_HEIGHT, prompt.width)))

    def chosen(self, key: str) -> None:
        """The next frame shows what the key did."""

    def leave(self) -> bytes:
        return self._painter.leave()


@lru_cache(maxsize=512)
def _key_bar(keys: tuple[tuple[str, str], ...]) -> Strip:
    labels = [theme.key_label(key, label) for key, label in keys]
    roomy = sum(label.width + 2 for label in labels) <= WIDTH + 1
    spaced = (join(gap(1 + (roomy and i > 0)), label) for i, label in enumerate(labels))
    return join(*spaced).left()


@lru_cache(maxsize=8192)  # one or two for each caller
def _status_line(status: Status, hints: tuple[tuple[str, str], ...]) -> Strip:
    name = ink(f" {status.name or 'Double Dealer'}", theme.BAR).left(_NAME_WIDTH, theme.BAR)
    time_left = ink(f" {status.time_left}" if status.name else "", theme.BAR)
    keys = join(*(join(ink(f"[{key}]", _BAR_KEY), ink(f" {label} ", theme.BAR)) for key, label in hints))
    end = ink(f" {status.warning} ", _WARNING) if status.warning else keys
    return join(name, time_left).left(WIDTH, theme.BAR).overlaid(WIDTH - end.width, end)
