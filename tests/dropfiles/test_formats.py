"""Each format, and each writer's departures from it."""

import pytest

from dropfiles import MAX_BYTES, DropFileError, format_of, parse

NOW = 1_788_030_000  # 2026-08-29T19:00:00Z
WILDCAT = "doorsys-wildcat3"
GAP = "doorsys-31-no-colon"
DOOR32 = "door32-synchronet-linux-socket"
DORINFO = "dorinfo-synchronet-linux"
CHAIN = "chain-mystic-windows"
CALLINFO = "callinfo-wildcat2"


@pytest.fixture
def read(sample):
    return lambda folder, changes=None: parse(*sample(folder, changes), NOW)


@pytest.mark.parametrize(
    ("seconds", "minutes", "expected"),
    [
        pytest.param("2710", "45", 2710, id="agree"),
        pytest.param("86390", "1440", 86390, id="minutes rounded up"),
        pytest.param("32767", "600", 36000, id="capped"),
        pytest.param("-29536", "600", 36000, id="overflowed, signed"),
        pytest.param("20864", "1440", 86400, id="overflowed, unsigned"),
        pytest.param("0", "45", 2700, id="no seconds"),
        pytest.param("30", "0", 30, id="under a minute"),
        pytest.param("2700", "", 2700, id="blank minutes"),
        pytest.param("", "45", 2700, id="blank seconds"),
        pytest.param("*****", "45", 2700, id="seconds too wide for their field"),
        pytest.param("0", "0", 0, id="zero"),
        pytest.param("", "", None, id="blank"),
        pytest.param("", "9" * 5000, (10**20 - 1) * 60, id="more digits than int takes"),
    ],
)
def test_door_sys_time(read, seconds, minutes, expected):
    assert read(WILDCAT, {18: seconds, 19: minutes}).seconds_left == expected


@pytest.mark.parametrize(("mode", "ansi"), [("GR", True), ("rip", True), ("NG", False), ("7E", False)])
def test_door_sys_graphics(read, mode, ansi):
    assert read(WILDCAT, {20: mode}).ansi is ansi


def test_stray_text_after_31_lines_is_not_an_alias(sample):
    data, name = sample(GAP)
    assert parse(data + b"\n\n\n\nCopy this file to the game's folder\n", name, NOW).alias is None


def test_a_blank_alias_is_none(read):
    assert read(WILDCAT, {36: "  "}).alias is None


def test_no_line_end_is_needed_after_line_52(sample):
    data, name = sample(WILDCAT)
    assert parse(data.rstrip(), name, NOW).alias == "QUEEN OF CLUBS"


@pytest.mark.parametrize("folder", [WILDCAT, GAP])
def test_a_wrapped_conference_list_moves_the_later_lines(read, folder):
    assert read(folder, {23: "1,2,3,\r\n4,5,6,\r\n7,8"}) == read(folder)


def test_a_user_number_that_may_be_cut_short_is_not_used(sample):
    data, name = sample(WILDCAT)
    assert parse(data[: data.index(b"118") + 2], name, NOW).user_number is None


@pytest.mark.parametrize(
    ("folder", "number"), [(WILDCAT, "118"), (DOOR32, "27"), (CHAIN, "7"), (CALLINFO, "118"), (DORINFO, None)]
)
def test_user_number(read, folder, number):
    assert read(folder).user_number == number


def test_padding_does_not_make_another_user_number(read):
    assert read(WILDCAT, {26: " 00118"}).user_number == "118"


@pytest.mark.parametrize("name", ["", "UNKNOWN"])
def test_the_alias_stands_in_for_a_missing_name(read, name):
    assert read(WILDCAT, {10: name}).name == "QUEEN OF CLUBS"


@pytest.mark.parametrize("encoding", ["cp437", "utf-8"])
def test_letters_that_latin_1_takes_for_line_ends_and_spaces(read, encoding):
    assert read(WILDCAT, {10: "Voilà Bogotá".encode(encoding)}).name == "Voilà Bogotá"


