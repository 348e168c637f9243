"""Reading the Gazette: once a day after the title, from the menu, and in its back numbers."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import date
from functools import partial

from ansi.keys import ENTER, ESC, LEFT, RIGHT
from door.gazette import issue as issues
from door.gazette.front_page import front_page
from door.gazette.reporting import DAY
from door.lobby.tables import entering
from door.play import boasting, muting
from door.play.session import Session, message
from door.store import gazette
from door.store.tables import chat
from door.ui import paper, parts
from door.ui.lettering import style_for
from door.ui.page import Page
from door.ui.step import Choice, Step

KEY = "G"

_FRESH_SECONDS = 2
_WANTED_KEYS = "123"
_QUICK_SECONDS, _HOUSE_SECONDS = 0.04, 5

Action = Callable[[], Awaitable[object]]


async def column(session: Session) -> Callable[[], list[parts.Part]]:
    """For the menu: the headline, and the sysop's notice as it is at the time."""
    services, now = session.services, asyncio.get_running_loop().time()
    # Every return to the menu asks, so a server's callers share it for a moment.
    headline, day, read_at = services.headline or ("", None, 0)
    if day != session.today() or now - read_at > _FRESH_SECONDS:
        if day == session.today():
            services.headline = headline, day, now  # which will do for the others meanwhile
        issue = await session.read(issues.for_day, services.games, services.clock, session.today())
        services.headline = (headline := issue.headline), issue.day, now

    def now_showing() -> list[parts.Part]:
        pinned = services.room.orders.pinned
        notice = [parts.Event(f"Sysop: {pinned}", "bright")] if pinned else []
        return [parts.Heading(issues.NAME), parts.Log([*notice, parts.Event(headline, "strong")])]

    return now_showing


async def deliver(session: Session) -> None:
    """To a player who has not had today's."""
    if await _is_due(session):
        await show_gazette(session)


async def show_gazette(session: Session) -> None:
    session.doing = "reading the Gazette"
    day: date | None = session.today()
    if await _is_due(session) and session.player:
        await session.write(gazette.hand_to, session.player, session.today())
    while day:
        await _wait_for_the_house(session, day)
        answer = await _read(session, day)
        if answer is None or isinstance(answer, date):
            day = answer
        else:
            await answer()
            session.doing = "reading the Gazette"


async def _is_due(session: Session) -> bool:
    return await session.read(gazette.is_due, session.player, session.today()) if session.player else False


async def _wait_for_the_house(session: Session, day: date) -> None:
    """It has yet to play a Daily that no caller did."""
    services = session.services
    unplayed = await session.read(issues.unplayed_by_house, services.games, day)
    if playing := [services.house.play(game, day - DAY) for game in unplayed]:
        if (await asyncio.wait(playing, timeout=_QUICK_SECONDS))[1]:
            session.show(message(issues.NAME, "The ink is still wet."), "One moment...")
            await asyncio.wait(playing, timeout=_HOUSE_SECONDS)
        services.headline = None


async def _read(session: Session, day: date) -> date | Action | None:
    """Returns another day's number to read, something to do, or None to put the paper down."""
    services, today = session.services, session.today()
    me = session.player_id
    issue = await session.read(issues.for_day, services.games, services.clock, day)
    muted = await session.read(chat.muted_by, me) if me else frozenset[int]()
    free = await session.read(gazette.wanted, me, len(_WANTED_KEYS)) if day == today else []
    wanted = dict(zip(_WANTED_KEYS, free, strict=False))
    page = front_page(
        issue,
        issue.articles(services.settings.tables.chat, muted),
        services.settings.board.name,
        wanted=wanted,
        titles={key: kind.title for key, kind in services.games.items()},
        reader=me,
        style=style_for(session.charset),
    )
    choices: list[Choice[date | Action | int | None]] = [
        Choice(ENTER, "Continue", None, main=True),
        *(Choice(key, "", None) for key in (" ", ESC)),
        *(
            Choice(key, f"Sit down with {each.host}", partial(_sit, session, each.table), in_scene=True)
            for key, each in wanted.items()
        ),
    ]
    if issue.number > 2 and (today - day).days < issues.BACK_NUMBERS:
        choices += [Choice(*key, day - DAY) for key in (("B", "Back numbers"), (LEFT, ""))]
    if day < today:
        choices += [Choice(*key, day + DAY) for key in (("N", "Newer"), (RIGHT, ""))]
    prompt = "Today's paper." if day == today else "A back number."
    if me and day == today and (wins := issue.wins_of(me)) and await boasting.may_boast(session):
        choices.append(
            Choice("A", "Add a boast", partial(boasting.boast, session, boasting.Win(wins[0], day)))
        )
        prompt = "You are in the paper."
    if me and (boasters := {each.player: each.name for each in issue.boasts.values() if each.player != me}):
        choices.append(Choice("U", "Mute", partial(muting.choose, session, boasters)))
    legend = ((f"1-{len(wanted)}".removesuffix("-1"), "Sit down"),) if wanted else ()
    leaf = 0

    def step() -> Step[date | Action | int | None]:
        """Live, for the sysop's notice."""
        shown = page._replace(notice=services.room.orders.pinned if day == today else "")
        count = 1 if session.is_plain or session.by_touch else len(paper.leaves(shown))
        turn = [Choice("M", "More" if leaf + 1 < count else "Front page", (leaf + 1) % count)]
        scene: parts.Paper = shown._replace(leaf=min(leaf, count - 1))
        return Step(Page(scene), prompt, [*choices, *(turn if count > 1 else [])], legend, boasting.HELP)

    while True:
        answer: date | Action | int | None = await session.ask(step)
        if not isinstance(answer, int):
            return answer
        leaf = answer


async def _sit(session: Session, table: int) -> None:
    await entering.go_to(session, table, sitting=True)
