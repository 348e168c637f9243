"""The menu's solo games: what it says of each, and opening one."""

from typing import NamedTuple

from door.catalog import scorebook
from door.games.dallas import flow as dallas
from door.games.demented import flow as demented
from door.play import daily
from door.play.session import Session
from door.store import games
from door.store.errors import DayClosed, Refused
from engine.money import dollars

_FLOWS = {"demented": demented.play, "dallas": dallas.play}
_BLURBS = {
    "demented": "Seven rounds of melds, for up to a million each",
    "dallas": "Wheel, deal and steal your way to $20 million",
}
_GUEST = games.Status({}, daily_allowed=False, games_left=None)
_NOT_FOR_GUESTS = "Guests cannot play the Daily Deal. Call again with a name and a password."


class Remark(NamedTuple):
    """Beside an entry of the menu."""

    text: str
    waiting: bool = False  # something there waits on the player
    why_not: str | None = None  # it cannot be chosen


class Solo(NamedTuple):
    name: str
    mode: games.Mode = games.Mode.RANKED

    @property
    def daily(self) -> bool:
        return self.mode is games.Mode.DAILY

    @property
    def title(self) -> str:
        return "Daily " * self.daily + scorebook().games[self.name].title


async def status(session: Session) -> games.Status:
    if not session.player:
        return _GUEST
    per_day = session.services.settings.games.per_day
    return await session.read(games.status, session.player, session.today(), per_day)


async def remark(game: Solo, session: Session, now: games.Status) -> Remark:
    kept, why_not = (
        now.kept(game.name, game.mode),
        _why_not(game, session, now),
    )
    if kept and not kept.ended:
        return Remark(f"Carry on your game: round {kept.round}, {dollars(kept.score)}", waiting=True)
    if not why_not:
        return Remark("The Daily Deal: same cards for all, one try" if game.daily else _BLURBS[game.name])
    if not session.player:
        return Remark("Not for guests. Register, and play from tomorrow", why_not=why_not)
    wait = daily.next_deal(session.services.clock.local())
    if kept:  # choosing it shows the result
        return Remark(f"Played today: {dollars(kept.score)}. Next {wait}")
    return Remark(f"Opens to you at midnight, {wait}", why_not=why_not)


def _why_not(game: Solo, session: Session, now: games.Status) -> str | None:
    return _NOT_FOR_GUESTS if game.daily and not session.player else now.why_not(game.name, game.mode)


async def play(key: str, game: Solo, session: Session) -> None:
    now = await status(session)  # the menu may have stood open past midnight
    kept = now.kept(game.name, game.mode)
    session.place, session.doing = key, f"playing {game.title}"
    try:
        if kept and kept.ended:
            await daily.show_result(session, game.name)
        elif why_not := _why_not(game, session, now):
            raise Refused(why_not)
        else:
            await _FLOWS[game.name](session, game.daily, kept, game.mode is games.Mode.PRACTICE)
    except Refused as refused:
        await session.notice(game.title, str(refused))
    except DayClosed:
        await session.notice(
            "Midnight", "That Daily Deal has closed, and your try counts as it stood. Today's is ready."
        )
    finally:
        session.place = ""
