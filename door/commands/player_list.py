"""`doubledealer players list`."""

import argparse
import json

from door.commands import console
from door.labels import NAMELESS, visible
from door.log import board_time
from door.settings import Settings
from door.store import players, sign_ins, sysop
from door.store.sign_ins import LastCall, SignIn
from door.text import printable

_HEADINGS = ["Id", "Name", "From", "Registered", "Games", "Last call", "Signs in by", ""]


def show(args: argparse.Namespace, settings: Settings) -> None:
    with console.store_or_empty(settings.store_path) as db:
        ways, calls = sign_ins.of_everyone(db), sign_ins.last_calls(db)
        everyone = [
            (player, ways[player.id], calls.get(player.id), players.is_silenced(db, player.id))
            for player in sysop.everyone(db)
        ]
    if args.json:
        print(json.dumps([_facts(*each) for each in everyone], indent=2))
    else:
        console.print_columns([_HEADINGS, *(_cells(*each) for each in everyone)], left=(1, 2, 3, 5, 6, 7))


def _facts(
    player: sysop.Listed, ways: list[SignIn], call: LastCall | None, silenced: bool
) -> dict[str, object]:
    return {
        "id": player.id,
        "name": player.name,
        "board": player.board,
        "registered": player.registered,
        "games": player.games,
        "banned": bool(player.banned),
        "silenced": silenced,
        "last_call": call and board_time(call.began).isoformat(timespec="seconds"),
        "last_way": call and call.way,
        "sign_ins": [way._asdict() for way in ways],
    }


def _cells(player: sysop.Listed, ways: list[SignIn], call: LastCall | None, silenced: bool) -> list[str]:
    origin = ", ".join(filter(None, [player.board, "telnet" * player.account]))
    last_call = f"{board_time(call.began):%Y-%m-%d %H:%M} {call.way}" if call else "-"
    note = "banned" if player.banned else "silenced" * silenced
    cells = [origin, player.registered, str(player.games), last_call, "; ".join(map(_told, ways)), note]
    return [str(player.id), player.name if visible(player.name) else NAMELESS, *map(printable, cells)]


def _told(way: SignIn) -> str:
    place = f"{way.board} user {way.number}" if way.number else way.board
    return f"{place or way.way} as {way.name}"
