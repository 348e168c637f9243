"""What a board tells the league, what it takes in, and what it will not."""

import os
from datetime import timedelta
from itertools import count

import pytest

from door.admin import league as admin
from door.catalog import GAMES
from door.errors import Failure
from door.league import closing, folders, own_days, packets, waiting_mail
from door.league.referee import Referee
from door.league.sync import Busy, alone
from door.matches.dailies import own_moves, replay
from door.store import backup, dailies, database, games, sysop
from door.store.events import Kind
from door.store.restore import restore
from tests.league.boards import MONDAY, Board, a_try, played
from tests.support.clocks import DAY, HOUR
from tests.support.saves import BOOK

TUESDAY = MONDAY + timedelta(1)


def seed(board, day, game="dallas"):
    with board.install.reading() as db:
        return dailies.of(db, BOOK, game, day).seed


def told(board):
    board.sync()
    return [[each.name for each in packet.tries] for packet in board.days_sent()]


def test_joining_and_leaving_change_only_later_dates(league):
    first, second = league.add("One"), league.add("Two", zone="Pacific/Auckland")  # where it is Monday
    assert seed(first, MONDAY - timedelta(1)) != seed(second, MONDAY - timedelta(1))
    assert seed(first, MONDAY) != seed(second, MONDAY)
    assert seed(first, TUESDAY) == seed(second, TUESDAY)
    league.pass_days(2)
    first.play("Ace")
    admin.leave(first.install)
    assert seed(first, TUESDAY) == seed(second, TUESDAY)
    assert seed(first, TUESDAY + timedelta(1)) != seed(second, TUESDAY + timedelta(1))
    with first.writing() as (db, install):
        assert db.execute("SELECT count(*) FROM results").fetchone() == (1,)
        assert closing.is_sealed(db, seed(second, TUESDAY), install.now())


def test_nothing_goes_out_until_the_date_has_ended_everywhere(league, board):
    board.play("Ace")
    league.pass_days()
    league.time.leap(-31 * 60)  # 11:59 UTC, and a minute to midnight at UTC-12
    with board.writing() as (db, _):
        db.execute("UPDATE clock SET seen = ?, lead = 0", (league.time.reading,))
    assert told(board) == []
    league.time.leap(60)
    assert told(board) == [["Ace"]]
    assert told(board) == []


def test_a_packet_tells_how_each_try_ended_and_keeps_real_names_and_the_secret_at_home(league, board):
    board.play(None, name="Tess Terwilliger")
    board.play(None, name="Tess Tate", skill=2)
    board.play("Dark Avenger", "dallas", events=9)
    hinted = board.play("Cheat", events=5)
    with board.writing() as (db, _):
        db.execute("UPDATE seats SET hinted = 1 WHERE player = ?", (hinted,))
    league.pass_days()
    board.sync()
    written = b"".join(path.read_bytes() for path in board.boxes["out"].iterdir())
    assert b"Terwilliger" not in written and b"Real" not in written
    assert league.secret.hex().encode() not in written and seed(board, MONDAY)[7:].encode() not in written
    (packet,) = board.days_sent()
    assert sorted((each.name, each.ending) for each in packet.tries) == [
        ("Cheat", "hinted"),
        ("Dark Avenger", "cut off"),
        ("Tess T.", "finished"),
        ("Tess T.", "finished"),
    ]
    assert len(set(board.names())) == 2 and all(name.startswith("Tess T. #") for name in board.names())
    assert board.names("daily-dallas") == ["Dark Avenger of Copper Kettle"]


