import pytest

from door.catalog import GAMES
from door.matches import records, talk
from door.store import games
from door.store.errors import Refused
from door.store.tables import chat, reading, seating
from door.store.tables.model import Need, Offer, Terms
from engine.demented import bots
from tests.matches.floor import DAY


async def play_round(match, seat, well=False):
    if match.between_rounds(seat):
        await match.next_round(seat)
    if not well:
        await match.play(seat, *match.view(seat).moves())
    while not match.between_rounds(seat):
        await match.play(seat, bots.choose("perfect", match.view(seat), None))


@pytest.mark.parametrize("invited", [True, False])
async def test_all_get_the_same_cards_and_a_duel_of_two_is_rated(floor, one, other, invited):
    ann, bob = floor.player("Ann"), floor.player("Bob")
    table = await floor.table(one, ann, bob, game="demented", invited=invited)
    (hers, _), (his, _) = await floor.sit(one, table, ann), await floor.sit(other, table, bob)
    for _ in range(7):
        await play_round(hers, 0, well=True)
    assert records.exportable(floor.db, ann.id, floor.clock.today()) == []
    with pytest.raises(Refused, match="cannot be watched"):
        await one.visit(table, None, print).__aenter__()
    for _ in range(7):
        await play_round(his, 1)

    first, second = (
        records.record(floor.db, games.get(floor.db, table, seat), GAMES)["rounds"] for seat in (0, 1)
    )
    assert [each | {"moves": 0} for each in first] == [each | {"moves": 0} for each in second]
    money = [rival.money for rival in his.rivals(None)]
    assert [seat.place for seat in his.table.seats] == ([1, 2] if money[0] >= money[1] else [2, 1])
    assert his.table.rated


async def test_a_rivals_field_and_free_chat_open_only_once_the_cards_are_known(floor, one):
    ann, bob = floor.player("Ann"), floor.player("Bob")
    table = await floor.table(one, ann, bob, game="demented")
    match, _ = await floor.sit(one, table, ann)
    await floor.sit(one, table, bob)
    for _ in range(7):
        await play_round(match, 0)
    await talk.say(one, match, ann, "The first card of round 2 is a king")
    await talk.say(one, match, ann, chat.PHRASES[0])

    assert match.rivals(1) == [(0, 7, 9, True, [])] and match.rivals(None) == []
    await play_round(match, 1)
    assert [view.number for view in match.rivals(1)[0].rounds] == [1]
    assert [line.text for line in talk.heard(one, match, bob, ())] == [chat.PHRASES[0]]
    with pytest.raises(Refused, match="until you have finished"):
        await talk.say(one, match, bob, "What comes next?")
    await match.give_up(1)
    assert len(talk.heard(one, match, bob, ())) == 2 and talk.heard(one, match, bob, {ann.id}) == []


async def test_entry_closes_after_a_period_and_each_game_a_period_after_joining(floor, one):
    ann, bob, cy = map(floor.player, ("Ann", "Bob", "Cy"))
    terms = Terms("demented", (Offer(), Offer(), Offer(cy.id)))
    table = await one.write(seating.open_table, ann, terms, one.circumstances())
    await play_round((await floor.sit(one, table, ann))[0], 0)
    floor.now += 2 * DAY
    await one.write(seating.join, bob, table, one.circumstances())
    match, seat = await floor.sit(one, table, bob)
    await play_round(match, seat)

    floor.now += DAY
    await one.scheduler.sweep()
    assert match.finished(0) and not match.finished(seat)
    assert reading.needs_of(floor.db, cy.id) == [] and reading.needs_of(floor.db, bob.id) == [
        (table, Need.TURN)
    ]
    with pytest.raises(Refused):
        await one.write(seating.join, cy, table, one.circumstances())

    floor.now += 2 * DAY
    await one.scheduler.sweep()
    assert match.over and games.get(floor.db, table, seat).score == match.view(seat).total
