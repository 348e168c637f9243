"""Made doubledealer.db and read.json. Run it from a checkout of commit 9ff609d, whose code it imports:

    PYTHONDONTWRITEBYTECODE=1 PYTHONPATH=. python /path/to/tests/released/first/make.py FOLDER

The callers play through real doors and a real server, on a board whose date is set from outside. Only
the long games of Dallas are played by bots, straight into the store. The cards differ from run to run.
"""

import json
import os
import shutil
import sys
import tempfile
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from random import Random

from door.store import database, games, page, players, records, scores
from engine.dallas import bots
from engine.dallas.deal import Deal
from engine.dallas.game import Game
from engine.records import from_record
from tests.support import program, saves
from tests.support.players import (
    play_dallas,
    play_dallas_step,
    play_demented,
    play_demented_round,
    start_dallas,
    start_demented,
)

DAYS = ["2026-01-30", "2026-01-31", "2026-02-01", "2026-02-02"]
TODAY = date.fromisoformat(DAYS[-1])
ON_THE_DAY = """
import datetime, os, sys, door, door.settings
door.settings.Settings.today = lambda self: datetime.date.fromisoformat(os.environ["DAY"])
sys.exit(door.main())
"""
TESS = {"name": "Tess Terwilliger", "alias": "Ace", "number": 7}
TESS_AGAIN = {"name": "Theresa Terwilliger", "alias": "Deuce", "number": 8}
PEST = {"name": "Percy Pest", "alias": "Pest", "number": 9}
HINTS = {"name": "Hal Hinton", "alias": "Hal", "number": 10}
rng = Random(1)


@contextmanager
def call(install, **who):
    caller = install.door(**who)
    yield caller
    caller.close()
    caller.process.wait()


def sysop(install, *words):
    done = install.run(*words)
    assert done.returncode == 0, done.stderr
    return done.stdout


def give_up(caller):
    return caller.press("q", "Keep this game").press("e", "Game over").press("\r", "What will it be")


def saved_dallas(install, who):
    with database.opened(install.data / "doubledealer.db") as db:
        (player,) = db.execute("SELECT id FROM players WHERE name = ?", (who["alias"],)).fetchone()
        (kept,) = games.select(db, "player = ? AND game = 'dallas' AND ended IS NULL", player)
        return kept, from_record(records.record(*games.load(db, kept.id)))


def bots_play_dallas(install, who, player_as, level, opponents):
    def play(db):
        today = date.fromisoformat(os.environ["DAY"])
        player, game, kept = saves.sign_in(db, **who), Game(opponents + 1), None
        while not game.over:
            game.deal(Deal.shuffled(game.next_dealer or 0, rng))
            deal, number = (
                json.dumps(game.rounds[-1].deal.to_record(), separators=(",", ":")),
                len(game.rounds),
            )
            if kept:
                games.save(db, player, kept.id, today, round=number - 1, deal=deal)
            else:
                kept = games.start(db, player, "dallas", deal, today, level=level, opponents=opponents)
            while not (game.over or game.between_rounds):
                for move in bots.plan(level if game.turn else player_as, game.view(game.turn), rng):
                    game.play(str(move))
            result = games.Result(game.totals[0], won=game.winner == 0) if game.over else None
            moves = list(map(str, game.rounds[-1].moves))
            games.save(
                db, player, kept.id, today, round=number, moves=moves, score=game.totals[0], result=result
            )

    saves.write(install, play)


def first_day(install):
    with call(install, **TESS) as caller:
        play_demented(start_demented(caller)).press("\r", "What will it be")
        play_demented(start_demented(caller, "3")).press("\r", "What will it be")
        caller.press("o", "Options").press("a").press("1").press("\r", "What will it be")
    with call(install, **TESS_AGAIN) as caller:
        give_up(play_demented_round(start_demented(caller, "3")).press("\r"))  # the merge deletes this try
        play_demented(start_demented(caller)).press("\r", "What will it be")
        start_demented(caller).press("4")  # and ends this save
    with call(install, **PEST) as caller:
        play_demented(start_demented(caller)).press("\r", "What will it be")
    bots_play_dallas(install, TESS, "wildcatter", "greenhorn", 2)
    bots_play_dallas(install, PEST, "wildcatter", "greenhorn", 1)
    server = install.serve()
    play_demented(start_demented(server.register("Bonnie"))).press("\r", "What will it be")
    give_up(start_demented(server.register("Clyde", "getaway car")))  # before the first card
    server.process.terminate()
    server.process.wait()


def second_day(install):
    server = install.serve()
    bonnie = server.log_in("Bonnie")
    play_dallas(start_dallas(bonnie, key="4"), rng).press("\r", "What will it be")
    play_demented_round(start_demented(bonnie, "3")).press("\r").press("5")  # midnight closes it
    server.process.terminate()
    server.process.wait()
    with call(install, **TESS) as caller:
        play_dallas_step(start_dallas(caller, key="4"), rng)  # and this
    install.settings('[board]\nid = "rancho"')
    with call(install, **TESS | {"name": "Zoë Peña"}) as caller:  # a namesake
        give_up(play_demented_round(start_demented(caller)).press("\r"))
    install.settings()
    for player_as in ("wildcatter", "wildcatter", "greenhorn", "wildcatter"):
        bots_play_dallas(
            install, TESS_AGAIN, player_as, "greenhorn" if player_as[0] == "w" else "wildcatter", 1
        )


