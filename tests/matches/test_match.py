"""One match from two calls and from two processes, with no screens."""

import asyncio
import json
import subprocess

import pytest

import engine
from door.catalog import GAMES
from door.matches import records
from door.matches.match import MovedOn
from door.store import games, ratings, sysop
from door.store.errors import Refused, TakenOver
from door.store.events import Event, Kind
from door.store.tables import changes, chat, reading, seating
from door.store.tables.model import Need, Offer, Stage, Terms
from engine.dallas.view import WATCHER
from tests.matches.floor import DAY, each_take_a_turn, next_moves, take_turn
from tests.support.saves import BOOK, dallas

SHORT = 5_000_000


async def two_at_a_table(floor, one, other, **terms):
    """Ann and Bob, the one whose turn it is first."""
    ann, bob = floor.player("Ann"), floor.player("Bob")
    table = await floor.table(one, ann, bob, **terms)
    seated = [await floor.sit(one, table, ann), await floor.sit(other, table, bob)]
    return table, *sorted(seated, key=lambda each: not each[0].waits_on(each[1]))


def replayed(floor, table):
    game = games.select(floor.db, "id = ?", table)[0]
    return engine.replay(json.loads(json.dumps(records.record(floor.db, game, GAMES))))


async def test_two_calls_in_one_process_play_a_game_and_are_told_of_each_move(floor, one):
    ann, bob, told = floor.player("Ann"), floor.player("Bob"), []
    table = await floor.table(one, ann, bob, target=SHORT)
    match, _ = await floor.sit(one, table, ann)
    same, _ = await floor.sit(one, table, bob, lambda: told.append(len(floor.kinds(table)) - match.events))
    while not match.over:
        await take_turn(match, match.turn)

    assert same is match
    assert len(told) >= floor.kinds(table).count("moves") > 0 and set(told) == {
        0
    }  # never of a move that was not yet stored
    assert replayed(floor, table).totals == match.totals
    winner = match.table.seats[match.winner]
    assert (winner.place, winner.need) == (1, Need.RESULT) and winner.rating_change > 0
    assert ratings.top(floor.db, "dallas")[0][:4] == (1, winner.player, winner.name, winner.rating)
    assert ratings.head_to_head(floor.db, winner.player)[0][2:] == ("dallas", 1, 0, 0)
    assert floor.db.execute("SELECT * FROM standings").fetchall() == []


async def test_two_real_processes_play_one_match(floor, one, install):
    table = await floor.table(one, floor.player("Ann"), floor.player("Bob"), target=SHORT)
    install.prelude = "from tests.matches import seat; seat.main()"
    words = floor.settings.data, table
    seats = [install.start(*words, name, data=False, stdout=subprocess.PIPE) for name in ("Ann", "Bob")]
    totals = [json.loads(seat.stdout.read()) for seat in seats]

    assert totals[0] == totals[1] == replayed(floor, table).totals
    assert reading.get(floor.db, table).stage is Stage.OVER


async def test_a_move_out_of_turn_or_against_the_rules_is_refused_in_words(floor, one, other):
    table, (first, seat), (second, waiting) = await two_at_a_table(floor, one, other)
    for match, who, moves, words in [
        (second, waiting, ["draw"], "not your turn"),
        (second, seat, ["draw"], "not yours"),
        (first, seat, ["end"], "Draw your two cards first"),
        (first, seat, ["quit"], "not a move"),
    ]:
        with pytest.raises(Refused, match=words):
            await match.play(who, *moves)
    assert floor.kinds(table) == ["deal"]


async def test_moves_cannot_run_on_into_the_next_seats_turn(floor, one, other):
    _, (match, seat), _ = await two_at_a_table(floor, one, other)
    await match.play(seat, "draw")
    card = next(card for card in match.view(seat).hand if not card.is_ewing)
    with pytest.raises(Refused, match="not your turn"):
        await match.play(seat, f"discard {card}", "draw")


