"""Many players and tables, over three processes' connections, with wrong clocks, copies and restores.

    python -m tests.matches.simulation SEED STEPS

Every choice, the cards and the lots come from the seed.
"""

import asyncio
import json
import sqlite3
import sys
import tempfile
from collections import Counter, defaultdict
from contextlib import closing, suppress
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest

import engine
from door.catalog import GAMES
from door.games.dallas.match import DallasMatch, can_take_back
from door.matches import records, talk
from door.matches.turn_clock import AWAY_SECONDS, TURN_SECONDS
from door.store import events, games, sysop, timekeeping
from door.store.errors import Refused, TakenOver
from door.store.events import Kind
from door.store.restore import restore
from door.store.tables import changes, chat, finding, reading, saving, seating
from door.store.tables.model import Need, Offer, SeatState, Stage, Terms
from door.store.tables.timing import table_time
from tests.matches.floor import DAY, HOUR, Floor, next_moves
from tests.store import helpers
from tests.support.saves import BOOK

_PLAYERS = 8
_MISSED = "SELECT * FROM events WHERE kind = 'missed' OR (kind = 'call off' AND text = 'missed')"
_PLAY = "SELECT game_id, number, text FROM events WHERE kind IN ('deal', 'moves', 'stand-in', 'take back')"


