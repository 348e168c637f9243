"""Remakes the manual's pictures from a real call: `make pictures`, with ansilove and Chromium installed."""

import asyncio
import subprocess
import tempfile
from datetime import timedelta
from pathlib import Path

from door.store import boasts, room
from door.store.tables import seating
from door.store.tables.model import Offer, Terms
from tests.games.screens import TOURS
from tests.gazette.town import Town
from tests.support.program import ROOT, Install
from tests.support.saves import cut_short, example, save_game
from tests.support.staging import GREETING, Staged, players
from tests.support.web import web_server
from tests.web import windows
from tests.web.tabs import Tab

WANTED = (
    *("title", "demented-meld", "dallas-table", "dallas-ladder", "dallas-score-sheet", "dallas-review"),
    *("dallas-two", "dallas-verdict", "tables", "dallas-shared", "gazette"),
)


def tables(install):
    """Not among the snapshots, as its clocks run."""
    ann, bob, cy, dee = players(install, "Marguerite", "Sam", "Old Zeb", "Dee")
    staged = Staged(ann, bob, record=cut_short(example("dallas-two"), 1, 44)).settle()
    staged.say(bob, "That Oil will not be yours for long.")
    Staged(cy, Offer(ann.id), Offer(), ago=3600).settle()
    Staged(dee, Offer(), Offer(bot="wildcatter"), live=True).settle()
    Staged(bob, Offer(), Offer(), game="demented").settle()
    Staged(cy, dee, record=cut_short(example("dallas-two"), 1, 9)).settle()
    caller = ann.call(GREETING).press("t", "Choose a table")
    yield "tables", caller
    caller.press("1")
    while "Trading row" not in caller.text:
        caller.press("\r")
    yield "dallas-shared", caller


def gazette(install):
    """Of a board with eight callers, on a busy morning that leads with a theft."""

    async def play():
        async with Town(install.data) as town:
            await town.open(8)
            while town.days < 11 or len(town.issue().week) < 5 or town.issue().stories[0].kind.key != "theft":
                await town.day()
            today = town.issue()
            story = next(story for story in today.stories if story.winner)
            boasts.add(
                town.db, town.player(story.winner), today.day - timedelta(1), story.event, boasts.PHRASES[0]
            )
            room.pin(town.db, "The board is down on Sunday at noon, for the roof.")
            seat = Terms("dallas", (Offer(),))
            seating.open_table(town.db, town.player("Burdock"), seat, town.tables.circumstances())
            return town.now

    install.clock.set(asyncio.run(play()))
    install.settings('[board]\nname = "The Copper Kettle"')
    caller = install.on_pty("door", install.door_sys(name="Wren", alias=""))
    if "Not now" in caller.expect("Press Enter").press("\r", "One cent|Not now").text:
        caller.press("\r", "One cent")  # past a table that waits
    yield "gazette", caller


def draw(caller, path):
    """Ctrl-L has the door send the whole screen, and ansilove draws those very bytes."""
    before = len(caller.raw)
    with tempfile.NamedTemporaryFile(suffix=".ans") as file:
        file.write(caller.press("\x0c").raw[before:])
        file.flush()
        subprocess.run(["ansilove", "-q", "-o", path, file.name], check=True)


def phone(path):
    """A Ewing card is in hand, and what it can steal is lit."""
    with tempfile.TemporaryDirectory() as scratch, windows.chromium() as browser:
        install = Install(Path(scratch))
        try:
            server = web_server(install)
            server.register("Ace").press("q").until_closed()
            save_game(install, cut_short(example("dallas-two"), 1, 44), account="Ace")
            window = windows.Chromium(windows.new_context(browser, "upright", device_scale_factor=2))
            tab = Tab(window, server.url).sign_in("Ace").tap("2")
            tab.touch("#held .card:has(.badge)", "steal").page.screenshot(path=path)
        finally:
            install.close()


def main(wanted=WANTED, folder=ROOT / "docs" / "pictures"):
    folder.mkdir(exist_ok=True)
    for tour in (*TOURS, tables, gazette):
        with tempfile.TemporaryDirectory() as scratch:
            install = Install(Path(scratch))
            try:
                for name, caller in tour(install):
                    if name in wanted:
                        draw(caller, folder / f"{name}.png")
            finally:
                install.close()


if __name__ == "__main__":
    main()
    phone(ROOT / "docs" / "pictures" / "phone.png")
