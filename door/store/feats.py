"""What was remarkable in a game, kept with its result. A feat names seats, and never players."""

import json
from collections.abc import Iterable, Mapping
from datetime import date
from sqlite3 import Connection
from typing import NamedTuple

# Of `games`: nothing is told of practice, or of a private table.
PUBLIC = "mode != 'practice' AND NOT EXISTS (SELECT 1 FROM tables WHERE tables.id = games.id AND private)"


class Feat(NamedTuple):
    kind: str
    seat: int
    weight: int  # as a story's
    facts: Mapping[str, int | str]
    other: int | None = None  # a second seat


class StoredFeat(NamedTuple):
    feat: Feat
    game_id: int
    daily: bool


def keep(db: Connection, game_id: int, feats: Iterable[Feat], today: date) -> None:
    """A hinted game has none."""
    db.executemany(
        f"""REPLACE INTO feats SELECT id, seat, ?, ?, ?, ?, ? FROM games JOIN seats ON game_id = id
            WHERE id = ? AND seat = ? AND NOT hinted AND {PUBLIC}""",
        [(f.kind, f.other, str(today), f.weight, json.dumps(f.facts), game_id, f.seat) for f in feats],
    )


def greatest(db: Connection, game: str, kind: str, day: date, most: int) -> list[StoredFeat]:
    rows = db.execute(
        f"""SELECT seat, weight, facts, other, game_id, mode = 'daily'
            FROM feats CROSS JOIN games ON id = game_id
            WHERE day = ? AND kind = ? AND game = ? AND {PUBLIC}
            ORDER BY weight DESC, game_id, seat LIMIT ?""",
        (str(day), kind, game, most),
    )
    return [
        StoredFeat(Feat(kind, seat, weight, json.loads(facts), other), game_id, bool(daily))
        for seat, weight, facts, other, game_id, daily in rows
    ]
