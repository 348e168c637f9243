"""The news under the menu."""

import asyncio
from collections.abc import Sequence
from itertools import zip_longest

from ansi.frame import WIDTH, Strip, ink, join
from door.labels import fit
from door.play.session import Session
from door.rankings import score_text
from door.store import scores
from door.ui import theme
from door.ui.step import Page

_FRESH_SECONDS = 5
_NO_NEWS = "No news yet. Set a record, or top today's tables, and you will be in it."


async def headlines(session: Session) -> list[tuple[str, str]]:
    """The day's, the month's and the records take turns, so that a short list has some of each."""
    services, now = session.services, asyncio.get_running_loop().time()
    if now >= services.news_until:
        services.news = await session.read(scores.news, session.today())
        services.news_until = now + _FRESH_SECONDS
    worthy = list(filter(score_text.newsworthy, services.news))
    kinds = ([honour for honour in worthy if honour.span == span] for span in score_text.SPAN_TITLES)
    return [score_text.headline(honour) for turn in zip_longest(*kinds) for honour in turn if honour]


def column(pinned: str, news: Sequence[tuple[str, str]], height: int) -> Page:
    notice = [f"Sysop: {pinned}"] * bool(pinned)
    rows = [theme.rule("News")]
    rows += [ink(f" {line}", theme.KEY) for text in notice for line in theme.wrap(text, WIDTH - 2)]
    rows += [_line(*item) for item in news] or [ink(f" {_NO_NEWS}")] * (not pinned)
    return Page(rows[:height], [*notice, *(f"News: {who} {what}" for who, what in news)] or [_NO_NEWS])


def _line(who: str, what: str) -> Strip:
    """A long name gives way, never the figure."""
    rest = ink(f" {what}")
    return join(ink(f" {fit(who, WIDTH - 1 - rest.width)}", theme.STRONG), rest)
