"""Any text is only ever text, and takes the cells that were counted for it."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from ansi.cells import FILLER, cells, cut
from ansi.charsets import ASCII, CHARSETS, CP437, CP437_HEART, SAMPLES, UTF8
from ansi.frame import ink
from tests.ansi.emulator import Emulator

AWKWARD = "\x1b[2J\x9b\x05\x0e\x18\x7f\r\n\0\xa0\xad\u0301\u200d\u202e\u2028\ufe0f\ud800\u3164\ud7b0漢한😀♥"
TEXTS = st.text(st.characters() | st.sampled_from(AWKWARD), max_size=30)


@settings(max_examples=150)
@given(TEXTS)
@example(AWKWARD)
@example(SAMPLES["utf-8"])
def test_any_text_is_inert_and_keeps_its_width(text):
    strip = ink(text)
    for charset in CHARSETS.values():
        data = charset.encode(strip.chars)
        controls = {byte for byte in data if byte < 0x20 or byte in (0x7F, 0xFF)}
        assert controls <= ({3} if charset is CP437_HEART else set())
        assert data.isascii() or charset is not ASCII
        screen = Emulator(charset.codec)
        screen.take(data)
        assert (screen.cursor.y, screen.cursor.x) == (0, strip.width)


@pytest.mark.parametrize(
    ("charset", "expected"),
    [(UTF8, "K♥─éŁ".encode()), (CP437, b"Kv\xc4\x82L"), (CP437_HEART, b"K\x03\xc4\x82L"), (ASCII, b"Kv-eL")],
)
def test_each_character_set_has_a_sign_or_a_stand_in(charset, expected):
    assert charset.encode(cells("K♥─e\u0301Ł")) == expected


def test_every_box_and_block_has_a_stand_in():
    assert b"?" not in ASCII.encode(bytes(range(0xB0, 0xE0)).decode("cp437"))


def test_half_a_wide_character_becomes_a_space():
    chars = cells("a漢字b")
    assert [cut(chars, 0, 2), cut(chars, 2, 4), cut(chars, 2, 6)] == ["a ", "  ", f" 字{FILLER}b"]
