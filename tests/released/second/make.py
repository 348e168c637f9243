"""Made doubledealer.db and read.json. Run it from a checkout of commit 5262b8e, whose code it imports:

    PYTHONDONTWRITEBYTECODE=1 PYTHONPATH=. python /path/to/tests/released/second/make.py FOLDER

The games are played through that release's matches, and the sysop's part through its commands, in one
process whose clock is set from here.
"""

import asyncio
import io
import json
import os
import shutil
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from datetime import UTC, date, datetime
from pathlib import Path
from random import Random
from unittest.mock import patch

from tests.tables.floor import DAY, HOUR, Floor

from door.cli import main as command
from door.games import solo, talk
from door.games.dallas import DallasMatch
from door.games.demented import DementedMatch
from door.settings import Settings
from door.store import bouts, games, linking, page, players, ratings, records, tokens
from door.store.passwords import hash_password
from door.store.tables import chat, reading, seating
from door.store.tables.model import Offer, Terms
from engine.dallas import bots

BEGAN = datetime(2026, 3, 30, 12, tzinfo=UTC).timestamp()
PASSWORDS = {"Bonnie": "tumbleweed", "Clyde": "getaway car"}
FINGERPRINT = "SHA256:" + "k" * 43
CALLERS = {  # board, user number, name, alias; then whether the number lasts, and a gateway's tag
    "Ace": ("local", 7, "Tess Terwilliger", "Ace"),
    "Deuce": ("local", 8, "Theresa Terwilliger", "Deuce"),
    "Pest": ("local", 9, "Percy Pest", "Pest"),
    "Hal": ("local", 10, "Hal Hinton", "Hal"),
    "Gone": ("local", 11, "Gordon Gone", "Gone"),
    "Zoë": ("rancho", 7, "Zoë Peña", "Zoë"),
    "Lasting": ("local", "u-4f2a", "Lucy Lasting", "Lasting", True),
    "Tagged": ("gateway", None, "Tagged", None, False, "FAR"),
    "Console": ("console", None, "root", None),
}
rng = Random(2)


class Board:
    def __init__(self, floor, tables):
        self.floor, self.tables, self.db = floor, tables, floor.db
        self.means = tables.means
        self.ids = {}

    @property
    def today(self):
        return self.floor.settings.today()

    def sysop(self, *words):
        with redirect_stdout(io.StringIO()) as said, ThreadPoolExecutor() as thread:  # it may run a loop
            assert (
                thread.submit(command, [*map(str, words), "--data", str(self.floor.settings.data)]).result()
                == 0
            )
        return said.getvalue()

    def sign_in(self, name):
        if name in self.ids:
            return players.take_lease(self.db, self.ids[name])
        if name in PASSWORDS:
            player = players.register(self.db, name, hash_password(PASSWORDS[name]), self.today)
        else:
            player = players.sign_in_caller(self.db, *CALLERS[name][:4], self.today, *CALLERS[name][4:])
        self.ids[name] = player.id
        return player

    async def demented(self, name, cards=63, **how):
        match = await solo.start(DementedMatch, self.means, self.sign_in(name), **how)
        await place(match, 0, cards)
        return match

    async def dallas(self, name, opponents, turns=10_000, **how):
        match = await solo.start(DallasMatch, self.means, self.sign_in(name), opponents, **how)
        while turns and not match.over:
            if match.bot_to_move:
                await match.advance()
            elif match.between_rounds():
                await match.next_round(0)
            else:
                await match.play(0, *bots.plan("wildcatter", match.view(0), rng))
                turns -= 1
        return match

    async def open(self, host, *others, joined=(), **terms):
        """Each of `others` is a player's name, a bot's, or None for an open seat."""
        offers = tuple(
            Offer(bot=each) if each in bots.BOTS else Offer(each and self.sign_in(each).id) for each in others
        )
        terms = Terms(others=offers, **{"target": 5_000_000} | terms)
        table = await self.write(seating.open_table, host, terms)
        for guest in joined:
            await self.write(seating.join, guest, table)
        await self.tables.move_on(table)
        return table

    async def write(self, query, name, what):
        return await self.tables.write(query, self.sign_in(name), what, self.tables.occasion())

    async def at(self, table, name, act):
        """One visit. Returns what `act(match, seat, player)` does."""
        player = self.sign_in(name)
        async with self.tables.visit(table, player, lambda: None) as match:
            done = await act(match, match.table.seat_of(player.id).number, player)
        await self.tables.idle()
        return done

    async def duel(self, table, name, cards=63):
        return await self.at(table, name, lambda match, seat, _: place(match, seat, cards))

    async def give_up(self, table, name):
        await self.at(table, name, lambda match, seat, _: match.give_up(seat))
        await self.settle(table)

    async def say(self, table, name, text):
        await self.at(table, name, lambda match, _, player: talk.say(self.tables, match, player, text))

    async def settle(self, table):
        match = await self.tables.match(table)
        while await match.advance():
            pass
        return match

    async def turns(self, table, count=10_000):
        """Returns who made which moves."""
        made = []
        while len(made) < count and not (match := await self.settle(table)).over:
            (name,) = (name for name, id in self.ids.items() if id == match.table.seats[match.turn].player)
            moves = list(map(str, bots.plan("wildcatter", match.view(match.turn), rng)))
            await self.at(table, name, lambda match, seat, _, moves=moves: match.play(seat, *moves))
            made.append((name, moves))
        await self.settle(table)
        return made


