"""Which format a file is in, and the checks that come before any format's own."""

import re
from contextlib import suppress

from dropfiles import formats
from dropfiles.lines import Lines, split
from dropfiles.record import DropFile, DropFileError

MAX_BYTES = 64 * 1024

_READERS = {
    "DOOR32.SYS": formats.door32_sys,
    "DOOR.SYS": formats.door_sys,
    "CHAIN.TXT": formats.chain_txt,
    "CALLINFO.BBS": formats.callinfo_bbs,
    "DORINFO1.DEF": formats.dorinfo_def,
}
FORMATS = ("BBSDEV.DRP", *_READERS)
"""The one that tells a door the most comes first."""

_SPEED_LINES = {"DOOR32.SYS": 3, "DOOR.SYS": 2, "CHAIN.TXT": 20, "CALLINFO.BBS": 31, "DORINFO1.DEF": 5}
_LEVEL_LINES = {
    "BBSDEV.DRP": 17,
    "DOOR32.SYS": 8,
    "DOOR.SYS": 15,
    "CHAIN.TXT": 11,
    "CALLINFO.BBS": 4,
    "DORINFO1.DEF": 11,
}
SYSOP_LEVEL = 2**31
"""For BBSDEV.DRP's word `sysop`: above any that a door may ask for."""


def format_of(file_name: str) -> str | None:
    """The format that a file of this name holds, in any letter case."""
    name = file_name.upper()
    if name.startswith("DORINFO") and re.fullmatch(r"DORINFO[0-9A-Z]{0,3}\.DEF", name):
        return "DORINFO1.DEF"
    return name if name in FORMATS else None


def parse(data: bytes, file_name: str, now: float) -> DropFile:
    """Read a drop file, or raise DropFileError.

    A file with a format's name must be in that format; under any other name each is tried.
    `now` is in seconds since the epoch, for BBSDEV.DRP, which gives a deadline.
    """
    if len(data) > MAX_BYTES:
        raise DropFileError(1, "the file is over 64 KiB, far too large for a drop file")
    lines = Lines(split(data))
    if not lines:
        raise DropFileError(1, "the file is empty")
    if "\0" in lines.text(1):
        raise DropFileError(1, "the file is binary, and a drop file is lines of text")
    if named := format_of(file_name):
        return _read(named, lines, now)
    if re.fullmatch(r"[0-9]+\.[0-9]+", lines.text(1)):  # no other begins with a version
        return _read("BBSDEV.DRP", lines, now)
    for format in _READERS:
        # DORINFO's own lines prove so little that a damaged DOOR.SYS could pass, its password as the name.
        if format == "DORINFO1.DEF" and not lines.text(4).upper().startswith("COM"):
            continue
        with suppress(DropFileError):
            return _read(format, lines, now)
    raise DropFileError(1, f"not in a format that the door reads ({', '.join(FORMATS)})")


def line_speed(data: bytes, format: str) -> int | None:
    """In bits a second. None for a local call, and where the file does not say."""
    line = _SPEED_LINES.get(format)
    match = re.match(r"[0-9]{1,9}", Lines(split(data)).text(line)) if line else None
    return (int(match[0]) or None) if match else None


def security_level(data: bytes, format: str) -> int:
    """0 where the file has no number for it, as when Wildcat! gives a profile's name."""
    lines, line = Lines(split(data)), _LEVEL_LINES[format]
    if format == "BBSDEV.DRP" and lines.text(line).lower() == "sysop":
        return SYSOP_LEVEL
    return lines.count(line) or 0


def _read(format: str, lines: Lines, now: float) -> DropFile:
    return formats.bbsdev_drp(lines, now) if format == "BBSDEV.DRP" else _READERS[format](lines)
