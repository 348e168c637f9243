"""What ends a solo game: where it ranks, and what to do next."""

from collections.abc import Sequence
from datetime import date
from enum import Enum, auto
from itertools import groupby
from operator import itemgetter
from sqlite3 import Connection
from typing import TypeVar

from ansi.keys import ENTER, ESC
from door.play import boasting, daily
from door.play.session import Session
from door.rankings import honours, score_tables
from door.rankings.scoring import Contest, Scoring
from door.store import careers, games
from door.store.games import Mode
from door.store.standings import Earned, Span
from door.text import listed, plural
from door.ui.step import Choice, Scene, Step

T = TypeVar("T")

_WHEN: dict[Span, str] = {"day": "today", "month": "this month", "all": "of all time"}


class Next(Enum):
    MENU = auto()
    AGAIN = auto()
    COPY = auto()  # dealt with here, and never returned
    REGISTER = auto()  # likewise
    BOAST = auto()  # likewise


async def standing(session: Session, game: str, mode: Mode, earned: Earned) -> list[str]:
    """What a ranked game did for its player, in two lines at most."""
    assert session.player
    book, player, today = session.services.scorebook, session.player.id, session.today()
    contest, *_ = book.contests_of(game, daily=mode is Mode.DAILY)
    gains = await daily.verdict(session, game) if mode is Mode.DAILY else _gains(book.games[game], earned)
    return [line for line in (gains, await session.read(_streak_or_places, contest, player, today)) if line]


def _streak_or_places(db: Connection, contest: Contest, player: int, today: date) -> str:
    if (days := careers.days_in_a_row(db, player, today)) in honours.STREAK_MARKS:
        return f"You have played {days} days in a row!"
    places = _places(db, contest, player, today)
    return f"You are {places}." if places else ""


def _gains(game: Scoring, earned: Earned) -> str:
    sentences = []
    if points := earned.points:
        sentences.append(f"That {'earns' if points > 0 else 'costs'} {plural(abs(points), 'point')}.")
    if titles := [title for bot, title in game.titles.items() if bot in earned.beaten]:
        sentences.append(f"You have won the title of {titles[-1]}!")
    if feats := earned.records or earned.bests:
        kind = "board record" if earned.records else "personal best"
        sentences.append(f"A new {kind} for {listed(list(feats))}!")
    return " ".join(sentences)


def _places(db: Connection, contest: Contest, player: int, today: date) -> str:
    """As in "number 1 today and this month; number 7 of all time"."""
    spans = [span for span in contest.spans if span in _WHEN]
    tables = [score_tables.table(db, contest, span, today, player, limit=0) for span in spans]
    places = [
        (place, _WHEN[table.span])
        for table in tables
        if (place := honours.place_to_tell(db, contest, table.period, table.own))
    ]
    return "; ".join(
        f"number {place} {listed([when for _, when in same])}"
        for place, same in groupby(places, itemgetter(0))
    )


async def close(
    session: Session,
    page: Scene,
    game: str,
    mode: Mode,
    more: Sequence[Choice[T]] = (),
    help: str = "general",
) -> Next | T:
    """Show a game's last page until the player goes on, or makes one of the game's own choices."""
    is_daily = mode is Mode.DAILY
    again: Choice[Next] = Choice(
        "A", "Play an ordinary game" if is_daily else "Play again", Next.AGAIN, main=not is_daily
    )
    win = None if mode is Mode.PRACTICE else await boasting.win_just_now(session)
    choices: list[Choice[Next | T]] = [
        *([again] if await _may_start(session, game, Mode.RANKED if is_daily else mode) else []),
        *([Choice("C", "Share result", Next.COPY, main=True)] if is_daily else []),
        *more,
        *([Choice("B", "Boast", Next.BOAST)] if win else []),
        *([Choice("E", "Register", Next.REGISTER)] if session.may_register else []),
        Choice(ENTER, "Menu", Next.MENU),
        *(Choice(key, "", Next.MENU) for key in (" ", ESC)),
    ]
    prompt = "Game over. This may make tomorrow's Gazette." if win else "Game over."
    session.call.drop_keys()
    while True:
        answer = await session.ask(Step(page, prompt, choices, help=help))
        if answer is Next.COPY:
            await daily.show_result(session, game)
        elif answer is Next.BOAST and win:
            await boasting.boast(session, win)
        elif answer is not Next.REGISTER:
            return answer
        elif await session.register():
            return Next.MENU


async def _may_start(session: Session, game: str, mode: Mode) -> bool:
    if not session.player:
        return True
    per_day = session.services.settings.games.per_day
    status = await session.read(games.status, session.player, session.today(), per_day)
    return not (status.saved(game, mode) or status.why_not(game, mode))