async def place(match, seat, cards):
    boxes = []
    while len(boxes) < cards and not match.finished(seat):
        if match.between_rounds(seat):
            await match.next_round(seat)
        boxes.append(str(rng.choice(match.view(seat).moves())))
        await match.play(seat, boxes[-1])
    return boxes


async def first_day(board):
    for name in (*CALLERS, *PASSWORDS):
        board.sign_in(name)
    for name in ("Ace", "Deuce", "Pest", "Gone", "Zoë", "Bonnie", "Tagged"):
        await board.demented(name)
    await board.demented("Ace", daily=True)
    await board.dallas("Ace", ["greenhorn"])
    await board.dallas("Deuce", ["greenhorn", "wildcatter"], 3)
    await board.turns(await board.open("Ace", "Bonnie", joined=["Bonnie"]))
    duel = await board.open("Ace", "Zoë", "Gone", game="demented", joined=["Zoë", "Gone"])
    for name in ("Ace", "Zoë", "Gone"):
        await board.duel(duel, name)
    await board.say(duel, "Zoë", "Well played")
    await board.say(duel, "Gone", "I shall be deleted")
    board.sysop("season", "Spring")


async def second_day(board):
    await board.dallas("Bonnie", ["wildcatter"], daily=True)
    await board.demented("Clyde", 12, daily=True)  # midnight closes it
    await board.demented("Lasting")
    await (await board.demented("Console", 20)).give_up(0)
    await board.demented("Hal", practice=True)
    left = await board.open("Clyde", "Hal", "greenhorn", joined=["Hal"])
    await board.turns(left, 4)
    await board.give_up(left, "Hal")
    await board.give_up(left, "Clyde")
    closed = await board.open("Zoë", None, joined=["Lasting"])
    await board.turns(closed, 3)
    board.sysop("tables", "close", closed)
    board.sysop("tables", "close", await board.open("Console", None))  # never dealt
    board.sysop("players", "merge", "Deuce", "Ace", "--yes")
    del board.ids["Deuce"]
    board.sysop("players", "delete", "Gone", "--yes")
    del board.ids["Gone"]
    board.sysop("close", "For an hour")
    board.floor.now += HOUR
    board.sysop("open")
    board.sysop("season", "High Summer")
    late = await board.open("Zoë", "Tagged", joined=["Tagged"])  # a turn at it is missed
    await board.turns(late, 2)
    return late


async def last_day(board):
    """Returns the tables that the tests play on at."""
    db, now = board.db, board.floor.now
    await board.demented("Ace", daily=True)
    await board.demented("Zoë", 30, daily=True)
    await board.demented("Bonnie", 9)  # between rounds
    await (await board.demented("Hal", 4)).hint(0)
    await board.dallas("Clyde", ["tycoon"], 2)
    await board.dallas("Lasting", ["wildcatter"], 2, daily=True)
    await board.dallas("Hal", ["greenhorn"], 2, practice=True)

    forming = await board.open("Hal", None, "Clyde", "Console", private=False)
    await board.tables.write(
        seating.leave, board.sign_in("Console"), forming, board.tables.now(), board.today
    )
    slow = await board.open("Ace", "Bonnie", "greenhorn", joined=["Bonnie"], target=20_000_000)
    await board.turns(slow, 2)
    await board.say(slow, "Ace", "¡Qué suerte! <b>&</b>")
    await board.say(slow, "Bonnie", chat.PHRASES[0])
    live = await board.open("Clyde", "Lasting", joined=["Lasting"], live=True, private=True)
    await board.turns(live, 2)
    duel = await board.open("Ace", "Zoë", game="demented", joined=["Zoë"])
    await board.duel(duel, "Ace")
    await board.duel(duel, "Zoë", 13)
    await board.duel(await board.open("Tagged", None, "Hal", game="demented"), "Tagged", 5)

    bonnie = board.sign_in("Bonnie")
    players.set_preferences(db, bonnie, {"animations": False})
    chat.mute(db, bonnie, board.ids["Tagged"], True)
    linking.remember_key(db, bonnie, FINGERPRINT, "ssh-ed25519", board.today)
    secrets = {"token": tokens.issue(db, bonnie, now), "code": linking.issue_code(db, bonnie, now)}
    db.execute("REPLACE INTO last_calls VALUES (?, ?, 'ssh')", (bonnie.id, now))
    board.sysop("players", "ban", "Pest", "--yes", "--reason", "Spamming")
    board.sysop("players", "silence", "Tagged")
    board.sysop("players", "rename", "Clyde", "Barrow")
    board.sysop("bans", "add", "203.0.113.0/24", "--reason", "Scanning")
    board.sysop("bans", "add", "2001:db8::7", "--for", "4w")
    board.sysop("pin", "Tournament on Saturday")
    return {"forming": forming, "slow": slow, "live": live, "duel": duel}, secrets