def test_a_try_left_while_a_bot_was_going_out_keeps_the_money_that_was_booked(league, board):
    def left_early(day):
        daily = dailies.from_secret(BOOK, league.secret, "dallas", day)
        history = played(daily, 1)[0]
        second_deal = next((at for at, each in enumerate(history) if at and each.kind is Kind.DEAL), None)
        moves = own_moves(history[:second_deal])
        return history[:second_deal][-1].seat and replay(GAMES["dallas"].match, daily, moves).money and moves

    day = next(filter(left_early, (MONDAY + timedelta(n) for n in range(7))))
    tried = a_try(league.secret, day, "dallas")._replace(moves=left_early(day), ending=packets.QUIT)

    def judged(money):
        packet = packets.Day("0" * 16, "Far", day, 1, [tried._replace(money=money)])
        sent = packets.read(packets.write(packet, league.secret), league.secret)
        return [each.money for each in Referee(GAMES, league.secret).judge(sent).results]

    assert judged(0) == [0] != judged(None) and judged(1) == []
    board.play("Ace", "dallas", events=9)
    league.pass_days()
    board.sync()
    assert [each.money for packet in board.days_sent() for each in packet.tries] == [0]


def test_the_leagues_week_agrees_with_the_boards_own(league, board):
    for _ in range(2):
        for skill, game in enumerate(["demented", "dallas", "dallas", "demented"]):
            board.play(f"P{skill % 2}", game, skill)
            with board.writing() as (db, install):
                daily = dailies.dealt(db, game, install.today())
                dailies.note_house(db, daily, played(daily, 0)[2])
        league.pass_days()
    board.sync()
    with board.install.reading() as db:
        figures = "SELECT points, games, money, inaccuracy FROM {} WHERE contest = 'week' ORDER BY money"
        assert (
            db.execute(figures.format("league_lines")).fetchall()
            == db.execute(figures.format("standings")).fetchall()
        )


def test_a_board_scores_its_best_three_players_each_day(league, board):
    league.pass_days(2)
    for day in (MONDAY, TUESDAY):
        board.receive(league.packet([a_try(league.secret, day, player=n, skill=0) for n in range(5)], day))
    board.receive(league.packet([a_try(league.secret, MONDAY, skill=0)], board=2**63, name="Fаr Away"))
    board.sync()
    (lines,) = (lines for key, _, lines in board.tables() if key == "boards")
    assert [(line.who, line.row.points) for line in lines] == [("Far Away #0000", 36), ("Fаr Away #8000", 6)]


def test_boards_whose_names_differ_only_past_a_columns_end_are_told_apart(league, board):
    league.pass_days()
    for number, side in ((2**60, "East"), (2**61, "West")):
        tries = [a_try(league.secret, MONDAY)]
        board.receive(league.packet(tries, board=number, name=f"The Long Named Board of {side}"))
    board.sync()
    assert board.names() == ["Ace of The Long Named. #1000", "Ace of The Long Named. #2000"]


def test_a_ban_a_rename_a_merge_and_a_deletion_each_make_a_revision(league, board):
    ace, bob = board.play("Ace"), board.play("Bob", skill=2)
    league.pass_days()
    board.sync()
    (last,) = board.days_sent()
    for change, names in [
        (lambda db, clock: sysop.set_banned(db, BOOK, ace, True, clock), ["Bob"]),
        (lambda db, clock: sysop.set_banned(db, BOOK, ace, False, clock), ["Ace", "Bob"]),
        (lambda db, clock: sysop.rename(db, bob, "Rob"), ["Ace", "Rob"]),
        (lambda db, clock: sysop.merge(db, BOOK, ace, bob, clock), ["Rob"]),
        (lambda db, clock: sysop.delete(db, bob, clock), []),
    ]:
        with board.writing() as (db, install):
            change(db, install.clock)
        board.sync()
        (packet,) = board.days_sent()
        assert sorted(each.name for each in packet.tries) == names and packet.revision > last.revision
        assert sorted(board.names()) == [f"{name} of Copper Kettle" for name in names]
        if names == ["Rob"]:  # the first try stands, not the one made with the cards known
            assert packet.tries[0].moves == a_try(league.secret, MONDAY).moves
        last = packet


