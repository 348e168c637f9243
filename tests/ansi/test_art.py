"""Reading .ans files, the sysop's and ours."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ansi import colours
from ansi.art import BadArt, read_art
from ansi.cells import LOW_GLYPHS, cells
from ansi.charsets import ASCII, CP437
from door.catalog import GAMES
from door.play import library
from door.ui import art
from tests.support.depth import many

PICTURES = library.pictures(GAMES)
BROKEN = {
    "empty": b" \r\n",
    "binary data": b"\x89PNG\0\0",
    "escape code": b"hello\x1b[1;3",
    "1 MiB": b"x\r" * 600_000,
}


def sauce(columns=0, comments=0):
    record = bytearray(b"SAUCE00A title".ljust(90).ljust(128, b"\0"))
    record[94:98], record[104] = b"\1\1" + columns.to_bytes(2, "little"), comments
    return (b"COMNT" + b"a comment".ljust(64) * comments) * bool(comments) + bytes(record)


def text(data):
    return [row.chars.rstrip() for row in read_art(data)]


@pytest.mark.parametrize("code", [b"0;40 D", b"2 A", b"?2J", b"?1u", b">4;2m"])
def test_a_code_that_only_ends_like_one_of_ours_is_ignored(code):
    assert read_art(b"\r\n\x1b[31mA\x1b[" + code + b"B") == read_art(b"\x1b[31mAB")


@pytest.mark.parametrize("end", [b"\x1a", b""])
@pytest.mark.parametrize("comments", [0, 2])
def test_sauce_and_comments_are_skipped(end, comments):
    assert text(b"\xdb\xb2\x03" + end + sauce(comments=comments)) == ["█▓♥"]


@pytest.mark.parametrize("line_break", [b"", b"\r\n", b"\r", b"\x1b[0m\n"])
def test_80_column_rows_need_no_line_break(line_break):
    rows = [b"a" * 80, b"b" * 80, b"\x1b[5Cc"]
    assert text(line_break.join(rows)) == ["a" * 80, "b" * 80, "     c"]


def test_rows_wrap_at_the_width_that_sauce_gives():
    assert text(b"aaabbbc\x1a" + sauce(columns=3)) == ["aaa", "bbb", "c"]


def test_colours_and_cursor_moves():
    (top, bottom) = read_art(b"gone\x1b[2J\x1b[?7h\x1b[2;2H\x1b[1;31;44ma\x1b[s\x1b[A\x1b[2D\x1b[0mb\x1b[uc")
    assert (top.chars, bottom.chars) == ("b  ", " ac")
    assert list(bottom.colours[1:]) == [colours.on(colours.LIGHT_RED, colours.BLUE), colours.GREY]


def test_the_glyphs_below_a_space_are_drawn_but_never_sent_as_control_codes():
    (row,) = read_art(b"\x01\x04\x05\x06\x07\x10\x11\x18\x1e\x1f\x7f")
    assert row.chars == "☺♦♣♠•►◄↑▲▼⌂"
    assert CP437.encode(row.chars) == b"O**^\xf9><^^v^"
    assert b"?" not in ASCII.encode(LOW_GLYPHS)
    assert ASCII.encode(CP437.encode(LOW_GLYPHS).decode("cp437")) == ASCII.encode(LOW_GLYPHS)


def test_tabs_and_nuls_are_gaps():
    assert text(b"\x1b[0ma\0b\tc") == ["a b     c"]


@pytest.mark.parametrize(
    ("drawn", "ice", "char", "ink", "background"),
    [
        ("31;44;7mx", False, "x", colours.BLUE, colours.RED),
        ("1;7mx", False, "x", colours.DARK_GREY, colours.GREY),
        ("1;31;44;7;27;22;49mx", False, "x", colours.RED, colours.BLACK),
        ("91mx", False, "x", colours.LIGHT_RED, colours.BLACK),
        ("5;44m ", False, " ", colours.GREY, colours.BLUE),
        ("5;44m ", True, "█", colours.LIGHT_BLUE, colours.GREY),
        ("?33h\x1b[5;44m ", False, "█", colours.LIGHT_BLUE, colours.GREY),
        ("5;31;44m▀", True, "▄", colours.LIGHT_BLUE, colours.RED),
        ("5;31;44m░", True, "▓", colours.LIGHT_BLUE, colours.RED),
        ("5;1;33;44mx", True, "x", colours.YELLOW, colours.BLUE),
        ("5;30;40mx", True, "x", colours.DARK_GREY, colours.BLACK),
    ],
)
def test_reverse_video_and_ice_colour(drawn, ice, char, ink, background):
    record = bytearray(sauce())
    record[105] = ice
    (row,) = read_art(f"\x1b[{drawn}".encode("cp437") + record)
    assert row == (char, bytes([colours.on(ink, background)]))


@settings(max_examples=many(100, 300))
@given(
    st.lists(
        st.binary(max_size=6)
        | st.sampled_from([b"\r\n", b"x" * 79, b"\x05\x0e\x18\xff", b"\x1b[", b"9" * 5000])
        | st.builds(
            b"\x1b[%d;%d%c".__mod__, st.tuples(*[st.integers(0, 120)] * 2, st.sampled_from(b"ABCDHJmsu"))
        )
    ),
    st.just(b"") | st.builds(sauce, st.integers(0, 600), st.integers(0, 3)),
)
def test_any_bytes_are_a_picture_of_inert_cells_or_bad_art(pieces, record):
    with suppress(BadArt):
        rows = read_art(b"".join(pieces) + record)
        assert all(cells(row.chars) == row.chars for row in rows)
        assert {len(part) for row in rows for part in row} == {rows[0].width}


@pytest.mark.parametrize("name", PICTURES)
def test_our_pictures_fit(name):
    path, width, height = PICTURES[name]
    rows = read_art(path.read_bytes())
    assert rows[0].width <= width and len(rows) <= height


def test_a_sysops_picture_is_centred_whatever_its_margin(tmp_path):
    (tmp_path / "MELD.ANS").write_bytes(b"\r\n\x1b[38CMINE")
    _, width, height = PICTURES["meld"]
    expected = ["MINE".center(width), *[" " * width] * (height - 1)]
    assert [row.chars for row in art.picture(PICTURES["meld"], tmp_path)] == expected


@pytest.mark.parametrize("encoding", ["cp437", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("rows", [["╔═█▓▒░═╗", "Café"], ["Grün"], ["─┐"], ["█▓"]], ids="".join)
def test_a_picture_is_the_same_in_any_encoding(encoding, rows):
    for record in (b"", b"\x1a" + sauce()):
        if not (record and encoding == "utf-16"):
            assert text("\r\n".join(rows).encode(encoding) + record) == rows


def test_unicode_art_keeps_its_columns_and_loses_its_controls():
    assert text("Привет漢|e\u0301\u202e\x9b|▟".encode()) == ["Привет? |é|▟"]


@pytest.mark.parametrize(
    ("drawn", "ink", "background"),
    [
        ("38;5;9;44", colours.LIGHT_RED, colours.BLUE),
        ("38;5;226;48;5;19", colours.YELLOW, colours.BLUE),
        ("38;5;255", colours.WHITE, colours.BLACK),
        ("48;2;150;5;1;38;2;250;250;250", colours.WHITE, colours.RED),
        ("47;38;2", colours.BLACK, colours.GREY),
    ],
)
def test_other_colours_become_the_nearest_of_the_sixteen(drawn, ink, background):
    assert read_art(f"\x1b[{drawn}mx".encode()) == (("x", bytes([colours.on(ink, background)])),)


def test_a_leap_far_down_the_page_makes_no_tall_picture():
    assert text(b"\x1b[500Bx" + b"\x1b[9999B" * 99 + b"y") == ["x", *[""] * 99]


@pytest.mark.parametrize("rows", [30, 183, 5000])
def test_a_large_picture_is_cut_to_fit(tmp_path, rows):
    (tmp_path / "title.ans").write_bytes(b"x" * 80 * rows)
    _, width, height = PICTURES["title"]
    assert [row.chars for row in art.picture(PICTURES["title"], tmp_path)] == ["x" * width] * height


@pytest.fixture
def logged(monkeypatch):
    lines = []
    monkeypatch.setattr(art.log, "warning", lambda message, *values: lines.append(message % values))
    return lines


@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_picture_falls_back_to_ours_and_says_why(tmp_path, logged, fault):
    (tmp_path / "win.ans").write_bytes(BROKEN[fault])
    assert art.picture(PICTURES["win"], tmp_path) == art.picture(PICTURES["win"], None)
    (line,) = logged
    assert "win.ans" in line and fault in line.partition("picture:")[2]


def test_a_missing_picture_is_no_fault_but_a_missing_folder_is(tmp_path, logged):
    assert (art.picture(PICTURES["jr"], tmp_path), logged) == (art.picture(PICTURES["jr"], None), [])
    assert art.picture(PICTURES["jr"], tmp_path / "gone") == art.picture(PICTURES["jr"], None)
    assert "gone" in logged[0]
