"""`doubledealer bans`: shut out an address or a network, for a time or for good."""

import argparse
import json
import re
import time
from ipaddress import IPv6Network, ip_network

from door.commands import console, orders
from door.commands.options import add_data, load_settings
from door.errors import Failure
from door.log import board_time
from door.settings import Settings
from door.store import room

_SECONDS = {"seconds": 1, "minutes": 60, "hours": 3_600, "days": 86_400, "weeks": 604_800}
_WHERE = "an IP address, or a network such as 203.0.113.0/24"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data(parser)
    parser.add_argument("--json", action="store_true", help="list for programs to read")
    parser.set_defaults(action=_list)
    actions = parser.add_subparsers(title="actions", metavar="ACTION")
    show = orders.add_action(actions, "list", _list, "list the bans in force (the default)")
    show.add_argument("--json", action="store_true", help="for programs to read")
    add = orders.add_action(actions, "add", _add, "end the calls from an address, and refuse more")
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
    remove = orders.add_action(actions, "remove", _remove, "lift a ban")
    remove.add_argument("network", type=_network, metavar="ADDRESS", help="as `list` shows it")


def run(args: argparse.Namespace) -> int:
    args.action(args, load_settings(args))
    return 0


def _network(text: str) -> str:
    try:
        network = ip_network(text.strip(), strict=False)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not {_WHERE}") from None
    if isinstance(network, IPv6Network) and (mapped := network.network_address.ipv4_mapped):
        return str(ip_network((mapped, network.prefixlen - 96)))  # which is how a line reports it
    return str(network)


def _duration(text: str) -> int:
    if found := re.fullmatch(r"([1-9][0-9]{0,3}) ?([a-z]+)", text.strip().lower()):
        for unit, seconds in _SECONDS.items():
            if unit.startswith(found[2]):
                return int(found[1]) * seconds
    raise argparse.ArgumentTypeError(f"{text!r} is not a time such as 30m, 12h, 7d or 4w")


def _until(ban: room.AddressBan) -> str:
    return f"{board_time(ban.expires):%Y-%m-%d %H:%M}" if ban.expires else "removed"


def _list(args: argparse.Namespace, settings: Settings) -> None:
    with console.store_or_empty(settings.store_path) as db:
        bans = room.orders(db, time.time()).bans
    if args.json:
        expiries = (ban.expires and board_time(ban.expires).isoformat(timespec="seconds") for ban in bans)
        listed = [ban._asdict() | {"expires": expires} for ban, expires in zip(bans, expiries, strict=True)]
        print(json.dumps(listed, indent=2))
    elif bans:
        rows = [[ban.network, _until(ban), ban.reason] for ban in bans]
        console.print_columns([["Address", "Until", "Reason"], *rows], left=(0, 1, 2))
    else:
        console.say("No address is banned.")


def _add(args: argparse.Namespace, settings: Settings) -> None:
    now = time.time()
    ban = room.AddressBan(args.network, args.seconds and now + args.seconds, orders.message(args.reason))
    with orders.standing_order(settings) as db:
        room.ban(db, now, ban)
    orders.done(settings, f"Banned {ban.network} until {_until(ban)}. {ban.reason}".strip())


def _remove(args: argparse.Namespace, settings: Settings) -> None:
    with orders.standing_order(settings) as db:
        if not room.unban(db, time.time(), args.network):
            raise Failure(f"There is no ban on {args.network}. `doubledealer bans` lists them.")
    orders.done(settings, f"Lifted the ban on {args.network}.")
