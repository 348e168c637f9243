"""Adding a boast to a win: as the game ends, if it would make tomorrow's Gazette, or on reading of it."""

from datetime import date
from sqlite3 import Connection
from typing import NamedTuple

from ansi.keys import ESC
from door.clock import Clock
from door.gazette import issue
from door.gazette.reporting import DAY
from door.gazette.story import Story, Writer
from door.matches.kind import Games
from door.play.session import Session
from door.store import boasts, games, gazette, players, scores
from door.store.errors import Refused
from door.store.tables import chat
from door.ui import parts
from door.ui.page import Page, offer
from door.ui.step import Choice, Step

HELP = "general#The Gazette"


class Win(NamedTuple):
    story: Story
    day: date  # of the issue that has it


async def may_boast(session: Session) -> bool:
    player = _with_chat(session)
    return player is not None and not await session.read(players.is_silenced, player)


async def win_just_now(session: Session) -> Win | None:
    """The caller's last game, if they may boast and it is in tomorrow's paper as things stand."""
    player, services = _with_chat(session), session.services
    return None if player is None else await session.read(_drafted, services.games, services.clock, player)


def _with_chat(session: Session) -> int | None:
    return None if session.services.settings.tables.chat == "off" else session.player_id


def _drafted(db: Connection, kinds: Games, clock: Clock, player: int) -> Win | None:
    if players.is_silenced(db, player):
        return None
    today = clock.today()
    for game in games.latest(db, player, today, 1):
        scoring = kinds[game.game].scoring
        contests = [scoring.daily] if game.daily else scoring.contests
        leaders = [row.player for each in contests for row in scores.top(db, each.key, str(today), 1)]
        if player in leaders or gazette.stands_out(db, game.id):  # a busy board cannot draft after every game
            for story in issue.for_day(db, kinds, clock, today + DAY).wins_of(player):
                if story.event == str(game.id):
                    return Win(story, today + DAY)
    return None


async def boast(session: Session, win: Win) -> None:
    assert session.player
    early = win.day > session.today()
    about = "It is printed under this story, for everyone to read."
    if early:
        about = "It is printed under this story tomorrow, unless the day brings bigger news."
    held: list[parts.Part] = [
        parts.Title("A word for the Gazette"),
        parts.Text(Writer(win.day).tell(win.story).headline, "bright", centred=True),
        parts.Text(about, centred=True),
    ]
    typed = refusal = ""
    while typed := await _ask(session, held, typed, refusal):
        try:
            await session.write(boasts.add, session.player, win.day - DAY, win.story.event, typed)
        except Refused as refused:
            refusal = str(refused)
        else:
            session.services.scores_changed()
            if early:
                session.notify("Your boast has gone to the printer.")
            return


async def _ask(session: Session, held: list[parts.Part], typed: str, refusal: str) -> str:
    """Empty if the caller thinks better of it."""
    cancel = Choice(ESC, "Cancel", "")
    if session.services.settings.tables.chat == "free":
        step = Step(Page(*held), "Your boast:", [cancel], help=HELP)
        return (await session.read_line(step, chat.LONGEST, refusal, typed=typed, counted=True)).strip()
    items = [parts.Item(str(key), phrase) for key, phrase in enumerate(boasts.PHRASES, 1)]
    choices = [*(offer(item, item.title) for item in items), cancel]
    return await session.ask(Step(Page(*held, parts.Menu(items)), refusal or "Which?", choices, help=HELP))
