"""Finding tables. No query here costs more as finished games pile up."""

from collections.abc import Iterable, Sequence
from sqlite3 import Connection
from typing import NamedTuple

from door.store import names
from door.store.errors import Refused
from door.store.events import Kind
from door.store.tables.model import Cause, Need, Seat, SeatState, Stage, Table

_MOST_FINISHED = 10  # that a player can go back to

# Seats that :player could take with no link or invitation.
FREE_SEATS = """seats AS free CROSS JOIN tables ON tables.id = free.game_id
    WHERE free.state = 'open' AND NOT private
    AND NOT EXISTS (SELECT 1 FROM mutes WHERE mutes.player = host AND muted = :player)"""

_DELETED = "Former player"


class NoSuchTable(Refused):
    """A private table is refused in the same words as one that does not exist."""

    def __init__(self, table_id: int) -> None:
        super().__init__(f"There is no table {table_id}.")


class Page(NamedTuple):
    tables: list[Table]
    more: bool


def get(db: Connection, table_id: int) -> Table:
    row = db.execute(
        """SELECT id, game, code, host, stage, live AND NOT slowed, period, private, rated, target, round,
                  rematch, due, edits, duel, cause, follows
           FROM tables JOIN games USING (id) WHERE id = ?""",
        (table_id,),
    ).fetchone()
    if not row:
        raise NoSuchTable(table_id)
    table = Table._make((*row, _seats(db, table_id)))
    return table._replace(
        stage=Stage(table.stage),
        live=bool(table.live),
        private=bool(table.private),
        rated=bool(table.rated),
        duel=bool(table.duel),
        cause=table.cause and Cause(table.cause),
    )


def known_to(db: Connection, player: int | None, table_id: int, code: str = "") -> Table:
    """For a caller who asks by number. `code` is the one that they have shown for it."""
    table = get(db, table_id)
    if table.is_hidden_from(player) and code != table.code:
        raise NoSuchTable(table_id)
    return table


def by_code(db: Connection, code: str) -> Table | None:
    row = db.execute("SELECT id FROM tables WHERE code = ?", (code,)).fetchone()
    return get(db, row[0]) if row else None


def called_off_by(db: Connection, table: Table) -> Seat | None:
    """Whose doing it was, if that is known."""
    if table.cause is Cause.HOST:
        return table.seat_of(table.host)
    if table.cause is Cause.DECLINED:  # the other invitations went with it, and look the same
        invited = [seat for seat in table.seats if seat.state is SeatState.DECLINED and seat.player]
        return invited[0] if len(invited) == 1 else None
    row = db.execute("SELECT seat FROM events WHERE game_id = ? AND kind = ?", (table.id, Kind.CALL_OFF))
    return next((table.seats[seat] for (seat,) in row.fetchall()), None)


def muted_either_way(db: Connection, player: int | None) -> frozenset[int]:
    rows = db.execute(
        "SELECT muted FROM mutes WHERE player = :id UNION SELECT player FROM mutes WHERE muted = :id",
        {"id": player},
    )
    return frozenset(other for (other,) in rows)


def needs_of(db: Connection, player: int) -> list[tuple[int, Need]]:
    """The tables that need this player, the longest waiting first."""
    rows = db.execute(
        "SELECT game_id, wants FROM seats WHERE player = ? AND wants IS NOT NULL ORDER BY wanted_at",
        (player,),
    )
    return [(table_id, Need(need)) for table_id, need in rows]


def seated_at(db: Connection, player: int) -> list[int]:
    """The tables where this player still has something to play."""
    rows = db.execute(
        """SELECT game_id FROM seats JOIN tables ON id = game_id
           WHERE player = ? AND ended IS NULL AND state = 'taken' ORDER BY id""",
        (player,),
    )
    return [table_id for (table_id,) in rows]


def unfinished(db: Connection, player: int | None = None) -> list[int]:
    """Every table that is not over, or those with a seat for this player."""
    rows = db.execute(
        """SELECT id FROM tables WHERE stage != 'over' AND (:player IS NULL OR EXISTS (
               SELECT 1 FROM seats WHERE game_id = id AND +player = :player AND state != 'declined'))""",
        {"player": player},
    )
    return [table_id for (table_id,) in rows]


def listing(
    db: Connection, player: int | None, start: int = 0, count: int = 9, linked: Sequence[int] = ()
) -> Page:
    """Those that need the player, their others, those with a seat free, and then those to watch.

    `linked` are the tables whose codes they have shown.
    """
    own = [] if player is None else [*dict(needs_of(db, player)), *seated_at(db, player), *_duels(db, player)]
    has_room = "SELECT 1 FROM seats WHERE game_id = ? AND state = 'open'"
    own += [table_id for table_id in linked if db.execute(has_room, (table_id,)).fetchone()]
    enough = start + count + 1 + len(own)
    free = db.execute(
        f"SELECT DISTINCT game_id FROM {FREE_SEATS} ORDER BY game_id DESC LIMIT :most",
        {"player": player, "most": enough},
    )
    return page_of(db, [*own, *(table_id for (table_id,) in free), *to_watch(db, enough)], start, count)


def finished(db: Connection, player: int | None) -> list[int]:
    """The player's last games at tables, the latest first."""
    rows = db.execute(
        """SELECT game_id FROM seats INDEXED BY seats_placed WHERE player = ? AND place IS NOT NULL
           ORDER BY ended DESC, game_id DESC LIMIT ?""",
        (player, _MOST_FINISHED),
    )
    return [table_id for (table_id,) in rows]


def to_watch(db: Connection, most: int) -> list[int]:
    """The newest first."""
    rows = db.execute(
        """SELECT id FROM tables JOIN games USING (id)
           WHERE stage = 'playing' AND round AND NOT duel AND NOT private
           ORDER BY tables.id DESC LIMIT ?""",
        (most,),
    )
    return [table_id for (table_id,) in rows]


def page_of(db: Connection, ids: Iterable[int], start: int, count: int) -> Page:
    rest = list(dict.fromkeys(ids))[start:]
    return Page([get(db, table_id) for table_id in rest[:count]], len(rest) > count)


def _duels(db: Connection, player: int) -> list[int]:
    """Those that the player has finished and a rival has not."""
    rows = db.execute("SELECT game_id FROM seats WHERE player = ? AND ahead", (player,))
    return [table_id for (table_id,) in rows]


def _seats(db: Connection, table_id: int) -> tuple[Seat, ...]:
    rows = db.execute(
        """SELECT seat, state, player, bot, bot_name, here_process IS NOT NULL, ended IS NOT NULL, given_up,
                  place, rating, rating_change, wants, sheets_seen
           FROM seats WHERE game_id = ? ORDER BY seat""",
        (table_id,),
    )
    seats = [Seat(*row) for row in rows]

    def name(seat: Seat) -> str:
        if seat.player is not None:
            return names.label(db, seat.player)
        if seat.bot:
            return seat.name
        return _DELETED if seat.state == SeatState.TAKEN else ""

    return tuple(
        seat._replace(
            state=SeatState(seat.state),
            name=name(seat),
            here=bool(seat.here),
            finished=bool(seat.finished),
            given_up=bool(seat.given_up),
            need=seat.need and Need(seat.need),
        )
        for seat in seats
    )
