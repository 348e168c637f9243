"""Which board wrote a file, where that changes what it means. Few say, so their habits must tell."""

import re

from dropfiles.lines import Lines

_SOFTWARE = re.compile(r"(synchronet|mystic|wwiv|talisman|gamesrv|elebbs|winserver)\b(.*\d|$)|.*\d\.\d")
_SYNCHRONET_FLAGS = re.compile(rb"[A-Z ]{26}")


def software(lines: Lines, line: int) -> str:
    """In lower case, and without any colour codes."""
    return re.sub(r"\x1b\[[0-9;]*m|\|[0-9]{2}", "", lines.text(line)).strip().lower()


def door32_software(lines: Lines) -> str:
    """ENiGMA½ always writes 115200 baud, and the board's name where a version belongs."""
    named = software(lines, 4)
    # 546 minutes is its figure for no limit, and in older versions for every call.
    if lines.number(3) == 115200 and (lines.number(9) == 546 or not _SOFTWARE.match(named)):
        return "enigma"
    return named


# Synchronet, WWIV and ENiGMA½ round the time down, so their 0 is a caller's last moments.
# Mystic's 0 means that its timer is off, and an unknown board's could mean either.


def door32_counts_time(writer: str) -> bool:
    return writer.startswith(("synchronet", "wwiv", "enigma"))


def door_sys_counts_time(lines: Lines) -> bool:
    synchronet = bool(_SYNCHRONET_FLAGS.fullmatch(lines.padded(23)))
    wwiv = not lines.text(1).endswith(":") and (lines.text(23), lines.text(25)) == ("1,2,3", "12/31/99")
    return synchronet or wwiv or lines.text(33) == "X:\\MAIN\\"


def dorinfo_counts_time(lines: Lines) -> bool:
    """Synchronet and WWIV stop at line 12, and ENiGMA½ gives a bare speed."""
    return not lines.text(13) or lines.text(5) == "57600"


def chain_counts_time(lines: Lines) -> bool:
    """Synchronet names its log, and WWIV gives its seconds decimals."""
    return lines.text(19) == "node.log" or lines.text(16).endswith((".00", ",00"))
