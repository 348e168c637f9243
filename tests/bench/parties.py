"""Four-seat Dallas tables, put in the store beforehand, and callers who play them as wildcatters would."""

import asyncio
import heapq
import time
from collections import deque
from contextlib import closing
from datetime import date
from random import Random
from typing import NamedTuple

from door.catalog import GAMES
from door.clock import Clock
from door.matches.resources import Resources
from door.matches.tables import Tables
from door.settings import Settings
from door.store import players as accounts
from door.store.lease import Lease
from door.store.tables import seating
from door.store.tables.model import Offer, Terms
from door.store.threads import Store
from door.workers.bot_pool import BotPool
from engine.dallas import bots
from tests.bench import keys, players
from tests.bench.crowd import Crowd, Tally
from tests.bench.report import Invalid

SEATS = 4
_TERMS = Terms("dallas", others=(Offer(),) * (SEATS - 1))
_AT_ONCE = 100
_REGULARS = 200  # who played the finished games


class Key(NamedTuple):
    seat: int
    key: bytes
    moves: int


class Party(NamedTuple):
    names: list[str]  # by seat
    first: int
    keys: deque[Key]


def set_out(data, playing, most_keys, *, forming=0, finished=0, by_door=False):
    """Returns a party for each table in play."""

    def player(db, name):
        if by_door:
            return accounts.sign_in_caller(db, "local", None, name, None, date.today())
        return players.register(db, name)

    with players.filling(data) as db:
        seated = [[player(db, f"t{table}s{seat}") for seat in range(SEATS)] for table in range(playing)]
        hosts = [player(db, f"h{number}") for number in range(forming)]
        regulars = [player(db, f"r{number}") for number in range(_REGULARS if finished else 0)]
    return asyncio.run(_open_tables(Settings(data), seated, most_keys, hosts, regulars, finished))


async def _open_tables(settings, seated, most_keys, hosts, regulars, finished):
    with closing(await Store.open(settings.store_path)) as store:
        tables = Tables(
            Resources(store, BotPool(None, None), lambda: settings, Clock(), Random(1), GAMES),
            Lease(store, Clock()),
        )
        rng = Random(0)
        for done in range(0, finished, _REGULARS // 2):
            rng.shuffle(regulars)
            pairs = list(zip(regulars[::2], regulars[1::2], strict=True))[: finished - done]
            await asyncio.gather(*(_finish_a_game(tables, *pair) for pair in pairs))
        await asyncio.gather(
            *(tables.write(seating.open_table, h, _TERMS, tables.circumstances()) for h in hosts)
        )
        parties = []
        for at in range(0, len(seated), _AT_ONCE):
            parties += await asyncio.gather(
                *(_party(tables, four, most_keys) for four in seated[at : at + _AT_ONCE])
            )
        await tables.close()
        return parties


async def _dealt(tables, host, *guests):
    terms = _TERMS._replace(others=(Offer(),) * len(guests))
    table = await tables.write(seating.open_table, host, terms, tables.circumstances())
    for guest in guests:
        await tables.write(seating.join, guest, table, tables.circumstances())
    await tables.scheduler.move_on(table)
    return await tables.match(table)


async def _finish_a_game(tables, *two):
    table = (await _dealt(tables, *two)).table
    for player in two:
        async with tables.visit(table.id, player, str) as match:
            if not match.over:
                await match.give_up(table.seat_of(player.id).number)


async def _party(tables, four, most_keys):
    match = await _dealt(tables, *four)
    game = match._state.game().copy()  # the bench may look at every hand
    party = Party([seat.name for seat in match.table.seats], game.turn, deque())
    while len(party.keys) < most_keys:
        before, seat, turn = game.copy(), game.turn, []
        while game.turn == seat and not game.between_rounds:
            for move in bots.plan("wildcatter", game.view(seat), Random(0)):
                game.play(move)
                turn.append(move)
        if game.between_rounds:  # the next deal is not known yet
            break
        for pressed, made in keys.entries(before, turn):
            party.keys.extend(
                Key(seat, key.encode(), len(made) * (at == len(pressed))) for at, key in enumerate(pressed, 1)
            )
    return party


def way_to_the_seat(party, seat):
    """From the page after the title. The first to move is shown the table there."""
    return [b"1"] if seat == party.first else [b"T", b"1"]


class TableCrowd(Crowd):
    def play_tables(self, seconds, period, parties, callers):
        """A key a period at each table. The waits are from a move's key to the other seats' screens."""
        start, rng, tally = time.monotonic(), Random(0), Tally()
        tables = [(party, callers[at * SEATS : (at + 1) * SEATS]) for at, party in enumerate(parties)]
        due = sorted((start + period * rng.random(), number) for number in range(len(tables)))
        while due[0][0] < start + seconds:
            at, number = due[0]
            self._listen(at - time.monotonic())
            if time.monotonic() >= at:
                # Unevenly, or keys would fall in step with the watchers' polls.
                heapq.heapreplace(due, (at + period * rng.uniform(0.75, 1.25), number))
                self._press_at(*tables[number], tally)
        self._wait_for(callers, tally)
        if any(caller.dropped for caller in callers):
            raise Invalid("a caller was cut off, or never shown a move")
        return tally

    def _press_at(self, party, seats, tally):
        if any(caller.asked_at is not None for caller in seats):
            tally.held += 1
        elif party.keys:
            seat, key, moves = party.keys.popleft()
            now = time.monotonic()
            for caller in seats if moves else [seats[seat]]:
                caller.asked_at = now
                self._tallies[caller] = None if caller is seats[seat] else tally
            seats[seat].send(key)
            tally.keys += 1
            tally.moves += moves
