"""Opening a table and filling its seats. Each function is one transaction, so a seat is taken once."""

import secrets
from collections import Counter
from collections.abc import Mapping
from datetime import date
from random import Random
from sqlite3 import Connection
from typing import NamedTuple

from door.store import games, names
from door.store.errors import Refused
from door.store.events import Event, Kind
from door.store.players import Player, check_lease
from door.store.tables import attendance, changes, chat, reading
from door.store.tables.model import (
    CALL_OFFS_A_DAY,
    LAPSE_SECONDS,
    Cause,
    Need,
    Offer,
    Seat,
    SeatState,
    Stage,
    Table,
    TableRules,
    Terms,
)

CODE_BYTES = 6


class Circumstances(NamedTuple):
    """When this is happening, under what settings and rules, and what draws the lots."""

    now: float
    today: date
    period: float
    most_tables: int
    shuffler: Random
    rules: Mapping[str, TableRules]  # by game


def open_table(db: Connection, host: Player, terms: Terms, at: Circumstances) -> int:
    _check_room(db, host, at)
    sizes, duel, targets, _ = at.rules[terms.game]
    target = terms.target or max(targets, default=None)
    if len(terms.others) + 1 not in sizes or (targets and target not in targets):
        raise Refused(f"A table has {sizes[0]} to {sizes[-1]} seats, and one of the usual targets.")
    table_id = db.execute(
        "INSERT INTO games (game, mode, seed, target) VALUES (?, 'shared', ?, ?)",
        (terms.game, games.new_seed(at.shuffler), target if targets else None),
    ).lastrowid
    assert table_id
    # With a third seat, a second account could learn a duel's cards.
    rated = not duel or len(terms.others) == 1
    db.execute(
        f"""INSERT INTO tables (id, code, host, stage, live, period, private, rated, due, duel, version)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, {changes.NEXT_VERSION})""",
        (
            *(table_id, secrets.token_hex(CODE_BYTES), host.id, Stage.PLAYING if duel else Stage.FORMING),
            *(terms.live and not duel, at.period, terms.private, rated, at.now + LAPSE_SECONDS, duel),
        ),
    )
    for number in range(len(terms.others) + 1):
        db.execute("INSERT INTO seats (game_id, seat, state) VALUES (?, ?, 'open')", (table_id, number))
    _take(db, reading.get(db, table_id), 0, host, at)
    for number, offer in enumerate(terms.others, 1):
        _offer(db, reading.get(db, table_id), number, offer, at)
    _start_if_full(db, table_id, at)
    return table_id


def join(db: Connection, player: Player, table_id: int, at: Circumstances, code: str = "") -> None:
    """Accept an invitation, or take an open seat. At a private table that needs its code."""
    table = reading.known_to(db, player.id, table_id, code)
    seat = table.seat_of(player.id) or next((s for s in table.seats if s.state is SeatState.OPEN), None)
    if seat and seat.state is SeatState.TAKEN:
        return
    if table.stage is Stage.OVER or (seat and _entry_closes(db, table) <= at.now):
        raise Refused("That table has closed.")
    if not seat:
        raise Refused("Its last seat has been taken.")
    if table.host and player.id in chat.muted_by(db, table.host):
        raise Refused("The host is not taking you at this table.")
    _check_room(db, player, at)
    _take(db, table, seat.number, player, at)
    _start_if_full(db, table_id, at)


def come(db: Connection, process: int, player: Player, table_id: int, at: Circumstances) -> None:
    """The player is at their seat, which may be all that a live table was waiting for."""
    attendance.came(db, process, player, table_id, at.now)
    _start_if_full(db, table_id, at)
    table = reading.get(db, table_id)
    if table.duel and (seat := table.seat_of(player.id)) and seat.need is Need.DECLINED:
        changes.set_need(db, table_id, seat.number, None if seat.finished else Need.TURN)


