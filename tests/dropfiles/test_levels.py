"""The caller's security level."""

import pytest

from dropfiles.parsing import SYSOP_LEVEL, security_level

LINES = {
    "DOOR.SYS": 15,
    "DOOR32.SYS": 8,
    "DORINFO1.DEF": 11,
    "CHAIN.TXT": 11,
    "CALLINFO.BBS": 4,
    "BBSDEV.DRP": 17,
}


def level(format, text):
    lines = ["999"] * 52
    lines[LINES[format] - 1] = text
    return security_level("\r\n".join(lines).encode(), format)


@pytest.mark.parametrize("format", LINES)
def test_only_a_number_on_its_own_line_is_a_level(format):
    assert level(format, " 90 ") == 90
    assert {level(format, text) for text in ("", "-1", "Full Access", "cosysop")} == {0}
    assert level(format, "Sysop") == (SYSOP_LEVEL if format == "BBSDEV.DRP" else 0)
