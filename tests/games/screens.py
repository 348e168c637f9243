"""A tour of the screens through a real door, for the snapshots and the README's pictures."""

from datetime import date

from door.store import players
from tests.support.clocks import held_at
from tests.support.saves import book_demented, cut_short, example, save_game, sign_in, write
from tests.support.terminal import ESC


def lobby(install):
    today = date(2026, 3, 11)
    install.clock.set(held_at(today).now())
    for number, (name, money) in enumerate(
        [("Marguerite", 2_105_000), ("Sam", 611_000), ("Old Zeb", 611_000)]
    ):
        book_demented(install, name, money, 20 + number, today)
    caller = install.call(install.door_sys(seconds=200_000))
    yield "title", caller.expect("Press Enter")
    yield "menu", caller.press("\r", "What will it be")
    yield "help", caller.press("?")
    yield "scores", caller.press("\r").press("s")
    yield "own-page", caller.press("\r").press("y")
    yield "options", caller.press("\r").press("o")
    yield "practice", caller.press("\r").press("p")
    yield "demented-opening", caller.press(ESC).press("1")
    yield "dallas-opening", caller.press(ESC).press("2")
    yield "dallas-ladder", caller.press("c")
    yield "dallas-guide", caller.press(ESC).press("g")


def demented(install):
    record = cut_short(example("demented"), 7, 0)
    record["rounds"][6] = {
        "blue": ["7", "K", "Q", "3", "10", "A"],
        "cards": ["Q", "7", "5", "10", "Q", "10", "2", "K", "9"],
        "moves": list("4167"),
    }
    save_game(install, record)
    write(install, lambda db: players.set_preferences(db, sign_in(db), {"charset": "cp437-heart"}))
    caller = install.door(seconds=200_000).press("1", "Which box")
    yield "demented-field", caller
    yield "demented-meld", caller.press("5")
    yield "demented-hint", caller.press("h").press("y", "Best for")
    yield "demented-round", caller.press("2").press("8").press("3").press("9", "Round over")
    yield "demented-summary", caller.press("\r", "Game over")


def dallas(install):
    record = example("dallas-four")
    save_game(install, cut_short(record, 2, 53))
    caller = install.door(seconds=200_000).press("2", "Trading row")
    yield "dallas-table", caller
    yield "dallas-ledger", caller.press("l")
    yield "dallas-picking", caller.press("\r").press("x", "Discard which")
    yield "dallas-summary", caller.press("q").press("e", "Game over")
    yield "dallas-verdict", caller.press("r", "Which turn")
    yield "dallas-review", caller.press("1", "Review 1 of")
    save_game(install, cut_short(record, 2, None))
    yield "dallas-score-sheet", install.door(seconds=200_000).press("2", "Round over")


def dallas_for_two(install):
    save_game(install, cut_short(example("dallas-two"), 1, 44))
    yield "dallas-two", install.door(seconds=200_000).press("2", "Trading row")


TOURS = (lobby, demented, dallas, dallas_for_two)
