"""The league as a sysop and a caller meet it: the commands, doctor, the screens, and syncing by itself."""

import json
import os
import time
from datetime import date, timedelta

import pytest

from door.catalog import GAMES
from door.games.dallas import review
from door.gazette.issue import cards_are_out
from door.league import closing, key_file, packets
from door.matches import records
from door.settings import load
from door.store import dailies, games, reviews
from engine.dallas.review import Mistake, decisions
from engine.records import from_record
from tests.league.boards import MONDAY, Board, a_try, played
from tests.support import saves
from tests.support.terminal import PATIENCE

NAMES = [(1, "Ace", 0), (2, "|07@HANGUP@ W" + "W" * 30, 1)]


@pytest.fixture
def run(commands):
    def run(board, *words, code=0):
        done = commands.run(*words, data=board.data, clock=board.install.clock)
        assert done.code == code
        return done.out + done.err

    return run


def test_founding_and_joining_never_show_the_secret(league, tmp_path, run):
    first, second = (Board(tmp_path / name, name, league.time) for name in ("One", "Two"))
    file = tmp_path / "oil.txt"
    said = run(first, "league", "create", "Oil", "Patch", "--out", file)
    said += run(second, "league", "join", file) + run(second, "league", "sync")
    first.receive(*second.outgoing())
    said += run(first, "league", "sync") + run(first, "league") + run(first, "doctor")
    assert "Files read: 1, put out: 1." in said
    state = json.loads(run(first, "league", "--json"))
    assert (state["league"], state["first_day"]) == ("Oil Patch", str(MONDAY))
    assert state["boards"] == [
        {"id": second.member.board, "name": "Two", "heard": "2026-03-07", "dropped": False}
    ]
    secret, word = (
        key_file.read(file.read_bytes()).secret,
        file.read_text().split("BEGIN-LEAGUE")[1].split()[1],
    )
    said += str(state) + (first.data / "doubledealer.log").read_text() + repr(first.member)
    assert first.member.secret == second.member.secret == secret and not file.stat().st_mode & 0o077
    assert not any(form in said for form in (secret.hex(), repr(secret), word))
    assert "Left the league" in run(first, "league", "leave")
    assert json.loads(run(first, "league", "--json")) == {"league": None}
    assert "exists" in run(first, "league", "create", "Again", "--out", file, code=1)
    assert "in no league" in run(first, "league", "sync", code=1)
    (first.data / "doubledealer.toml").write_text("")
    assert "board.name" in run(first, "league", "join", file, code=3)


def test_a_board_that_joined_under_a_wrong_clock_plays_from_the_true_next_date(league, tmp_path, run):
    board = Board(tmp_path / "own", "Copper Kettle", league.time)
    board.wrong_by = timedelta(400).total_seconds()
    run(board, "league", "join", league.file)
    board.wrong_by = 0
    assert f"Dailies from {MONDAY}" in run(board, "league")


def test_one_outbound_folder_needs_no_brackets_and_is_never_the_inbound(tmp_path, run, board):
    (tmp_path / "doubledealer.toml").write_text("[league]\noutbound = 'boxes\\hub'")
    assert load(tmp_path).league.outbound == (tmp_path / "boxes" / "hub",)
    (board.data / "doubledealer.toml").write_text("[league]\ninbound = 'in'\noutbound = ['in/']")
    assert "own packets" in run(board, "league", "sync", code=3)


def test_doctor_finds_a_missing_folder_and_a_silent_link(league, board, run):
    def findings(code):
        found = json.loads(run(board, "doctor", "--json", code=code))["findings"]
        return " ".join(each["text"] for each in found if each["topic"] == "league" and not each["ok"])

    other = league.add("Far Away")
    other.sync()
    board.receive(*other.outgoing())
    board.sync()
    assert findings(0) == ""
    league.pass_days(3)
    board.inbound.rmdir()
    assert "There is no folder" in findings(
        1
    ) and "Far Away has not been heard from since 2026-03-08" in findings(1)


def test_export_holds_a_daily_back_until_it_has_closed_everywhere(league, tmp_path, run):
    board = league.add("Kiwi", zone="Pacific/Kiritimati")
    league.pass_days()
    board.play("Ace")
    league.pass_days()  # its date is over here, and has not ended in most of the world
    assert "held back until no board" in run(board, "export", "Ace", "--out", tmp_path / "games")
    assert not (tmp_path / "games").exists()
    league.pass_days()
    assert "Exported 1 game" in run(board, "export", "Ace", "--out", tmp_path / "games")


def test_the_scores_the_bulletin_and_the_gazette_report_the_league(league, board, run, tmp_path):
    with open(board.data / "doubledealer.toml", "a") as settings:
        settings.write("[games]\nbulletins = 'bulletins'\n")
    board.play("Bob", skill=2)
    league.pass_days(2)
    board.receive(league.packet([a_try(league.secret, MONDAY, "demented", *each) for each in NAMES]))
    run(board, "league", "sync")
    week, boards, day = json.loads(run(board, "scores", "--json"))["league"]["tables"]
    assert (week["contest"], week["period"], week["provisional"]) == ("week", "2026-W11", True)
    assert week["rows"][0].items() >= {"place": 1, "name": "Ace", "board": "Far Away", "points": 6}.items()
    assert [row["board"] for row in boards["rows"]] == ["Far Away", "Copper Kettle"]
    assert (day["contest"], day["period"], len(day["rows"])) == ("daily-demented", str(MONDAY), 3)
    assert "Far Away" in run(board, "scores")
    bulletin = (board.data / "bulletins" / "dd-league.txt").read_text()
    assert bulletin.count("Far Away") == 5 and "_07_HANGUP_" in bulletin
    assert max(map(len, bulletin.splitlines())) < 80
    stories = json.loads(run(board, "gazette", "--json"))["stories"]
    (story,) = (each for each in stories if each["kind"] == "league-daily")
    assert story["players"] == [f"{day['rows'][0]['name']} of {day['rows'][0]['board']}"]
    league.pass_days(6)
    stories = json.loads(run(board, "gazette", "--json"))["stories"]
    (story,) = (each for each in stories if each["kind"] == "league-week")
    assert "Ace of Far Away" in story["text"]
    run(board, "league", "leave")
    assert "Far Away" not in (board.data / "bulletins" / "dd-league.txt").read_text()


