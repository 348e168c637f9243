"""Who may sit where, when a game starts, and which games are rated."""

import pytest

from door.matches import talk
from door.store import ratings
from door.store.errors import Refused
from door.store.tables import changes, chat, finding, reading, seating
from door.store.tables.model import Cause, Need, Offer, Stage, Terms
from tests.matches.floor import DAY, take_turn


@pytest.fixture
def three(floor):
    return list(map(floor.player, ("Ann", "Bob", "Cy")))


def opened(floor, tables, host, game="dallas", *others, **terms):
    return seating.open_table(
        floor.db, host, Terms(game, others or (Offer(),), **terms), tables.circumstances()
    )


def unrated(floor):
    return floor.db.execute("SELECT count(*) FROM ratings").fetchone() == (0,)


async def seated(floor, tables, *people, **terms):
    table = await floor.table(tables, *people, **terms)
    for each in people:
        match, _ = await floor.sit(tables, table, each)
    return match


async def first_turn(match, seat):
    await (match.play(seat, match.view(seat).moves()[0]) if match.table.duel else take_turn(match, seat))


@pytest.mark.parametrize("game", ["dallas", "demented"])
async def test_a_private_tables_seat_goes_only_to_whoever_has_its_code(floor, one, three, game):
    (ann, bob, cy), db = three, floor.db
    table = opened(floor, one, ann, game, private=True)
    assert reading.listing(db, cy.id).tables == [] and not finding.has_a_seat(db, cy.id)
    assert changes.feed(db, 0).opened is None
    for code in ("", "0" * 12):
        with pytest.raises(Refused, match=f"There is no table {table}"):
            seating.join(db, cy, table, one.circumstances(), code)

    seating.join(db, bob, table, one.circumstances(), reading.get(db, table).code)

    await one.scheduler.move_on(table)
    assert [each.id for each in reading.listing(db, bob.id).tables] == [table]
    with pytest.raises(Refused, match=f"There is no table {table}"):
        await one.visit(table, cy, print).__aenter__()


async def test_a_muted_player_neither_sees_nor_takes_the_hosts_seat(floor, one, three):
    (ann, bob, cy), db = three, floor.db
    chat.mute(db, ann, bob.id, True)
    table = opened(floor, one, ann)
    assert [bool(reading.listing(db, each.id).tables) for each in (bob, cy)] == [False, True]
    assert [finding.has_a_seat(db, each.id) for each in (bob, cy)] == [False, True]
    assert changes.feed(db, 0).opened.barred & {ann.id, bob.id, cy.id} == {ann.id, bob.id}
    with pytest.raises(Refused, match="not taking you"):
        seating.join(db, bob, table, one.circumstances(), reading.get(db, table).code)


@pytest.mark.parametrize("comes", [True, False])
async def test_a_live_game_starts_when_all_are_there_or_is_played_slow(floor, one, three, comes):
    ann, bob, _ = three
    table = opened(floor, one, ann, live=True)
    seating.join(floor.db, bob, table, one.circumstances())
    match, _ = await floor.sit(one, table, bob)
    assert match.table.stage is Stage.FORMING
    assert [reading.needs_of(floor.db, each.id) for each in (ann, bob)] == [[(table, Need.READY)], []]

    if comes:
        await floor.sit(one, table, ann)
    else:
        await one.write(seating.play_slow, bob, table, one.circumstances())
        await one.scheduler.move_on(table)

    assert (match.round(), match.clock.live, match.clock.paused) == (1, comes, False)


@pytest.mark.parametrize("game", ["dallas", "demented"])
async def test_a_game_can_be_called_off_until_each_caller_has_had_a_turn(floor, one, other, three, game):
    ann, bob, _ = three
    match = await seated(floor, one, ann, bob, game=game)
    first = 0 if match.table.duel else match.turn
    player = next(each for each in three if each.id == match.table.seats[1 - first].player)
    elsewhere, _ = await floor.sit(other, match.table.id, player)
    await first_turn(match, first)

    await match.call_off(first)

    assert match.table.cause is Cause.PLAYER and unrated(floor)
    assert reading.needs_of(floor.db, player.id) == [(match.table.id, Need.RESULT)]
    with pytest.raises(Refused):  # and not taken for a call from elsewhere, though it is behind
        await elsewhere.give_up(1 - first)

    match = await seated(floor, one, ann, bob, game=game)
    for seat in (0, 1):
        await first_turn(match, seat if match.table.duel else match.turn)
    with pytest.raises(Refused, match="no longer be called off"):
        await match.call_off(0)


@pytest.mark.parametrize("game", ["dallas", "demented"])
async def test_a_missed_first_turn_calls_the_game_off(floor, one, three, game):
    match = await seated(floor, one, *three[:2], game=game)
    await first_turn(match, 0 if match.table.duel else match.turn)
    floor.pass_time(3 * DAY, [one])
    await one.scheduler.move_on(match.table.id)
    if match.table.duel:  # the one who had begun ran out first
        await one.scheduler.move_on(match.table.id)
    assert match.table.cause is Cause.MISSED and unrated(floor)


