"""A store that 2.0.0 made (see second/make.py) upgrades whole, reads as it did, and plays on."""

import json
import shutil
import sqlite3
from contextlib import closing
from copy import deepcopy
from datetime import UTC, datetime
from pathlib import Path

import pytest

from door.catalog import GAMES
from door.matches import records
from door.store import database, games, linking, players, ratings, schema, tokens
from door.store.tables import chat, reading, seating
from tests.matches.floor import Floor
from tests.released.readings import cut_to, plain
from tests.store.helpers import daily_seed
from tests.support.clocks import HeldClock
from tests.support.program import past_the_paper

STORE = Path(__file__).with_name("second") / "doubledealer.db"
READ = json.loads(STORE.with_name("read.json").read_text())
NOW, TABLES, PLAYERS = READ["now"], READ["tables"], READ["players"]
TODAY = datetime.fromtimestamp(NOW, UTC).date()


@pytest.fixture
def path(install):
    install.settings('[board]\ntimezone = "UTC"')
    return shutil.copyfile(STORE, install.data / "doubledealer.db")


@pytest.fixture
def reads_as(path, commands, capsys, tmp_path):
    """Checks what the commands print and export against what the release's did."""

    def run(*words):
        capsys.readouterr()
        return commands.said(*words, data=path.parent, clock=HeldClock(NOW))

    def check(released):
        for words, printed in released["printed"].items():
            found = run(*words.split())
            assert cut_to(printed, json.loads(found) if "--json" in words else found) == printed, words
        for player, exports in released["exports"].items():
            run("export", f"#{player}", "--out", tmp_path / player)
            found = {file.name: json.loads(file.read_text()) for file in tmp_path.glob(f"{player}/*")}
            assert found == exports

    return check


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return list(db.iterdump())


def test_it_upgrades_whole_and_the_old_file_is_kept(path):
    released = dump(path)
    with database.opened(path) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (len(schema.MIGRATIONS),)
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []
        upgraded = db.execute("SELECT type, name FROM sqlite_master ORDER BY name").fetchall()
    assert dump(path.with_name("doubledealer.format2.db")) == released
    with closing(sqlite3.connect(":memory:")) as fresh:
        schema.migrate(fresh, 0)
        assert fresh.execute("SELECT type, name FROM sqlite_master ORDER BY name").fetchall() == upgraded


def test_the_commands_print_and_export_what_they_did(reads_as):
    reads_as(READ)


def test_saves_rivals_calls_to_tables_and_the_daily_deal_are_as_they_were(path):
    with database.opened(path) as db:
        for player in PLAYERS.values():
            assert cut_to(player["rivals"], plain(ratings.head_to_head(db, player["id"]))) == player["rivals"]
            assert plain(reading.needs_of(db, player["id"])) == player["wanted at"]
            for save in player["saves"]:
                game = games.get(db, save["id"])
                assert (game.score, game.round, game.hinted) == (save["score"], save["round"], save["hinted"])
                assert records.record(db, game, GAMES) == save["record"]
        seeds = {game: daily_seed(db, game, TODAY) for game in READ["daily seeds"]}
        assert seeds == READ["daily seeds"]


def test_every_way_of_signing_in_finds_the_same_player(path):
    bonnie = PLAYERS["Bonnie"]["id"]
    with database.opened(path, write=True) as db:
        for name, caller in READ["callers"].items():
            if name not in ("Pest", "Gone"):
                found = players.sign_in_caller(db, *caller[:4], TODAY, *caller[4:])
                assert found.id == PLAYERS["Ace" if name == "Deuce" else name]["id"]
        assert linking.sign_in_by_key(db, READ["key"], "Bonnie", TODAY).id == bonnie
        assert linking.sign_in_by_code(db, READ["code"], NOW).id == bonnie
        by_token = tokens.sign_in(db, READ["token"], 0, NOW)
        assert (by_token.id, by_token.preferences) == (bonnie, {"animations": False})
        assert chat.muted_by(db, bonnie) == {PLAYERS["Tagged"]["id"]}


def test_callers_come_back_to_their_saved_games_and_the_ban_holds(path, install):
    def past_the_tables(caller):
        return past_the_paper(caller.press("\r", "Waiting for you"), "\r")

    def log_in(name):
        caller = server.call().expect("Your name").press(f"{name}\r", "Password for")
        caller.send(READ["passwords"][name])
        return past_the_tables(caller)

    hal = install.on_pty("door", install.door_sys("Hal Hinton", "Hal", 10)).expect("Press Enter")
    past_the_tables(hal).press("1", "Which box")
    install.on_pty("door", install.door_sys("Percy Pest", "Pest", 9)).expect("Spamming")
    server = install.serve()
    log_in("Bonnie").press("1", "Round over")
    log_in("Clyde").expect("Barrow").press("2", r"\? Help")


async def test_tables_and_duels_play_on_to_the_same_ends(path, reads_as):
    async with Floor(path.parent) as floor:
        floor.now = NOW
        tables = await floor.process()

        async def visit(table, name, act):
            player = players.take_lease(floor.db, PLAYERS[name]["id"])
            async with tables.visit(TABLES[table], player, lambda: None) as match:
                await act(match, match.table.seat_of(player.id).number)
            await tables.idle()
            while await match.advance():
                pass
            return match

        async def place(match, seat):
            for box in boxes:
                if match.between_rounds(seat):
                    await match.next_round(seat)
                await match.play(seat, box)

        ((name, boxes),) = READ["played on"]["moves"]["duel"]
        assert (await visit("duel", name, place)).over
        for name, moves in READ["played on"]["moves"]["slow"]:
            await visit("slow", name, lambda match, seat, moves=moves: match.play(seat, *moves))
        slow = records.record(
            floor.db, games.get(floor.db, TABLES["slow"], READ["played on"]["slow record"]["seat"]), GAMES
        )
        assert slow["rounds"] == READ["played on"]["slow record"]["rounds"]
        await visit("live", "Lasting", lambda match, seat: match.give_up(seat))
    # The release rated that last game, although it was given up before anyone had finished a turn.
    expected = deepcopy(READ["played on"])
    expected["printed"]["scores --json"]["ratings"][1] = READ["printed"]["scores --json"]["ratings"][1]
    (live,) = (
        each for each in expected["printed"]["tables --json"]["tables"] if each["id"] == TABLES["live"]
    )
    live["rated"] = False
    reads_as(expected)


async def test_an_invitation_can_still_be_taken_up(path):
    async with Floor(path.parent) as floor:
        floor.now = NOW
        tables, invited = await floor.process(), players.take_lease(floor.db, PLAYERS["Clyde"]["id"])
        await tables.write(seating.join, invited, TABLES["forming"], tables.circumstances())
        seats = reading.get(floor.db, TABLES["forming"]).seats
    assert [seat.state for seat in seats] == ["taken", "open", "taken", "declined"]