def test_a_decomposed_accent_is_the_same_name(read):
    assert read(WILDCAT, {10: "Zoe\u0308"}).name == "Zoë"


@pytest.mark.parametrize(
    ("comm", "handle", "software", "socket", "raw_telnet"),
    [
        ("2", "23", "Synchronet BBS for Linux  Version 3.22a", 23, False),
        ("0", "-1", "Synchronet BBS for Linux  Version 3.22a", None, False),
        ("2", "4294967295", "Synchronet BBS for Win32  Version 3.20a", None, False),
        ("2", "0", "Mystic 1.10", None, False),
        ("2", "1", "Mystic 1.10", None, False),
        ("2", "412", "Mystic 1.10", 412, True),
        ("2", "412", "WWIV 5.9.0", 412, True),
        ("0", "5", "WWIV 5.9.0", None, True),
        ("2", "412", "Talisman v0.54-dev", 412, True),
        ("0", "5", "Talisman v0.54-dev", None, False),
        ("2", "412", "GameSrv v17.07.10", 412, True),
        ("2", "680", "EleBBS/W32", 680, True),
        ("1", "412", "EleBBS/W32", None, False),
        ("3", "412", "WINServer", None, False),
    ],
)
def test_door32_line(read, comm, handle, software, socket, raw_telnet):
    record = read(DOOR32, {1: comm, 2: handle, 4: software})
    assert (record.socket, record.raw_telnet) == (socket, raw_telnet)


def test_enigma_offers_no_socket(read):
    assert read("door32-enigma-handle-minus-1").socket is None


def test_enigma_behind_bivrost_is_clean_whatever_the_board_is_called(read):
    record = read("door32-enigma-handle-minus-1", {2: "5", 4: "WWIV Memorial"})
    assert (record.socket, record.raw_telnet, record.seconds_left) == (5, False, 546 * 60)


@pytest.mark.parametrize("board", ["WWIV Memorial", "Mystic Meadow", "Area 51"])
def test_enigma_is_known_when_it_gives_the_real_time(read, board):
    record = read("door32-enigma-handle-minus-1", {2: "5", 4: board, 9: "25"})
    assert (record.raw_telnet, record.seconds_left) == (False, 25 * 60)


@pytest.mark.parametrize("software", ["Mystic 1.12 A47", "EleBBS/W32 v20130208.d", "Newboard 0.9"])
def test_another_board_at_enigmas_speed_is_not_taken_for_it(read, software):
    assert read(DOOR32, {3: "115200", 4: software}).raw_telnet


@pytest.mark.parametrize("paint", ["\x1b[1;32m{}\x1b[0m", "|10{}|07"])
def test_colour_codes_do_not_hide_the_writer(read, paint):
    assert not read(DOOR32, {4: paint.format("Synchronet 3.20")}).raw_telnet
    assert read(DOOR32, {4: paint.format("WWIV 5.9"), 9: "600"}).seconds_left == 600
    assert read("bbsdev", {14: paint.format("Mystic 1.12")}).raw_telnet


def test_bbsdev_under_another_name_keeps_its_cause(sample):
    with pytest.raises(DropFileError, match="a fossil line"):
        parse(sample("bbsdev", {2: "fossil"})[0], "node1.tmp", NOW)


def test_dorinfo_with_the_alias_on_both_lines(read):
    assert read(DORINFO, {7: "skatqueen", 8: "skatqueen", 10: "2"}).name == "skatqueen"


def test_callinfo_of_35_lines_has_no_node(sample):
    data, name = sample(CALLINFO)
    assert parse(data.replace(b"04/17/58\r\n", b""), name, NOW).node is None


@pytest.mark.parametrize(("folder", "line"), [(WILDCAT, 21), (CALLINFO, 23), (CHAIN, 10)])
def test_a_page_length_is_not_a_screen_height(read, folder, line):
    assert read(folder, {line: "23"}).rows is None


def test_chain_gives_width_and_board(read):
    record = read(CHAIN, {9: "40", 16: "  1500,00"})
    assert (record.columns, record.board_name, record.seconds_left) == (40, "Lantern Hill", 1500)