def test_a_restore_takes_back_neither_the_league_nor_what_it_was_told(league, tmp_path):
    board = Board(tmp_path / "own", "Copper Kettle", league.time)
    league.boards.append(board)
    ace = board.play("Ace")
    backup.back_up(board.settings.store_path, tmp_path / "before.db")
    admin.join(board.install, league.file)
    league.pass_days()
    board.play("Ace"), board.play("Bob")
    league.pass_days()
    assert len(told(board)[0]) == 2
    before = board.member, board.tables()
    restore(board.settings.store_path, tmp_path / "before.db", BOOK, board.install.clock, lambda db: None)
    assert told(board) == [] and (board.member, board.tables()) == before
    with board.writing() as (db, install):
        sysop.set_banned(db, BOOK, ace, True, install.clock)
    assert told(board) == [["Bob"]]


@pytest.mark.parametrize("ahead", [DAY, 2 * DAY, 400 * DAY])
@pytest.mark.parametrize("quiet_hours", [11, 13])
def test_a_clock_that_is_ahead_gives_no_cards_away(league, board, ahead, quiet_hours):
    board.play("Ace")
    board.wrong_by = ahead
    for hours in (0, quiet_hours):
        league.time.leap(hours * HOUR)
        assert told(board) == []
        with board.writing() as (db, install):
            assert closing.is_sealed(db, games.get(db, 1).seed, install.now())
    board.wrong_by = 0
    assert told(board) == []
    league.pass_days(2)
    assert told(board) == [["Ace"]]


def test_a_date_that_was_played_too_soon_stays_sealed_and_is_sat_out(league, board):
    board.wrong_by = DAY  # which doors cannot tell from a quiet day
    board.play("Ace")
    board.wrong_by = 0
    with board.writing() as (db, install):
        early = games.get(db, 1)
        assert early.daily is None and closing.is_sealed(db, early.seed, install.now())
    assert seed(board, TUESDAY, "demented") != early.seed
    league.pass_days()
    board.play("Ace")
    league.pass_days()
    assert told(board) == [] and board.state.sat_out == [TUESDAY]


@pytest.mark.parametrize("days", [3, 400])
def test_a_clock_that_is_far_ahead_deals_the_boards_own_cards_and_costs_it_no_league_day(league, board, days):
    later = MONDAY + timedelta(days)
    shared = dailies.from_secret(BOOK, league.secret, "demented", later).seed
    board.receive(league.packet([], MONDAY - timedelta(1)))
    board.wrong_by = days * DAY
    board.sync()
    board.play("Ace")
    assert seed(board, later, "demented") != shared and board.state.sat_out == [later]
    board.wrong_by = 0
    assert seed(board, later, "demented") == shared


def test_a_running_process_doubts_a_leap_of_a_day_but_not_of_a_minute(league):
    board = league.add("Far East", zone="Pacific/Kiritimati")
    league.pass_days(2)
    install = board.install
    install.clock.steady = lambda: league.time.reading
    for board.wrong_by, sat_out in ((0, False), (60, False), (DAY, True)):
        with install.writing() as db:
            assert dailies.is_sat_out(db, BOOK, "dallas", install.today()) is sat_out


def test_only_another_boards_good_packet_of_a_closed_date_is_heard(league, board):
    league.pass_days(7)
    sunday = MONDAY + timedelta(6)
    board.receive(league.packet([], TUESDAY))
    board.receive(league.packet([], MONDAY))
    board.receive(league.packet([], sunday, board=int(board.member.board, 16)))
    board.receive(league.packet([], sunday).replace(b"Far", b"Fur"))
    board.receive(league.packet([], sunday + timedelta(1)))
    assert waiting_mail.latest(board.inbound, board.member, league.time.reading).day == TUESDAY
    assert len(os.listdir(board.inbound)) == 5
    assert waiting_mail.latest(board.folder / "mistyped", board.member, league.time.reading) is None


