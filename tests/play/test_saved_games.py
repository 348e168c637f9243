"""No move is lost, and hanging up buys nothing."""

import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from door.store import database
from tests.support.players import (
    play_dallas,
    play_dallas_step,
    play_demented,
    play_demented_round,
    start_dallas,
    start_demented,
)
from tests.support.saves import demented, resume


def scene(caller):
    return caller.lines[:18]


@pytest.mark.parametrize("ending", ["hang-up", "SIGKILL"])
def test_demented_dealer_carries_on_where_it_stopped(install, ending):
    install.in_memory = False
    caller = play_demented_round(start_demented(install.door())).press("\r").press("3").press("7")
    caller.close() if ending == "hang-up" else caller.process.kill()
    caller.exit_code()

    again = install.door()

    assert "Carry on your game: round 2" in again.text
    assert again.press("1").lines[:11] + again.lines[16:22] == caller.lines[:11] + caller.lines[16:22]


def test_dallas_outlives_a_killed_server(install):
    install.in_memory = False
    server = install.serve()
    caller = play_dallas(start_dallas(server.register("Ace"), "2").press("d"), Random(1), until="Your turn")
    server.process.kill()

    again = install.serve().log_in("Ace").press("2")

    assert scene(again) == scene(caller)


@pytest.mark.parametrize("level", ["L", "C0"], ids=["greenhorn", "tycoon"])
def test_the_same_position_brings_the_same_cards_and_replies(install, level):
    start_dallas(install.door(), level).press("q").press("k").press("q").exit_code()
    shutil.copytree(install.data, install.folder / "before")
    played = []
    for _ in range(2):
        shutil.rmtree(install.data)
        shutil.copytree(install.folder / "before", install.data)
        caller, rng = install.door().press("2"), Random(5)
        while install.moves().count("draw") < 6 and "Round over" not in caller.prompt:
            play_dallas_step(caller, rng)
        caller.close()
        caller.exit_code()
        played.append(install.moves())

    assert played[0] == played[1]


def test_a_second_door_takes_over_and_the_orphan_cannot_write(install):
    install.in_memory = False
    orphan = start_demented(install.door()).press("1")
    second = install.door(node=2).press("1", "Which box")

    orphan.send("2")

    assert "you have called in again" in orphan.until_closed().text
    assert orphan.exit_code() == 0
    second.press("3")
    assert install.moves() == ["1", "3"]


def test_a_second_telnet_call_ends_the_first_at_once(install):
    server = install.serve()
    first = start_demented(server.register("Ace")).press("1")

    second = server.log_in("ace")

    assert "you have called in again" in first.until_closed().text
    assert "Carry on your game" in second.text


def test_a_second_call_gets_the_first_ones_seat_in_a_full_house(install):
    install.settings("[limits]\ncallers = 2")
    server = install.serve()
    server.register("Ace")
    second = server.call().expect("Your name").press("Ace\r", "Password for")
    server.guest()

    second.press("tumbleweed\r", "What will it be")


def test_callers_who_share_only_an_alias_or_a_number_do_not_share_a_save(install):
    start_demented(install.door(name="Tess Terwilliger", alias="Ace", number=7)).press("1")

    assert "Carry on" not in install.door(name="Sam Second", alias="Ace", number=8).text
    assert "Carry on" not in install.door(name="Newt Comer", alias="Deuce", number=7).text
    assert "Carry on" in install.door(name="TESS TERWILLIGER", alias="Queenie", number=7).text


@pytest.mark.soak
def test_sixteen_doors_with_some_killed_lose_and_double_nothing(install):
    install.ensure_store()
    files = [install.door_sys(name=f"Caller {n}", alias="", number=n, node=n) for n in range(1, 17)]
    callers = [install.on_pty("door", path) for path in files]
    for caller in callers:
        start_demented(caller.expect("Press Enter").press("\r", "What will it be"))
    killed, living = callers[:4], callers[4:]
    for box in "123456789":
        for caller in callers:
            caller.send(box)
        if box == "5":
            for caller in killed:
                caller.process.kill()
            callers = living
        for caller in callers:
            caller.press("")

    saved = dict(
        install.query(
            """SELECT name, group_concat(text, ' ') FROM players JOIN seats ON player = id
               JOIN events USING (game_id) WHERE kind = 'moves' GROUP BY name"""
        )
    )
    assert all("".join(saved[f"Caller {n}"].split()) in ("1234", "12345") for n in range(1, 5))
    assert all("".join(saved[f"Caller {n}"].split()) == "123456789" for n in range(5, 17))
    assert install.query("PRAGMA integrity_check") == [("ok",)]


def test_a_locked_store_holds_back_the_move_and_nobody_else(install):
    install.in_memory = False
    server = install.serve()
    player, guest = start_demented(server.register("Ace")), server.guest()
    with closing(sqlite3.connect(install.data / "doubledealer.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        before = scene(player)
        player.send("5")
        play_demented_round(start_demented(guest))
        install.clock.leap(database.LOCK_SECONDS)
        player.until(lambda: scene(player) != before)
        assert "the store is locked" in player.text

    player.press("\r", "Which box")

    assert install.moves() == ["5"]


@pytest.mark.parametrize(("damage", "words"), [("junk", "damaged"), ("newer", "newer Double Dealer")])
def test_an_unusable_store_is_explained_and_left_alone(install, damage, words):
    path = install.data / "doubledealer.db"
    if damage == "junk":
        path.write_bytes(b"not a database" * 100)
    else:
        install.door().press("q").exit_code()
        install.query("PRAGMA user_version = 99")
    before = path.read_bytes()

    caller = install.on_pty("door", install.door_sys()).until_closed()

    assert words in caller.raw.decode() and words in install.log
    assert caller.exit_code() == 4
    assert path.read_bytes() == before


def test_a_save_that_breaks_the_rules_can_be_ended_and_does_not_bar_the_game(install):
    caller = resume(install, demented("2 3 4 5 6 7", "A A A A A A A A A", "11")).expect("cannot be opened")

    start_demented(caller.press("e", "What will it be"))

    assert install.moves() == ["1", "1"]
    assert "saved game 1 cannot be replayed" in install.log and "IllegalMove" in install.log


def test_games_a_day(install):
    install.settings(games="per_day = 1\nanimations = false")
    caller = install.door().expect("1 new game left")

    play_demented(start_demented(caller)).press("\r", "0 new games left")

    assert "all of today's games" in caller.press("2").prompt
    start_demented(caller, "3")