def play_slow(db: Connection, player: Player, table_id: int, at: Circumstances) -> None:
    """For a player at a full live table, who will not wait for the rest to come."""
    check_lease(db, player)
    table = reading.get(db, table_id)
    if table.stage is not Stage.FORMING or not table.full or not table.seat_of(player.id):
        raise Refused("That has been settled.")
    db.execute("UPDATE tables SET live = 0 WHERE id = ?", (table_id,))
    _start_if_full(db, table_id, at)


def leave(db: Connection, player: Player, table_id: int, now: float, today: date) -> None:
    """Decline an invitation, or get up from a table that has not started. A host who does so closes it."""
    check_lease(db, player)
    table = reading.get(db, table_id)
    seat = table.seat_of(player.id)
    if seat and seat.state is SeatState.TAKEN and table.stage is not Stage.FORMING:
        raise Refused("The game has started, so your seat is kept.")
    if seat:
        _vacate(db, table, seat, now, today)


def change_seats(
    db: Connection, host: Player, table_id: int, offers: dict[int, Offer], at: Circumstances
) -> None:
    """The host offers seats that nobody has taken to others: to anyone, to a player, or to bots."""
    check_lease(db, host)
    for number, offer in offers.items():
        table = reading.get(db, table_id)
        if table.host != host.id or table.stage is not Stage.FORMING:
            raise Refused("Only the host can change a seat, and only before the game starts.")
        if not table.seats[number].human:  # someone may have just sat down
            _offer(db, table, number, offer, at)
    _start_if_full(db, table_id, at)


def rematch(db: Connection, player: Player, table_id: int, at: Circumstances) -> int:
    """Invite the same players to the same again. If one of them has done so already, accept."""
    table = reading.get(db, table_id)
    if table.stage is not Stage.OVER or not table.seat_of(player.id):
        raise Refused("A rematch is for the players of a game that is over.")
    offered = reading.get(db, table.rematch) if table.rematch else None
    if offered and has_rematch(db, table):
        if not offered.seat_of(player.id):
            raise Refused("A rematch has been arranged without you. You can open a table of your own.")
        join(db, player, offered.id, at)
        return offered.id
    staying_out = [table.seat_of(player.id), *left_out(db, table, player.id)]
    others = tuple(
        _again(db, table, seat)
        for seat in table.seats
        if seat.state is SeatState.TAKEN and seat not in staying_out
    )
    (live,) = db.execute("SELECT live FROM tables WHERE id = ?", (table_id,)).fetchone()
    terms = Terms(table.game, others or (Offer(),), table.target, live, table.private)
    again = open_table(db, player, terms, at)
    db.execute("UPDATE tables SET rematch = ? WHERE id = ?", (again, table_id))
    # What was said at an offer that fell through goes along, unless someone here was left out of that.
    carried = offered and offered.called_off and _players(reading.get(db, again)) <= _players(offered)
    db.execute(
        """UPDATE tables SET follows = ?, last_line_before = (SELECT coalesce(max(id), 0) FROM chat)
           WHERE id = ?""",
        (table.rematch if carried else table_id, again),
    )
    changes.touch(db, table_id)
    return again


def has_rematch(db: Connection, table: Table) -> bool:
    """Whether there is one to accept or go back to."""
    return table.rematch is not None and reading.get(db, table.rematch).stage is not Stage.OVER


def _players(table: Table) -> set[int]:
    return {seat.player for seat in table.seats if seat.player}


def left_out(db: Connection, table: Table, host: int) -> list[Seat]:
    """Whom a mute keeps from this host's rematch. Nobody, if that would leave no rival: it is refused."""
    rivals = [seat for seat in table.seats if seat.human and seat.player and seat.player != host]
    muted = reading.muted_either_way(db, host)
    barred = [seat for seat in rivals if seat.player in muted]
    return [] if barred == rivals else barred


