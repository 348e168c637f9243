"""Several processes in one: each has its own connections to one store, and all share a clock that we turn."""

from contextlib import AsyncExitStack, closing
from random import Random
from unittest.mock import patch

from door.catalog import GAMES
from door.clock import Clock
from door.matches.resources import Resources
from door.matches.tables import Tables
from door.settings import Settings
from door.store import players, presence, timekeeping
from door.store.lease import Lease
from door.store.tables import seating
from door.store.tables.model import Offer, Terms
from door.store.threads import Store
from door.workers.bot_pool import BotPool
from engine.dallas import bots
from tests.support import saves

HOUR, DAY = 60 * 60, 24 * 60 * 60


async def _at_once(function, *args):
    return function(*args)


class Floor(AsyncExitStack):
    def __init__(self, folder, seed=1):
        super().__init__()
        self.shuffler = Random(f"{seed} cards")
        self.clock = Clock("", lambda: self.now + self.error, lambda: self.now)
        self.error = 0  # of the system's clock
        for name, stand_in in {
            "door.store.threads._GATHER_SECONDS": 0,
        }.items():
            self.enter_context(patch(name, stand_in))
        self.settings = Settings(folder)
        self.now = 1_800_000_000.0
        self.reconnect()
        self._thinkers = BotPool(_at_once, _at_once)

    async def process(self):
        """It is not started, so it plays no bot and calls no time until the test has it sweep."""
        store = self.enter_context(closing(await Store.open(self.settings.store_path)))
        lease = Lease(store, self.clock)
        self.callback(lease.stop)
        tables = Tables(
            Resources(store, self._thinkers, lambda: self.settings, self.clock, self.shuffler, GAMES), lease
        )
        self.push_async_callback(tables.close)
        await tables.feed.look()
        return tables

    def reconnect(self):
        self.db = self.enter_context(saves.connect(self.settings.store_path))

    def player(self, name):
        return players.sign_in_caller(self.db, "local", None, name, None, self.clock.today())

    async def table(self, tables, host, *guests, bots=(), invited=False, **terms):
        """A full one, with its first cards dealt."""
        others = (
            *(Offer(guest.id if invited else None) for guest in guests),
            *(Offer(bot=bot) for bot in bots),
        )
        table_id = await tables.write(
            seating.open_table,
            host,
            Terms(others=others, **{"game": "dallas"} | terms),
            tables.circumstances(),
        )
        for guest in guests:
            await tables.write(seating.join, guest, table_id, tables.circumstances())
        if terms.get("live"):  # without waiting for its callers to come
            await tables.write(seating.start, table_id, tables.circumstances())
        await tables.scheduler.move_on(table_id)
        return table_id

    async def sit(self, tables, table_id, player, told=lambda: None):
        """The match and the player's seat, for as long as the test lasts."""
        match = await self.enter_async_context(tables.visit(table_id, player, told))
        return match, match.table.seat_of(player.id).number

    def pass_time(self, seconds, alive):
        """The processes in `alive` keep their leases meanwhile."""
        self.now += seconds
        for tables in alive:
            presence.renew(self.db, tables.lease.process, timekeeping.tick(self.db, self.clock))

    def note_time(self, afresh=False):
        """As a running process does, or `afresh` one that has just started. Returns what it would log."""
        if afresh:
            self.clock.calibration = None
        with self.db:
            self.db.execute("BEGIN IMMEDIATE")
            calibration, news = timekeeping.current_calibration(self.db, self.clock), []
            if not calibration:
                calibration, news, _ = timekeeping.note(self.db, self.clock, saves.BOOK)
        self.clock.calibration = calibration
        return news

    def in_the_future(self):
        """Every column that holds a day to come, or a moment other than a deadline that is to come."""
        found, now = [], self.clock.now()
        deadlines = {
            "address_bans.expires",
            "closures.began",
            "events.at",
            "seats.here_process",
            "tables.due",
        }
        columns = """SELECT t.name, c.name, c.type FROM sqlite_master t, pragma_table_info(t.name) c
                     WHERE t.type = 'table'"""
        for table, column, kind in self.db.execute(columns).fetchall():
            day = f"{column} GLOB '[0-9][0-9][0-9][0-9]-[0-9][0-9]*' AND {column} > '{self.clock.today()}'"
            ahead = f"{column} > {now + 1}" if kind == "REAL" else day
            name = f"{table}.{column}"
            if name not in deadlines and table not in ("clock", "redealt_days"):
                found += [name for _ in self.db.execute(f"SELECT 1 FROM {table} WHERE {ahead} LIMIT 1")]
        return found

    def missed(self, table_id):
        """How many turns have run out. One that does before all have played calls the game off."""
        query = "SELECT count(*) FROM events WHERE game_id = ? AND 'missed' IN (kind, text)"
        return self.db.execute(query, (table_id,)).fetchone()[0]

    def kinds(self, table_id):
        rows = self.db.execute("SELECT kind FROM events WHERE game_id = ? ORDER BY number", (table_id,))
        return [kind for (kind,) in rows]


def next_moves(match, seat, bot="yardstick"):
    return bots.plan(bot, match.view(seat), Random(0))


async def take_turn(match, seat):
    round = match.round()
    while match.waits_on(seat) and match.round() == round:
        await match.play(seat, *next_moves(match, seat))


async def each_take_a_turn(*seated):
    """Matches and seats, as `sit` gives them. The game can then be rated, and no longer be called off."""
    while seated[0][0].can_call_off:
        for match, seat in seated:
            await match.catch_up()
            await take_turn(match, seat)
            await match.advance()
        for match, _ in seated:
            await match.catch_up()
