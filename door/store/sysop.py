"""What a sysop can do to players. Whatever changes who may play also ends the player's lease."""

from sqlite3 import Connection
from typing import NamedTuple

from door.clock import Clock
from door.store import careers, names, ratings, room, standings
from door.store.errors import Refused
from door.store.standings import Recount, Rules
from door.store.tables import changes, reading, seating
from door.store.tables.timing import table_time
from door.text import printable

GAMES_A_STEP = 200


class Listed(NamedTuple):
    id: int
    name: str
    board: str | None
    account: bool
    banned: bool
    registered: str
    games: int

    def __str__(self) -> str:
        return f"{self.name} (#{self.id})"


_LISTED = """SELECT id, name, board, password IS NOT NULL, banned, registered,
                    (SELECT count(*) FROM seats WHERE player = players.id AND started IS NOT NULL)
             FROM players"""
_ANSWER_TO = """SELECT id FROM players WHERE name_key = :key
                UNION SELECT player FROM accounts WHERE name_key = :key
                UNION SELECT player FROM callers WHERE name_key = :key OR alias_key = :key"""
_IS_CALLED = f"(CAST(id AS TEXT) = :id OR id IN ({_ANSWER_TO}))"


def everyone(db: Connection) -> list[Listed]:
    return [Listed(*row) for row in db.execute(f"{_LISTED} ORDER BY name_key, id")]


def find(db: Connection, wanted: str) -> Listed:
    """The one player who goes by this name or id. `#12` is only ever an id."""
    only_id = wanted.startswith("#") and wanted[1:].isdigit()
    values = {"key": None if only_id else names.key(wanted), "id": names.key(wanted).removeprefix("#")}
    found = db.execute(f"{_LISTED} WHERE {_IS_CALLED}", values).fetchall()
    asked = printable(wanted)
    if not found:
        raise Refused(f'No player is called "{asked}". `doubledealer players list` shows them all.')
    if len(found) > 1:
        choices = ", ".join(str(Listed(*row)) for row in found)
        raise Refused(f"\"{asked}\" could be any of {choices}. Give the id, as in '#{found[0][0]}'.")
    return Listed(*found[0])


def search(db: Connection, part: str, most: int) -> list[Listed]:
    """Whoever goes by this name or id, then those whose shown names hold it, the latest callers first."""
    key = names.key(part)
    rows = db.execute(
        f"""{_LISTED} WHERE id IN (
                SELECT id FROM players LEFT JOIN last_calls ON player = id
                WHERE instr(name_key, :key) OR {_IS_CALLED}
                ORDER BY {_IS_CALLED} DESC, began DESC LIMIT :most)
            ORDER BY {_IS_CALLED} DESC, (SELECT began FROM last_calls WHERE player = players.id) DESC""",
        {"key": key, "id": key.removeprefix("#"), "most": most},
    )
    return [Listed(*row) for row in rows]


def set_sysop(db: Connection, player: int, sysop: bool) -> None:
    _update(db, player, "sysop = ?", sysop)
    room.publish(db)


def checked_name(db: Connection, player: int, name: str) -> str:
    """Raises Refused unless the player can be given it."""
    name = names.checked(name)
    for (holder,) in db.execute(_ANSWER_TO, {"key": names.key(name)}).fetchall():
        if holder != player:
            raise Refused(f'"{name}" already belongs to player #{holder}.')
    names.check_distinct(db, name, player)
    return name


def rename(db: Connection, player: int, name: str) -> None:
    """Set the shown name for good. An account then signs in by either name."""
    name = checked_name(db, player, name)
    _update(db, player, "name = ?, name_key = ?, renamed = 1", name, names.key(name))
    names.note_looks(db, player, name)
    db.execute(
        "REPLACE INTO accounts SELECT name_key, id FROM players WHERE id = ? AND password IS NOT NULL",
        (player,),
    )


def set_banned(
    db: Connection, rules: Rules, player: int, banned: bool, clock: Clock, counted: Recount | None = None
) -> None:
    """`counted` is a recount made beforehand, so that letting a player back holds nobody up."""
    _update(db, player, "banned = ?, lease = lease + ?", banned, banned)
    if banned:
        seating.give_up_seats(db, player, table_time(db).by(clock), clock.today())
        standings.remove(db, player)
    else:
        standings.rebuild(db, rules, player, standings.recount(db, rules, [player], earlier=counted))


def set_password(db: Connection, player: int, password_hash: str) -> None:
    _update(db, player, "password = ?, lease = lease + 1", password_hash)


def delete_some_games(db: Connection, player: int) -> bool:
    """A short step toward `delete`, for a long history. Returns whether there was call for one."""
    oldest = db.execute(
        """SELECT id FROM seats JOIN games ON id = game_id
           WHERE player = ? AND seats.ended IS NOT NULL AND mode != 'shared' LIMIT ?""",
        (player, GAMES_A_STEP),
    ).fetchall()
    if len(oldest) < GAMES_A_STEP:
        return False
    db.executemany("DELETE FROM games WHERE id = ?", oldest)
    return True


