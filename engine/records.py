"""Game records: the cards and the moves, as docs/developers/records.md describes them."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from engine.dallas import deal as dallas_deal
from engine.dallas import game as dallas
from engine.demented import rules as demented
from engine.errors import BadRecord, IllegalDeal, IllegalMove

FORMAT = 1
STAND_IN = "stand_in"  # in a round, the moves (from 1) at which a bot took up a player's turn

Game = demented.Game | dallas.Game


class Place(NamedTuple):
    """Of a move in a record: `record["rounds"][round]["moves"][move]`."""

    round: int
    move: int


class Outcome(NamedTuple):
    scores: list[list[int]]  # dollars by seat, for each finished round
    totals: list[int]
    winner: int | None

    @classmethod
    def of(cls, game: Game, record: Mapping[str, object]) -> "Outcome":
        """`game` is what `from_record` made of `record`."""
        return cls(game.scores, game.totals, _winner(game, record.get("places")))


def replay(record: Any) -> Outcome:
    """Check and score a record, as `json.loads` gives it. Raises BadRecord with the place and the reason."""
    return Outcome.of(from_record(record), record)


def _winner(game: Game, places: object) -> int | None:
    """A seat that gave up is played out by a bot, and may have the most money: so places come first.

    A duel's places are of other games than this one, which has one seat and no winner.
    """
    seats = len(game.totals)
    if places is None or seats == 1:
        return game.winner
    if not (
        isinstance(places, list)
        and len(places) == seats
        and all(place is None or (type(place) is int and 1 <= place <= seats) for place in places)
    ):
        raise BadRecord(
            f'"places" must be a list with a place from 1 to {seats} for each of the {seats} seats'
        )
    return places.index(1) if places.count(1) == 1 else None


def from_record(record: object) -> Game:
    """The game as it stands after the record's last move."""
    if not isinstance(record, Mapping):
        raise BadRecord('a record is one JSON object, with "format", "game" and "rounds"')
    game = _new_game(record)
    rounds = record.get("rounds")
    if not isinstance(rounds, list):
        raise BadRecord('"rounds" must be a list')
    for number, entry in enumerate(rounds, 1):
        try:
            moves = _open_round(game, entry)
        except IllegalDeal as error:
            raise BadRecord(f"round {number}: {error}") from None
        for count, move in enumerate(moves, 1):
            try:
                if not isinstance(move, str):
                    raise IllegalMove("A move is text, in quotes.")
                game.play(move)
            except IllegalMove as error:
                raise BadRecord(f"round {number}, move {count}: {error}") from None
    return game


def to_record(game: Game) -> dict[str, object]:
    rounds = [round.deal.to_record() | {"moves": list(map(str, round.moves))} for round in game.rounds]
    if isinstance(game, demented.Game):
        return {"format": FORMAT, "game": "demented", "rounds": rounds}
    return {
        "format": FORMAT,
        "game": "dallas",
        "players": game.players,
        "target": game.target,
        "rounds": rounds,
    }


def stand_ins(record: Mapping[str, Any]) -> list[Place]:
    """Where a bot took up a player's turn, in a record that `from_record` has read."""
    places = []
    for index, entry in enumerate(record["rounds"]):
        moves = entry.get(STAND_IN, [])
        if not isinstance(moves, list) or any(type(move) is not int for move in moves):
            raise BadRecord(f'round {index + 1}: "{STAND_IN}" must be a list of move numbers')
        places += [Place(index, move - 1) for move in moves]
    return places


def _new_game(record: Mapping[str, object]) -> Game:
    # `type(...) is int`, because JSON's true and 1.0 both equal 1.
    version, name = record.get("format"), record.get("game")
    if type(version) is not int or version != FORMAT:
        raise _wrong(record, "format", f"{FORMAT}, the only one that this version reads")
    if name == "demented":
        return demented.Game()
    if name != "dallas":
        raise _wrong(record, "game", '"demented" or "dallas"')
    players, target = record.get("players"), record.get("target", dallas.TARGET)
    if type(players) is not int or players not in dallas.PLAYERS:
        raise _wrong(record, "players", "2, 3 or 4")
    if type(target) is not int or target <= 0:
        raise _wrong(record, "target", "a whole number of dollars above 0")
    return dallas.Game(players, target)


def _wrong(record: Mapping[str, object], key: str, wanted: str) -> BadRecord:
    """It shows what is there, since 1.0 and "1" look right to a reader."""
    value = record.get(key)
    if key not in record:
        found = "it is missing"
    elif isinstance(value, str | int | float | None) and not (isinstance(value, int) and abs(value) > 10**20):
        found = f"it is {json.dumps(value)[:40]}"
    else:
        return BadRecord(f'"{key}" must be {wanted}')
    return BadRecord(f'"{key}" must be {wanted}; {found}')


def _open_round(game: Game, entry: object) -> list[object]:
    """Deal the round that this entry describes, and return its moves."""
    if not isinstance(entry, Mapping):
        raise IllegalDeal("a round is a JSON object")
    if isinstance(game, demented.Game):
        game.deal(demented.Deal.from_record(entry))
    else:
        game.deal(dallas_deal.Deal.from_record(entry))
    moves = entry.get("moves", [])
    if not isinstance(moves, list):
        raise IllegalDeal('"moves" must be a list')
    return moves