async def test_after_three_in_a_day_leaving_is_giving_up_and_still_rates_nobody(floor, one, three):
    ann, bob, _ = three
    for _ in range(3):
        match = await seated(floor, one, ann, bob)
        await match.call_off(match.table.seat_of(ann.id).number)
    match = await seated(floor, one, ann, bob)
    hers, his = (match.table.seat_of(each.id).number for each in (ann, bob))
    with pytest.raises(Refused, match="3 games today"):
        await match.call_off(hers)

    await match.give_up(hers)
    await match.give_up(his)

    assert [match.table.seats[seat].place for seat in (his, hers)] == [1, 2] and unrated(floor)
    floor.now += DAY
    assert seating.call_offs_left(floor.db, ann.id, floor.clock.today()) == 3


@pytest.mark.parametrize(("game", "other"), [("demented", Offer()), ("dallas", Offer(bot="greenhorn"))])
async def test_calling_off_with_no_other_caller_seated_is_not_counted(floor, one, three, game, other):
    ann = three[0]
    match, seat = await floor.sit(one, opened(floor, one, ann, game, other), ann)
    await match.call_off(seat)
    assert match.called_off and seating.call_offs_left(floor.db, ann.id, floor.clock.today()) == 3


@pytest.mark.parametrize("by_host", [True, False])
async def test_a_rematch_goes_on_without_a_player_whom_a_mute_parts_from_its_host(floor, one, three, by_host):
    (ann, bob, cy), db, at = three, floor.db, one.circumstances()
    table = await floor.table(one, *three)
    seating.call_off(db, table, at.today)
    chat.mute(db, *((ann, cy.id) if by_host else (cy, ann.id)), True)

    again = seating.rematch(db, ann, table, at)

    assert [seat.player for seat in reading.get(db, again).seats] == [ann.id, bob.id]
    with pytest.raises(Refused, match="arranged without you"):
        seating.rematch(db, cy, table, at)
    assert seating.rematch(db, bob, table, at) == again
    chat.say(db, bob, table, "Well played.", 1)
    chat.say(db, bob, again, "Just us", 2)
    old, _ = await floor.sit(one, table, cy)
    for listener, count in ((ann, 2), (cy, 1), (None, 1)):
        assert len(talk.heard(one, old, listener, ())) == count
    seating.call_off(db, again, at.today)
    assert [line.text for line in chat.latest(db, seating.rematch(db, cy, table, at))] == ["Well played."]
    chat.mute(db, bob, ann.id, True)
    with pytest.raises(Refused, match="Bob is not taking invitations"):
        seating.rematch(db, ann, again, at)


async def test_a_duel_of_three_is_unrated_whoever_was_invited_and_a_late_comer_cannot_undo_it(
    floor, one, three
):
    match = await seated(floor, one, *three, game="demented", invited=True)
    for seat in (0, 1):
        await first_turn(match, seat)
    with pytest.raises(Refused):
        await match.call_off(2)
    await first_turn(match, 2)
    for seat in range(3):
        await match.give_up(seat)
    assert match.over and unrated(floor)


async def test_a_player_can_go_back_to_their_last_ten_finished_tables(floor, one, three):
    played = []
    for _ in range(11):
        match = await seated(floor, one, *three[:2], game="demented")
        for act in (first_turn, type(match).give_up):
            for seat in (0, 1):
                await act(match, seat)
        played.append(match.table.id)
    assert reading.finished(floor.db, three[0].id) == played[:0:-1]
    assert ratings.of(floor.db, "demented", three[0].id).games == ratings.MEETINGS_A_DAY


async def test_talk_goes_with_a_rematch_and_one_that_is_declined_is_over(floor, one, three):
    (ann, bob, _), db, at = three, floor.db, one.circumstances()
    table = opened(floor, one, ann, "dallas", Offer(bob.id))
    seating.join(db, bob, table, at)
    seating.call_off(db, table, at.today)
    chat.say(db, ann, table, "Again?", 1)
    again = seating.rematch(db, ann, table, at)
    chat.say(db, bob, table, "Not today", 2)
    chat.say(db, ann, again, "Pity", 3)
    for each in (table, again):
        assert [line.text for line in chat.latest(db, each)] == ["Again?", "Not today", "Pity"]

    seating.leave(db, bob, again, at.now, at.today)

    assert reading.get(db, again).cause is Cause.DECLINED and (again, Need.RESULT) in reading.needs_of(
        db, ann.id
    )
    assert len(chat.latest(db, seating.rematch(db, bob, table, at))) == 3


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        *(
            (text, text)
            for text in ("می\u200cخواهم", "👩\u200d👩\u200d👧", "よろしく\u3000ね", "Ça va\u202f?", "🫎")
        ),
        ("a\u202eb\u2066c\x9b\x07\ud800", "abc"),
        (" one\r\ntwo\u2028", "one two"),
    ],
)
async def test_chat_keeps_any_language_less_controls_and_changes_of_direction(floor, one, three, typed, kept):
    table = opened(floor, one, three[0])
    chat.say(floor.db, three[0], table, typed, 1)
    assert chat.latest(floor.db, table)[0].text == kept