async def test_a_move_is_retried_past_chat_and_comings_but_never_into_another_turn(floor, one, other):
    table, (match, seat), (rivals, waiting) = await two_at_a_table(floor, one, other, live=True)
    await each_take_a_turn((match, seat), (rivals, waiting))
    chat.say(floor.db, floor.player("Cy"), table, "Hello", 0)
    changes.interject(floor.db, table, Event(Kind.CAME, waiting, at=one.now()))
    await match.play(seat, "draw")  # it has not seen the second player come
    moves = next_moves(match, seat)
    await asyncio.gather(one.idle(), other.idle())

    floor.now += DAY
    await rivals.catch_up()
    while not rivals.waits_on(waiting):
        await rivals.advance()
    await take_turn(rivals, waiting)
    before = floor.kinds(table)

    with pytest.raises(MovedOn):
        await match.play(seat, *moves)
    assert floor.kinds(table) == before and match.events == len(before)


async def test_of_two_processes_that_play_a_bot_or_call_time_one_wins(floor, one, other):
    ann = floor.player("Ann")
    table = await floor.table(one, ann, bots=["yardstick"])
    await each_take_a_turn(seated := await floor.sit(one, table, ann))
    while not seated[0].waits_on(seated[1]):
        await seated[0].advance()
    matches = [await one.match(table), await other.match(table)]
    before = len(floor.kinds(table))
    floor.now += 4 * DAY
    for _ in range(3):
        await asyncio.gather(*(match.advance() for match in matches))

    assert floor.kinds(table)[before:][:2] == ["missed", "stand-in"]
    assert floor.kinds(table).count("missed") == 1
    assert matches[0].view(WATCHER) == matches[1].view(WATCHER)


async def test_the_last_free_seat_goes_to_one(floor, one, other):
    table = await one.write(seating.open_table, floor.player("Ann"), Terms("dallas"), one.circumstances())
    tries = [
        tables.write(seating.join, floor.player(name), table, tables.circumstances())
        for tables, name in ((one, "Bob"), (other, "Cy"))
    ]
    refusals = list(filter(None, await asyncio.gather(*tries, return_exceptions=True)))
    assert list(map(str, refusals)) == ["Its last seat has been taken."]


async def test_a_move_whose_caller_hangs_up_as_it_is_stored_still_reaches_the_others(floor, one):
    table, (match, seat), _ = await two_at_a_table(floor, one, one)
    moving = asyncio.create_task(match.play(seat, "draw"))
    await asyncio.sleep(0)
    moving.cancel()
    await asyncio.wait([moving])
    await one.idle()
    assert floor.kinds(table) == ["deal", "moves"] and match.view(WATCHER).drawn


async def test_an_ousted_call_cannot_move(floor, one):
    table, (match, seat), _ = await two_at_a_table(floor, one, one)
    floor.player(match.table.seats[seat].name)
    with pytest.raises(TakenOver):
        await match.play(seat, "draw")
    assert floor.kinds(table) == ["deal"]


async def test_others_see_a_take_back_and_the_record_has_neither_move(floor, one):
    ann, bob = floor.player("Ann"), floor.player("Bob")
    table = await floor.table(one, ann, bob)
    stacked = json.dumps(dallas("oil200 oil300 oil500", "jr")["rounds"][0])
    floor.db.execute("UPDATE events SET text = ?", (stacked,))
    await floor.sit(one := await floor.process(), table, ann)
    match, _ = await floor.sit(one, table, bob)

    await match.play(0, "draw")
    with pytest.raises(Refused, match="can be undone"):
        await match.take_back(0)
    await match.play(0, "form oil200 oil300 oil500")
    with pytest.raises(Refused, match="not your turn"):
        await match.take_back(1)
    await match.take_back(0)

    assert [str(played.move) for _, played in match.taken_back] == ["form oil200 oil300 oil500"]
    assert records.record(floor.db, games.get(floor.db, table), GAMES)["rounds"][0]["moves"] == ["draw"]
    for refused in (match.hint(0), asyncio.to_thread(match.record)):
        with pytest.raises(Refused):
            await refused
    assert records.exportable(floor.db, ann.id, floor.clock.today()) == []


