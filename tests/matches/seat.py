"""A process that plays one seat to the end of the game, and prints the totals: DATA TABLE NAME."""

import asyncio
import json
import sys
from contextlib import closing
from pathlib import Path
from random import Random

from door.catalog import GAMES
from door.clock import Clock
from door.matches.resources import Resources
from door.matches.tables import Tables
from door.settings import Settings
from door.store import players
from door.store.lease import Lease
from door.store.threads import Store
from door.workers.bot_pool import BotPool
from tests.matches.floor import take_turn


async def play(data, table, name):
    settings, changed = Settings(Path(data)), asyncio.Event()
    with closing(await Store.open(settings.store_path)) as store:
        tables = Tables(
            Resources(store, BotPool(), lambda: settings, Clock(), Random(0), GAMES),
            Lease(store, Clock()),
        )
        tables.start()
        player = await store.write(players.sign_in_caller, "local", None, name, None, Clock().today())
        async with tables.visit(int(table), player, changed.set) as match:
            seat = match.table.seat_of(player.id).number
            while not match.over:
                changed.clear()
                await (take_turn(match, seat) if match.waits_on(seat) else changed.wait())
            print(json.dumps(match.totals))
        await tables.close()


def main():
    sys.exit(asyncio.run(play(*sys.argv[1:])))