def close(db: Connection, table_id: int, now: float, today: date) -> None:
    """For the sysop. A game in play ends, unrated, when it is next advanced."""
    table = reading.get(db, table_id)
    if table.stage is Stage.OVER:
        raise Refused(f"Table {table_id} is over already.")
    db.execute("UPDATE tables SET rated = 0 WHERE id = ? AND NOT settled", (table_id,))
    if table.stage is Stage.FORMING:
        call_off(db, table_id, today, Cause.SYSOP)
    else:
        changes.interject(db, table_id, Event(Kind.CLOSE, at=now))


def lapse(db: Connection, table_id: int, now: float, today: date) -> None:
    table = reading.get(db, table_id)
    if table.stage is Stage.FORMING and _entry_closes(db, table) <= now:
        call_off(db, table_id, today, Cause.LAPSED)


def call_off(db: Connection, table_id: int, today: date, cause: Cause | None = None) -> None:
    """End a table with no result. Those who had sat down are told."""
    day = today.isoformat()
    db.execute("UPDATE games SET ended = ?, round = 0 WHERE id = ?", (day, table_id))
    db.execute(
        "UPDATE tables SET stage = 'over', due = NULL, rated = rated AND settled, cause = ? WHERE id = ?",
        (cause, table_id),
    )
    db.execute("UPDATE seats SET state = 'declined' WHERE game_id = ? AND state != 'taken'", (table_id,))
    db.execute("UPDATE seats SET ended = coalesce(ended, ?), ahead = 0 WHERE game_id = ?", (day, table_id))
    changes.touch(db, table_id)
    for seat in reading.get(db, table_id).seats:
        changes.set_need(db, table_id, seat.number, Need.RESULT if seat.human else None)


def call_off_from(db: Connection, table_id: int, seat: int, cause: Cause, today: date) -> None:
    """Because this seat's player has asked, or has missed a turn. With no rival there, asking is free."""
    table = reading.get(db, table_id)
    counts = cause is Cause.PLAYER and table.has_rivals
    if counts and not call_offs_left(db, table.seats[seat].player, today):
        raise Refused(f"You have called off {CALL_OFFS_A_DAY} games today, which is the most.")
    call_off(db, table_id, today, cause)
    if counts:
        db.execute(
            "UPDATE seats SET called_off = 1, ended = ? WHERE game_id = ? AND seat = ?",
            (today.isoformat(), table_id, seat),
        )
    if cause is Cause.PLAYER:
        changes.set_need(db, table_id, seat, None)


def call_offs_left(db: Connection, player: int | None, today: date) -> int:
    (made,) = db.execute(
        "SELECT count(*) FROM seats WHERE player = ? AND ended = ? AND called_off",
        (player, today.isoformat()),
    ).fetchone()
    return max(0, CALL_OFFS_A_DAY - int(made))


def call_off_for(db: Connection, player: Player, table_id: int, today: date) -> None:
    """For one of its players, when a table cannot be replayed."""
    check_lease(db, player)
    if table_id not in reading.seated_at(db, player.id):
        raise Refused("You have nothing more to play at that table.")
    call_off(db, table_id, today, Cause.UNREADABLE)


def call_off_if_closed(db: Connection, table_id: int, today: date) -> None:
    """For a table that cannot be moved on, so that the sysop's `close` ends it all the same."""
    closed = "SELECT 1 FROM events JOIN tables ON id = game_id WHERE id = ? AND kind = ? AND stage != 'over'"
    if db.execute(closed, (table_id, Kind.CLOSE)).fetchone():
        call_off(db, table_id, today, Cause.SYSOP)


def hold_clocks(db: Connection, table_id: int, now: float) -> None:
    """While a table cannot be replayed nobody can move, so no wait there is let run more than half out."""
    table = reading.get(db, table_id)
    lately = "SELECT 1 FROM events WHERE game_id = ? AND kind = ? AND at > ?"
    restarted = db.execute(lately, (table_id, Kind.FRESH, now - table.period / 2)).fetchone()
    if table.stage is Stage.PLAYING and not restarted:
        changes.interject(db, table_id, Event(Kind.FRESH, at=now))


