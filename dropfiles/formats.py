"""One reader for each format. Their line numbers count from 1, as the formats' own documents do."""

import codecs
import re
from contextlib import suppress
from datetime import UTC, datetime

from dropfiles import writers
from dropfiles.lines import Lines
from dropfiles.record import Counted, DropFile, DropFileError, EitherLine, Encoding

# ASCII, ANSI, Avatar, RIP, Max Graphics: all that go beyond ANSI include it.
_EMULATIONS = {"0": False, "1": True, "2": True, "3": True, "4": True}
_RAW_TELNET_BOARDS = ("wwiv", "mystic", "talisman", "gamesrv")
_BBSDEV_LINES = {"LOCAL": False, "STDIO": False, "SOCKET": True}
_BBSDEV_HARDWARE = ("serial", "winserial", "uart", "fossil")


def door_sys(lines: Lines) -> DropFile:
    if not lines.text(1).upper().startswith("COM"):
        raise DropFileError(1, "not a COM port, so this is some other format than DOOR.SYS")
    lines.need(21, "DOOR.SYS")
    wrapped = _wrapped_conferences(lines)
    length = len(lines) - wrapped
    # After the 31-line kind, line 36 may be any stray text.
    name, alias = _names(lines, 10, lines.text(36 + wrapped) if length >= 52 else "")
    return _kind(writers.door_sys_counts_time(lines))(
        "DOOR.SYS",
        name,
        alias,
        # A file that stops on line 26 may have lost some of its digits.
        user_number=_user_number(lines, 26 + wrapped) if length > 26 else None,
        node=lines.count(4),
        seconds_left=_door_sys_time(lines),
        ansi=lines.choice(20, "the graphics mode", {"GR": True, "RIP": True, "NG": False, "7E": False}),
    )


def _wrapped_conferences(lines: Lines) -> int:
    """How many extra lines the conference list on line 23 runs over."""
    rows = 0
    while "," in (text := lines.text(23 + rows)) and not text.strip("0123456789, "):
        rows += 1
    extra = max(rows - 1, 0)
    # In a file of a standard length nothing has moved, whatever those lines hold.
    return 0 if len(lines) in (31, 52) else extra


def _door_sys_time(lines: Lines) -> int | None:
    seconds, minutes = lines.number(18), lines.number(19)
    if seconds is None and minutes is None:
        return lines.time_left(18, 1) or lines.time_left(19, 60)
    if minutes is None:
        return seconds
    # The seconds are the first to be capped or to overflow, so they only refine the minutes.
    if seconds is not None and seconds > 0 and (minutes <= 0 or abs(seconds - minutes * 60) < 60):
        return seconds
    return minutes * 60


def door32_sys(lines: Lines) -> DropFile:
    telnet = lines.choice(1, "the comm type", {"0": False, "1": False, "2": True, "3": False})
    lines.need(11, "DOOR32.SYS")
    software = writers.door32_software(lines)
    wwiv = software.startswith("wwiv")
    # Boards that really give stdio write 0, 1 or -1, the last sometimes unsigned.
    handle = lines.number(2) or 0
    socket = handle if telnet and 2 < handle < 2**31 - 1 else None
    relayed = software.startswith(("synchronet", "enigma"))
    kind = EitherLine if software.startswith("magicka") else _kind(writers.door32_counts_time(software))
    return kind(
        "DOOR32.SYS",
        *_names(lines, 6, lines.text(7)),
        user_number=_user_number(lines, 5),
        node=lines.count(11),
        seconds_left=lines.time_left(9, 1 if wwiv else 60),
        ansi=lines.choice(10, "the emulation", _EMULATIONS),
        socket=socket,
        # WWIV on Unix writes type 0 in every mode, so its socket has to be named by a flag.
        raw_telnet=wwiv or (socket is not None and not relayed),
    )


def dorinfo_def(lines: Lines) -> DropFile:
    lines.need(12, "DORINFO1.DEF")
    first, last = lines.text(7), lines.text(8)
    # ENiGMA½ and x/84 write a one-word alias on both lines.
    name = first if first == last else f"{first} {last}".strip()
    if not name:
        raise DropFileError(7, "the caller's name is blank")
    return _kind(writers.dorinfo_counts_time(lines))(
        "DORINFO1.DEF",
        name,
        ansi=lines.choice(10, "the graphics mode", _EMULATIONS),
        seconds_left=lines.time_left(12, 60),
        board_name=lines.text(1) or None,
    )