def delete(db: Connection, player: int, clock: Clock) -> None:
    """Forget a player, with their solo games and standings. A shared game keeps the seat, with no name."""
    seating.give_up_seats(db, player, table_time(db).by(clock), clock.today())
    db.execute(
        "DELETE FROM games WHERE mode != 'shared' AND id IN (SELECT game_id FROM seats WHERE player = ?)",
        (player,),
    )
    db.execute("UPDATE seats SET here_process = NULL WHERE player = ?", (player,))  # their call cannot say so
    if player in room.sysops(db):
        room.publish(db)
    db.execute("DELETE FROM players WHERE id = ?", (player,))


def check_merge(db: Connection, old: int, kept: int) -> None:
    if old == kept:
        raise Refused("A player cannot be merged with themselves.")
    for player in (old, kept):
        if not db.execute("SELECT 1 FROM players WHERE id = ?", (player,)).fetchone():
            raise Refused(f"Player #{player} is gone.")
    if shared := set(reading.unfinished(db, old)) & set(reading.unfinished(db, kept)):
        raise Refused(f"They are both at table {min(shared)}, which is not over. See `doubledealer tables`.")


def count_as_one(db: Connection, rules: Rules, old: int, kept: int) -> Recount:
    """The slow part of a merge, which needs no write lock."""
    return standings.recount(db, rules, [old, kept], _second_tries(db, old, kept))


def merge(
    db: Connection, rules: Rules, old: int, kept: int, clock: Clock, counted: Recount | None = None
) -> None:
    """Give `kept` all that `old` has, and forget `old`. Where there is room for only one, `kept`'s stands."""
    check_merge(db, old, kept)
    row = db.execute(
        "SELECT board, password, registered, silenced, preferences FROM players WHERE id = ?", (old,)
    ).fetchone()
    both = {"old": old, "kept": kept, "today": clock.today().isoformat()}
    second_tries = _second_tries(db, old, kept)
    counted = standings.recount(db, rules, [old, kept], second_tries, counted)
    db.executemany("DELETE FROM games WHERE id = ?", [(game,) for game in second_tries])
    # There is room for one saved game of each kind. The older ends here, with no result.
    surplus = db.execute(
        """SELECT :today, min(id) FROM seats JOIN games ON id = game_id
           WHERE player IN (:old, :kept) AND seats.ended IS NULL AND daily IS NULL AND mode != 'shared'
           GROUP BY game, mode HAVING count(*) > 1""",
        both,
    ).fetchall()
    db.executemany("UPDATE games SET ended = ? WHERE id = ?", surplus)
    db.executemany("UPDATE seats SET ended = ?, given_up = 1 WHERE game_id = ? AND seat = 0", surplus)
    ratings.merge(db, old, kept)
    careers.merge_against_bots(db, old, kept)
    db.execute("DELETE FROM mutes WHERE player IN (:old, :kept) AND muted IN (:old, :kept)", both)
    db.execute(
        """DELETE FROM last_calls
           WHERE player = :kept AND began < (SELECT began FROM last_calls WHERE player = :old)""",
        both,
    )
    for table_id in reading.unfinished(db, old):
        changes.touch(db, table_id)
    standings.remove(db, old)
    for table in ("tokens", "ssh_keys"):  # they will sign in as `kept`, but never as a sysop
        db.execute(f"UPDATE {table} SET linked = 1 WHERE player = :old", both)
    for table, column in _references_to_players(db):
        db.execute(f"UPDATE OR IGNORE {table} SET {column} = :kept WHERE {column} = :old", both)
    # Last, so that a ban on `kept` ends the keys and browsers that have just come to them.
    # `renamed` keeps the shown name from following whichever alias called last.
    _update(
        db,
        kept,
        """board = coalesce(board, ?), password = coalesce(password, ?), registered = min(registered, ?),
           silenced = max(silenced, ?), preferences = json_patch(?, preferences),
           renamed = 1, lease = lease + 1""",
        *row,
    )
    if db.execute("SELECT 1 FROM players WHERE id = ? AND banned", (kept,)).fetchone():
        seating.give_up_seats(db, kept, table_time(db).by(clock), clock.today())
    delete(db, old, clock)
    db.execute("UPDATE removed_players SET merged_into = :kept WHERE id = :old", both)
    standings.rebuild(db, rules, kept, counted)


def _references_to_players(db: Connection) -> list[tuple[str, str]]:
    """Each table and column that holds a player's id. The schema says, so that a merge overlooks none."""
    return db.execute(
        """SELECT tables.name, keys."from"
           FROM sqlite_master AS tables, pragma_foreign_key_list(tables.name) AS keys
           WHERE tables.type = 'table' AND keys."table" = 'players'"""
    ).fetchall()


def _second_tries(db: Connection, old: int, kept: int) -> set[int]:
    """A second try at one Daily Deal was played with the cards known."""
    rows = db.execute(
        """SELECT max(id) FROM seats JOIN games ON id = game_id WHERE player IN (?, ?) AND daily IS NOT NULL
           GROUP BY daily, game HAVING count(*) > 1""",
        (old, kept),
    )
    return {game for (game,) in rows}


def _update(db: Connection, player: int, changes: str, *values: object) -> None:
    if not db.execute(f"UPDATE players SET {changes} WHERE id = ?", (*values, player)).rowcount:
        raise Refused(f"Player #{player} is gone.")
