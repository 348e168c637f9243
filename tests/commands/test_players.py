"""`season` and `players ban`. tests/store/test_seasons.py has what a season does to the scores."""

import pytest

from door.admin import players
from door.store import database
from tests.support.saves import book_demented


def names(run):
    return [line.split("  ")[0] for line in run("season").out.splitlines()[1:]]


@pytest.mark.parametrize("words", [[], ["list"], ["List"]])
def test_alone_or_with_list_it_only_lists(used, run, words):
    assert run("season", *words).out.startswith("No season has begun.")
    assert run("season", "Spring").code == 0  # from a script
    assert run("season", *words).out.splitlines() == [
        "Season         Ended",
        f"Before Spring  {used.clock.today()}",
        "Spring         in play",
    ]


def test_on_a_terminal_it_asks_first(used, run):
    declined = run("season", "status", typed="\n")
    assert declined.code == 1 and 'begin a season called "status"? [y/N]' in declined.err
    assert run("season", "Spring", typed="y\n").code == 0
    assert 'End "Spring".' in run("season", "Summer", typed="n\n").err
    assert run("season", "Fall", "--yes", typed="").code == 0
    assert names(run) == ["Before Spring", "Spring", "Fall"]


def test_undo_takes_the_last_back_and_loses_no_score(used, run):
    used.settings(games='bulletins = "text"')
    book_demented(used, "Ann", 9000, 20)
    before = run("scores").out
    run("season", "Spring")
    book_demented(used, "Bob", 1000, 21)
    spring = run("scores").out
    run("season", "Oops")
    assert run("season", "--undo").code == 1 and names(run)[-1] == "Oops"  # nobody to ask
    assert '"Spring", which carries on' in run("season", "--undo", typed="y\n").out
    assert run("scores").out == spring != before
    assert not any(b"Oops" in file.read_bytes() for file in (used.data / "text").iterdir())
    assert "No season is in play" in run("season", "--undo", "--yes").out
    assert "none to take back" in run("season", "--undo", "--yes").err


@pytest.mark.parametrize("words", [["undo"], ["Summer", "--undo"]])
def test_a_muddled_undo_changes_nothing(used, run, words):
    run("season", "Spring")
    assert run("season", *words, "--yes").code == 2 and names(run)[-1] == "Spring"


@pytest.mark.parametrize(("address", "offered"), [("192.0.2.7", True), ("127.0.0.1", False), ("::1", False)])
def test_a_ban_offers_to_bar_the_address_unless_it_is_this_machines(used, run, monkeypatch, address, offered):
    monkeypatch.setattr(players, "address", lambda install, player: address)
    done = run("players", "ban", "Ace", "--yes")
    assert done.code == 0 and (f"bans add {address} " in done.out) == offered


def test_what_will_be_refused_is_not_asked_first(used, run, tmp_path):
    run("season", "Spring")
    database.connect(other := tmp_path / "other.db", write=True).close()
    for words, refusal in (
        (["players", "merge", "Ace", "Ace"], "with themselves"),
        (["season", "spring"], "already"),
        (["backup", other], "another install"),
    ):
        done = run(*words, typed="y\n")
        assert done.code == 1 and refusal in done.err and "[y/N]" not in done.err
