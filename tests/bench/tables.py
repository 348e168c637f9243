"""Shared tables: how soon a move reaches the other seats, and what it costs as the store grows."""

import socket
import sqlite3
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from statistics import median

from door.settings import Settings
from tests.bench import children, parties, players, servers
from tests.bench.callers import Caller, Script
from tests.bench.parties import SEATS, TableCrowd
from tests.bench.report import Invalid, Row, amount, capped, compared

NAMES = ("tables", "doors", "growth")
_TABLES, _KEY_SECONDS = 500, 2
_DOOR_TABLES, _DOOR_KEY_SECONDS, _IDLE_SECONDS = 3, 0.4, 20
_PLAYING, _FORMING, _FINISHED, _GROWTH_KEY_SECONDS = 10, 100, 500, 0.25
_LISTINGS = 25


def measure(run):
    for name, rows in zip(NAMES, (_in_one_server, _between_doors, _as_the_store_grows), strict=True):
        if name in run.names:
            yield from rows(run)


def _in_one_server(run):
    data, count = run.new_folder(), run.size(_TABLES)
    tables = parties.set_out(data, count, _most_keys(run, _KEY_SECONDS))
    with _served(data, tables) as (server, crowd, callers):
        began, (cpu, _), queued = time.monotonic(), server.cpu_seconds(), children.queued_seconds(server.pid)
        tally = _play(data, crowd, run.seconds, _KEY_SECONDS, tables, callers)
        seconds, cpu = time.monotonic() - began, server.cpu_seconds()[0] - cpu
        queued = children.queued_seconds(server.pid) - queued
    name = f"tables: key to the others' screens, {count} tables"
    yield Row(f"{name}, median", amount(tally.wait_ms(50), "ms"))
    yield capped(f"{name}, p99", tally.wait_ms(99), "ms", 50)
    yield Row(
        f"tables: keys sent / due ({tally.moves:,} moves)", f"{tally.keys:,} / {tally.keys + tally.held:,}"
    )
    yield Row("tables: share of a core; waiting for one", f"{cpu / seconds:.0%}; {queued / seconds:.0%}")


def _between_doors(run):
    data = run.new_folder()
    count = 1 if run.smoke else _DOOR_TABLES
    tables = parties.set_out(data, count, _most_keys(run, _DOOR_KEY_SECONDS), by_door=True)
    names = [name for party in tables for name in party.names]
    with ExitStack() as stack:

        class DoorCaller(Caller):
            def connect(self, port, number):
                ours, theirs = socket.socketpair()
                command = [sys.executable, "-m", "door", "door", _drop_file(run, names[number], number)]
                with theirs:
                    door = children.child([*command, "--stdio", "--data", data], stdin=theirs, stdout=theirs)
                    self.pid = stack.enter_context(door).pid
                return ours

        crowd = stack.enter_context(TableCrowd(None, DoorCaller))
        callers = _seat(crowd, tables, lambda name: [players.ENTER])
        tally = _play(data, crowd, run.seconds, _DOOR_KEY_SECONDS, tables, callers)
        idle, before = run.size(_IDLE_SECONDS), [children.cpu_seconds(caller.pid) for caller in callers]
        crowd.sit(idle)
        used = [children.cpu_seconds(caller.pid) - cpu for caller, cpu in zip(callers, before, strict=True)]
    yield capped(
        f"doors: key to the others' screens, median of {len(tally.waits)}", tally.wait_ms(50), "ms", 50
    )
    yield capped("doors: key to the others' screens, p99", tally.wait_ms(99), "ms", 150)
    share = 100 * max(used) / idle
    yield Row("doors: waiting at a table, share of a core", f"{share:.2f}%", target="< 0.5%", met=share < 0.5)


def _as_the_store_grows(run):
    (move, listing), (large_move, large_listing) = (_costs(run, times) for times in (1, 10))
    sizes = f"{10 * _FORMING:,} open tables and {10 * _FINISHED:,} finished"
    yield compared(f"growth: CPU a move, {sizes}, against a tenth", large_move, move, "us", 1.2)
    yield compared("growth: opening the list of tables, the same", large_listing, listing, "ms", 2)


def _costs(run, times):
    data = run.new_folder()
    sizes = {"forming": run.size(times * _FORMING), "finished": run.size(times * _FINISHED)}
    tables = parties.set_out(data, _PLAYING, _most_keys(run, _GROWTH_KEY_SECONDS), **sizes)
    with _served(data, tables) as (server, crowd, callers):
        cpu, _ = server.cpu_seconds()
        tally = _play(data, crowd, run.seconds, _GROWTH_KEY_SECONDS, tables, callers)
        cpu = server.cpu_seconds()[0] - cpu
        keys = iter([(b"T", False), (b"\x1b", False)] * _LISTINGS)
        (browser,) = crowd.admit([Script(players.logging_in("h0"), keys)])
        (listed,) = crowd.play(run.size(_LISTINGS) * 0.2, ([browser], 0.1))
    return cpu / tally.moves * 1e6, median(listed.waits[::2]) * 1000


@contextmanager
def _served(data, tables):
    with servers.double_dealer(data) as server, TableCrowd(server.port) as crowd:
        yield server, crowd, _seat(crowd, tables, players.logging_in)


def _seat(crowd, tables, signing_in):
    callers = crowd.admit(
        [
            Script([*signing_in(party.names[seat]), *parties.way_to_the_seat(party, seat)], iter(()))
            for party in tables
            for seat in range(SEATS)
        ]
    )
    crowd.sit(2)
    return callers


def _play(data, crowd, seconds, period, tables, callers):
    stored = _moves_stored(data)
    tally = crowd.play_tables(seconds, period, tables, callers)
    stored = [after - before for before, after in zip(stored, _moves_stored(data), strict=True)]
    # A draw needs no key where there is no wheel to be had.
    if not stored[0] <= tally.moves <= sum(stored):
        raise Invalid(f"{tally.moves} moves were sent and {stored} stored: the script no longer fits")
    return tally


def _moves_stored(data):
    """All but the draws, and the draws."""
    with closing(sqlite3.connect(Settings(data).store_path)) as db:
        texts = db.execute("SELECT text FROM events WHERE kind = 'moves'")
        moves = [move for (text,) in texts for move in text.splitlines()]
    return len(moves) - moves.count("draw"), moves.count("draw")


def _most_keys(run, period):
    return run.seconds / period / 0.75


def _drop_file(run, name, node):
    path = run.new_folder() / "door32.sys"
    path.write_text("\r\n".join(map(str, [0, 0, 38400, "Bench", "", name, name, 50, 60, 1, node + 1, ""])))
    return path
