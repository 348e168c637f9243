"""Around a Daily: when the next one comes, how a try compares with the house's, and a result to share."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta
from itertools import chain, repeat
from sqlite3 import Connection
from typing import NamedTuple

from ansi.keys import ENTER, ESC
from door.matches.dailies import stored_rounds
from door.matches.kind import GameKind
from door.matches.listeners import log_bug
from door.matches.state import Setup
from door.play.session import Session
from door.rankings import honours, score_tables
from door.store import careers, dailies, events, games, scores, weeks
from door.store.dailies import Outcome
from door.store.players import Player
from door.text import plural
from door.ui import parts
from door.ui.page import Page
from door.ui.step import Choice, Step
from engine.money import dollars

_MOST_ROUNDS = 8  # that the page has room for


class _Mark(NamedTuple):
    word: str
    tone: parts.Tone
    sign: str
    square: str  # for the web page


_ABOVE = _Mark("above", "good", "+", "\N{LARGE GREEN SQUARE}")
_LEVEL = _Mark("level", "plain", "=", "\N{LARGE YELLOW SQUARE}")
_BELOW = _Mark("below", "bad", "-", "\N{LARGE RED SQUARE}")


class _Result(NamedTuple):
    saved: games.Game
    rounds: Sequence[int]
    house: Outcome | None
    row: scores.Row | None
    place: int | None
    counted: weeks.Try | None
    streak: int


def until_midnight(now: datetime) -> timedelta:
    midnight = datetime.combine(now.date() + timedelta(days=1), time(), now.tzinfo)
    return midnight.astimezone(UTC) - now.astimezone(UTC)  # true on the days when the clocks change


def next_deal(now: datetime) -> str:
    """As in "in 5 h 20 min". A caller may be far from the board, so "midnight" alone tells them little."""
    hours, minutes = divmod(-(-until_midnight(now) // timedelta(minutes=1)), 60)
    return " ".join(["in", *(f"{count} {unit}" for count, unit in ((hours, "h"), (minutes, "min")) if count)])


async def verdict(session: Session, game: str) -> str:
    """On today's finished try, in one line."""
    assert session.player
    today = session.today()
    daily, counted = (
        await session.read(dailies.dealt, game, today),
        await session.read(_counted, session.player, game, today),
    )
    sentences = []
    if daily and daily.house:
        sentences.append(f"The house made {dollars(daily.house.money)}.")
    if counted:
        sentences.append(f"You earn {plural(counted.points, 'point')} for the Week.")
    return " ".join(sentences)


async def show_result(session: Session, game: str) -> None:
    """Today's finished try. If the house has yet to finish, its side is filled in when it has."""
    assert session.player
    services, today = session.services, session.today()
    kind, playing = services.games[game], services.house.play(game, today)
    playing.add_done_callback(lambda _: session.call.wake())
    prompt = f"You have had your try at today's deal. New cards come {next_deal(services.clock.local())}."
    choices = [Choice(ENTER, "Back", False), Choice(" ", "", False), Choice(ESC, "", False)]

    async def show() -> bool:
        """Returns whether the house has finished meanwhile."""
        assert session.player
        was_playing = not playing.done()
        if not (result := await session.read(_result, kind, session.player, today)):
            await session.notice("Midnight", "That Daily Deal has closed, and today's is ready.")
            return False
        step = Step(_page(session, kind, result), prompt, choices, help="general#The Dailies")
        return await session.ask(
            lambda: True if was_playing and playing.done() and not result.house else step
        )

    while await show():
        pass


def _counted(db: Connection, player: Player, game: str, day: date) -> weeks.Try | None:
    return next((each for each in weeks.tries(db, player.id, day, day) if each.game == game), None)


def _result(db: Connection, kind: GameKind, player: Player, day: date) -> _Result | None:
    saved = games.status(db, player, day).saved(kind.key, games.Mode.DAILY)
    if not (saved and saved.ended):
        return None
    history, daily, contest = events.since(db, saved.id), dailies.dealt(db, kind.key, day), kind.scoring.daily
    try:
        rounds = stored_rounds(kind.match, Setup.of_save(saved), history)
    except Exception as bug:
        log_bug(f"game {saved.id} cannot be replayed", bug)
        rounds = ()
    row = score_tables.table(db, contest, "day", day, player.id, limit=0).own
    return _Result(
        saved,
        rounds,
        daily.house if daily else None,
        row,
        honours.place_to_tell(db, contest, str(day), row),
        _counted(db, player, kind.key, day),
        careers.days_in_a_row(db, player.id, day),
    )


def _page(session: Session, kind: GameKind, result: _Result) -> Page:
    saved, house = result.saved, result.house
    against: parts.Part = parts.Text("The house is still playing.")
    if house:
        you, its_money = (parts.Column(each, right=True) for each in ("You", "The house"))
        pairs = zip(result.rounds, chain(house.rounds, repeat(None)), strict=False)
        rows = [_round(number, *pair) for number, pair in enumerate(pairs, 1)]
        total = parts.Row(["Total", dollars(saved.score), "", dollars(house.money)], own=True)
        against = parts.Table(
            [parts.Column(), you, parts.Column(), its_money], [*rows[-_MOST_ROUNDS:], total]
        )
    facts = [
        parts.Fact("For the Week", plural(result.counted.points if result.counted else 0, "point")),
        parts.Fact("Streak", honours.streak(result.streak)),
    ]
    if result.place:
        facts.append(parts.Fact("Today", f"number {result.place} so far"))
    title = parts.Title("Your result", kind.scoring.daily.title, kind.hue)
    rounds = parts.Beside([against], [parts.Facts(facts)], 48)
    text = _shared(session, kind, result)
    if session.by_touch:  # where its button would be below the foot of the screen
        return Page(title, parts.Share("Tell a friend: it gives no card away", text), rounds)
    how = (
        "It shows no card." if session.display.page else "It shows no card. Hold Shift if it will not select."
    )
    return Page(title, rounds, parts.Share("To paste into a message", text), parts.Text(how))


def _round(number: int, own: int, its: int | None) -> parts.Row:
    if its is None:  # the house's game was over sooner
        return parts.Row([f"Round {number}", dollars(own), "", "not played"])
    mark = _mark(own, its)
    return parts.Row([f"Round {number}", dollars(own), mark.word, dollars(its)], mark.tone)


def _mark(own: int, its: int) -> _Mark:
    return _ABOVE if own > its else _LEVEL if own == its else _BELOW


def _shared(session: Session, kind: GameKind, result: _Result) -> str:
    saved, settings = result.saved, session.services.settings
    facts = kind.scoring.daily_facts(saved, result.row)
    if saved.given_up:
        facts.append("ended early")
    if saved.hinted:
        facts.append("with hints")
    marks = list(map(_mark, result.rounds, result.house.rounds)) if result.house else []
    row = (
        "".join(mark.square for mark in marks)
        if session.display.page
        else " ".join(mark.sign for mark in marks)
    )
    lines = [
        f"{kind.scoring.daily.title}, {saved.daily}",
        f"Against the house: {row}" if marks else "",
        f"{', '.join(facts)}. Streak: {plural(result.streak, 'day')}",
        ", ".join(filter(None, [settings.board.name, session.services.site])),
    ]
    return "\n".join(filter(None, lines))