def chain_txt(lines: Lines) -> DropFile:
    if lines.number(1) is None:
        raise DropFileError(1, "not a user number, so this is some other format than CHAIN.TXT")
    lines.need(17, "CHAIN.TXT")
    return _kind(writers.chain_counts_time(lines))(
        "CHAIN.TXT",
        *_names(lines, 3, lines.text(2)),
        user_number=_user_number(lines, 1),
        ansi=lines.choice(14, "the ANSI flag", {"0": False, "1": True}),
        seconds_left=lines.time_left(16, 1),
        board_name=lines.text(22) or None,
        # Line 10 is left alone: some boards put the pager's page length there.
        columns=_size(lines, 9),
    )


def callinfo_bbs(lines: Lines) -> DropFile:
    lines.need(9, "CALLINFO.BBS")
    return Counted(
        "CALLINFO.BBS",
        *_names(lines, 1, ""),
        user_number=_user_number(lines, 8),
        # x/84 leaves a line out, which puts the door's number on line 35.
        node=lines.count(35) if len(lines) >= 36 else None,
        seconds_left=lines.time_left(5, 60),
        ansi=lines.choice(6, "the colour mode", {"COLOR": True, "MONO": False}),
    )


def bbsdev_drp(lines: Lines, now: float) -> DropFile:
    if not re.fullmatch(r"1\.[0-9]+", lines.text(1)):
        raise DropFileError(1, "not version 1.x of BBSDEV.DRP")
    lines.need(19, "BBSDEV.DRP")
    if (comm := lines.text(2).lower()) in _BBSDEV_HARDWARE:
        raise DropFileError(2, f"the door cannot drive a {comm} line; have the board use stdio or a socket")
    socket = None
    if lines.choice(2, "the comm type", _BBSDEV_LINES):
        socket = lines.count(3)
        if socket is None or socket >= 2**31 - 1:
            raise DropFileError(3, "not a socket handle, though line 2 promises one")
    return Counted(
        "BBSDEV.DRP",
        *_names(lines, 4, lines.text(4)),
        user_number=lines.text(5) or None,
        node=lines.count(18),
        ansi=lines.choice(8, "the ANSI flag", {"Y": True, "N": False}),
        seconds_left=_seconds_until(lines, 11, now) if lines.text(11) else None,
        untimed=not lines.text(11),
        socket=socket,
        raw_telnet=socket is not None and writers.software(lines, 14).startswith(_RAW_TELNET_BOARDS),
        encoding=_encoding(lines.text(12)),
        board_name=lines.text(15) or None,
        columns=_size(lines, 6),
        rows=_size(lines, 7),
    )


def _kind(counts_time: bool) -> type[DropFile]:
    return Counted if counts_time else DropFile


def _encoding(name: str) -> Encoding | None:
    """ASCII for every character set that the door lacks: it is the part that they all share."""
    with suppress(LookupError, ValueError):
        if (known := codecs.lookup(name).name) in ("cp437", "utf-8"):
            return "cp437" if known == "cp437" else "utf-8"
    return "ascii" if name else None


def _seconds_until(lines: Lines, line: int, now: float) -> int:
    try:
        deadline = datetime.fromisoformat(lines.text(line).upper())
    except ValueError:
        raise DropFileError(line, "the deadline should look like 2026-08-29T19:30:00Z") from None
    return int(deadline.replace(tzinfo=deadline.tzinfo or UTC).timestamp() - now)


def _names(lines: Lines, name_line: int, alias: str) -> tuple[str, str | None]:
    name = lines.text(name_line)
    # Talisman calls everyone without a real name UNKNOWN; taking that would make them one person.
    if alias and name in ("", "UNKNOWN"):
        name = alias
    if not name:
        raise DropFileError(name_line, "the caller's name is blank")
    return name, alias or None


def _user_number(lines: Lines, line: int) -> str | None:
    number = lines.count(line)
    return None if number is None else str(number)


def _size(lines: Lines, line: int) -> int | None:
    size = lines.count(line)
    return size if size and size < 2**16 else None