def give_up_seats(db: Connection, player: int, now: float, today: date) -> None:
    """For a player who is being banned or deleted. The others' games go on."""
    for table_id in reading.unfinished(db, player):
        table = reading.get(db, table_id)
        seat = table.seat_of(player)
        assert seat
        if seat.state is SeatState.INVITED or table.stage is Stage.FORMING:
            _vacate(db, table, seat, now, today)
        elif not seat.finished:
            changes.interject(db, table_id, Event(Kind.GIVE_UP, seat.number, at=now))
    db.execute(
        "UPDATE seats SET wants = NULL, unnotified = 0 WHERE player = ? AND wants IS NOT NULL", (player,)
    )


def _check_room(db: Connection, player: Player, at: Circumstances) -> None:
    check_lease(db, player)
    # A host's duel counts until its entry closes, or giving each up at once would let them flood the list.
    (filling,) = db.execute(
        """SELECT count(*) FROM seats AS host WHERE player = ? AND ahead AND seat = 0 AND EXISTS (
               SELECT 1 FROM seats WHERE game_id = host.game_id AND state IN ('open', 'invited'))""",
        (player.id,),
    ).fetchone()
    if len(reading.seated_at(db, player.id)) + filling >= at.most_tables:
        way_out = "Finish one, or wait for a duel of yours to fill." if filling else "Finish one first."
        raise Refused(f"You are at as many tables as this board allows ({at.most_tables}). {way_out}")


def _entry_closes(db: Connection, table: Table) -> float:
    """Which holds whether or not anyone has looked at the table since."""
    if table.stage is Stage.FORMING:
        assert table.due is not None
        return table.due
    (hosted,) = db.execute(
        "SELECT at FROM events WHERE game_id = ? AND (number = 1 OR kind = ?) ORDER BY number DESC",
        (table.id, Kind.FRESH),
    ).fetchone()
    return float(hosted + table.period)


def _again(db: Connection, table: Table, seat: Seat) -> Offer:
    """The seat of a player since banned, deleted or merged into another at the table is left open."""
    still_theirs = seat == table.seat_of(seat.player) and _may_play(db, seat.player)
    return Offer(seat.player) if still_theirs else Offer(bot=seat.bot)


def _may_play(db: Connection, player: int | None) -> bool:
    return bool(db.execute("SELECT 1 FROM players WHERE id = ? AND NOT banned", (player,)).fetchone())


def _book(db: Connection, table_id: int, number: int, state: SeatState, offer: Offer) -> None:
    changes.touch(db, table_id)
    changes.set_need(db, table_id, number, None)
    db.execute(
        """UPDATE seats SET state = ?, player = ?, bot = ?, here_process = NULL
           WHERE game_id = ? AND seat = ?""",
        (state, *offer, table_id, number),
    )
    if state is SeatState.OPEN:
        db.execute("UPDATE tables SET opened_at = version WHERE id = ?", (table_id,))
    if state is not SeatState.TAKEN:
        db.execute(
            "UPDATE seats SET wants = NULL, unnotified = 0 WHERE game_id = ? AND wants = 'ready'", (table_id,)
        )


def _take(db: Connection, table: Table, number: int, player: Player, at: Circumstances) -> None:
    _book(db, table.id, number, SeatState.TAKEN, Offer(player.id))
    db.execute(
        "UPDATE seats SET started = ? WHERE game_id = ? AND seat = ?",
        (at.today.isoformat(), table.id, number),
    )
    if table.stage is Stage.PLAYING:
        changes.interject(db, table.id, Event(Kind.JOIN, number, at=at.now))


def _offer(db: Connection, table: Table, number: int, offer: Offer, at: Circumstances) -> None:
    if offer.bot and offer.bot not in at.rules[table.game].bots:
        raise Refused("There is no such opponent for this game.")
    if offer.player:
        _check_invitation(db, table, number, offer.player)
    state = SeatState.TAKEN if offer.bot else SeatState.INVITED if offer.player else SeatState.OPEN
    _book(db, table.id, number, state, offer)
    _name_bots(db, table, at)
    changes.set_need(db, table.id, number, Need.INVITED)
    declined = any(seat.state is SeatState.DECLINED and seat.number != number for seat in table.seats)
    if table.stage is Stage.FORMING and not declined:
        changes.set_need(db, table.id, 0, None)


