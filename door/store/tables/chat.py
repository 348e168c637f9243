"""What is said at tables, and who has muted whom."""

import re
from sqlite3 import Connection
from typing import NamedTuple

from door.clock import DAY
from door.store import names, players
from door.store.errors import Refused
from door.store.players import Player
from door.store.tables import changes

LONGEST = 60
KEPT_DAYS = 30
PHRASES = (
    "Good luck!",
    "Well played.",
    "Nothing personal.",
    "I want that back.",
    "Ouch.",
    "Back soon.",
    "Good game.",
    "Again?",
)
_BURST, _BURST_SECONDS = 3, 3
_BREAKS = re.compile(r"[\t-\r \x85\u2028\u2029]+")
# Control codes, changes of direction, and halves of characters. Joiners and wide spaces are ordinary text.
_UNSAID = re.compile(r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_SHOWN = 40
_MOST_REMATCHES = 20  # back through which talk is carried
_MOST_FORGOTTEN = 500


class Line(NamedTuple):
    id: int
    player: int
    name: str
    text: str
    stock: bool
    at: float
    earlier: bool = False  # said before this table, a rematch, was opened
    only_for: frozenset[int] | None = None  # if said at this table's rematch: those who were asked to it

    def reaches(self, player: int | None) -> bool:
        return self.only_for is None or player in self.only_for


def checked(db: Connection, player: Player, text: str) -> str:
    """The line as it is kept. Raises Refused."""
    players.check_lease(db, player)
    text = _UNSAID.sub("", _BREAKS.sub(" ", text)).strip()
    if not 0 < len(text) <= LONGEST:
        raise Refused(f"A line of chat has 1 to {LONGEST} characters.")
    if players.is_silenced(db, player.id):
        raise Refused("The sysop has turned off your chat.")
    return text


def say(db: Connection, player: Player, table_id: int, text: str, now: float) -> None:
    """`now` is UTC."""
    text = checked(db, player, text)
    (lately,) = db.execute(
        "SELECT count(*) FROM chat WHERE player = ? AND at > ? AND at <= ?",
        (player.id, now - _BURST_SECONDS, now),
    ).fetchone()
    if lately >= _BURST:
        raise Refused("That is three lines in three seconds. Wait a moment.")
    db.execute(
        "INSERT INTO chat (game_id, player, text, stock, at) VALUES (?, ?, ?, ?, ?)",
        (table_id, player.id, text, text in PHRASES, now),
    )
    _touch(db, _thread(db, table_id))


def latest(db: Connection, table_id: int, most: int = _SHOWN) -> list[Line]:
    """Oldest first. A `most` of -1 gives them all."""
    rows = db.execute(
        f"""SELECT chat.id, player, text, stock, at, chat.id <= last_line_before, game_id = rematch
            FROM chat JOIN tables ON tables.id = ?
            WHERE {_among(_thread(db, table_id))} ORDER BY chat.id DESC LIMIT ?""",
        (table_id, most),
    ).fetchall()
    asked = _asked_to_rematch(db, table_id) if any(row[-1] for row in rows) else None
    shown = {player: names.label(db, player) for player in {row[1] for row in rows}}
    return [
        Line(id, player, shown[player], text, bool(stock), at, bool(earlier), asked if later else None)
        for id, player, text, stock, at, earlier, later in rows[::-1]
    ]


def _asked_to_rematch(db: Connection, table_id: int) -> frozenset[int]:
    rows = db.execute(
        "SELECT player FROM seats WHERE player AND game_id = (SELECT rematch FROM tables WHERE id = ?)",
        (table_id,),
    )
    return frozenset(player for (player,) in rows)


def at_any_table(db: Connection, most: int) -> list[tuple[int, Line]]:
    """Newest first, each after its table's id."""
    rows = db.execute(
        "SELECT game_id, id, player, text, stock, at FROM chat ORDER BY id DESC LIMIT ?", (most,)
    )
    return [
        (table_id, Line(id, player, names.label(db, player), text, bool(stock), at))
        for table_id, id, player, text, stock, at in rows.fetchall()
    ]


def remove(db: Connection, table_id: int, line: int | None = None) -> int:
    """One line of a table's chat, or all of it. Returns how many went."""
    thread = _thread(db, table_id)
    gone = db.execute(f"DELETE FROM chat WHERE {_among(thread)} AND id = coalesce(?, id)", (line,)).rowcount
    _touch(db, thread)
    return gone


def _thread(db: Connection, table_id: int) -> list[int]:
    """The tables that share this one's talk: it, its rematch, and those of which it is one."""
    rows = db.execute(
        """WITH RECURSIVE back (id) AS (
               VALUES (:id)
               UNION ALL SELECT follows FROM tables JOIN back USING (id) WHERE follows LIMIT :most)
           SELECT rematch FROM tables WHERE id = :id AND rematch UNION ALL SELECT id FROM back""",
        {"id": table_id, "most": _MOST_REMATCHES},
    )
    return [each for (each,) in rows]


def _among(thread: list[int]) -> str:
    return f"game_id IN ({', '.join(map(str, thread))})"


def _touch(db: Connection, thread: list[int]) -> None:
    for table_id in thread[:3]:  # nobody is still looking at the older ones
        changes.touch(db, table_id)


def old(db: Connection, now: float) -> list[tuple[int]]:
    return db.execute(
        "SELECT id FROM chat WHERE at < ? LIMIT ?", (now - KEPT_DAYS * DAY, _MOST_FORGOTTEN)
    ).fetchall()


def forget_old(db: Connection, now: float) -> None:
    db.executemany("DELETE FROM chat WHERE id = ?", old(db, now))


def muted_by(db: Connection, player: int) -> frozenset[int]:
    return frozenset(muted for (muted,) in db.execute("SELECT muted FROM mutes WHERE player = ?", (player,)))


def mute(db: Connection, player: Player, other: int, muted: bool) -> None:
    players.check_lease(db, player)
    if muted:
        db.execute("INSERT OR IGNORE INTO mutes SELECT ?, id FROM players WHERE id = ?", (player.id, other))
    else:
        db.execute("DELETE FROM mutes WHERE player = ? AND muted = ?", (player.id, other))
