"""`doubledealer replay`, run as a real process."""

import json
from pathlib import Path

import pytest

RECORDS = Path(__file__).parents[1] / "engine" / "records"
RESULTS = json.loads((RECORDS / "results.json").read_text())
DEMENTED = (RECORDS / "demented.json").read_text()


@pytest.fixture
def replay(install):
    def replay(*words, stdin=b""):
        done = install.run("replay", *words, input=stdin, data=False)
        return done.returncode, done.stdout, done.stderr

    return replay


@pytest.mark.parametrize("name", RESULTS)
def test_the_sample_records_score_as_they_should(replay, name):
    code, out, err = replay(RECORDS / name, "--json")
    assert (code, json.loads(out), err) == (0, RESULTS[name], "")


def test_a_broken_rule_exits_1_with_the_place_first(replay):
    code, out, err = replay(RECORDS / "dallas-illegal.json", "--json")
    assert (code, out) == (1, "")
    assert err.splitlines() == ["round 1, move 44: That Investment is protected, even against a J.R."]


def test_without_json_it_prints_a_score_sheet(replay):
    assert replay(RECORDS / "dallas-two.json")[1].splitlines() == [
        "Dallas",
        "",
        "Round         Seat 0         Seat 1",
        "1         $8,400,000     $6,400,000",
        "2        -$1,000,000     $7,000,000",
        "3        $10,000,000     $4,000,000",
        "4          -$800,000     $8,300,000",
        "Total    $16,600,000    $25,700,000",
        "",
        "Seat 1 wins.",
    ]


@pytest.mark.parametrize(
    ("rounds", "moves", "result"),
    [
        (7, "123456789", "The game is over."),
        (2, "123456789", "The game is unfinished: round 3 is still to be dealt."),
        (2, "12", "The game is unfinished: round 2 is in play and not yet scored."),
        (2, ["quit"], "The game was quit in round 2."),
    ],
)
def test_the_sheet_ends_on_how_the_game_stands(replay, rounds, moves, result):
    record = json.loads(DEMENTED)
    del record["rounds"][rounds:]
    record["rounds"][-1]["moves"] = list(moves)
    assert replay("-", stdin=json.dumps(record).encode())[1].splitlines()[-1] == result


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_it_reads_what_windows_editors_and_shells_write(replay, encoding):
    code, out, _ = replay("-", "--json", stdin=DEMENTED.encode(encoding))
    assert (code, json.loads(out)) == (0, RESULTS["demented.json"])


def test_a_number_of_any_length_is_read(replay):
    record = (RECORDS / "dallas-two.json").read_text().replace("20000000", "9" * 100_000)
    code, out, _ = replay("-", "--json", stdin=record.encode())
    assert (code, json.loads(out)) == (0, RESULTS["dallas-two.json"] | {"winner": None})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(b"\r\n", "empty", id="empty"),
        pytest.param(b'{"format": 1,\n oops', "not JSON: line 2, column 2", id="not JSON"),
        pytest.param(b'{"by": "Ren\x82"}', "not JSON: byte 12 is not UTF-8 text", id="CP437"),
        pytest.param(b"[" * 200_000, "nested too deeply", id="nested"),
    ],
)
def test_an_unreadable_file_gets_one_line_with_its_path_and_the_cause(replay, tmp_path, content, cause):
    path = tmp_path / "game.json"
    path.write_bytes(content)
    code, out, err = replay(path)
    assert (code, out, len(err.splitlines())) == (1, "", 1)
    assert err.startswith(f"{path}: {cause}")


def test_a_missing_file_is_named(replay, tmp_path):
    code, _, err = replay(tmp_path / "none.json")
    assert (code, err.strip()) == (1, f"{tmp_path / 'none.json'}: No such file or directory")


def test_input_far_larger_than_any_game_is_refused(replay):
    code, _, err = replay("-", stdin=bytes(33 << 20))
    assert (code, err.strip()) == (1, "standard input: over 32 MB, too large to be a game record")