def test_the_gazette_gives_nobody_a_lead_that_is_shared(league, board, run):
    board.play("Bob", skill=0)
    league.pass_days(2)
    board.receive(league.packet([a_try(league.secret, MONDAY, skill=0)]))
    board.sync()
    stories = json.loads(run(board, "gazette", "--json"))["stories"]
    (story,) = (each for each in stories if each["kind"].startswith("league"))
    assert story["kind"] == "league-level"
    assert sorted(story["players"]) == ["Ace of Far Away", "Bob of Copper Kettle"]


def test_the_gazette_tells_no_cards_while_another_board_could_play_them(league):
    board = league.add("Kiwi", zone="Pacific/Kiritimati")
    league.pass_days()
    board.play("Ace")
    day = board.install.today()
    for is_out in (False, True):
        league.pass_days()
        with board.writing() as (db, install):
            assert cards_are_out(db, install.clock, day) is is_out


@pytest.fixture
def member(install, league):
    """A real install, with two closed days' mail in its inbound folder."""
    install.settings("[board]\nname = 'Copper Kettle'\n[league]\ninbound = 'in'\noutbound = 'out'")
    install.ensure_store()
    for name in ("in", "out"):
        (install.data / name).mkdir()
    assert install.run("league", "join", league.file).returncode == 0
    install.query("UPDATE league SET first_day = '2020-01-01'")
    last = closing.last_closed(install.clock.now())
    for day, name in ((last, "Latest"), (last - timedelta(1), "Older")):
        content = league.packet([a_try(league.secret, day, name=name)], day)
        (install.data / "in" / packets.file_name(content)).write_bytes(content)
    return install


def wait_for_sync(install):
    """Both days are passed on, and then the note is written."""
    deadline = time.monotonic() + 3 * PATIENCE
    while len(list((install.data / "out").glob("dd*"))) < 3:
        assert time.monotonic() < deadline, install.log
        time.sleep(0.02)


def test_a_door_syncs_after_its_call_and_the_next_caller_sees_the_league(member):
    caller = member.door()
    assert len(os.listdir(member.data / "in")) == 2
    caller.send("q")
    assert caller.process.wait(10) == 0
    wait_for_sync(member)
    caller = member.door().press("s", "League").press("l", "Oil Patch").expect("Far Away")
    caller.press("3", "Daily Demented Dealer:").expect("Latest").press("e", "Older").press("b", "Nobody.")
    caller.press("2", "Board against board").expect("Far Away")


@pytest.mark.parametrize("mail", [True, False])
def test_after_a_quiet_week_the_waiting_mail_lets_the_first_caller_play_the_leagues_cards(
    member, league, mail
):
    member.query("UPDATE clock SET seen = seen - 7 * 86400")
    if not mail:
        for path in (member.data / "in").iterdir():
            path.unlink()
    caller = member.door().press("3", "Press Enter to deal" if mail else "not be sure of the date")
    if not mail:
        caller.press("\r", "Press Enter to deal")
    caller.press("\r", "Which box")
    ((day, seed),) = member.query("SELECT daily, seed FROM games")
    shared = dailies.from_secret(saves.BOOK, league.secret, "demented", date.fromisoformat(day))
    assert (seed == shared.seed) is mail
    assert (f"in doubt: {day}" not in member.run("league").stdout) is mail


def test_an_open_daily_is_reviewed_but_not_played_on(member):
    def give_up_a_daily(db):
        today, player = date.today(), saves.sign_in(db)
        history, *_ = played(dailies.deal(db, saves.BOOK, "dallas", today), 0)
        game = games.start(db, saves.BOOK, player, "dallas", history[0].text, today, mode=games.Mode.DAILY)
        games.save(db, saves.BOOK, player, game.id, 1, games.Progress(history[1:8]), today)
        saves.add(db, player, game.id, today, moves=["quit"], result=games.Result(0, given_up=True))
        found = decisions(from_record(records.record(db, games.get(db, game.id), GAMES)), 0)
        turns = [each for each in found if each.view.drawn]
        mistake = Mistake(turns[0], turns[0].played, "It was rash.", 0.2, 0.4)
        reviews.keep(db, game.id, 0, review._written(found, [0.2] * len(turns), [mistake]))

    saves.write(member, give_up_a_daily)
    caller = member.door().press("y", "Daily Dallas").press("a", "cost you most").press("1", "It was rash.")
    caller.press("p", "Other boards").press("\r", "It was rash.")


def test_only_the_folder_that_is_not_set_is_asked_for(board, run):
    (board.data / "doubledealer.toml").write_text("[league]\ninbound = 'in'")
    assert "Now set league.outbound to your mailer's folder," in run(board, "league")


def test_a_server_syncs_by_itself(member):
    member.serve()
    wait_for_sync(member)
