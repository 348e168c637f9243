import re
from datetime import date

import pytest

from tests.launch.boards import cooked_pty, to_menu
from tests.support.clocks import held_at
from tests.support.players import play_demented_round, start_dallas, start_demented
from tests.support.program import Install

TODAY, YESTERDAY = date(2026, 3, 14), "2026-03-13"


@pytest.fixture(autouse=True)
def on_the_day(install):
    install.clock.set(held_at(TODAY).now())


def deals(install):
    return [
        deal
        for (deal,) in install.query("SELECT text FROM events WHERE kind = 'deal' ORDER BY number, game_id")
    ]


def test_everyone_gets_the_same_cards_in_every_round(install):
    for number in (1, 2):
        caller = start_demented(install.door(name=f"Caller {number}", number=number), "3")
        play_demented_round(caller).press("\r", "Round 2")

    first, also_first, second, also_second = deals(install)
    assert first == also_first != second == also_second


def test_dallas_has_fixed_seats_and_the_same_cards(install):
    one, two = (start_dallas(install.door(name=f"Caller {n}", number=n), key="4") for n in (1, 2))

    assert one.lines[:23] == two.lines[:23]
    assert install.query("SELECT DISTINCT bot, count(*) FROM seats WHERE seat GROUP BY game_id") == [
        ("miser", 2)
    ]
    assert len(set(deals(install))) == 1


def test_another_install_gets_other_cards(install, tmp_path_factory):
    other = Install(tmp_path_factory.mktemp("other"))
    try:
        other.clock.set(install.clock.now())
        for each in (install, other):
            start_demented(to_menu(cooked_pty(each)), "3")  # on a store that the door makes itself
        assert deals(install) != deals(other)
    finally:
        other.close()


def test_one_try_with_its_own_save_and_table_and_no_export_today(install):
    caller = start_demented(install.door()).press("1").press("q").press("k")
    start_demented(caller, "3").press("2").press("q", "until midnight").press("e").press("\r", "Played today")

    assert "had your try" in caller.press("3").prompt
    assert "Carry on your game" in caller.press("\r").text
    assert install.query("SELECT DISTINCT contest FROM standings") == [("daily-demented",)]
    install.run("export", "Ace", "--out", install.folder / "out")
    assert not list(install.folder.glob("out/*"))


def test_midnight_closes_a_try(install):
    caller = start_demented(install.door(), "3").press("1")
    install.query("UPDATE games SET daily = ?", YESTERDAY)

    caller.press("2", "Daily Deal has closed").press("\r", "same cards for all")

    assert install.moves() == ["1"]


@pytest.mark.parametrize("key", "34")
def test_a_guest_is_invited_to_register_and_an_account_plays_from_its_first_minute(install, key):
    server = install.serve()
    guest = server.guest().expect("Register, and play it today")
    guest.press(key, "Register now").press("n", "What will it be")

    server.register("Ace").press(key, "Press Enter to deal")


def test_where_nobody_may_register_a_guest_is_told_so(install):
    install.settings("[room]\nregistration = false")
    assert "Guests cannot" in install.serve().guest().press("3").prompt


def test_a_round_that_the_house_never_played_has_no_money_and_no_mark(install):
    caller = play_demented_round(start_demented(install.door(), "3")).press("\r", "Round 2")
    play_demented_round(caller).press("q").press("e", "Game over").press("c", "Against the house")
    install.query("UPDATE dailies SET house = json_set(house, '$.rounds', json('[1]'))")
    caller.press("\r", "Game over").press("c", r"Round 2 +\$[\d,]+ +not played")
    assert re.search(r"Against the house: [-+]\n", caller.text)
