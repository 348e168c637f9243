"""What must hold for every sample, however it was saved or damaged."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dropfiles import FORMATS, DropFileError, format_of, parse
from tests.support.depth import many

FOLDERS = ["bbsdev", *sorted(path.name for path in (Path(__file__).parent / "samples").iterdir())]
NEEDED = {
    "DOOR.SYS": {1, 4, 10, 18, 19, 20, 26, 36},
    "DOOR32.SYS": {1, 2, 3, 4, 5, 6, 7, 9, 10, 11},
    "DORINFO1.DEF": {1, 7, 8, 10, 12},
    "CHAIN.TXT": {1, 2, 3, 9, 14, 16, 22},
    "CALLINFO.BBS": {1, 5, 6, 8, 35},
    "BBSDEV.DRP": {1, 2, 3, 4, 5, 6, 7, 8, 11, 12, 14, 15, 18},
}
SECRET = "hunter2teakettle"

sampled = settings(max_examples=many(70, 200))
junk = st.binary(max_size=12).map(lambda data: data.translate(None, b"\n\x1a"))
values = junk | st.sampled_from([b"", b"-1", b"1,2", b"1e9", "²".encode(), b"0001-01-01T00:00+23:59"])


def ends(end):
    return lambda data: re.sub(rb"\r?\n", end, data)


SAVED = {
    "LF": ends(b"\n"),
    "CRLF": ends(b"\r\n"),
    "CR": ends(b"\r"),
    "CR CR LF": ends(b"\r\r\n"),
    "padded": lambda data: b" " + ends(b" \t\r\n ")(data),
    "blank lines after": lambda data: data + b"\r\n\r\n",
    "Ctrl-Z and slack": lambda data: data + b"\x1a" + b"slack\r\n" * 30,
    "byte-order mark": lambda data: b"\xef\xbb\xbf" + data,
}


@pytest.mark.parametrize("how", SAVED)
def test_how_a_file_was_saved_changes_nothing(sample, how):
    for folder in FOLDERS:
        data, name = sample(folder)
        assert parse(SAVED[how](data), name, 0) == parse(data, name, 0), folder


def test_utf_16_changes_nothing(sample):
    data, name = sample("doorsys-talisman-utf8")
    assert parse(data.decode().encode("utf-16"), name, 0) == parse(data, name, 0)


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_file_is_read_as_its_own_format_and_no_other(sample, folder):
    data, name = sample(folder)
    assert parse(data, "node1.tmp", 0) == parse(data, name, 0)
    for other in set(FORMATS) - {format_of(name)}:
        with pytest.raises(DropFileError):
            parse(data, other, 0)


@sampled
@given(st.sampled_from(FOLDERS), st.dictionaries(st.integers(1, 52), values, min_size=5))
def test_junk_in_unneeded_lines_changes_nothing(sample, folder, changes):
    data, name = sample(folder)
    spare = set(range(1, data.count(b"\n") + 1)) - NEEDED[format_of(name)]
    spoiled, _ = sample(folder, {line: text for line, text in changes.items() if line in spare})
    assert parse(spoiled, name, 0) == parse(data, name, 0)


def outcome(data, name):
    """A record with a name, or a refusal with a line; anything else raises."""
    try:
        record = parse(data, name, 0)
    except DropFileError as error:
        assert re.fullmatch(r"line [1-9]\d*: [ -~]+", str(error))
        return str(error)
    assert record.name
    return repr(record)


@sampled
@given(st.binary(max_size=200), st.sampled_from([b"", b"\xff\xfe", b"COM1:\n", b"2\n", b"1.0\n"]))
def test_any_bytes_give_a_record_or_a_refusal(data, start):
    for name in (*FORMATS, "other"):
        outcome(start + data, name)


@sampled
@given(st.sampled_from(FOLDERS), st.dictionaries(st.integers(1, 20), values, max_size=3))
def test_any_damage_gives_a_record_or_a_refusal(sample, folder, changes):
    count = sample(folder)[0].count(b"\n")
    outcome(*sample(folder, {line: text for line, text in changes.items() if line <= count}))


@sampled
@given(
    st.sampled_from([("doorsys-wildcat3", 14), ("doorsys-31-no-colon", 14), ("callinfo-wildcat2", 7)]),
    st.integers(0, 20),
    st.integers(0, 6),
    st.integers(0, 10),
    st.integers(0, 53),
)
def test_the_password_never_comes_out_even_when_lines_move(sample, source, at, lost, added, kept):
    folder, line = source
    data, own_name = sample(folder, {line: SECRET})
    rows = data.split(b"\n")
    rows[at : at + lost] = [b"1"] * added
    for name in (own_name, "other"):
        assert SECRET not in outcome(b"\n".join(rows[:kept]), name).lower()