def _name_bots(db: Connection, table: Table, at: Circumstances) -> None:
    """In seat order, so that no two are called the same."""
    seated = Counter[str]()
    bots = db.execute(
        "SELECT seat, bot FROM seats WHERE game_id = ? AND bot NOTNULL ORDER BY seat", (table.id,)
    )
    for seat, bot in bots.fetchall():
        name = at.rules[table.game].bots[bot][seated[bot]]
        db.execute("UPDATE seats SET bot_name = ? WHERE game_id = ? AND seat = ?", (name, table.id, seat))
        seated[bot] += 1


def _check_invitation(db: Connection, table: Table, number: int, player: int) -> None:
    if not _may_play(db, player):
        raise Refused("One of those players is no longer here.")
    if (seat := table.seat_of(player)) and seat.number != number:
        raise Refused(f"{seat.name} has a seat at this table already.")
    if table.host in chat.muted_by(db, player):
        raise Refused(f"{names.label(db, player)} is not taking invitations from you.")
    if table.host and player in chat.muted_by(db, table.host):
        raise Refused(f"{names.label(db, player)} is muted. U, in the list of tables, undoes that.")


def _vacate(db: Connection, table: Table, seat: Seat, now: float, today: date) -> None:
    if seat.state is SeatState.INVITED:
        _book(db, table.id, seat.number, SeatState.DECLINED, Offer(seat.player))
        if table.follows and (table.stage is Stage.FORMING or len(table.seats) == 2):
            call_off(db, table.id, today, Cause.DECLINED)
            return
        if table.stage is Stage.PLAYING:
            changes.interject(db, table.id, Event(Kind.NO_SHOW, seat.number, at=now))
        if _may_play(db, table.host) and not (table.duel and table.seats[0].here):  # who is told there
            changes.set_need(db, table.id, 0, Need.DECLINED)
    elif seat.player == table.host:
        call_off(db, table.id, today, Cause.HOST)
        changes.set_need(db, table.id, seat.number, None)
    else:
        _book(db, table.id, seat.number, SeatState.OPEN, Offer())


def _start_if_full(db: Connection, table_id: int, at: Circumstances) -> None:
    table = reading.get(db, table_id)
    if table.stage is not Stage.FORMING or not table.full or _entry_closes(db, table) <= at.now:
        return
    attendance.expire(db, [table_id], at.now)
    callers = [seat for seat in reading.get(db, table_id).seats if seat.human]
    if not table.live or all(seat.here for seat in callers):
        start(db, table_id, at)
        return
    changes.touch(db, table_id)
    for seat in callers:
        changes.set_need(db, table_id, seat.number, None if seat.here else Need.READY)


def start(db: Connection, table_id: int, at: Circumstances) -> None:
    table = reading.get(db, table_id)
    # Seats are drawn by lot. They go by way of negative numbers, since no two may share one meanwhile.
    for old, new in enumerate(at.shuffler.sample(range(len(table.seats)), len(table.seats))):
        db.execute("UPDATE seats SET seat = ? WHERE game_id = ? AND seat = ?", (-1 - new, table_id, old))
    db.execute(
        "UPDATE seats SET seat = -1 - seat, wants = NULL, unnotified = 0 WHERE game_id = ?", (table_id,)
    )
    _name_bots(db, table, at)
    db.execute(
        "UPDATE tables SET stage = 'playing', rated = ?, due = ? WHERE id = ?",
        (table.has_rivals, changes.AT_ONCE, table_id),
    )
    changes.touch(db, table_id)
    for seat in reading.get(db, table_id).seats:
        if seat.here and table.live:
            changes.interject(db, table_id, Event(Kind.CAME, seat.number, at=at.now))