def test_a_quiet_spell_is_believed_as_soon_as_another_board_agrees(league, board):
    board.play("Ace")
    league.time.leap(5 * DAY)
    assert board.sync().held_back and not board.days_sent()
    board.receive(league.packet([], TUESDAY))
    assert told(board) == [["Ace"], []]


def test_only_our_own_files_are_touched_and_one_that_is_early_or_arriving_waits(league, board):
    league.pass_days()
    others = ["0000ab12.pkt", "ddabcdef.tic", "ddabcdef.ddl.part", "dd.ddl"]
    whole = league.packet([a_try(league.secret, MONDAY)])
    for name in others:
        board.receive(whole, name)
    (board.inbound / "ddfolder.ddl").mkdir()
    arriving = board.receive(whole[:-1], "DDAAAAAA.DDL")
    stuck = board.receive(whole[:200], "ddbbbbbb.ddl")
    board.receive(league.packet([a_try(league.secret, TUESDAY, name="Bob", player=2)], TUESDAY))
    assert board.sync().waiting == 3 and not board.tables() and not board.days_sent()
    arriving.write_bytes(whole)
    assert board.sync().waiting == 2 and board.names() == ["Ace of Far Away"]
    league.pass_days()
    assert [each[1:] for each in board.sync().refused] == [(stuck.name, "it is cut short")]
    assert len(board.names()) == 2 and not board.state.waiting
    assert sorted(os.listdir(board.inbound)) == sorted([*others, "ddfolder.ddl"])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda good, league: good.replace(b"Ace", b"Eve"), "signature is wrong"),
        (lambda good, league: b"PK\3\4" + good, "damaged"),
        (lambda good, league: packets.sign(good.partition(b"\n")[2], b"other"), "another league"),
        (lambda good, league: good.replace(b"DDLEAGUE 1", b"DDLEAGUE 2"), "upgrade"),
        (lambda good, league: packets.sign(b" " * 2**23, league.secret), "over 8 MiB"),
        (
            lambda good, league: league.packet([packets.Try("0" * 16, "A", "a", "", [], "quit")] * 5001),
            "5,000",
        ),
    ],
)
def test_a_bad_packet_is_set_aside_with_its_cause_and_changes_nothing(league, board, spoil, cause):
    league.pass_days()
    path = board.receive(spoil(league.packet([a_try(league.secret, MONDAY)]), league))
    board.sync()
    (refusal,) = board.state.refused
    assert cause in refusal.cause and (board.data / folders.REFUSED_FOLDER / path.name).exists()
    assert not (path.exists() or board.tables() or board.state.boards or board.days_sent())


def test_a_signed_cheat_gains_nothing_and_spoils_no_other_try(league, board):
    def tried(player, game="dallas", day=MONDAY, **changes):
        return a_try(league.secret, day, game, player)._replace(**changes)

    league.pass_days()
    moves = tried(0).moves
    tries = [
        tried(1, moves=["discard jr", *moves]),
        tried(2, "demented", TUESDAY),
        tried(3),
        tried(3),
        tried(4, moves=moves[:3]),
        tried(5, moves=["draw"] * 3000),
        tried(6, name="\x1b[2J\x9b\u202eEve\r\n" + "x" * 99),
    ]
    board.receive(league.packet(tries, name="\x1b]0;Far\x07"))
    causes = [each.cause.rpartition(": ")[2] for each in board.sync().refused]
    assert causes == [
        "a move is illegal",
        "the cards or terms are not that day's",
        "one player has two tries",
        "the moves stop before the game's end",
        "there are more than 2,000 moves",
    ]
    assert board.names() == [f"?[2J??Eve {'x' * 20} of ?]0;Far?"]


def test_a_dropped_board_is_hidden_here_and_still_passed_on(league, board):
    league.pass_days()
    board.receive(league.packet([a_try(league.secret, MONDAY)]))
    board.sync(), board.outgoing()
    admin.drop(board.install, "far away")
    assert not board.tables()
    board.receive(league.packet([a_try(league.secret, MONDAY, name="Bob")], revision=2))
    assert told(board) == [["Bob"]] and not board.tables()
    admin.drop(board.install, "0000000000000009", dropped=False)
    assert board.names() == ["Bob of Far Away"]