def third_day(install):
    with call(install, **HINTS) as caller:
        play_demented(start_demented(caller).press("h", "Show the hint").press("y", "Best for"))
        caller.press("\r", "What will it be")
        give_up(start_demented(caller, "3").press("h", "Show the hint").press("y", "Best for"))
        give_up(start_dallas(caller).press("h", "Show the hint").press("y", "Hint:"))
        start_dallas(caller).press("h", "Show the hint").press("y", "Hint:")  # saved, and booked as a loss
    with call(install, **TESS) as caller:
        give_up(play_dallas_step(start_dallas(caller, "2"), rng))
        start_demented(caller).press("1").press("2").press("3")
    sysop(install, "players", "merge", "Deuce", "#1", "--yes")
    sysop(install, "players", "ban", "Pest", "--yes")
    sysop(install, "players", "rename", "Clyde", "Barrow")


def last_day(install):
    """Returns the callers who have Dallas saved."""
    with call(install, **TESS) as caller:
        play_demented(start_demented(caller, "3")).press("\r", "What will it be")
    with call(install, **HINTS) as caller:
        play_demented_round(start_demented(caller, "3")).press("\r").press("7")
        caller.press("q").press("k", "What will it be")
        play_demented_round(start_demented(caller))  # between rounds
    savers = []
    for level, keys in {"wildcatter": "3", "tycoon": "1l", "greenhorn": "2ll"}.items():
        for where in ("mid-turn", "between"):
            who = {"name": f"{level} {where}", "alias": f"{level} {where}", "number": 20 + len(savers)}
            savers.append(who)
            with call(install, **who) as caller:
                start_dallas(caller, keys)
                if where == "between" or level == "wildcatter":
                    play_dallas(caller, rng, until="Round over")
                while where == "mid-turn" and not is_mid_turn(saved_dallas(install, who)[1]):
                    play_dallas_step(caller, rng)
    with call(install, name="Dale Daily", alias="Dale", number=11) as caller:
        play_dallas_step(start_dallas(caller, key="4"), rng)
    return savers


def is_mid_turn(game):
    return not game.between_rounds and game.turn == 0 and game.view(0).drawn


def what_was_read(install):
    out = install.folder / "out"
    read = {
        "today": DAYS[-1],
        "scores": json.loads(sysop(install, "scores", "--json")),
        "players list": sysop(install, "players", "list"),
        "players": {},
    }
    with database.opened(install.data / "doubledealer.db") as db:
        read["news"] = scores.news(db, TODAY)
        read["daily seeds"] = {game: games.daily_seed(db, game, TODAY) for game in ("demented", "dallas")}
        for player, preferences in db.execute("SELECT id, preferences FROM players").fetchall():
            sysop(install, "export", f"#{player}", "--out", out / str(player))
            own = page.own_page(db, player, TODAY)
            unfinished = games.select(
                db, "player = ? AND ended IS NULL AND (daily IS NULL OR daily = ?)", player, DAYS[-1]
            )
            read["players"][player] = {
                "preferences": json.loads(preferences),
                "page": own._asdict() | {"recent": [game._asdict() for game in own.recent]},
                "exports": {file.name: file.read_text() for file in sorted(out.glob(f"{player}/*"))},
                "saves": [
                    game._asdict() | {"record": records.record(*games.load(db, game.id))}
                    for game in unfinished
                ],
            }
    return read


def play_on(install, who):
    """The rest of the round in play, with the seat that made each move."""
    before = saved_dallas(install, who)[1]
    with call(install, **who) as caller:
        play_dallas(caller.press("2", r"\[\?\] Help"), rng, until="Round over")
    kept, after = saved_dallas(install, who)
    made = []
    for move in after.rounds[-1].moves[len(before.rounds[-1].moves) :]:
        made.append([before.turn, str(move)])
        before.play(str(move))
    return kept.id, made


def main(folder):
    program.COMMAND[1:] = ["-c", ON_THE_DAY]
    with tempfile.TemporaryDirectory() as scratch:
        install = program.Install(Path(scratch))
        saves.sign_in = lambda db, name, alias, number: players.sign_in_caller(
            db, "local", number, name, alias, date.fromisoformat(os.environ["DAY"])
        )
        try:
            for day, play in zip(DAYS, (first_day, second_day, third_day, last_day), strict=True):
                os.environ["DAY"] = day
                savers = play(install)
            read = what_was_read(install)
            assert not (install.data / "doubledealer.db-wal").exists()
            shutil.copyfile(install.data / "doubledealer.db", folder / "doubledealer.db")
            read["played on"] = dict(play_on(install, who) for who in savers if "mid-turn" in who["name"])
            sysop(install, "players", "unban", "Pest")
            read["scores after unban"] = json.loads(sysop(install, "scores", "--json"))
        finally:
            install.close()
    (folder / "read.json").write_text(json.dumps(read, default=str) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