def test_bbsdev(read):
    assert read("bbsdev")._asdict() == {
        "format": "BBSDEV.DRP",
        "name": "Zoë",
        "alias": "Zoë",
        "user_number": "k-41f2",
        "node": 3,
        "seconds_left": 1800,
        "ansi": True,
        "socket": 7,
        "raw_telnet": False,
        "encoding": "utf-8",
        "board_name": "Marsh Landing",
        "columns": 132,
        "rows": 37,
        "untimed": False,
    }


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({11: ""}, {"seconds_left": None, "untimed": True}),
        ({11: "2026-08-29T18:59:00Z"}, {"seconds_left": -60, "untimed": False}),
        ({11: "2026-08-29T21:30:00+02:00"}, {"seconds_left": 1800}),
        ({11: "2026-08-29T19:30:00"}, {"seconds_left": 1800}),
        ({2: "stdio", 3: ""}, {"socket": None}),
        ({12: "IBM437"}, {"encoding": "cp437"}),
        ({12: "csPC8CodePage437"}, {"encoding": "cp437"}),
        *(({12: name}, {"encoding": "ascii"}) for name in ("US-ASCII", "ISO-8859-1", "KOI8-R", "x\0y")),
        ({12: ""}, {"encoding": None}),
        ({14: "ENiGMA½ BBS 0.5.0-beta", 15: "Mystic Meadow"}, {"raw_telnet": False}),
        ({14: "Mystic 1.13"}, {"raw_telnet": True}),
        ({1: "1.4", 20: "a line from a later version"}, {"node": 3}),
    ],
)
def test_bbsdev_variations(read, changes, expected):
    record = read("bbsdev", changes)
    assert {field: getattr(record, field) for field in expected} == expected


@pytest.mark.parametrize(
    ("folder", "changes", "line", "cause"),
    [
        (WILDCAT, {1: "Dell Harrowgate"}, 1, "COM port"),
        (WILDCAT, {10: "", 36: ""}, 10, "name is blank"),
        (WILDCAT, {18: "soon", 19: "later"}, 18, "not a number"),
        (WILDCAT, {18: "", 19: "later"}, 19, "not a number"),
        (WILDCAT, {20: "24"}, 20, "GR, RIP, NG or 7E"),
        (DOOR32, {1: "COM1:"}, 1, "comm type"),
        (DOOR32, {9: "3,600"}, 9, "not a number"),
        (DOOR32, {10: "25"}, 10, "emulation"),
        (DORINFO, {7: "", 8: ""}, 7, "name is blank"),
        (CHAIN, {1: "COM1:"}, 1, "user number"),
        (CALLINFO, {6: "Y"}, 6, "COLOR or MONO"),
        ("bbsdev", {1: "2.0"}, 1, "version"),
        ("bbsdev", {2: "pigeon"}, 2, "comm type"),
        *(("bbsdev", {2: kind}, 2, f"a {kind} line") for kind in ("serial", "winserial", "uart", "fossil")),
        ("bbsdev", {3: "-1"}, 3, "socket handle"),
        ("bbsdev", {11: "half past seven"}, 11, "deadline"),
    ],
)
def test_a_refusal_names_the_line_and_the_cause(read, folder, changes, line, cause):
    with pytest.raises(DropFileError, match=cause) as refusal:
        read(folder, changes)
    assert refusal.value.line == line


def test_64_kib_is_the_most(sample):
    data, name = sample(WILDCAT)
    assert parse(data.ljust(MAX_BYTES), name, NOW).node == 2
    with pytest.raises(DropFileError, match="64 KiB"):
        parse(data.ljust(MAX_BYTES + 1), name, NOW)


@pytest.mark.parametrize("name", ["dorinfo.def", "DORINFO1.DEF", "DorInfoA.Def", "DORINFO12.DEF"])
def test_dorinfo_names(name):
    assert format_of(name) == "DORINFO1.DEF"
