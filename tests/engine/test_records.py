"""`engine.replay`: what a record may hold, and how a bad one is reported."""

import json
from pathlib import Path

import pytest

from engine import BadRecord, Outcome, replay
from engine.records import from_record, to_record

RECORDS = Path(__file__).parent / "records"
GONE = object()


def load(name):
    return json.loads((RECORDS / f"{name}.json").read_text())


def changed(name, path, value):
    """The record with one value replaced or GONE. The path is keys and indexes, joined by dots."""
    record = holder = load(name)
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in steps:
        holder = holder[step]
    if value is GONE:
        del holder[last]
    else:
        holder[last] = value
    return record


def refusal(record):
    with pytest.raises(BadRecord) as caught:
        replay(record)
    return str(caught.value)


@pytest.mark.parametrize("name", ["demented", "dallas-two", "dallas-four"])
def test_a_record_written_out_again_means_the_same(name):
    record = load(name)
    again = json.loads(json.dumps(to_record(from_record(record))))
    assert again.keys() == record.keys()
    assert replay(again) == replay(record)


def test_unknown_keys_are_ignored():
    assert replay(changed("dallas-two", "rounds.0.note", [1]) | {"by": "Sue"}) == replay(load("dallas-two"))


def test_an_unfinished_round_has_no_row_and_the_game_no_winner():
    record = changed("dallas-two", "rounds.1.moves", ["draw"])
    del record["rounds"][2:]
    assert replay(record) == Outcome([[8_400_000, 6_400_000]], [8_400_000, 6_400_000], None)


def test_a_game_may_have_no_rounds_yet():
    assert replay(changed("dallas-four", "rounds", [])) == Outcome([], [0, 0, 0, 0], None)
    assert replay(changed("demented", "rounds", [])) == Outcome([], [0], None)


def test_the_target_is_twenty_million_unless_given():
    assert replay(changed("dallas-two", "target", GONE)).winner == 1
    assert replay(changed("dallas-two", "target", 30_000_000)).winner is None


@pytest.mark.parametrize(
    ("key", "values"),
    [
        ("format", [GONE, 2, "1", 1.0, True]),
        ("game", [GONE, "poker", "Dallas", ["dallas"]]),
        ("players", [GONE, 1, 5, "2", 2.0]),
        ("target", [0, -1, "20000000", None, True]),
        ("rounds", [GONE, {}, "none"]),
    ],
)
def test_a_bad_heading_names_its_key(key, values):
    for value in values:
        assert refusal(changed("dallas-two", key, value)).startswith(f'"{key}" must be')


@pytest.mark.parametrize(
    ("name", "path", "value", "message"),
    [
        ("demented", "rounds.1", [], "round 2: a round is a JSON object"),
        ("demented", "rounds.1.blue.5", GONE, 'round 2: "blue" must be a list of 6 cards'),
        ("demented", "rounds.1.cards", "AAAAAAAAA", 'round 2: "cards" must be a list of 9 cards'),
        ("demented", "rounds.1.cards.0", "1", "round 2: \"cards\" holds '1', which is not one of A 2"),
        ("demented", "rounds.1.cards.0", 7, 'round 2: each card in "cards" must be text'),
        ("demented", "rounds.1.moves", "123", 'round 2: "moves" must be a list'),
        ("demented", "rounds.1.moves.8", GONE, "round 3: the round before it is unfinished"),
        ("demented", "rounds.1.moves.8", "quit", "round 3: the game is already over"),
        ("demented", "rounds.1.moves.2", "6", "round 2, move 3: Box 6 is taken."),
        ("demented", "rounds.1.moves.2", 8, "round 2, move 3: A move is text"),
        ("demented", "rounds.1.moves.2", "quit", "round 2, move 4: The round is over."),
        ("dallas-two", "rounds.0.dealer", 2, 'round 1: "dealer" must be a seat from 0 to 1'),
        ("dallas-two", "rounds.0.dealer", -1, 'round 1: "dealer" must be a seat from 0 to 1'),
        ("dallas-two", "rounds.0.dealer", True, 'round 1: "dealer" must be a seat number'),
        ("dallas-two", "rounds.0.deck", GONE, 'round 1: "deck" must be a list of 62 cards'),
        ("dallas-two", "rounds.1.deck.0", "jr", 'round 2: "deck" holds 1 of jr and should hold 0'),
        ("dallas-two", "rounds.1.deck.0", "oil400", "round 2: \"deck\" holds 'oil400', which is not a card"),
        ("dallas-two", "rounds.1.ewing", [], 'round 2: "ewing" holds 0 of oil and should hold 2'),
        ("dallas-two", "rounds.1.moves", [], "round 3: the round before it is unfinished"),
        ("dallas-two", "rounds.1.moves", ["quit"], "round 3: the game is already over"),
        ("dallas-two", "target", 8_400_000, "round 2: the game is already over"),
        ("dallas-two", "rounds.1.moves.0", "end", "round 2, move 1: Draw your two cards first."),
        ("dallas-two", "rounds.1.moves.0", "quit", "round 2, move 2: The round is over."),
    ],
)
def test_a_broken_rule_gives_the_place_and_the_reason(name, path, value, message):
    assert refusal(changed(name, path, value)).startswith(message)


def test_the_deal_must_pass_left():
    dealer = load("dallas-two")["rounds"][0]["dealer"]
    assert refusal(changed("dallas-two", "rounds.1.dealer", dealer)).startswith(
        "round 2: the deal passes left"
    )


@pytest.mark.parametrize("name", ["demented", "dallas-two"])
def test_not_even_quit_follows_a_rounds_end(name):
    record = load(name)
    moves = record["rounds"][0]["moves"]
    moves.append("quit")
    assert refusal(record) == f"round 1, move {len(moves)}: The round is over."


def test_an_eighth_round_of_demented_dealer_is_refused():
    record = load("demented")
    record["rounds"].append(record["rounds"][0])
    assert refusal(record) == "round 8: the game is already over"


@pytest.mark.parametrize(
    ("name", "keys"), [("demented", ["blue", "cards", "moves"]), ("dallas-two", ["deck", "ewing", "moves"])]
)
def test_any_junk_gets_one_short_printable_line(name, keys):
    nested = []
    for _ in range(5_000):
        nested = [nested]
    for junk in (None, True, 1.5, 10**5_000, {}, nested, "x" * 10_000, "\x1b[2J\n", "\ud800"):
        for key in keys:
            message = refusal(changed(name, f"rounds.0.{key}.0", junk))
            assert message.startswith("round 1")
            assert len(message) < 160
            assert message.isascii() and message.isprintable()
        assert refusal(junk).startswith(("a record is one JSON object", '"format"'))
