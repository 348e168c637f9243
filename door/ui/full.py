"""A step on the full screen: its scene, then a prompt, the keys that work, and the status line."""

from functools import lru_cache
from typing import NamedTuple

from ansi import colours
from ansi.charsets import Charset
from ansi.frame import HEIGHT, WIDTH, Frame, Strip, fitted, gap, ink, join
from ansi.painter import Painter
from door.ui import theme, typed_lines
from door.ui.step import SCENE_HEIGHT, Area, Showing, Status, Step

Keys = tuple[tuple[str, str], ...]  # each with its label

_WARNING = colours.on(colours.YELLOW, colours.RED)
_NOTICE = colours.on(colours.BLACK, colours.CYAN)
_BAR_KEY = colours.on(colours.YELLOW, colours.BLUE)
_BAR_TEXT = colours.on(colours.GREY, colours.BLUE)
_NAME_WIDTH = 31
_LEAST_FIELD = 8
_TIME_ENDS = 61
_HELP, _QUIT = ("?", "Help"), ("Q", "Quit")


class _Bar(NamedTuple):
    strip: Strip
    areas: tuple[Area, ...]


class FullScreen:
    def __init__(self, charset: Charset, origin: tuple[int, int] = (0, 0)) -> None:
        self.origin = origin  # the window's row and column, from 0, of the frame's first cell
        self._painter = Painter(charset, origin)

    def show(self, showing: Showing, status: Status) -> bytes:
        return self._painter.paint(frame_of(showing, status))

    def chosen(self, key: str) -> None:
        """The next frame shows what the key did."""

    def leave(self) -> bytes:
        return self._painter.leave()


