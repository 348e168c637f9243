"""A board's callers, played by bots through real matches and the real store, day after day.

    python -m tests.gazette.town CALLERS DAYS [SEED [FOLDER]]

prints each morning's Gazette, and keeps the store if it is given a folder.
"""

import asyncio
import sys
from datetime import timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from door.catalog import GAMES
from door.gazette import issue
from door.gazette.front_page import front_page
from door.matches import solo
from door.matches.house import House
from door.settings import Settings
from door.store import boasts, titles
from door.store.games import Mode
from door.ui import paper
from engine.dallas import bots
from engine.dallas.ladder import LADDER
from tests.matches.floor import DAY, Floor
from tests.support.stores import ensure_store

PLANTS = """Marigold Burdock Wren Teasel Vetch Sorrel Yarrow Tansy Campion Nettle Comfrey Bryony Dock Fennel
Rue Mallow Sedge Clary Borage Thistle Lovage Madder
Orris Privet Quince"""
NAMES = [*PLANTS.split(), *(f"Old {name}" for name in PLANTS.split())]
RUNGS = [rung.bot for rung in LADDER if not rung.searches]


class Town(Floor):
    def __init__(self, folder, seed=1):
        ensure_store(Settings(folder).store_path, seed)
        super().__init__(folder, seed)

    async def open(self, callers, seed=1):
        self.chance = Random(seed)
        self.tables = await self.process()
        self.resources = self.tables.resources
        # Who, how often they call, how well they play, and after how many days they first do.
        self.habits = [
            (
                name,
                self.chance.uniform(0.4, 1.1) if at else 0.85,
                self.chance.randrange(2, len(RUNGS)),
                at % 5 * at % 12,
            )
            for at, name in enumerate(NAMES[:callers])
        ]
        self.days = 0
        return self

    async def day(self):
        """Today's calls, and then the night."""
        here = []
        for name, keenness, skill, arrival in self.habits:
            if self.days == arrival or (self.days > arrival and self.chance.random() < keenness):
                here.append((self.player(name), skill))
                await self._call(*here[-1])
        for pair in zip(here[::2], here[1::2], strict=False):
            if self.chance.random() < 2 / (len(here) + 1):
                await self.share(*pair, private=self.chance.random() < 0.2)
        await self.night()

    async def night(self):
        for game in GAMES:
            await House(self.resources).play(game, self.clock.today())
        self.days += 1
        self.pass_time(DAY, [self.tables])
        self.note_time()

    async def _call(self, player, skill):
        for story in self.issue().wins_of(player.id)[:1] if self.chance.random() < 0.3 else ():
            yesterday = self.clock.today() - timedelta(1)
            boasts.add(self.db, player, yesterday, story.event, self.chance.choice(boasts.PHRASES))
        for game in GAMES:
            if self.chance.random() < 0.85:
                await self.solo(player, skill, game, Mode.DAILY)
        if self.chance.random() < 0.4:
            await self.solo(player, skill, "demented")
        if self.chance.random() < 0.3:
            beaten = titles.beaten(self.db, player.id, "dallas")
            await self.solo(
                player, skill, "dallas", bots=[next((b for b in RUNGS if b not in beaten), RUNGS[-1])]
            )

    async def solo(self, player, skill, game, mode=Mode.RANKED, bots=()):
        match = await solo.start(GAMES[game], self.resources, player, mode, bots)
        while not match.over:
            if not await match.advance():
                await self._move(match, 0, skill)
        return match

    async def share(self, host, guest, **terms):
        terms = {"target": 10_000_000, "invited": True} | terms
        table = await self.table(self.tables, host[0], guest[0], **terms)
        async with self.tables.visit(table, host[0], str) as match, self.tables.visit(table, guest[0], str):
            skills = {match.table.seat_of(player.id).number: skill for player, skill in (host, guest)}
            while not match.over:
                if not await match.advance():
                    seat = next(seat for seat in skills if match.waits_on(seat))
                    await self._move(match, seat, skills[seat])
        return table

    async def _move(self, match, seat, skill):
        if match.between_rounds(seat):
            await match.next_round(seat)
        elif match.kind.key == "dallas":
            await match.play(seat, *bots.plan(RUNGS[skill], match.view(seat), self.chance))
        elif self.chance.random() < 0.88 + skill / 75:
            await match.play(seat, *match._state.automatic_moves())
        else:
            await match.play(seat, self.chance.choice(match.view(seat).moves()))

    def issue(self, days_ago=0):
        return issue.for_day(self.db, GAMES, self.clock, self.clock.today() - timedelta(days_ago))


async def main(folder, callers, days, seed):
    async with Town(folder, seed) as town:
        await town.open(callers, seed)
        for _ in range(days):
            await town.day()
            today = town.issue()
            for leaf in paper.leaves(front_page(today, today.articles("free"), "The Copper Kettle")):
                print(*(row.chars.rstrip() for row in leaf.rows), sep="\n", flush=True)


if __name__ == "__main__":
    callers, days, seed, *kept = *sys.argv[1:4], *["1"][len(sys.argv) - 3 :], *sys.argv[4:]
    with TemporaryDirectory() as temporary:
        asyncio.run(main(Path(*kept or [temporary]), int(callers), int(days), int(seed)))
