"""Working out a terminal's character set: from its name, and from how far three bytes move its cursor."""

from ansi.charsets import ASCII, CP437, CP437_HEART, UTF8, Charset
from door.calls.call import Call

_NAME_SECONDS = 0.15
_PROBE_SECONDS = 0.25
# A sign, "where is the cursor?", and spaces over the evidence. Its bytes, E2 94 AC, take one cell in UTF-8
# and three in CP437. On a Latin-1 or 7-bit terminal the middle one is an idle control code, so they take two.
_PROBE = "\r┬\x1b[6n\r   \r".encode()
_BY_COLUMN = {2: UTF8, 3: ASCII, 4: CP437}

_WITH_HEART = ("syncterm", "cterm")
_BBS_TERMINALS = (*_WITH_HEART, "ansi", "pcansi", "pc3", "netrunner", "qodem")
_UNIX_TERMINALS = ("xterm", "screen", "tmux", "linux", "rxvt", "putty", "alacritty", "foot", "konsole", "st-")
_TELETYPES = ("dumb", "glasstty")


async def detect(call: Call, *, probe: bool) -> None:
    """Ask the terminal, and wait a moment for it. A later answer still counts, and repaints the screen."""
    await call.wait_until(lambda: call.line.terminal is not None, _NAME_SECONDS)
    if probe and not (call.line.terminal or "").startswith(_BBS_TERMINALS + _TELETYPES):
        call.line.send(_PROBE)
        await call.wait_until(lambda: call.report is not None, _PROBE_SECONDS)


def likely_charset(call: Call) -> Charset:
    """What the terminal did counts for more than what it calls itself."""
    name = call.line.terminal or ""
    measured = _BY_COLUMN.get(call.report.column) if call.report else None
    if name.startswith(_WITH_HEART) and measured in (None, CP437):
        return CP437_HEART
    if measured:
        return measured
    if name.startswith(_UNIX_TERMINALS):
        return UTF8
    return ASCII if name.startswith(("vt", *_TELETYPES)) else CP437


def is_teletype(call: Call) -> bool:
    return (call.line.terminal or "").startswith(_TELETYPES)
