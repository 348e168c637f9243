"""Finding the file, and the rule for time left."""

import os

import pytest

from door.boards.dropfile import call_seconds, read_drop_file
from door.errors import Failure
from dropfiles import DropFile

LAUNCH = 1_788_030_000
IN_ORDER = [
    "bbsdev",
    "door32-wwiv-seconds",
    "doorsys-wwiv-linux",
    "chain-wwiv-linux-mixed-ends",
    "callinfo-wildcat2",
    "dorinfo-mystic-one-word",
]


@pytest.fixture
def drop(sample, tmp_path):
    def write(folder, age=0, name=None, changes=None):
        data, usual_name = sample(folder, changes)
        path = tmp_path / (name or usual_name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        os.utime(path, (LAUNCH - age, LAUNCH - age))
        return path

    return write


def test_the_fresh_file_wins(drop, tmp_path):
    drop("door32-wwiv-seconds", age=5)
    fresh = drop("dorinfo-mystic-one-word", name="dorinfo3.def")
    found = read_drop_file(tmp_path)
    assert (found.path, found.mtime, found.record.name) == (fresh, LAUNCH, "Ottoline")


def test_files_from_one_launch_go_by_the_fixed_order(drop, tmp_path):
    paths = [drop(folder, age=0.05 - n / 100) for n, folder in enumerate(IN_ORDER)]
    for path in paths:
        assert read_drop_file(tmp_path).path == path
        path.unlink()


def test_a_named_file_is_read_even_beside_a_fresher_one(drop):
    drop("door32-wwiv-seconds")
    old = drop("doorsys-wildcat3", age=3600)
    assert read_drop_file(old).path == old


def test_a_damaged_file_gives_way_to_one_from_the_same_launch(drop, tmp_path):
    drop("door32-wwiv-seconds", changes={1: "?"})
    sound = drop("doorsys-wwiv-linux")
    assert read_drop_file(tmp_path).path == sound


def test_a_damaged_file_never_gives_way_to_an_earlier_caller(drop, tmp_path):
    drop("door32-wwiv-seconds", changes={1: "?"})
    drop("doorsys-wildcat3", age=60)
    with pytest.raises(Failure, match=r"door32\.sys: line 1: the comm type"):
        read_drop_file(tmp_path)


@pytest.mark.parametrize("asked", ["WCWORK/NODE2/DOOR.SYS", "wcwork/Node2", 'wcwork/node2"'])
def test_a_path_as_a_dos_or_windows_board_gives_it(drop, tmp_path, asked):
    path = drop("doorsys-wildcat3", name="wcwork/node2/door.sys")
    assert read_drop_file(tmp_path / asked).path.samefile(path)


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ("", "no drop file in this folder"),
        ("DOOR.SYS", "no such file"),
        ("gone/DOOR.SYS", "no such file"),
        ("XTRN.DAT", "%n in place of %f"),
        ("notes.txt", "line 1: not in a format"),
    ],
)
def test_what_is_not_there_is_named(tmp_path, asked, cause):
    (tmp_path / "notes.txt").write_text("feed the cat\n")
    with pytest.raises(Failure, match=cause) as failure:
        read_drop_file(tmp_path / asked)
    assert str(failure.value).startswith(f"{tmp_path / asked}: ")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs FIFOs")
def test_a_fifo_is_refused_and_never_chosen(drop, tmp_path):
    os.mkfifo(tmp_path / "DOOR32.SYS")
    with pytest.raises(Failure, match="a pipe"):
        read_drop_file(tmp_path / "DOOR32.SYS")
    real = drop("doorsys-wildcat3", age=60)
    assert read_drop_file(tmp_path).path == real


def test_a_large_file_is_refused(drop):
    path = drop("doorsys-wildcat3")
    os.truncate(path, 2**20)
    with pytest.raises(Failure, match="over 64 KiB"):
        read_drop_file(path)


def test_the_stamp_tells_one_launch_from_the_next(drop, tmp_path):
    path = drop("doorsys-wildcat3")
    first = read_drop_file(path).stamp
    assert read_drop_file(tmp_path).stamp == first
    # The same caller again; then another, on a disk whose clock has not ticked.
    assert read_drop_file(drop("doorsys-wildcat3", age=-1)).stamp != first


@pytest.mark.parametrize(
    ("written", "unknown_minutes", "seconds", "logged"),
    [
        (1, 60, 1, None),
        (36_000, 60, 36_000, None),
        (86_400, 60, 86_400, None),
        (86_401, 60, None, "more than a day"),
        (32_767, 60, None, "the most that the board can write"),
        (0, 45, 2700, "45 minutes"),
        (-29_536, 45, 2700, "-29536 seconds"),
        (None, 45, 2700, "door.unknown_time_minutes"),
        (0, 0, None, "no limit"),
    ],
)
def test_the_rule_for_time_left(written, unknown_minutes, seconds, logged):
    allowed, note = call_seconds(DropFile("DOOR.SYS", "Dell", seconds_left=written), unknown_minutes)
    assert allowed == seconds
    assert logged in note if logged else note is None


def test_a_board_that_says_no_limit_is_believed():
    assert call_seconds(DropFile("BBSDEV.DRP", "Dell", untimed=True), 45) == (None, None)


NO_TIME = {18: "0", 19: "0"}


@pytest.mark.parametrize(
    ("folder", "changes", "seconds"),
    [
        ("door32-synchronet-linux-socket", {9: "0"}, 30),
        ("door32-wwiv-seconds", {9: "0"}, 30),
        ("door32-enigma-handle-minus-1", {9: "0"}, 30),
        ("doorsys-synchronet-linux-capped", NO_TIME, 30),
        ("doorsys-synchronet-31-blank-padded", NO_TIME, 30),
        ("doorsys-wwiv-linux", NO_TIME, 30),
        ("doorsys-enigma-cp437", NO_TIME, 30),
        ("dorinfo-synchronet-linux", {12: "0"}, 30),
        ("chain-wwiv-linux-mixed-ends", {16: "       0.00"}, 30),
        ("callinfo-wildcat2", {5: "0"}, 30),
        ("bbsdev", {11: "2020-01-01T00:00:00Z"}, 1),
        ("door32-synchronet-linux-socket", {9: ""}, 2700),
        ("door32-synchronet-linux-socket", {4: "Mystic 1.10", 9: "0"}, 2700),
        ("dorinfo-mystic-one-word", {12: "0"}, 2700),
        ("chain-mystic-windows", {16: "0"}, 2700),
        ("doorsys-wildcat3", NO_TIME, 2700),
    ],
)
def test_zero_is_the_last_moments_on_a_board_that_counts(drop, folder, changes, seconds):
    assert call_seconds(read_drop_file(drop(folder, changes=changes)).record, 45)[0] == seconds


def test_of_the_samples_only_those_from_a_modem_are_slow(pytestconfig):
    samples = pytestconfig.rootpath / "tests" / "dropfiles" / "samples"

    slow = {each.name for each in samples.iterdir() if each.is_dir() and read_drop_file(each).slow}

    assert slow == {"callinfo-wildcat2", "doorsys-gap31-ctrl-z", "doorsys-wildcat3"}
