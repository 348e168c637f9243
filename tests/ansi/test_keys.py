"""The same keys, however the bytes are split."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ansi.keys import (
    BACKSPACE,
    DOWN,
    ENTER,
    ESC,
    LEFT,
    REDRAW,
    RIGHT,
    TAB,
    UNREADABLE,
    UP,
    Click,
    CursorReport,
    KeyDecoder,
)
from tests.support.depth import many

REPLIES = [
    b"\x1b[=67;84;101;114;109;1;316c",  # SyncTERM's identity
    b"\x1b[?64;1;2;6;9;15c",
    b"\x1b[0n",
    b"\x1b[8;24;80t",
    b"\x1b[?1;2A",
    b"\x1bP>|XTerm(379)\x1b\\",
    b"\x1b]11;rgb:0000/0000/0000\x07",
    b"\x1bP" + b"1" * 600 + b"\x1b\\",
    b"\x1b[?2004;2$y",
    b"\x1b[4;2$y",
    b"\x1b[?24;80;1R",
    b"\x1bP1$r0m\x1b\\",
    b"\x1b]l\xe2\x9c\x93 title\x1b\\",
    b"\x1b_Gi=1;OK\x1b\\",
    b"\x1bXsos\x1b\\",
    b"\x1b/Z",
    b"\x1b[I\x1b[O",  # focus
    b"\x1b[M 5*",  # the mouse: X10, at its far edges, UTF-8, highlight tracking, urxvt, SGR, a DEC locator
    b"\x1b[M#\xff\0",
    b"\x1b[M \xc55",
    b"\x1b[M 5\xc5",
    b"\x1b[M`\xc2\x85\xc3\xa9",
    b"\x1b[t55\x1b[T555555",
    b"\x1b[32;5;5M",
    b"\x1b[<2;5;5M\x1b[<64;5;5M\x1b[<35;-5;5M",
    b"\x1b[2;4;5;5;1&w",
    b"\x9b?62;1c",  # 8-bit, bare and in UTF-8
    b"\x9bM 5*",
    b"\xc2\x9b0n",
    b"\x901$r0m\x9c",
    b"\x9d11;rgb:0/0/0\x9c",
]
# Home, End, Page Up and Delete on SyncTERM, PuTTY and xterm, then F1 on xterm and on the Linux console.
UNUSED_KEYS = [b"\x1b[V", b"\x1b[5~", b"\x1b[2~", b"\x1b[13~", b"\x1bOP", b"\x1b[[A"]
CASES = {
    **{enter: [ENTER] for enter in (b"\r", b"\r\n", b"\r\0", b"\n", b"\r\0\n", b"\x1bOM")},
    **{twice: [ENTER, ENTER] for twice in (b"\r\r", b"\n\n", b"\r\n\r\n", b"\r\0\r\0")},
    b"x\x7fx\x08": ["x", BACKSPACE, "x", BACKSPACE],
    b"\x1b[A\x1b[B\x1b[C\x1b[D": [UP, DOWN, RIGHT, LEFT],
    b"\x1bOA\x1bOB\x1bOC\x1bOD": [UP, DOWN, RIGHT, LEFT],
    b"\x1b[1;5C": [RIGHT],
    b"".join(b"\x1bO%c" % last for last in b"pqrstuvwxyjklmnoX "): list("0123456789*+,-./= "),  # the keypad
    b"\x1bO2q\x1bOI": ["1", TAB],
    b"\x1b": [ESC],
    b"\x1b\x1b": [ESC, ESC],
    b"\x1b\x1b[A": [ESC, UP],
    b"\x1bq": [ESC, "q"],
    b"\x1bO": [ESC, "O"],
    b"\x1bO\r": [ESC, "O", ENTER],
    b"\x1bP\x1b": [ESC, "P", ESC],
    b"\x1bP\x1b[A": [ESC, "P", UP],
    b"\x1b[12;\r": [ENTER],
    b"\x0c\x05\x16": [REDRAW],
    b"a\xe9b\xff\xc2\xa0": ["a", UNREADABLE, "b", UNREADABLE, "\xa0"],
    b"a\x9bb": ["a", UNREADABLE, "b"],
    "Лѐ".encode(): ["Л", "ѐ"],  # their second bytes are 8-bit CSI and DCS
    b"\x1bPaul\r": [ESC, *"Paul", ENTER],
    b"\x1b[200~hi\x1b[201~": ["h", "i"],
    b"\x1b[<0;12;5M\x1b[<0;12;5m": [Click(5, 12)],
    b"\x9b24;80R\x9bA": [CursorReport(24, 80), UP],
    "é漢".encode(): ["é", "漢"],
    b"1\x1b[24;80R2": ["1", CursorReport(24, 80), "2"],
    **{b"1" + ignored + b"2": ["1", "2"] for ignored in REPLIES + UNUSED_KEYS},
}


def decode(*pieces, codec="utf-8"):
    decoder = KeyDecoder(codec)
    return [event for piece in pieces for event in decoder.feed(piece)] + decoder.flush()


def singly(data):
    return [bytes([byte]) for byte in data]


@pytest.mark.parametrize("data", CASES, ids=lambda data: repr(data[:20]))
def test_whole_byte_by_byte_and_split_anywhere(data):
    assert decode(*singly(data)) == CASES[data]
    for at in range(0, len(data), many(1 + len(data) // 100, 1)):
        assert decode(data[:at], data[at:]) == CASES[data]


@settings(max_examples=many(150, 400))
@given(
    st.lists(
        st.binary(max_size=3) | st.sampled_from(singly(b"\x1b\x1b\x1b[[OP]\\AR1;\r\n\0\x07\xc3\xa9\x9b\x90M"))
    )
)
def test_splitting_never_changes_the_keys(pieces):
    whole = b"".join(pieces)
    for codec in ("utf-8", "cp437"):
        keys = decode(whole, codec=codec)
        assert decode(*pieces, codec=codec) == keys == decode(*singly(whole), codec=codec)


def test_enter_never_waits_and_esc_does():
    decoder = KeyDecoder("cp437")
    assert (decoder.feed(b"\r"), decoder.waiting) == ([ENTER], False)
    assert (decoder.feed(b"\n\x1b"), decoder.waiting) == ([], True)
    assert (decoder.flush(), decoder.waiting) == ([ESC], False)
    assert decoder.feed(b"OC") == ["O", "C"]


@pytest.mark.parametrize("typed", ["[ACE]Bob", "[1ST]Al", "[Mad]Max", "Otto", "P1", "]"])
def test_typing_after_esc_and_a_pause_is_all_kept(typed):
    for pieces in ([typed.encode()], singly(typed.encode())):
        decoder = KeyDecoder("utf-8")
        events = decoder.feed(b"\x1b") + decoder.flush()
        assert events + [key for piece in pieces for key in decoder.feed(piece)] == [ESC, *typed]


@pytest.mark.parametrize("report", [b"\x1b[M 5*", b"\x1b[<2;5;5M", b"\x1b[?1;2c", b"\x1b[0n", b"\x1b[I"])
def test_no_pause_turns_a_report_into_typing(report):
    for at in range(1, len(report)):
        decoder = KeyDecoder("cp437")
        events = decoder.feed(report[:at]) + decoder.flush() + decoder.feed(report[at:]) + decoder.feed(b"x")
        assert events == [ESC] * (at == 1) + ["x"]


def test_a_pause_inside_a_string_reply_is_waited_out():
    decoder = KeyDecoder("cp437")
    assert decoder.feed(b"\x1bP>|XT") + decoder.flush() + decoder.feed(b"erm\x1b\\x") == ["x"]


def test_cp437_letters_that_share_a_byte_with_8_bit_controls_are_typed():
    assert decode("Émile ¢5 ¥ Åsa É".encode("cp437"), codec="cp437") == list("Émile ¢5 ¥ Åsa É")
    assert decode(b"\x9b1;2Rx", codec="cp437") == [CursorReport(1, 2), "x"]


@pytest.mark.parametrize("at", range(1, 6))
def test_a_reply_on_a_stalled_line_is_never_typing(at):
    decoder, reply = KeyDecoder("cp437"), b"\x1b[1;2R"
    events = decoder.feed(reply[:at]) + decoder.flush() + decoder.feed(reply[at:])
    assert events == [ESC] * (at == 1) + [CursorReport(1, 2)]


def test_typing_follows_the_character_set():
    assert decode(b"\x82", codec="cp437") == ["é"]
    decoder = KeyDecoder("cp437")
    decoder.use("utf-8")
    decoder.feed(b"\xc3")
    decoder.use("utf-8")
    assert decoder.feed(b"\xa9") == ["é"]


@pytest.mark.parametrize("codec", ["cp437", "latin-1"])
@pytest.mark.parametrize("text", ["Jürgen", "Straße", "Fuß", "Grüße, señor", "déjà", "Émile", "½µ°"])
def test_text_is_read_in_the_terminals_own_set_or_in_utf8(codec, text):
    for data in (text.encode(codec), text.encode()):
        assert decode(data, codec=codec) == decode(*singly(data), codec=codec) == list(text)


def test_only_the_first_letter_that_could_begin_utf8_waits():
    decoder = KeyDecoder("latin-1")
    assert (decoder.feed(b"\xe9"), decoder.waiting, decoder.flush()) == ([], True, ["é"])
    assert (decoder.feed(b"\xe9"), decoder.waiting) == (["é"], False)


def test_noise_does_not_spoil_a_utf8_callers_later_typing():
    assert decode("ü".encode(), b"\x82", "漢".encode(), codec="cp437") == ["ü", "é", "漢"]