class Simulation:
    def __init__(self, floor, processes, rng):
        self.floor, self.processes, self.rng = floor, processes, rng
        self.names = [f"P{number}" for number in range(_PLAYERS)]
        self.calls = {}  # by name: the player and their process
        self.visits = {}  # by name: the visit and its match
        self.accepted = defaultdict(list)  # by table: what each player was told had been stored
        self.happened = Counter()

    @property
    def db(self):
        return self.floor.db

    async def run(self, steps):
        deeds = {
            self.open: 3, self.join: 8, self.leave: 1, self.fill: 1, self.sit: 14, self.move: 60,
            self.race: 2, self.hang_up: 2, self.killed: 1, self.give_up: 0.5, self.outwait: 1, self.say: 2,
            self.rematch: 1, self.time_passes: 5, self.sysop: 1.5, self.solo: 1, self.wrong_clock: 1,
            self.quiet_week: 0.3, self.restore: 0.4, self.copy_back: 0.3,
            self.lose_line: 2, self.call_off: 1, self.mute: 1, self.pry: 2, self.follow_link: 3,
            self.play_slow: 1,
        }  # fmt: skip
        self.floor.note_time()
        await self.do(deeds, steps)
        for name in list(self.visits):
            await self.get_up(name)
        for _ in range(40):  # with nobody coming back, every table must end by itself
            await self.tick(4 * DAY)
        assert reading.unfinished(self.db) == []
        self.check_endings()

    async def do(self, deeds, steps):
        for deed in self.rng.choices(list(deeds), list(deeds.values()), k=steps):
            with suppress(Refused, TakenOver):
                await deed(self.rng.choice(self.names))
                self.happened[f"to {deed.__name__}"] += 1
            await self.settle()
            self.check_waiting()
            self.check_privacy()

    async def meanwhile(self):
        await self.do(
            {self.move: 4, self.open: 1, self.join: 1, self.say: 1, self.solo: 2, self.sysop: 0.3}, 5
        )

    # What happens.

    def call(self, name):
        if name not in self.calls:
            self.calls[name] = (self.floor.player(name), self.rng.choice(self.processes))
        return self.calls[name]

    def listed(self, player, count=5, free=False):
        tables = reading.listing(self.db, player.id, count=count).tables
        if free:
            invited = [table for table, want in reading.needs_of(self.db, player.id) if want is Need.INVITED]
            tables = [table for table in tables if table.open_seats or table.id in invited]
        return self.rng.choice(tables).id if tables else 0

    async def open(self, name):
        (player, tables), rng = self.call(name), self.rng
        game = rng.choice(["dallas", "dallas", "demented"])
        offers = [Offer(), Offer(), Offer(self.call(rng.choice(self.names))[0].id), Offer(bot="yardstick")]
        others = tuple(rng.choices(offers, k=rng.randint(1, 3)))
        terms = Terms(game, others, 5_000_000, live=rng.random() < 0.5, private=rng.random() < 0.2)
        table = await tables.write(seating.open_table, player, terms, tables.circumstances())
        await self.sit(name, table)

    async def join(self, name):
        table = self.listed(self.call(name)[0], count=20, free=True)
        await self.take_seat(name, table)

    async def take_seat(self, name, table, code=""):
        player, tables = self.call(name)
        before = reading.get(self.db, table)
        await tables.write(seating.join, player, table, tables.circumstances(), code)
        if not ((seat := before.seat_of(player.id)) and seat.human):
            assert player.id not in chat.muted_by(self.db, before.host)
        await self.sit(name, table)

    def private_table(self):
        rows = self.rows("SELECT id FROM tables WHERE private ORDER BY stage = 'over', id DESC LIMIT 3")
        return reading.get(self.db, self.rng.choice(rows)[0] if rows else 0)

    async def follow_link(self, name):
        table = self.private_table()
        await self.take_seat(name, table.id, table.code)

    async def pry(self, name):
        """By its number, a private table is just like one that does not exist."""
        (player, tables), table = self.call(name), self.private_table()
        if table.seat_of(player.id):
            raise Refused("they know of it")
        for attempt in (
            lambda: tables.write(seating.join, player, table.id, tables.circumstances(), "0" * 12),
            lambda: tables.visit(table.id, player, lambda: None).__aenter__(),
            lambda: tables.resources.store.read(reading.known_to, player.id, table.id),
        ):
            with pytest.raises(Refused, match=f"^There is no table {table.id}.$"):
                await attempt()

    async def mute(self, name):
        (player, tables), other = self.call(name), self.call(self.rng.choice(self.names))[0]
        muted = chat.muted_by(self.db, player.id)
        await tables.write(chat.mute, player, min(muted, default=other.id), not muted and other != player)

    async def call_off(self, name):
        match, seat = self.seated(name)
        await match.call_off(seat)

    async def play_slow(self, name):
        player, tables = self.call(name)
        for table in reading.seated_at(self.db, player.id):
            if (found := reading.get(self.db, table)).stage is Stage.FORMING and found.full:
                return await tables.write(seating.play_slow, player, table, tables.circumstances())
        raise Refused("none waits")

    async def lose_line(self, name):
        """Their call goes on. However long the turn, no clock runs on them while they have waiting time."""
        (player, tables), (match, seat) = self.call(name), self.seated(name)
        tables.attendance.set_line(player, match.table.id, alive=False)
        await tables.idle()
        assert not reading.get(self.db, match.table.id).seats[seat].here
        await self.tick(self.rng.choice([30, 300]))
        tables.attendance.set_line(player, match.table.id, alive=True)

    async def leave(self, name):
        player, tables = self.call(name)
        await tables.write(seating.leave, player, self.listed(player), *tables.circumstances()[:2])

    async def fill(self, name):
        player, tables = self.call(name)
        await tables.write(
            seating.change_seats,
            player,
            self.listed(player),
            {1: Offer(bot="greenhorn")},
            tables.circumstances(),
        )

    async def rematch(self, name):
        player, tables = self.call(name)
        for table, want in reading.needs_of(self.db, player.id):
            if want is Need.RESULT:
                await tables.write(saving.seen, player, table, 0, result=True)
                await tables.write(seating.rematch, player, table, tables.circumstances())

    async def sit(self, name, table=None):
        await self.get_up(name)
        player, tables = self.call(name)
        visit = tables.visit(table or self.listed(player), player, lambda: None)
        self.visits[name] = (visit, await visit.__aenter__())

    async def get_up(self, name):
        if name in self.visits:
            await self.visits.pop(name)[0].__aexit__(None, None, None)
            await self.settle()

    async def hang_up(self, name):
        await self.get_up(name)
        self.calls.pop(name, None)

    async def killed(self, name):
        """Their process, with all its callers. Another takes its place."""
        await self.replace(self.call(name)[1])

    async def stop(self, tables):
        await tables.close()
        tables.lease.stop()
        tables.resources.store.close()
        for each in [each for each, (_, on) in self.calls.items() if on is tables]:
            del self.calls[each]
            if each in self.visits:
                await self.visits.pop(each)[0].__aexit__(None, None, None)  # the store never hears of it

    async def replace(self, tables):
        await self.stop(tables)
        self.processes[self.processes.index(tables)] = await self.floor.process()

    def seated(self, name):
        match = self.visits[name][1] if name in self.visits else None
        seat = match and match.table.seat_of(self.calls[name][0].id)
        if not seat or not seat.human or match.table.stage is not Stage.PLAYING:
            raise Refused("not at a game")
        return match, seat.number

    async def move(self, name):
        wanted = reading.needs_of(self.db, self.call(name)[0].id)
        turns = [table for table, want in wanted if want is Need.TURN]
        if turns and not (name in self.visits and self.visits[name][1].table.id in turns):
            await self.sit(name, turns[0])
        match, seat = self.seated(name)
        for _ in range(self.rng.randint(1, 6)):
            await self.one_move(match, seat)

    async def one_move(self, match, seat):
        if not match.waits_on(seat):
            raise Refused("not their turn")
        accepted = self.accepted[match.table.id]
        if not isinstance(match, DallasMatch):
            if match.between_rounds(seat):
                await match.next_round(seat)
                return
            moves = match.view(seat).moves()[: self.rng.choice([1, 9, 9])]
        elif can_take_back(match.view(seat)) and self.rng.random() < 0.2:
            await match.take_back(seat)
            accepted.append(("take back", seat, ""))
            return
        else:
            moves = next_moves(match, seat)[: self.rng.choice([1, 99])]
        await match.play(seat, *moves)
        accepted.append(("moves", seat, "\n".join(map(str, moves))))

    async def race(self, name):
        """The deadline passes as a player moves, and every process calls it."""
        match, seat = self.seated(name)
        if match.table.due:
            self.pass_time(max(0, match.table.due - self.table_time()))
        rivals = (tables.scheduler.move_on(match.table.id) for tables in self.processes)
        for outcome in await asyncio.gather(*rivals, self.one_move(match, seat), return_exceptions=True):
            assert outcome is None or isinstance(outcome, Refused | TakenOver), outcome

    async def give_up(self, name):
        match, seat = self.seated(name)
        await match.give_up(seat)

    async def outwait(self, name):
        """At a live table the player whose turn it is stays away, and this one chooses what to do."""
        other = self.rng.choice([each for each in self.names if each != name])
        (player, tables), (guest, _) = self.call(name), self.call(other)
        table = await self.floor.table(tables, player, guest, live=True, target=5_000_000)
        for each in (name, other):
            await self.sit(each, table)
        match, seat = self.seated(name)
        stays, goes = (other, name) if match.waits_on(seat) else (name, other)
        await self.rng.choice([self.hang_up, self.killed])(goes)
        await self.tick(AWAY_SECONDS)
        match, seat = self.seated(stays)
        await match.catch_up()
        await match.stop_waiting(seat, stand_in=self.rng.random() < 0.7)

    async def say(self, name):
        (player, tables), (match, _) = self.call(name), self.seated(name)
        await talk.say(tables, match, player, self.rng.choice(chat.PHRASES))

    async def time_passes(self, name):
        await self.tick(self.rng.choice([5, 30, 30, 200, 200, 700, 700, 5 * HOUR, 2 * DAY]))

    async def solo(self, name):
        money, daily = self.rng.randrange(1000), self.rng.random() < 0.5
        helpers.demented(self.db, self.call(name)[0], money, day=self.floor.clock.today(), daily=daily)

    async def wrong_clock(self, name):
        """For some hours at most. A running process notices it, or one that is just starting."""
        floor, afresh = self.floor, self.rng.random() < 0.5
        errors = [7 * DAY, 365 * DAY, -90, -HOUR, -30 * DAY, -50 * 365 * DAY] + ([] if afresh else [90, DAY])
        self.pass_time(0)
        behind = floor.now - self.table_time()
        floor.error = self.rng.choice(errors)
        assert floor.note_time(afresh), "it is logged"
        assert self.table_time() == floor.now - behind
        assert timekeeping.trusted(self.db, floor.clock.now()) <= floor.now
        await self.meanwhile()
        await self.tick(self.rng.choice([5, 200, 5 * HOUR]))
        floor.error = 0
        assert floor.note_time(afresh), "and so is putting it right"
        assert (floor.clock.now(), self.table_time()) == (floor.now, floor.now - behind)
        assert floor.in_the_future() == []

    async def quiet_week(self, name):
        """It counts a day late, and then in full."""
        for each in list(self.calls):
            await self.hang_up(each)
        self.pass_time(0)
        before = self.table_time()
        self.floor.now += 7 * DAY
        self.floor.note_time(afresh=True)
        assert self.table_time() == before
        await self.meanwhile()
        await self.tick(DAY)
        assert self.table_time() == before + 8 * DAY

    async def copy(self):
        """Of the file alone, as a board's nightly archive takes it. Play then goes on for a while."""
        store = self.floor.settings.store_path
        assert any(self.db.fold_log() for _ in range(100))  # as a process does after a pause
        copy = store.with_name("archive.db")
        copy.write_bytes(store.read_bytes())
        play, known = self.rows(_PLAY), deepcopy(self.accepted)
        with closing(sqlite3.connect(f"{copy.as_uri()}?immutable=1", uri=True)) as db:
            assert db.execute(_PLAY).fetchall() == play
        await self.meanwhile()
        self.accepted = known
        return store, copy, play

    async def restore(self, name):
        store, copy, play = await self.copy()
        moved = {table for table, *_ in set(self.rows(_PLAY)) - set(play)}
        banned = self.rows("SELECT id FROM players WHERE banned")
        self.floor.now += self.rng.choice([0, 30 * DAY])  # with the board down
        self.floor.clock.calibration = None
        restore(store, copy, BOOK, self.floor.clock, lambda db: None).kept.unlink()
        for tables in list(self.processes):
            await self.replace(tables)
        assert self.rows("SELECT id FROM players WHERE banned") == banned
        assert not moved & {
            each
            for (each,) in self.rows(
                "SELECT id FROM tables WHERE rated AND NOT settled AND stage = 'playing'"
            )
        }
        missed = self.rows(_MISSED)
        await self.tick(0)
        assert self.rows(_MISSED) == missed
        await self.tick(DAY)

    async def copy_back(self, name):
        """Over the store, with every process stopped. It is taken up whole."""
        store, copy, play = await self.copy()
        for tables in self.processes:
            await self.stop(tables)
        self.db.close()
        store.write_bytes(copy.read_bytes())
        self.floor.reconnect()
        self.floor.note_time(afresh=True)
        self.processes[:] = [await self.floor.process() for _ in self.processes]
        assert self.rows(_PLAY) == play

    async def sysop(self, name):
        db, today, player = self.db, self.floor.clock.today(), self.call(name)[0]
        other = self.call(self.rng.choice(self.names))[0]
        deed = self.rng.choice(["ban", "pardon", "delete", "merge", "close"])
        with db:
            db.execute("BEGIN IMMEDIATE")
            if deed in ("ban", "pardon"):
                sysop.set_banned(db, BOOK, player.id, True, self.floor.clock)
                if deed == "pardon":
                    sysop.set_banned(db, BOOK, player.id, False, self.floor.clock)
            elif deed == "delete":
                sysop.delete(db, player.id, self.floor.clock)
            elif deed == "merge":
                sysop.merge(db, BOOK, player.id, other.id, self.floor.clock)
            else:
                seating.close(db, self.listed(player), self.table_time(), today)
        self.happened[f"to {deed}"] += 1
        for each in list(self.calls):
            if deed != "close" and self.calls[each][0].id in (player.id, other.id):
                await self.hang_up(each)
        if deed in ("merge", "ban"):  # so that the players do not dwindle to one
            self.names[self.names.index(name)] = f"{name}+"

    async def tick(self, seconds):
        self.pass_time(seconds)
        await self.rng.choice(self.processes).scheduler.sweep()

    def pass_time(self, seconds):
        self.floor.pass_time(seconds, self.processes)
        self.floor.note_time()

    def table_time(self):
        return table_time(self.db).by(self.floor.clock)

    def rows(self, query):
        return self.db.execute(query).fetchall()

    async def settle(self):
        """A process hears of the others' doings only now and then, so that its matches are often stale."""
        for tables in self.processes:
            if self.rng.random() < 0.5:
                await tables.feed.look()
            await tables.idle()

    # What must hold.

    def check_waiting(self):
        """No table is stuck, and a Dallas table waits on one seat at most."""
        for table in (reading.get(self.db, each) for each in reading.unfinished(self.db)):
            assert table.due is not None, table
            assert table.game != "dallas" or sum(seat.need is Need.TURN for seat in table.seats) <= 1
            people = [
                seat.player for seat in table.seats if seat.player and seat.state is not SeatState.DECLINED
            ]
            assert len(people) == len(set(people))
        banned = (
            "SELECT * FROM seats JOIN players ON id = player WHERE banned AND wants IN ('turn', 'invited')"
        )
        assert self.db.execute(banned).fetchall() == []

    def check_privacy(self):
        """Nobody without the code learns that a private table exists."""
        player = self.rng.choice([None, *(player.id for player, _ in self.calls.values())])
        listed = reading.listing(self.db, player, count=20).tables
        assert not [table for table in listed if table.private and not table.seat_of(player)]
        if player and finding.has_a_seat(self.db, player):
            assert self.rows(
                "SELECT 1 FROM seats JOIN tables ON id = game_id WHERE state = 'open' AND NOT private"
            )
        opened = changes.feed(self.db, max(0, changes.feed(self.db, None).version - 5)).opened
        assert not (opened and opened.table.private)

    def check_turns_taken(self, table):
        """No rating moves without a turn from each caller."""
        if any(seat.rating is not None for seat in table.seats):
            played = {seat for kind, seat, _ in self.accepted[table.id] if kind == "moves"}
            assert played == {seat.number for seat in table.seats if seat.human}, table
            assert table.game == "dallas" or len(table.seats) == 2

    def check_absences(self, table):
        """At a live table no clock runs on an absent player who still has waiting time."""
        (live,) = self.db.execute("SELECT live FROM tables WHERE id = ?", (table.id,)).fetchone()
        here, went, away = set(), {}, Counter()
        for kind, seat, text, at in events.since(self.db, table.id) if live else ():
            if kind is Kind.CAME:
                here.add(seat)
                away[seat] += max(0, at - went.pop(seat, at))
            elif kind in (Kind.WENT, Kind.GIVE_UP) and seat in here:
                here.remove(seat)
                went[seat] = at
            if kind is Kind.SLOW or (went and not here) or kind in (Kind.FRESH, Kind.GIVE_UP):
                return
            if kind is Kind.MISSED or (kind, text) == (Kind.CALL_OFF, "missed"):
                assert seat in here, table
            if kind is Kind.OVERDUE:
                assert away[seat] + at - went[seat] >= AWAY_SECONDS, table

    def check_endings(self):
        db = self.db
        for table in [reading.get(db, each) for (each,) in db.execute("SELECT id FROM tables").fetchall()]:
            self.happened.update(self.floor.kinds(table.id))
            self.check_turns_taken(table)
            self.check_absences(table)
            if table.round:
                self.check_game(table)
                self.check_deadlines(table)
        rated = "SELECT player, count(*) FROM seats WHERE player AND rating IS NOT NULL GROUP BY player"
        assert dict(db.execute(rated)) == dict(
            db.execute("SELECT player, sum(games) FROM ratings GROUP BY player")
        )
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []
        assert (
            db.execute("SELECT * FROM seats WHERE wants != 'result' OR ahead OR here_process").fetchall()
            == []
        )

    def check_deadlines(self, table):
        """Nobody misses a turn without having had its time, from the latest that the clock had shown."""
        (live,) = self.db.execute("SELECT live FROM tables WHERE id = ?", (table.id,)).fetchone()
        latest, began = 0, {}
        for kind, seat, _, at in events.since(self.db, table.id):
            if kind is Kind.FRESH:
                latest, began = at, dict.fromkeys(began, at)
            if kind is Kind.MISSED:
                assert at >= began[seat] + (TURN_SECONDS if live else table.period), table
            if table.game == "dallas":
                latest = max(latest, at)
                if kind in (Kind.DEAL, Kind.MOVES, Kind.STAND_IN):
                    began |= {
                        each.number: latest
                        for each in table.seats
                        if each.number != seat or kind is Kind.DEAL
                    }
            elif kind is Kind.JOIN:
                began[seat] = latest = max(latest, at)

    def check_game(self, table):
        stored = self.db.execute(
            """SELECT kind, seat, text FROM events JOIN seats USING (game_id, seat)
               WHERE game_id = ? AND kind IN ('moves', 'take back') AND bot IS NULL AND text != 'quit'
               ORDER BY number""",
            (table.id,),
        )
        assert stored.fetchall() == self.accepted[table.id]
        seats = [seat for seat in table.seats if seat.state is SeatState.TAKEN]
        scores = dict(self.db.execute("SELECT seat, score FROM seats WHERE game_id = ?", (table.id,)))
        for seat in (seat for seat in seats if seat.human):
            record = records.record(self.db, games.get(self.db, table.id, seat.number), GAMES)
            outcome = engine.replay(json.loads(json.dumps(record)))
            assert outcome.totals == (
                list(scores.values()) if table.game == "dallas" else [scores[seat.number]]
            )
            assert (
                table.game != "dallas"
                or outcome.winner is not None
                or record["places"].count(1) > 1
                or record["rounds"][-1]["moves"][-1] == "quit"
            )
        stops = "SELECT seat FROM events WHERE game_id = ? AND kind = ?"
        stopped = {seat for (seat,) in self.db.execute(stops, (table.id, Kind.GIVE_UP))}
        outlasted = [s for s in seats if table.game == "dallas" and s.number in stopped and not s.given_up]
        assert all((seat.place == 1) == (seat in outlasted) for seat in seats if outlasted)
        for seat in seats:
            for other in (each for each in seats if each not in outlasted):
                if table.game == "dallas" and seat.given_up != other.given_up:
                    assert (seat.place > other.place) == seat.given_up
                elif scores[seat.number] > scores[other.number] and not (
                    table.game == "dallas" and seat.given_up
                ):
                    assert seat.place < other.place
        self.happened["games"] += 1
        self.happened["rated"] += table.rated
        self.happened[f"{table.game} played out"] += not any(seat.given_up for seat in seats)


async def simulate(folder, seed, steps):
    """Returns how often each kind of thing happened."""
    async with Floor(folder, seed) as floor:
        simulation = Simulation(floor, [await floor.process() for _ in range(3)], Random(seed))
        await simulation.run(steps)
    return simulation.happened


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(dict(asyncio.run(simulate(Path(scratch), *map(int, sys.argv[1:])))))
