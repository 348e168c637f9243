"""Who `replay` says has won."""

import json

import pytest

from engine import replay
from tests.support.saves import cut_short, example

WON_BY_SEAT_1 = example("dallas-two")


@pytest.fixture
def replayed(run, tmp_path):
    def replayed(record, *flags):
        (tmp_path / "game.json").write_text(json.dumps(record))
        return run("replay", tmp_path / "game.json", *flags, data=None)

    return replayed


@pytest.mark.parametrize(
    ("places", "winner", "said"),
    [
        (None, 1, "Seat 1 wins."),
        ([2, 1], 1, "Seat 1 wins."),
        ([1, 2], 0, "Seat 0 wins, on the table's places."),  # seat 1 gave up, and its bot made the money
        ([1, 1], None, "Nobody wins: no seat is alone in first place."),
        ([None, None], None, "Nobody wins: no seat is alone in first place."),
    ],
)
def test_the_winner_is_the_one_seat_in_first_place(replayed, places, winner, said):
    record = WON_BY_SEAT_1 | {"places": places}
    assert replay(record).winner == json.loads(replayed(record, "--json").out)["winner"] == winner
    assert replayed(record).out.splitlines()[-1] == said


def test_the_last_caller_left_wins_a_game_that_stopped_early():
    record = cut_short(WON_BY_SEAT_1, 2, 0)
    record["rounds"][-1]["moves"] = ["quit"]
    assert (replay(record).winner, replay(record | {"places": [2, 1]}).winner) == (None, 1)


def test_a_duels_places_make_no_winner_of_its_one_seat():
    assert replay(example("demented") | {"seat": 1, "places": [1, 2, None]}).winner is None


@pytest.mark.parametrize("places", [[1], [1, 2, 3], [0, 1], [True, 2], ["1", "2"], "12", {}])
def test_places_that_do_not_fit_the_seats_are_refused(replayed, places):
    done = replayed(WON_BY_SEAT_1 | {"places": places})
    assert (done.code, done.out) == (1, "") and done.err.startswith('"places" must be a list')


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"format": 1,\n}', "comma"),
        ('// Mine\n{"format": 1}', "cannot have comments"),
        ("```json\n{}\n```", "take out the lines of ```"),
        ('{"format": 1.0}', "it is 1.0"),
        ('{"format": "1"}', 'it is "1"'),
        ('{"format": 1, "game": "Dallas "}', 'it is "Dallas "'),
        ('{"format": 1, "game": "dallas"}', '"players" must be 2, 3 or 4; it is missing'),
    ],
)
def test_a_slip_in_a_record_is_named(run, tmp_path, text, cause):
    (tmp_path / "game.json").write_text(text)
    done = run("replay", tmp_path / "game.json", data=None)
    assert done.code == 1 and cause in done.err
