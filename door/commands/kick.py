"""`doubledealer kick`: end one call."""

import argparse
import time
from sqlite3 import Connection

from door.commands import orders
from door.commands.options import add_data, load_settings
from door.errors import Failure
from door.settings import Settings
from door.store import names, presence
from door.store.database import opened
from door.text import printable

_LISTING_SECONDS = 0.5  # a caller who has only just come in may not be listed yet


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "player", metavar="PLAYER", help="a name, a player's id as in '#12', or a call from `who` as in @7"
    )
    orders.add_message(parser, "REASON", "what the caller is told")
    add_data(parser)


def run(args: argparse.Namespace) -> int:
    settings, reason = load_settings(args), orders.message(args.message)
    call = _kick(settings, args.player, reason)
    if not call:
        time.sleep(_LISTING_SECONDS)
        call = _kick(settings, args.player, reason)
    if not call:
        raise Failure(f'Nobody called "{printable(args.player)}" is on. `doubledealer who` shows who is.')
    # What a guest typed for a name stays out of the log.
    logged = f"{call.name} (#{call.player})" if call.player else f"a guest from {call.address}"
    orders.done(settings, f"Kicked {_named(call)}.", f"Kicked {logged}. {reason}".strip())
    return 0


def _kick(settings: Settings, wanted: str, reason: str) -> presence.Entry | None:
    with opened(settings.store_path, write=True) as db:
        calls = _matching(db, wanted)
        if len(calls) > 1:
            choices = ", ".join(f"@{call.number} {_named(call)}" for call in calls[:10])
            raise Failure(
                f'"{printable(wanted)}" could be any of {choices}. Give the call, as in @{calls[0].number}.'
            )
        for call in calls:
            presence.kick(db, call.number, reason)
    return calls[0] if calls else None


def _matching(db: Connection, wanted: str) -> list[presence.Entry]:
    """Numbers come first, so that nobody can hide behind a name like "@7"."""
    calls, key = presence.everyone(db, time.time()), names.key(wanted)
    numbered = [call for call in calls if wanted in (f"@{call.number}", f"#{call.player}")]
    return numbered or [call for call in calls if key in _answers_to(call)]


def _answers_to(call: presence.Entry) -> list[str]:
    others = [str(call.player)] if call.player else ["guest", call.name.removesuffix(" (guest)")]
    return [names.key(name) for name in (call.name, *others)]


def _named(call: presence.Entry) -> str:
    return printable(f"{call.name} (#{call.player})" if call.player else f"{call.name} from {call.address}")
