"""`doubledealer tables`: list the shared games, close one, or see its chat."""

import argparse
import json
import time
from datetime import UTC, datetime

from door.commands import bulletins, console, orders, table_chat
from door.commands.options import add_data, load_settings, whole_number
from door.matches.catching_up import catch_up
from door.settings import Settings
from door.store.database import opened
from door.store.tables import reading, seating
from door.store.tables.model import Booking, Need, Seat, Stage, Table
from door.store.tables.timing import TableTime, table_time

_TABLE = whole_number(1, 2**62)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the list as JSON")
    add_data(parser)
    parser.set_defaults(action=_list)
    actions = parser.add_subparsers(title="actions", metavar="ACTION")
    close = orders.add_action(actions, "close", _close, "end a table, unrated")
    close.add_argument("table", type=_TABLE, metavar="ID", help="as the list shows it")
    table_chat.add_to(actions)


def run(args: argparse.Namespace) -> int:
    args.action(args, load_settings(args))
    return 0


def _list(args: argparse.Namespace, settings: Settings) -> None:
    if settings.store_path.exists() and catch_up(settings):
        bulletins.rewrite(settings, "A game has ended, but the")
    with console.store_or_empty(settings.store_path) as db:
        tables, clock = [reading.get(db, each) for each in reading.unfinished(db)], table_time(db)
    if args.json:
        print(json.dumps({"tables": [_plain(table, clock) for table in tables]}, indent=2))
        return
    rows = [["Id", "Game", "Pace", "Stage", "Seats (* is to play)"]]
    for table in tables:
        stage = "forming" if table.stage is Stage.FORMING else f"round {max(1, table.round)}"
        rows.append([str(table.id), table.game, _pace(table), stage, ", ".join(map(_words, table.seats))])
    console.print_columns(rows, left=(1, 2, 3, 4))


def _close(args: argparse.Namespace, settings: Settings) -> None:
    with opened(settings.store_path, write=True) as db:
        seating.close(db, args.table, table_time(db).now(), settings.today())
        rated = reading.get(db, args.table).rated
    catch_up(settings, args.table)
    ratings = "Its ratings were settled when all but one had given up." if rated else "It is not rated."
    orders.done(settings, f"Closed table {args.table}. {ratings}")
    bulletins.rewrite(settings)


def _pace(table: Table) -> str:
    return "live" if table.live else "slow"


def _words(seat: Seat) -> str:
    if seat.state is not Booking.TAKEN:
        return f"{seat.name} ({seat.state})".lstrip()
    return (
        seat.name + " (bot)" * bool(seat.bot) + " (gave up)" * seat.given_up + "*" * (seat.wants is Need.TURN)
    )


def _plain(table: Table, clock: TableTime) -> dict[str, object]:
    due = None
    if table.due is not None:
        due = datetime.fromtimestamp(time.time() + max(0, table.due - clock.now()), UTC).isoformat(
            "T", "seconds"
        )
    seats = [
        {field: getattr(seat, field) for field in ("state", "player", "bot", "name", "here", "given_up")}
        | {"seat": seat.number, "to_play": seat.wants is Need.TURN}
        for seat in table.seats
    ]
    fields = ("id", "game", "stage", "host", "round", "target", "private", "rated")
    return {field: getattr(table, field) for field in fields} | {
        "pace": _pace(table),
        "due": due,
        "seats": seats,
    }
