"""The news under the menu."""

import asyncio
from collections.abc import Sequence
from itertools import zip_longest

from door.play.session import Session
from door.rankings import score_tables
from door.ui import page, parts

_FRESH_SECONDS = 5
_NO_NEWS = "No news yet. Set a record, or top today's tables, and you will be in it."


async def headlines(session: Session) -> list[str]:
    """The day's, the month's and the records take turns, so that a short list has some of each."""
    services, now = session.services, asyncio.get_running_loop().time()
    if now >= services.news_until:
        services.news = await session.read(score_tables.news, services.scorebook, session.today())
        services.news_until = now + _FRESH_SECONDS
    worthy = [honour for honour in services.news if honour.contest.newsworthy(honour.rows[0])]
    kinds = ([honour for honour in worthy if honour.span == span] for span in score_tables.SPAN_TITLES)
    return [honour.headline() for turn in zip_longest(*kinds) for honour in turn if honour]


def column(pinned: str, news: Sequence[str], height: int) -> list[parts.Part]:
    """The sysop's line, and as much of the news as there is room for."""
    events = [parts.Event(f"Sysop: {pinned}", "bright")] if pinned else []
    events += map(parts.Event, news)
    return [parts.Heading("News"), page.leaves(events or [parts.Event(_NO_NEWS)], parts.Log, height - 1)[0]]
