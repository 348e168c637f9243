"""How a shared game ended: places, ratings and the rematch."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import groupby, pairwise
from sqlite3 import Connection

from ansi.keys import ENTER, ESC
from door.labels import fit
from door.play import table_talk, table_text
from door.play.visit import Action, Elsewhere, Visit, signed_in, waiting_tables
from door.play.waiting import NEXT_KEY
from door.store import ratings
from door.store.tables import reading, saving, seating
from door.store.tables.model import Cause, Need, Seat, SeatState, Table
from door.text import plural
from door.ui import parts
from door.ui.page import Page, height, latest
from door.ui.step import SCENE_HEIGHT, Choice, Step
from engine.money import dollars

Money = Callable[[], Sequence[int] | Mapping[int, int]]  # by seat

_NAME = 30
_TALK_ROWS = 3
_HELP = "Ratings"
_CAUSES = {
    Cause.HOST: "{} closed the table.",
    Cause.LAPSED: "It did not start within a week.",
    Cause.DECLINED: "{} declined the rematch.",
    Cause.PLAYER: "{} called the game off.",
    Cause.MISSED: "{} ran out of time before everyone had had a turn.",
    Cause.SYSOP: "The sysop closed it.",
    Cause.UNREADABLE: "It could not be opened.",
    None: "It was closed, or did not fill within a week.",
}


async def show_result(
    visit: Visit, money: Money, more: Sequence[Choice[Action]] = (), sheets: int = 0
) -> None:
    """`sheets` is how many score sheets the caller has seen."""
    session, own = visit.session, visit.seat
    career = (
        await session.read(_career, visit.table, visit.me, _why_unrated(visit)) if own and visit.me else []
    )
    if own and own.need is Need.RESULT:
        await visit.change(saving.seen, visit.table.id, sheets, result=True)
        session.services.scores_changed()
    scene = partial(_page, visit, money, career)

    def step() -> Step[Action | None]:
        offered = session.waiting.needs.get(visit.table.rematch or 0) is Need.INVITED
        choices: list[Choice[Action | None]] = [
            *([Choice("A", "Rematch", partial(_rematch, visit, scene), final=True)] if own else []),
            *([Choice("D", "Decline", partial(_decline, visit), final=True)] if offered else []),
            *more,
            Choice(ENTER, "Done", None),
            Choice(ESC, "", None),
            *table_talk.side_keys(visit, scene),
        ]
        if offered:  # the key bar has no room for it
            choices = [each._replace(label="") if each.key == NEXT_KEY else each for each in choices]
        on_offer = session.worded("A rematch is on offer: press A.", "A rematch is on offer.")
        prompt = f"Game over. {on_offer}" if offered else "Game over."
        return visit.step(scene(), prompt, choices, _HELP)

    session.call.drop_keys()
    await visit.keep_asking(step)


async def show_called_off(visit: Visit) -> None:
    session, table = visit.session, visit.table
    by = await session.read(reading.called_off_by, table)
    by_me = by is not None and by.player is not None and by.player == visit.me
    who = "You" if by_me else table_text.name(by, _NAME) if by else "A player"
    if visit.seat:
        await visit.change(saving.seen, table.id, 0, result=True)
    words = f"{_CAUSES[table.cause].format(who)} Nothing was rated."

    def scene() -> Page:
        news = parts.Text(words, centred=True)
        talk = latest(table_talk.said(visit), _TALK_ROWS)
        return Page(
            parts.Title(visit.title, hue=visit.match.kind.hue), parts.Space(), news, parts.Space(), talk
        )

    def step() -> Step[Action | None]:
        choices: list[Choice[Action | None]] = [Choice(ENTER, "Done", None), Choice(ESC, "", None)]
        choices += [Choice(" ", "", None), table_talk.next_key(visit), table_talk.say_key(visit, scene)]
        return visit.step(scene(), "This table has been called off.", choices, "Leaving")

    if not (by_me and table.cause is Cause.PLAYER):  # who expects this page, and may have typed past it
        session.call.drop_keys()
    await visit.keep_asking(step)


def on_giving_up(visit: Visit) -> str:
    rating = table_text.rating(visit.seat) if visit.seat else ""
    return f"You have given up table {visit.table.id}." + (f" Your rating is {rating}." if rating else "")


async def _rematch(visit: Visit, scene: Callable[[], Page]) -> None:
    session, table, me = visit.session, visit.table, signed_in(visit.session).id
    if table.duel and not await session.read(seating.has_rematch, table):
        question = "You would play at once, and your invitation may be declined. Deal?"
        if not await session.confirm(scene(), question, "Yes, invite and deal", "No", help=""):
            return
    again = await visit.change(seating.rematch, table.id, visit.tables.circumstances())
    if again != table.rematch and (left_out := await session.read(seating.left_out, table, me)):
        session.notify(f"A mute keeps {table_text.names(left_out, _NAME)} out of this rematch.")
    raise Elsewhere(again)


async def _decline(visit: Visit) -> None:
    if rematch := visit.table.rematch:
        await visit.change(seating.leave, rematch, visit.tables.now(), visit.session.today())
        await waiting_tables(visit.session)


def _page(visit: Visit, money: Money, career: Sequence[str]) -> Page:
    table, own, totals = visit.table, visit.seat, money()
    seats = sorted((s for s in table.seats if s.state is SeatState.TAKEN), key=lambda s: s.place or 0)
    rated = any(seat.rating for seat in seats)
    columns = [
        parts.Column(right=True),
        parts.Column(),
        parts.Column("Money", right=True, said=""),
        parts.Column("Rating" if rated else "", said="rated"),
        parts.Column(),
    ]
    rows = []
    for seat in seats:
        place, won = table_text.ordinal(seat.place) if seat.place else "-", dollars(totals[seat.number])
        early = "gave up" if seat.number in visit.match.gave_up else "unfinished"
        name = table_text.name(seat, _NAME) if seat.bot else seat.name
        cells = [place, name, won, table_text.rating(seat), early if seat.given_up else ""]
        rows.append(parts.Row(cells, "strong", own=own is not None and seat.number == own.number))
    outcome: list[parts.Part] = [
        parts.Text(_headline(visit, seats), "bright", centred=True),
        parts.Text("\n".join([*_how_decided(visit, seats, totals), *career]), "label", centred=True),
        parts.Table(columns, rows, naming=2, centred=True),
    ]
    cheered = [seat for seat in seats if seat.place == 1] == [own] and not visit.match.closed_by_sysop
    art = parts.Picture(visit.session.picture("win" if cheered else table.game))
    roomy = height(art, *outcome) < SCENE_HEIGHT
    title = parts.Title(visit.title, "Over", visit.match.kind.hue, bar=not roomy)
    return Page(
        title, art if roomy else None, *outcome, parts.Space(), latest(table_talk.said(visit), _TALK_ROWS)
    )


def _headline(visit: Visit, seats: Sequence[Seat]) -> str:
    if visit.match.closed_by_sysop:
        return "The sysop closed this table."
    own, first = visit.seat, [seat for seat in seats if seat.place == 1]
    if own and own.place == 1:
        return "You win!" if len(first) == 1 else "You tie for first place."
    winners = f"{table_text.names(first, 48)} {'wins' if len(first) == 1 else 'tie for first'}."
    return winners + (f" You are {table_text.ordinal(own.place)}." if own and own.place else "")


def _how_decided(visit: Visit, seats: Sequence[Seat], totals: Sequence[int] | Mapping[int, int]) -> list[str]:
    """For a duel, whose `seats` are in order."""
    if not visit.table.duel or visit.match.closed_by_sysop:
        return []
    lines = (
        [f"{table_text.names(visit.decliners, 48)} did not take up the invitation."]
        if visit.decliners
        else []
    )
    for _, alike in groupby(seats, lambda seat: totals[seat.number]):
        level = list(alike)
        for one, other in pairwise(level):
            if one.place != other.place:
                by = "finishing the game" if other.given_up else "accuracy"
                return [f"{table_text.names(level, 30)} were level on money: {by} decided.", *lines]
    if len(seats) > 1:
        lines.insert(
            0, "Nothing separates the leaders." if seats[0].place == seats[1].place else "Money decided."
        )
    return lines


def _why_unrated(visit: Visit) -> str:
    table, match = visit.table, visit.match
    if match.closed_by_sysop:
        return "the sysop closed it"
    if table.duel and len(table.seats) > 2:
        return "only a duel of two is"
    if sum(seat.human and seat.player is not None for seat in table.seats) < 2:
        return "that takes two callers"
    if not match.all_played:
        return "not every caller had a turn"
    return f"the same players count {ratings.MEETINGS_A_DAY} times a day at most"


def _career(db: Connection, table: Table, me: int, why_unrated: str) -> list[str]:
    """What the game has done for the player."""
    own, rating = table.seat_of(me), ratings.of(db, table.game, me)
    if own and own.rating is not None and rating:
        to_go = plural(ratings.PROVISIONAL_GAMES - rating.games, "more game")
        lines = [f"This game made your rating {table_text.rating(own)}."]
        if rating.rating != own.rating:
            lines[0] += f" It is now {rating.rating}."
        elif rating.provisional:
            lines[0] += f" It is provisional for {to_go}."
    else:
        lines = [f"This game was not rated: {why_unrated}."]
    rivals = [seat for seat in table.seats if seat.human and seat.player != me]
    if len(rivals) == 1 and (record := ratings.against(db, me, rivals[0].player, table.game)):
        lines.append("Against {}: won {}, lost {}, tied {}.".format(fit(rivals[0].name, _NAME), *record))
    return lines
