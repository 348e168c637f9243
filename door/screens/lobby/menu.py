"""The main menu, with the news."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from itertools import zip_longest

from ansi.frame import WIDTH, Strip, gap, ink, join
from door.scores import words
from door.screens.dallas import flow as dallas
from door.screens.demented import flow as demented
from door.screens.lobby.options import show_options
from door.screens.lobby.scores import show_own_page, show_scores
from door.screens.lobby.who import show_who
from door.screens.session import Session
from door.store import games, scores
from door.store.errors import DayClosed, Refused
from door.store.standings import GameName
from door.ui import theme
from door.ui.step import Choice, Leave, Page, Step
from engine.money import dollars

_GAMES: dict[str, tuple[GameName, bool]] = {
    "1": ("demented", False),
    "2": ("dallas", False),
    "3": ("demented", True),
    "4": ("dallas", True),
}
_FLOWS = {"demented": demented.play, "dallas": dallas.play}
_PAGES = {
    "S": ("Scores", show_scores),
    "Y": ("Your page", show_own_page),
    "W": ("Who is on", show_who),
    "O": ("Options", show_options),
}
_DOING = {"S": "reading the scores", "Y": "reading their own page", "O": "setting options"}
_TITLES = {"demented": "Demented Dealer", "dallas": "Dallas"}
_BLURBS = {
    "demented": "Seven rounds of melds, for up to a million each",
    "dallas": "Wheel, deal and steal your way to $20 million",
}
_NEWS_LINES = 5
_NEWS_SECONDS = 5
_NO_NEWS = "No news yet. Set a record, or top today's tables, and you will be in it."
_GUEST = games.Status({}, {}, daily_allowed=False, games_left=None)


async def main_menu(session: Session, first: str = "") -> None:
    """Runs until the caller leaves. `first` is a key to act on before the menu is shown."""
    while True:
        session.doing = "at the menu"
        key, first = first or await _ask(session), ""
        session.doing = f"playing {_title(*_GAMES[key])}" if key in _GAMES else _DOING.get(key, session.doing)
        session.place = key if key in _GAMES else ""
        with suppress(Leave):
            await (_PAGES[key][1](session) if key in _PAGES else _play(session, *_GAMES[key]))
        session.place = ""


async def _status(session: Session) -> games.Status:
    if not session.player:
        return _GUEST
    return await session.read(
        games.status, session.player, session.today(), session.services.settings.games.per_day
    )


async def _news(session: Session) -> list[scores.Honour]:
    services, now = session.services, asyncio.get_running_loop().time()
    if now >= services.news_until:
        services.news, services.news_until = (
            await session.read(scores.news, session.today()),
            now + _NEWS_SECONDS,
        )
    return services.news


async def _ask(session: Session) -> str:
    status = await _status(session)
    news = _headlines(await _news(session))
    items = [(key, _title(*game), _remark(session, status, *game)) for key, game in _GAMES.items()]
    choices = [
        *(Choice(key, f"{title}. {remark}", key, in_scene=True) for key, title, remark in items),
        *(Choice(key, label, key) for key, (label, _) in _PAGES.items()),
    ]
    refusals = {key: why for key, game in _GAMES.items() if (why := _why_not(session, status, *game))}
    choices = [choice for choice in choices if choice.key not in refusals]
    left = (
        ""
        if status.games_left is None
        else f" You have {theme.plural(status.games_left, 'new game')} left today."
    )

    def step() -> Step[str]:  # live, for the sysop's pin and art
        pinned = session.services.room.orders.pinned
        page = _page(session.picture("menu"), items, refusals, [("Sysop:", pinned)] * bool(pinned) + news)
        return Step(page, f"What will it be?{left}", choices, (("1-4", "Play"),), why_not=refusals.get)

    return await session.ask(step)


def _title(name: GameName, daily: bool) -> str:
    return "Daily " * daily + _TITLES[name]


def _remark(session: Session, status: games.Status, name: GameName, daily: bool) -> str:
    kept = (status.daily if daily else status.saved).get(name)
    if kept and not kept.ended:
        return f"Carry on your game: round {kept.round}, {dollars(kept.score)}"
    if kept:
        return f"Played today: {dollars(kept.score)}{', and won' * (kept.won and not kept.hinted)}"
    if not daily:
        return _BLURBS[name]
    if status.daily_allowed:
        return "The Daily Deal: same cards for all, one try"
    return "One deal a day for all. " + ("Yours from tomorrow" if session.player else "Not for guests")


def _why_not(session: Session, status: games.Status, name: GameName, daily: bool) -> str | None:
    if not daily:
        spent = status.games_left == 0 and name not in status.saved
        return "You have played all of today's games. Call again tomorrow." if spent else None
    if not session.player:
        return "Guests cannot play the Daily Deal. Call again with a name and a password."
    if not status.daily_allowed:
        return "The Daily Deal opens to a new account the day after it registers."
    if name in status.daily and status.daily[name].ended:
        return "You have had your try at today's deal. There are new cards at midnight."
    return None


def _page(
    art: Sequence[Strip],
    items: list[tuple[str, str, str]],
    closed: dict[str, str],
    news: list[tuple[str, str]],
) -> Page:
    rows = list(art)
    for key, title, remark in items:
        shut, waiting = key in closed, remark.startswith("Carry on")
        entry = join(
            ink(f"[{key}] ", theme.FAINT if shut else theme.KEY),
            ink(title, theme.FAINT if shut else theme.STRONG).left(23),
            ink(remark, theme.MONEY if waiting else theme.FAINT if shut else theme.RULE),
        )
        rows += [Strip(), join(gap(3), entry)]
    rows += [Strip(), theme.rule("News")]
    for who, what in news[:_NEWS_LINES]:
        # A long name gives way, never the figure.
        rows.append(join(gap(1), ink(who, theme.STRONG).part(0, WIDTH - 2 - len(what)), ink(f" {what}")))
    closures = [f"{title}: {remark}." for key, title, remark in items if key in closed]
    told = [f"News: {who} {what}" for who, what in news] or [_NO_NEWS]
    return Page(rows + [ink(f" {_NO_NEWS}")] * (not news), ["Main menu", *closures, *told])


def _headlines(honours: Sequence[scores.Honour]) -> list[tuple[str, str]]:
    """The day's, the month's and the records take turns, so that a short list has some of each."""
    kinds = ([honour for honour in honours if honour.span == span] for span in scores.SPANS)
    return [words.headline(honour) for turn in zip_longest(*kinds) for honour in turn if honour]


async def _play(session: Session, name: GameName, daily: bool) -> None:
    status = await _status(session)  # the menu may have stood open past midnight
    kept = (status.daily if daily else status.saved).get(name)
    try:
        if why := _why_not(session, status, name, daily):
            raise Refused(why)
        await _FLOWS[name](session, daily, kept)
    except Refused as refused:
        await session.notice(_title(name, daily), str(refused))
    except DayClosed:
        await session.notice(
            "Midnight", "That Daily Deal has closed, and your try counts as it stood. Today's is ready."
        )
