"""Filling a table's seats, the list, and chat, in the store alone."""

from datetime import date
from random import Random

import pytest

from door.store import players, presence
from door.store.errors import Refused
from door.store.events import Event, Kind
from door.store.games import Progress
from door.store.tables import attendance, changes, chat, reading, saving, seating
from door.store.tables.model import Need, Offer, SeatState, Stage, Terms
from tests.matches.floor import DAY
from tests.support.saves import TABLE_RULES

AT = seating.Circumstances(1000.0, date(2026, 3, 14), 3 * DAY, 10, Random(1), TABLE_RULES)


@pytest.fixture
def db(floor):
    return floor.db


@pytest.fixture
def three(floor):
    return list(map(floor.player, ("Ann", "Bob", "Cy")))


def test_an_invitation_holds_its_seat_and_the_host_hears_of_a_refusal(db, three):
    ann, bob, cy = three
    table = seating.open_table(db, ann, Terms("dallas", others=(Offer(bob.id),)), AT)
    assert reading.needs_of(db, bob.id) == [(table, Need.INVITED)]
    seating.leave(db, bob, table, AT.now, AT.today)
    assert (reading.needs_of(db, ann.id), reading.needs_of(db, bob.id)) == ([(table, Need.DECLINED)], [])
    with pytest.raises(Refused):
        seating.join(db, cy, table, AT)
    with pytest.raises(Refused, match="Only the host"):
        seating.change_seats(db, cy, table, {1: Offer()}, AT)

    seating.change_seats(db, ann, table, {1: Offer(bot="tycoon")}, AT)

    started = reading.get(db, table)
    assert (started.stage, started.rated, reading.needs_of(db, ann.id)) == (Stage.PLAYING, False, [])
    assert sorted(seat.name for seat in started.seats) == ["Ann", "Augusta"]


def test_seats_are_drawn_by_lot(db, three):
    terms, many = Terms("dallas", others=(Offer(bot="tycoon"),) * 2), AT._replace(most_tables=99)
    tables = [reading.get(db, seating.open_table(db, three[0], terms, many)) for _ in range(60)]
    assert {table.seat_of(three[0].id).number for table in tables} == {0, 1, 2}


def test_getting_up_frees_a_seat_and_a_host_who_does_so_closes_the_table(db, three):
    ann, bob, cy = three
    table = seating.open_table(db, ann, Terms("dallas", others=(Offer(),) * 3), AT)
    for player in (bob, cy):
        seating.join(db, player, table, AT)
    seating.leave(db, bob, table, AT.now, AT.today)
    assert reading.get(db, table).seats[1].state is SeatState.OPEN
    seating.leave(db, ann, table, AT.now, AT.today)
    assert [reading.needs_of(db, each.id) for each in three] == [[], [], [(table, Need.RESULT)]]


def test_a_player_is_at_so_many_tables_at_most(db, three):
    ann, bob, _ = three
    one = AT._replace(most_tables=1)
    his, _ = (seating.open_table(db, host, Terms("dallas"), one) for host in (bob, ann))
    for more in (
        lambda: seating.open_table(db, ann, Terms("dallas"), one),
        lambda: seating.join(db, ann, his, one),
    ):
        with pytest.raises(Refused, match="as many tables"):
            more()


def test_muting_blocks_invitations(db, three):
    ann, bob, _ = three
    chat.mute(db, bob, ann.id, True)
    with pytest.raises(Refused, match="not taking invitations"):
        seating.open_table(db, ann, Terms("dallas", others=(Offer(bob.id),)), AT)


def test_both_asking_for_a_rematch_get_one_table(db, three):
    ann, bob, _ = three
    table = seating.open_table(db, ann, Terms("dallas", others=(Offer(), Offer(bot="tycoon")), live=True), AT)
    seating.join(db, bob, table, AT)
    seating.call_off(db, table, AT.today)
    (again,) = {seating.rematch(db, player, table, AT) for player in (bob, ann)}
    found = reading.get(db, again)
    assert (found.stage, found.live, sorted(seat.name for seat in found.seats)) == (
        Stage.FORMING,  # until both are there
        True,
        ["Ann", "Augusta", "Bob"],
    )


def test_chat_has_its_limits_and_is_forgotten(db, three):
    ann, bob, _ = three
    table = seating.open_table(db, ann, Terms("dallas"), AT)
    for second in range(3):
        chat.say(db, ann, table, "\x1b[2J hi", second)
    players.set_silenced(db, bob.id, True)
    for player, text, words in [
        (ann, "hi", "three lines"),
        (ann, "x" * 61, "60 char"),
        (bob, "hi", "turned off"),
    ]:
        with pytest.raises(Refused, match=words):
            chat.say(db, player, table, text, 2.5)
    chat.say(db, ann, table, "later", DAY)
    assert [line.text for line in chat.latest(db, table)] == ["[2J hi"] * 3 + ["later"]
    chat.forget_old(db, 30 * DAY + 3)
    assert [line.text for line in chat.latest(db, table)] == ["later"]


def test_the_list_pages_through_every_table_and_nothing_costs_more_with_more(db, floor, three):
    ann, bob, _ = three
    many = AT._replace(most_tables=9999)

    def steps_after(count):
        for _ in range(count):
            seating.open_table(db, floor.player(f"P{db.total_changes}"), Terms("dallas"), many)
            seating.call_off(db, seating.open_table(db, ann, Terms("dallas"), many), AT.today)
        db.execute("UPDATE seats SET wants = NULL WHERE wants = 'result'")
        steps = []
        db.set_progress_handler(lambda: steps.append(1), 10)
        reading.listing(db, ann.id)
        changes.feed(db, changes.feed(db, None).version - 1)
        changes.due(db, AT.now, 20)
        table = seating.open_table(db, ann, Terms("dallas", live=True), many)
        seating.join(db, bob, table, many)
        seating.start(db, table, many)
        seating.come(db, 1, ann, table, many)
        reading.finished(db, ann.id)
        seating.call_offs_left(db, ann.id, AT.today)
        presence.renew(db, 1, AT.now)
        attendance.lapsed(db, AT.now)
        ending = saving.TableStatus(None, (), places={0: 1, 1: 2}, over=True)
        saving.save(db, ann, table, 1, Progress([Event(Kind.CLOSE)]), ending, AT.today)
        saving.seen(db, ann, table, 1, result=True)
        saving.load(db, table)
        attendance.went(db, ann, table, AT.now)
        db.set_progress_handler(None, 0)
        return len(steps)

    invitation = seating.open_table(db, bob, Terms("dallas", others=(Offer(ann.id),)), AT)
    assert steps_after(20) * 1.05 > steps_after(200)
    pages = [reading.listing(db, ann.id, start) for start in range(0, 221, 9)]
    ids = [table.id for page in pages for table in page.tables]
    assert ids[0] == invitation and len(set(ids)) == len(ids) == 221
    assert [page.more for page in pages[-2:]] == [True, False]
