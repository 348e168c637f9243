"""A terminal's character set, from its name and how far three bytes move its cursor; and its size."""

import time

from ansi.charsets import ASCII, CHARSETS, CP437, CP437_HEART, UTF8, Charset
from door.calls.call import Call
from door.lines.line import Way

_NAME_SECONDS, _ANSWERING_SECONDS = 0.15, 1.0
_PROBE_SECONDS = 0.25
# A sign, "where is the cursor?", and spaces over the evidence. Its bytes, E2 94 AC, take one cell in UTF-8
# and three in CP437. On a Latin-1 or 7-bit terminal the middle one is an idle control code, so they take two.
_PROBE = "\r┬\x1b[6n\r   \r".encode()
_SIZE_PROBE = b"\x1b[s\x1b[255B\x1b[255C\x1b[6n\x1b[u"  # the same question, from the far corner
_BY_COLUMN = {2: UTF8, 3: ASCII, 4: CP437}

_WITH_HEART = ("syncterm", "cterm")
_BBS_TERMINALS = (*_WITH_HEART, "ansi", "pcansi", "pc3", "netrunner", "qodem")
_UNIX_TERMINALS = ("xterm", "screen", "tmux", "linux", "rxvt", "putty", "alacritty", "foot", "konsole", "st-")
_TELETYPES = ("dumb", "glasstty")


async def detect(call: Call, *, probe: bool) -> None:
    """Ask the terminal, and wait a moment for it. A later answer still counts, and repaints the screen."""
    line, start = call.line, time.monotonic()
    await call.wait_until(lambda: line.terminal is not None, _NAME_SECONDS)
    await _hear_names(call, start)
    if probe and not line.by_lines and not (line.terminal or "").startswith(_BBS_TERMINALS + _TELETYPES):
        line.send(_PROBE)
        await call.wait_until(lambda: call.report is not None, _PROBE_SECONDS)
        await _hear_names(call, start)
    if line.way is Way.SSH and line.size is None and not is_teletype(call):  # a pty of no believable size
        call.sizing = True
        line.send(_SIZE_PROBE)
        await call.wait_until(lambda: not call.sizing, _PROBE_SECONDS)


async def _hear_names(call: Call, start: float) -> None:
    """A client that has begun to answer is worth waiting for: its third name may ask for plain text."""
    line = call.line
    await call.wait_until(lambda: line.terminal is not None or not line.introducing, _ANSWERING_SECONDS)
    seconds = min(max(_NAME_SECONDS, 2 * (time.monotonic() - start)), _ANSWERING_SECONDS)
    await call.wait_until(lambda: not line.introducing, seconds)


def likely_charset(call: Call) -> Charset:
    """What the terminal did counts for more than what it calls itself."""
    name = call.line.terminal or ""
    measured = _BY_COLUMN.get(call.report.column) if call.report else None
    if name.startswith(_WITH_HEART) and measured in (None, CP437):
        return CP437_HEART
    if measured:
        return measured
    if call.line.by_lines and not name.startswith(_UNIX_TERMINALS):
        return CHARSETS.get(call.line.charset, ASCII)
    if name.startswith(_UNIX_TERMINALS):
        return UTF8
    return ASCII if name.startswith(("vt", *_TELETYPES)) else CP437


def is_teletype(call: Call) -> bool:
    return (call.line.terminal or "").startswith(_TELETYPES)
