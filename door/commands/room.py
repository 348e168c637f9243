"""The room: `who`, `say`, `kick`, `close`, `open`, `pin`, `reload`, `bans`, `tables` and `waiting`."""

import os
import re
import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from datetime import UTC, datetime
from ipaddress import IPv6Network, ip_network
from pathlib import Path

from door.admin import room
from door.admin.install import LONGEST_MESSAGE, Install
from door.boards.dropfile import read_drop_file
from door.catalog import GAMES
from door.commands import console, options
from door.errors import Failure
from door.log import board_time, log, start_log
from door.matches.catching_up import catch_up
from door.matches.waiting import waiting_line
from door.store import players, presence
from door.store.tables import reading
from door.store.tables.model import Need, Table
from door.store.tables.timing import table_time
from door.text import minutes_and_seconds, printable

_WEEK = 7 * 24 * 60  # minutes
_SECONDS = {"seconds": 1, "minutes": 60, "hours": 3_600, "days": 86_400, "weeks": 604_800}
_WHERE = "an IP address, or a network such as 203.0.113.0/24"
_ID = options.whole_number(1, 2**62)


def add_who(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print a list for programs to read")
    options.add_data(parser)


def run_who(args: Namespace) -> int:
    install = console.install_in_any_case(args)
    calls, closure = room.who(install)
    now = install.now()
    if args.json:
        console.print_json([_call_facts(call, now) for call in calls])
        return 0
    if calls:
        headings = ["Call", "Name", "Player", "Way in", "From", "On", "Idle", "Doing"]
        console.print_columns([headings, *(_call_cells(call, now) for call in calls)], left=(1, 3, 4, 7))
    else:
        console.say("Nobody is on.")
    if closure:
        console.say(room.closure_text(closure, now))
    return 0


def _call_facts(call: presence.Entry, now: float) -> dict[str, object]:
    return {
        "call": call.number,
        "name": call.name,
        "player": call.player,
        "way": call.way,
        "board": call.board or None,
        "node": call.node or None,
        "address": call.address or None,
        "since": _iso(call.began),
        "idle_seconds": max(0, round(now - call.last_key)),
        "doing": call.doing,
    }


def _call_cells(call: presence.Entry, now: float) -> list[str]:
    player = f"#{call.player}" if call.player else "guest"
    times = (minutes_and_seconds(now - call.began), minutes_and_seconds(now - call.last_key))
    return [
        f"@{call.number}",
        *map(printable, (call.name, player, call.way, room.place_text(call), *times, call.doing)),
    ]


def _iso(moment: float) -> str:
    return board_time(moment).isoformat(timespec="seconds")


def add_say(parser: ArgumentParser) -> None:
    console.add_message(parser, "TEXT", f"up to {LONGEST_MESSAGE} characters", needed=True)
    options.add_data(parser)


def run_say(args: Namespace) -> int:
    console.say(room.say(console.install_in_any_case(args), " ".join(args.message)))
    return 0


def add_kick(parser: ArgumentParser) -> None:
    parser.add_argument(
        "player", metavar="PLAYER", help="a name, a player's id as in '#12', or a call from `who` as in @7"
    )
    console.add_message(parser, "REASON", "what the caller is told")
    options.add_data(parser)


def run_kick(args: Namespace) -> int:
    console.say(room.kick(console.install_in_any_case(args), args.player, " ".join(args.message)))
    return 0


def add_close(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--in",
        dest="minutes",
        type=options.whole_number(0, _WEEK),
        default=0,
        metavar="MINUTES",
        help="how long a warning to give (default: close now)",
    )
    console.add_message(parser, "MESSAGE", "what callers are told")
    options.add_data(parser)


def run_close(args: Namespace) -> int:
    console.say(room.close(console.install_in_any_case(args), args.minutes, " ".join(args.message)))
    print("`doubledealer open` lets callers in again.")
    return 0


def add_open(parser: ArgumentParser) -> None:
    options.add_data(parser)


def run_open(args: Namespace) -> int:
    console.say(room.reopen(console.install_in_any_case(args)))
    return 0


def add_pin(parser: ArgumentParser) -> None:
    console.add_message(parser, "TEXT", f"up to {room.PIN_COLUMNS} columns (default: show what is pinned)")
    parser.add_argument("--clear", action="store_true", help="take the line down")
    options.add_data(parser)


def run_pin(args: Namespace) -> int:
    install, text = console.install_in_any_case(args), " ".join(args.message).strip()
    if text and args.clear:
        raise Failure("Give a line or --clear, not both.")
    if text or args.clear:
        console.say(room.pin(install, text))
    else:
        console.say(room.orders(install).pinned or "Nothing is pinned.")
    return 0


def add_reload(parser: ArgumentParser) -> None:
    options.add_data(parser)


def run_reload(args: Namespace) -> int:
    try:
        install = console.install(args)
    except Failure as failure:
        raise room.not_reloaded(failure) from None
    console.say(room.reload(install))
    print("A server keeps its addresses, ports, nodes and certificate's path until it is restarted.")
    return 0


def add_bans(parser: ArgumentParser) -> None:
    options.add_data(parser)
    parser.add_argument("--json", action="store_true", help="list for programs to read")
    parser.set_defaults(action=_list_bans)
    actions = parser.add_subparsers(title="actions", metavar="ACTION")
    show = console.add_action(actions, "list", _list_bans, "list the bans in force (the default)")
    show.add_argument("--json", action="store_true", help="for programs to read")
    add = console.add_action(actions, "add", _add_ban, "end the calls from an address, and refuse more")
    add.add_argument("network", type=_network, metavar="ADDRESS", help=_WHERE)
    add.add_argument(
        "--for",
        dest="seconds",
        type=_duration,
        default=None,
        metavar="TIME",
        help="such as 30m, 12h, 7d or 4w (default: until removed)",
    )
    add.add_argument("--reason", default="", metavar="TEXT", help="what callers from there are told")
    remove = console.add_action(actions, "remove", _remove_ban, "lift a ban")
    remove.add_argument("network", type=_network, metavar="ADDRESS", help="as `list` shows it")


def run_bans(args: Namespace) -> int:
    args.action(args, console.install_in_any_case(args))
    return 0


def _network(text: str) -> str:
    try:
        network = ip_network(text.strip(), strict=False)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not {_WHERE}") from None
    if isinstance(network, IPv6Network) and (mapped := network.network_address.ipv4_mapped):
        return str(ip_network((mapped, network.prefixlen - 96)))  # which is how a line reports it
    return str(network)


def _duration(text: str) -> int:
    if found := re.fullmatch(r"([1-9][0-9]{0,3}) ?([a-z]+)", text.strip().lower()):
        for unit, seconds in _SECONDS.items():
            if unit.startswith(found[2]):
                return int(found[1]) * seconds
    raise ArgumentTypeError(f"{text!r} is not a time such as 30m, 12h, 7d or 4w")


def _list_bans(args: Namespace, install: Install) -> None:
    bans = room.orders(install).bans
    if args.json:
        console.print_json([ban._asdict() | {"expires": ban.expires and _iso(ban.expires)} for ban in bans])
    elif bans:
        rows = [[ban.network, room.until(ban), ban.reason] for ban in bans]
        console.print_columns([["Address", "Until", "Reason"], *rows], left=(0, 1, 2))
    else:
        console.say("No address is banned.")


def _add_ban(args: Namespace, install: Install) -> None:
    console.say(room.ban_address(install, args.network, args.seconds, args.reason))


def _remove_ban(args: Namespace, install: Install) -> None:
    console.say(room.unban_address(install, args.network))


def add_tables(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the list as JSON")
    options.add_data(parser)
    parser.set_defaults(action=_list_tables)
    actions = parser.add_subparsers(title="actions", metavar="ACTION")
    close = console.add_action(actions, "close", _close_table, "end a table, unrated")
    close.add_argument("table", type=_ID, metavar="ID", help="as the list shows it")
    chat = console.add_action(actions, "chat", _table_chat, "show a table's chat, or remove some of it")
    chat.add_argument("table", type=_ID, metavar="ID", help="as the list shows it")
    what = chat.add_mutually_exclusive_group()
    what.add_argument("--json", action="store_true", help="print the lines as JSON")
    what.add_argument(
        "--remove", type=_ID, default=None, metavar="LINE", help="remove the line of this number"
    )
    what.add_argument("--clear", action="store_true", default=False, help="remove every line")


def run_tables(args: Namespace) -> int:
    args.action(args, console.install(args))
    return 0


def _list_tables(args: Namespace, install: Install) -> None:
    if catch_up(install.settings, GAMES, install.clock, args.shuffler):
        console.rewrite_bulletins(install, "A game has ended, but the")
    tables = room.tables(install)
    if args.json:
        with install.reading() as db:
            table_now = table_time(db).at(install.now())
        console.print_json({"tables": [_table_facts(table, table_now, install.now()) for table in tables]})
        return
    rows = [["Id", "Game", "Pace", "Stage", "Seats (* is to play)"]]
    for table in tables:
        rows.append([str(table.id), table.game, _pace(table), room.stage_text(table), room.seats_text(table)])
    console.print_columns(rows, left=(1, 2, 3, 4))


def _pace(table: Table) -> str:
    return "live" if table.live else "slow"


def _table_facts(table: Table, table_now: float, now: float) -> dict[str, object]:
    due = None
    if table.due is not None:
        due = datetime.fromtimestamp(now + max(0, table.due - table_now), UTC).isoformat("T", "seconds")
    seats = [
        {field: getattr(seat, field) for field in ("state", "player", "bot", "name", "here", "given_up")}
        | {"seat": seat.number, "to_play": seat.need is Need.TURN}
        for seat in table.seats
    ]
    fields = ("id", "game", "stage", "host", "round", "target", "private", "rated")
    return {field: getattr(table, field) for field in fields} | {
        "pace": _pace(table),
        "due": due,
        "seats": seats,
    }


def _close_table(args: Namespace, install: Install) -> None:
    done = room.close_table(install, args.table)
    catch_up(install.settings, GAMES, install.clock, args.shuffler, args.table)
    console.say(done)
    console.rewrite_bulletins(install)


def _table_chat(args: Namespace, install: Install) -> None:
    if args.remove or args.clear:
        console.say(room.remove_chat(install, args.table, args.remove))
        return
    lines = room.table_chat(install, args.table)
    if args.json:
        console.print_json([line._asdict() | {"at": _iso(line.at)} for line in lines])
    else:
        rows = [
            [str(line.id), f"{board_time(line.at):%Y-%m-%d %H:%M}", f"#{line.player}", line.name, line.text]
            for line in lines
        ]
        console.print_columns([["Line", "When", "Player", "Name", "Said"], *rows], left=(1, 3, 4))


_HOLD_SECONDS = 3


def add_waiting(parser: ArgumentParser) -> None:
    parser.add_argument(
        "path", type=Path, metavar="DROPFILE", help="the drop file, or the folder that holds it"
    )
    parser.add_argument(
        "--margin",
        type=options.whole_number(0, 24),
        default=0,
        metavar="N",
        help="blank lines above the line, for a board that scrolls the screen after a door",
    )
    parser.add_argument(
        "--hold",
        action="store_true",
        default="SBBSNODE" in os.environ,
        help=f"wait {_HOLD_SECONDS} seconds after a line, for a board that then clears the screen, "
        "as is done under Synchronet",
    )
    options.add_data(parser)


def run_waiting(args: Namespace) -> int:
    """What is printed goes to a caller."""
    record, install = read_drop_file(args.path).record, console.install(args)
    if not install.store_path.exists():  # then no table waits, and a caller can do nothing about it
        return 0
    start_log(install.settings.data)
    if catch_up(install.settings, GAMES, install.clock, args.shuffler):
        try:
            console.rewrite_bulletins(install)
        except Failure as failure:
            log.error("%s", failure)
    with install.reading() as db:
        who = (record.user_number, record.name, record.alias, record.lasting_number)
        player = players.known_caller(db, install.settings.board.id, *who)
        needs = [] if player is None else [need for _, need in reading.needs_of(db, player)]
    if needs:
        print("\n" * args.margin + waiting_line(needs), flush=True)
        if args.hold:
            time.sleep(_HOLD_SECONDS)
    return 0