def test_a_note_is_answered_only_down_the_link_that_it_came_from(league):
    hub, leaf = league.add("Hub", links=("out", "other")), league.add("Leaf")
    league.pass_days(2)
    hub.receive(league.packet([a_try(league.secret, MONDAY)]))
    hub.sync(), hub.outgoing("other")
    leaf.receive(next(each for each in hub.outgoing() if b'"note"' in each))  # the day's packet is lost
    leaf.sync()
    hub.receive(*leaf.outgoing())
    assert told(hub) == [["Ace"]] and not hub.outgoing("other")


def test_a_link_whose_folder_is_missing_holds_up_no_other_and_loses_nothing(league):
    board = league.add("Hub", links=("gone", "out"))
    league.pass_days(2)
    board.boxes["gone"].rmdir()
    board.receive(league.packet([]))
    (fault,) = admin.sync(board.install).faults
    assert "gone" in fault and len(board.days_sent()) == 1
    board.boxes["gone"].mkdir()
    assert told(board) == [] and len(board.days_sent("gone")) == 1


def test_one_sync_runs_at_a_time(board):
    with alone(board.settings), pytest.raises(Busy):
        admin.sync(board.install, patience=0)
    board.sync()


@pytest.mark.soak
def test_a_sync_that_is_killed_at_any_step_loses_and_doubles_nothing(league, board, tmp_path):
    """Each child dies just before one more of its commits, renames and deletions."""
    board.play("Ace")
    league.pass_days()
    backup.back_up(board.settings.store_path, tmp_path / "start.db")
    incoming = league.packet([a_try(league.secret, MONDAY, name="Bob", skill=2)])
    for fatal in count():
        for path in board.data.glob("doubledealer.db*"):
            path.unlink()
        board.settings.store_path.write_bytes((tmp_path / "start.db").read_bytes())
        board.receive(incoming)
        if not (child := os.fork()):
            _sync_until(board, fatal)
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        board.sync()
        assert sorted(board.names()) == ["Ace of Copper Kettle", "Bob of Far Away"]
        assert len(os.listdir(board.boxes["out"])) == 3 and len(board.days_sent()) == 2  # and the note
        assert not os.listdir(board.inbound)
        if code != 9:
            break
    assert code == 0 and fatal > 10


def _sync_until(board, fatal):
    steps = count()

    def mortal(function):
        return lambda *args, **options: os._exit(9) if next(steps) == fatal else function(*args, **options)

    try:
        os.unlink, os.replace = mortal(os.unlink), mortal(os.replace)
        database.StoreFile.commit = mortal(database.StoreFile.commit)
        board.sync()
        os._exit(0)
    finally:
        os._exit(1)


def test_more_tries_than_a_packet_holds_are_cut_to_its_limits(league, board, monkeypatch):
    monkeypatch.setattr(own_days.packets, "MOST_TRIES", 2)
    board.play("Ace"), board.play("Bob", events=3), board.play("Cy")
    league.pass_days()
    assert sorted(*told(board)) == ["Ace", "Cy"] and told(board) == []


def test_old_weeks_are_forgotten_and_not_taken_in_again(league, board):
    board.play("Ace")
    league.pass_days()
    board.sync()
    (packet,) = (each for each in board.outgoing() if b'"tries"' in each)
    league.pass_days(64)
    board.receive(packet)
    assert told(board) == [] and not board.tables() and not os.listdir(board.inbound)


def test_a_board_is_in_one_league_at_most(league, board, tmp_path):
    with pytest.raises(Failure, match="only one"):
        admin.create(board.install, "Other", tmp_path / "other.txt")
    assert not (tmp_path / "other.txt").exists()
    assert "already" in admin.join(board.install, league.file)
