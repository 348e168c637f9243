"""Everything in a store made by the released program opens, and reads as it did."""

import json
import re

import pytest

from door.store import careers, database, players, scores, standings
from tests.released.readings import PLAYERS, READ, TODAY, cut_to, plain
from tests.store.helpers import daily_seed, own_page
from tests.support.clocks import held_at
from tests.support.saves import BOOK


@pytest.fixture
def run(path, commands):
    return lambda *words: commands.said(*words, data=path.parent, clock=held_at(TODAY))


def test_the_scores_and_those_of_a_player_who_is_unbanned(run):
    assert cut_to(READ["scores"], json.loads(run("scores", "--json"))) == READ["scores"]
    run("players", "unban", "Pest")
    after = READ["scores after unban"]
    assert cut_to(after, json.loads(run("scores", "--json"))) == after != READ["scores"]


def test_the_list_of_players(run):
    def cells(listing):
        return [re.split(r"\s\s+|, ", line.strip()) for line in listing.splitlines()[1:]]

    before = READ["players list"].replace("telnet", "direct")  # which is true of SSH and the page too
    for released, found in zip(cells(before), cells(run("players", "list")), strict=True):
        assert set(released) <= set(found)


def test_every_export(run, tmp_path):
    for number, player in PLAYERS.items():
        run("export", f"#{number}", "--out", tmp_path / str(number))
        assert {file.name: file.read_text() for file in tmp_path.glob(f"{number}/*")} == player["exports"]


def test_every_own_page_the_winners_and_the_daily_deal(path):
    with database.opened(path) as db:
        for number, player in PLAYERS.items():
            assert cut_to(player["page"], plain(own_page(db, number, TODAY))) == player["page"]
        for contest, span, period, winners in READ["news"]:
            rows = scores.top(db, contest, period, len(winners), over=span != "all")
            assert [list(row[:8]) for row in rows] == winners
        assert {game: daily_seed(db, game, TODAY) for game in READ["daily seeds"]} == READ["daily seeds"]


def test_a_boards_callers_are_known_with_their_preferences(path):
    with database.opened(path, write=True) as db:
        for board, number, name, alias, known in [
            ("local", 7, "Tess Terwilliger", "Ace", 1),
            ("local", 8, "Theresa Terwilliger", "Deuce", 1),  # merged
            ("rancho", 7, "Zoë Peña", "Ace", 6),
            ("local", 10, "Hal Hinton", "Hal", 7),
        ]:
            player = players.sign_in_caller(db, board, number, name, alias, TODAY)
            assert (player.id, player.preferences) == (known, PLAYERS[known]["preferences"])


def test_passwords_work_and_the_ban_holds(path, install):
    server = install.serve()
    assert "Bonnie" in server.log_in("Bonnie").text
    assert "Barrow" in server.log_in("Clyde", "getaway car").text  # renamed
    install.on_pty("door", install.door_sys("Percy Pest", "Pest", 9)).expect("barred")


def test_the_upgrade_adds_careers_up_as_a_recount_does(path):
    with database.opened(path) as db:
        for number in PLAYERS:
            for game, career in standings.recount(db, BOOK, [number]).careers.items():
                assert careers.of(db, number, game) == career
