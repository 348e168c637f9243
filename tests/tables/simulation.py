"""Many players and tables, over three processes' worth of connections, under a clock that jumps about.

    python -m tests.tables.simulation SEED STEPS

Every choice, the cards and the lots come from the seed.
"""

import asyncio
import json
import sys
import tempfile
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path
from random import Random
from unittest.mock import patch

import engine
from door.games import talk
from door.games.dallas import DallasMatch, can_take_back
from door.store import games, records, sysop
from door.store.errors import Refused, TakenOver
from door.store.tables import attendance, chat, reading, seating
from door.store.tables.model import Booking, Offer, Stage, Terms, Want
from tests.tables.floor import DAY, HOUR, Floor, next_moves

_PLAYERS = 8


class Simulation:
    def __init__(self, floor, processes, rng):
        self.floor, self.db, self.processes, self.rng = floor, floor.db, processes, rng
        self.names = [f"P{number}" for number in range(_PLAYERS)]
        self.calls = {}  # by name: the player and their process
        self.visits = {}  # by name: the visit and its match
        self.accepted = defaultdict(list)  # by table: what each player was told had been stored
        self.happened = Counter()

    async def run(self, steps):
        deeds = {
            self.open: 3, self.join: 8, self.leave: 1, self.fill: 1, self.sit: 14, self.move: 60,
            self.race: 4, self.hang_up: 2, self.killed: 1, self.give_up: 0.5, self.choose: 2, self.say: 2,
            self.rematch: 1, self.time_passes: 5, self.sysop: 1,
        }  # fmt: skip
        for deed in self.rng.choices(list(deeds), list(deeds.values()), k=steps):
            with suppress(Refused, TakenOver):
                await deed(self.rng.choice(self.names))
            await self.settle()
            self.check_waiting()
        for name in list(self.visits):
            await self.get_up(name)
        for _ in range(40):  # with nobody coming back, every table must end by itself
            await self.tick(4 * DAY)
        assert reading.unfinished(self.db) == []
        self.check_endings()

    # What happens.

    def call(self, name):
        if name not in self.calls:
            self.calls[name] = (self.floor.player(name), self.rng.choice(self.processes))
        return self.calls[name]

    def listed(self, player):
        tables = reading.listing(self.db, player.id, count=5).tables
        return self.rng.choice(tables).id if tables else 0

    async def open(self, name):
        (player, tables), rng = self.call(name), self.rng
        game = rng.choice(["dallas", "dallas", "demented"])
        offers = [Offer(), Offer(), Offer(self.call(rng.choice(self.names))[0].id), Offer(bot="yardstick")]
        terms = Terms(game, tuple(rng.choices(offers, k=rng.randint(1, 3))), 5_000_000, rng.random() < 0.5)
        await tables.write(seating.open_table, player, terms, tables.occasion())

    async def join(self, name):
        player, tables = self.call(name)
        await tables.write(seating.join, player, self.listed(player), tables.occasion())

    async def leave(self, name):
        player, tables = self.call(name)
        await tables.write(seating.leave, player, self.listed(player), *tables.occasion()[:2])

    async def fill(self, name):
        player, tables = self.call(name)
        await tables.write(
            seating.change_seats, player, self.listed(player), {1: Offer(bot="greenhorn")}, tables.now()
        )

    async def rematch(self, name):
        player, tables = self.call(name)
        for table, want in reading.wanting(self.db, player.id):
            if want is Want.RESULT:
                self.db.execute(
                    "UPDATE seats SET wants = NULL WHERE game_id = ? AND player = ?", (table, player.id)
                )
                await tables.write(seating.rematch, player, table, tables.occasion())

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
        with patch.object(attendance, "went", lambda *_: None):
            await self.hang_up(name)

    def seated(self, name):
        match = self.visits[name][1] if name in self.visits else None
        seat = match and match.table.seat_of(self.calls[name][0].id)
        if not seat or not seat.human or match.table.stage is not Stage.PLAYING:
            raise Refused("not at a game")
        return match, seat.number

    async def move(self, name):
        wanted = reading.wanting(self.db, self.call(name)[0].id)
        turns = [table for table, want in wanted if want is Want.TURN]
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
            self.floor.now = max(self.floor.now, match.table.due)
        rivals = (tables.move_on(match.table.id) for tables in self.processes)
        for outcome in await asyncio.gather(*rivals, self.one_move(match, seat), return_exceptions=True):
            assert outcome is None or isinstance(outcome, Refused | TakenOver), outcome

    async def give_up(self, name):
        match, seat = self.seated(name)
        await match.give_up(seat)

    async def choose(self, name):
        match, seat = self.seated(name)
        if isinstance(match, DallasMatch):
            await match.stop_waiting(seat, stand_in=self.rng.random() < 0.7)

    async def say(self, name):
        (player, tables), (match, _) = self.call(name), self.seated(name)
        await talk.say(tables, match, player, self.rng.choice(chat.PHRASES))

    async def time_passes(self, name):
        await self.tick(self.rng.choice([5, 30, 30, 200, 700, 700, 5 * HOUR, 2 * DAY, -90, -DAY]))

    async def sysop(self, name):
        db, today, player = self.db, self.floor.settings.today(), self.call(name)[0]
        other = self.call(self.rng.choice(self.names))[0]
        deed = self.rng.choice(["ban", "delete", "merge", "close"])
        with db:
            db.execute("BEGIN IMMEDIATE")
            if deed == "ban":
                sysop.set_banned(db, player.id, True)
                sysop.set_banned(db, player.id, False)
            elif deed == "delete":
                sysop.delete(db, player.id)
            elif deed == "merge":
                sysop.merge(db, player.id, other.id, today)
            else:
                seating.close(db, self.listed(player), self.floor.now, today)
        self.happened[deed] += 1
        for each in list(self.calls):
            if deed != "close" and self.calls[each][0].id in (player.id, other.id):
                await self.hang_up(each)
        if deed == "merge":  # so that the players do not dwindle to one
            self.names[self.names.index(name)] = f"{name}+"

    async def tick(self, seconds):
        self.floor.now += seconds
        stays = [(self.calls[name][0], match.table.id) for name, (_, match) in self.visits.items()]
        attendance.renew(self.db, stays, self.floor.now)
        await self.rng.choice(self.processes).sweep()

    async def settle(self):
        """A process hears of the others' doings only now and then, so that its matches are often stale."""
        for tables in self.processes:
            if self.rng.random() < 0.5:
                await tables.look()
            await tables.idle()

    # What must hold.

    def check_waiting(self):
        """No table is stuck, and a Dallas table waits on one seat at most."""
        for table in (reading.get(self.db, each) for each in reading.unfinished(self.db)):
            assert table.due is not None, table
            assert table.game != "dallas" or sum(seat.wants is Want.TURN for seat in table.seats) <= 1
            people = [
                seat.player for seat in table.seats if seat.player and seat.state is not Booking.DECLINED
            ]
            assert len(people) == len(set(people))

    def check_endings(self):
        db = self.db
        for table in [reading.get(db, each) for (each,) in db.execute("SELECT id FROM tables").fetchall()]:
            self.happened.update(self.floor.kinds(table.id))
            if table.round:
                self.check_game(table)
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []
        assert (
            db.execute("SELECT * FROM seats WHERE wants != 'result' OR ahead OR here_until").fetchall() == []
        )

    def check_game(self, table):
        stored = self.db.execute(
            """SELECT kind, seat, text FROM events JOIN seats USING (game_id, seat)
               WHERE game_id = ? AND kind IN ('moves', 'take back') AND bot IS NULL AND text != 'quit'
               ORDER BY number""",
            (table.id,),
        )
        assert stored.fetchall() == self.accepted[table.id]
        seats = [seat for seat in table.seats if seat.state is Booking.TAKEN]
        scores = dict(self.db.execute("SELECT seat, score FROM seats WHERE game_id = ?", (table.id,)))
        for seat in (seat for seat in seats if seat.human):
            record = records.record(self.db, games.get(self.db, table.id, seat.number))
            outcome = engine.replay(json.loads(json.dumps(record)))
            assert outcome.totals == (
                list(scores.values()) if table.game == "dallas" else [scores[seat.number]]
            )
            assert (
                table.game != "dallas"
                or outcome.winner is not None
                or record["rounds"][-1]["moves"][-1] == "quit"
            )
        for seat in seats:
            for other in seats:
                if table.game == "dallas" and seat.given_up != other.given_up:
                    assert (seat.place > other.place) == seat.given_up
                elif scores[seat.number] > scores[other.number] and not (
                    table.game == "dallas" and seat.given_up
                ):
                    assert seat.place < other.place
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