def centred(size: tuple[int, int] | None) -> tuple[int, int]:
    """The origin that puts the frame in the middle of a window of so many columns and rows."""
    columns, rows = size or (0, 0)
    return max(0, (rows - HEIGHT) // 2), max(0, (columns - WIDTH) // 2)


def frame_of(showing: Showing, status: Status) -> Frame:
    step, refusal, typed = showing.step, showing.refusal, showing.typed
    scene, keys = fitted(step.scene.paint(), SCENE_HEIGHT), _listed(showing)
    if typed is None:
        prompt, cursor = _prompt(refusal, theme.ALARM) if refusal else _prompt(step.prompt, theme.STRONG)
        below = _key_bar(keys, _in_corner(step)).strip
    else:
        prompt, cursor = _field(showing, typed)
        below = ink(f" {refusal}", theme.ALARM) if refusal else _key_bar(keys, _in_corner(step)).strip
    foot = _status_line(status, _ever_ready(showing, keys), step.clock).strip
    return Frame.of([*scene, prompt, below, foot], (SCENE_HEIGHT, cursor))


def areas_of(showing: Showing, status: Status) -> list[Area]:
    """Everywhere in the frame that a click is as good as a key."""
    step, keys = showing.step, _listed(showing)
    offered = {choice.key for choice in step.choices}
    hidden = showing.typed is not None and showing.refusal
    bar = [] if hidden else [area for area in _key_bar(keys, _in_corner(step)).areas if area.key in offered]
    scene = [area for area in step.scene.areas() if area.key in offered]
    return [*scene, *bar, *_status_line(status, _ever_ready(showing, keys), step.clock).areas]


def _prompt(text: str, colour: int) -> tuple[Strip, int]:
    """Its row, and the column for the cursor."""
    words = ink(f" {text} ", colour)
    return words.left(), words.width


def _field(showing: Showing, typed: str) -> tuple[Strip, int]:
    """Its row, and the column for the cursor. A long entry scrolls, so that the cursor stays in sight."""
    room = typed_lines.room(typed, showing.blank) if showing.blank else ""
    over = showing.blank and len(typed) > showing.blank.most
    count = ink(f" {room}" if room else "", theme.ALARM if over else theme.TEXT)
    prompt, entry = ink(f" {showing.step.prompt} ", theme.STRONG), ink(typed, theme.KEY)
    width = max(_LEAST_FIELD, WIDTH - prompt.width - count.width - 1)
    prompt = prompt.part(0, WIDTH - width - count.width - 1)
    cursor = ink(typed[: len(typed) - showing.behind]).width
    hidden = max(0, min(entry.width - width, cursor - width // 2))
    seen, more = entry.part(hidden, hidden + width), ink("<", theme.TEXT)
    if hidden:
        seen = join(more, seen.part(1, width))
    if entry.width > hidden + width:
        seen = join(seen, ink(">", theme.TEXT))
    return join(join(prompt, seen).left(WIDTH - count.width), count), prompt.width + cursor - hidden


def _listed(showing: Showing) -> Keys:
    step = showing.step
    return (*step.legend, *[(c.key, c.label) for c in step.choices if c.label and not c.in_scene])


def _in_corner(step: Step[object]) -> Keys:
    return tuple([(c.key, c.label) for c in step.choices if c.corner and c.label and not c.in_scene])


def _ever_ready(showing: Showing, listed: Keys) -> Keys:
    if showing.typed is not None:
        return ()
    help = (_HELP,) if showing.step.help else ()
    return help if "Q" in dict(listed) else (*help, _QUIT)


@lru_cache(maxsize=1024)
def _key_bar(keys: Keys, corner: Keys) -> _Bar:
    others = tuple(each for each in keys if each not in corner)
    space = 2 if sum(len(key) + len(label) + 3 for key, label in keys) <= WIDTH else 1
    row, inks = SCENE_HEIGHT + 1, (theme.KEY, theme.TEXT)
    start = WIDTH - _width(corner, space) - 1
    left, right = _spaced(others, row, 1, space, inks), _spaced(corner, row, start, space, inks)
    return _Bar(join(join(gap(1), left.strip).left(start), right.strip).left(), right.areas + left.areas)


def _width(keys: Keys, space: int) -> int:
    return len((" " * space).join(f"{key} {label}" for key, label in keys))


def _spaced(keys: Keys, row: int, column: int, space: int, inks: tuple[int, int]) -> _Bar:
    strips, spots = [], []
    for key, label in keys:
        strip = join(ink(key, inks[0]), ink(f" {label}{' ' * space}", inks[1]))
        strips.append(strip)
        spots.append(Area(key, row, column, strip.width - space))
        column += strip.width
    return _Bar(join(*strips), tuple(spots))


@lru_cache(maxsize=8192)  # one or two for each caller
def _status_line(status: Status, keys: Keys, clock: str) -> _Bar:
    turn = ink(f" {clock} " if clock else "", _BAR_KEY)
    if status.notice and not status.warning:
        notice = ink(f" {status.notice}", _NOTICE)
        if notice.width + turn.width > WIDTH:
            return _Bar(notice.left(WIDTH, _NOTICE), ())
        return _Bar(join(notice.left(WIDTH - turn.width, _NOTICE), turn), ())
    name = ink(f" {status.name or 'Double Dealer'}", theme.BAR)
    time_left = ink(
        f" {status.time_left}" if status.name and not (clock and status.minutes_left is None) else "",
        _BAR_TEXT,
    )
    warning = ink(f" {status.warning} " if status.warning else "", _WARNING)
    time_begins = min(_TIME_ENDS, WIDTH - warning.width - 1) - time_left.width
    line = join(name.left(time_begins, theme.BAR), time_left).left(WIDTH, theme.BAR)
    if clock:
        line = line.overlaid(min(_NAME_WIDTH, time_begins - turn.width), turn)
    if status.warning:
        return _Bar(line.overlaid(WIDTH - warning.width, warning), ())
    start = WIDTH - _width(keys, 2) - 1
    end = _spaced(keys, HEIGHT - 1, start, 2, (_BAR_KEY, _BAR_TEXT))
    return _Bar(line.overlaid(start, end.strip).left(), end.areas)