async def test_leavers_rank_last_the_later_first_and_one_human_left_settles_the_rating(floor, one):
    people = [floor.player(name) for name in ("Ann", "Bob", "Cy")]
    table = await floor.table(one, *people, bots=["yardstick"])
    (match, ann), (_, bob), (_, cy) = [await floor.sit(one, table, each) for each in people]
    await each_take_a_turn((match, ann), (match, bob), (match, cy))

    await match.give_up(bob)
    assert ratings.top(floor.db, "dallas") == []
    await match.give_up(ann)
    assert [row.name for row in ratings.top(floor.db, "dallas")] == ["Cy", "Ann", "Bob"]
    assert not match.over
    settled = ratings.top(floor.db, "dallas")
    await match.give_up(cy)

    seats = match.table.seats
    assert match.over and ratings.top(floor.db, "dallas") == settled
    assert [(seats[each].place, seats[each].given_up) for each in (cy, ann, bob)] == [(1, 0), (3, 1), (4, 1)]
    assert [seat.place for seat in seats if seat.bot] == [2]
    record = records.record(floor.db, games.get(floor.db, table, cy), GAMES)
    assert record["rounds"][-1]["moves"][-1] == "quit" and record["places"][bob] == 4


async def test_the_same_players_count_against_each_other_three_times_a_day(floor, one):
    ann, bob = floor.player("Ann"), floor.player("Bob")
    rated = []
    for _ in range(4):
        table = await floor.table(one, ann, bob)
        match, seat = await floor.sit(one, table, bob)
        await each_take_a_turn((match, seat), await floor.sit(one, table, ann))
        await match.give_up(seat)
        rated.append(match.table.rated)
    assert rated == [True, True, True, False]
    assert (
        ratings.of(floor.db, "dallas", ann.id)[4:] == (3, 3)
        and ratings.of(floor.db, "dallas", ann.id).provisional
    )


async def test_a_player_who_is_deleted_at_a_table_is_no_longer_there(floor, one):
    ann, bob = floor.player("Ann"), floor.player("Bob")
    table = await floor.table(one, ann, bob)
    await floor.sit(one, table, bob)
    present = "SELECT count(*) FROM seats WHERE here_process"
    assert floor.db.execute(present).fetchone() == (1,)

    sysop.delete(floor.db, bob.id, floor.clock)

    assert floor.db.execute(present).fetchone() == (0,)


@pytest.mark.parametrize(
    "remove", [lambda db, who, clock: sysop.set_banned(db, BOOK, who, True, clock), sysop.delete]
)
async def test_a_banned_or_deleted_player_gives_up_and_the_others_game_stays_whole(floor, one, remove):
    ann, bob = floor.player("Ann"), floor.player("Bob")
    table = await floor.table(one, ann, bob, target=SHORT)
    hosted = await one.write(
        seating.open_table, bob, Terms("dallas", others=(Offer(ann.id),)), one.circumstances()
    )
    with pytest.raises(Refused, match="both at table"):
        sysop.merge(floor.db, BOOK, ann.id, bob.id, floor.clock)

    remove(floor.db, bob.id, floor.clock)
    match, seat = await floor.sit(one, table, ann)
    while not match.over:
        await take_turn(match, seat)
        await match.advance()

    assert match.table.seats[seat].place == 1 and replayed(floor, table).totals == match.totals
    assert reading.get(floor.db, hosted).stage is Stage.OVER
    assert reading.needs_of(floor.db, ann.id) == [(table, Need.RESULT)]
    assert (
        reading.needs_of(floor.db, bob.id) == []
    )  # or every logon would tell of a result behind a locked door