def commands(board, out):
    """What the commands print, by their words, and each player's exports."""
    tables = [table for (table,) in board.db.execute("SELECT id FROM tables")]
    asked = ["scores --json", "players --json", "tables --json", "bans --json", "pin"]
    asked += [f"tables chat {table} --json" for table in tables]
    printed = {words: board.sysop(*words.split()) for words in asked}
    exports = {}
    for name, id in board.ids.items():
        board.sysop("export", f"#{id}", "--out", out / name)
        exports[id] = {file.name: json.loads(file.read_text()) for file in sorted(out.glob(f"{name}/*"))}
    return {
        "printed": {
            words: json.loads(text) if "--json" in words else text for words, text in printed.items()
        },
        "exports": exports,
    }


def what_was_read(board, out):
    db, read = board.db, commands(board, out) | {"players": {}}
    for name, id in board.ids.items():
        own = page.own_page(db, id, board.today)
        saves = games.select(
            db,
            "player = ? AND mode != 'shared' AND seats.ended IS NULL AND (daily IS NULL OR daily = ?)",
            *(id, str(board.today)),
        )
        read["players"][name] = {
            "id": id,
            "page": own._asdict() | {"recent": [game.id for game in own.recent]},
            "bouts": bouts.of(db, id),
            "rivals": [each._asdict() for each in ratings.head_to_head(db, id)],
            "wanted at": reading.wanting(db, id),
            "saves": [game._asdict() | {"record": records.record(db, game)} for game in saves],
        }
    read["daily seeds"] = {game: games.daily_seed(db, game, board.today) for game in ("demented", "dallas")}
    return read


async def play_on(board, tables, out):
    """Only as far as the cards that the store holds, and the bots' seeds, decide."""
    moves = {"duel": [("Zoë", await board.duel(tables["duel"], "Zoë"))]}
    moves["slow"] = await board.turns(tables["slow"], 5)
    await board.give_up(tables["live"], "Lasting")
    slow = reading.get(board.db, tables["slow"])
    assert slow.round == 1, "a new deal would be random: run it again"
    record = records.record(board.db, games.get(board.db, slow.id, slow.seat_of(board.ids["Ace"]).number))
    return {"moves": moves, "slow record": record} | commands(board, out)


async def main(folder):
    os.environ["TZ"] = "UTC"
    time.tzset()
    with tempfile.TemporaryDirectory() as scratch:
        scratch = Path(scratch)
        async with Floor(scratch) as floor:
            floor.now = BEGAN
            floor.enter_context(patch("time.time", lambda: floor.now))
            floor.enter_context(patch.object(Settings, "today", lambda _: date.fromtimestamp(floor.now)))
            floor.enter_context(patch("door.store.sysop.date", today=floor.settings.today))
            board = Board(floor, await floor.process())
            await first_day(board)
            floor.now += DAY
            late = await second_day(board)
            floor.now += 3 * DAY + HOUR  # into April
            await board.settle(late)
            tables, secrets = await last_day(board)
            read = {"now": floor.now, "tables": tables, "passwords": PASSWORDS, "key": FINGERPRINT, **secrets}
            read |= {"callers": CALLERS} | what_was_read(board, scratch / "before")
            board.sysop("backup", scratch / "copy.db")
            shutil.copyfile(scratch / "copy.db", folder / "doubledealer.db")
            read["played on"] = await play_on(board, tables, scratch / "after")
    (folder / "read.json").write_text(json.dumps(read, default=str, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
