"""The menu's solo games: what it says of each, and opening one."""

from typing import NamedTuple

from door.matches.kind import GameKind
from door.play import daily
from door.play.playing import play_solo, solo_title
from door.play.session import Session, message
from door.store import dailies, games, weeks
from door.store.errors import DayClosed, Refused
from door.text import plural
from door.ui.parts import Item
from engine.money import dollars

GUEST = games.Status({}, games_left=None)
_SAT_OUT = (
    "This board could not be sure of the date, so today's cards are its own. "
    "Your try counts here, but not in the league."
)
_NOT_FOR_GUESTS = "Guests cannot play the Dailies."


class Remark(NamedTuple):
    """Beside an entry of the menu."""

    text: str
    waiting: bool = False  # something there waits on the player
    why_not: str | None = None  # it cannot be chosen

    def item(self, key: str, title: str, hue: int) -> Item:
        return Item(
            key, title, self.text, hue, state="closed" if self.why_not else "waiting" if self.waiting else ""
        )


class Solo(NamedTuple):
    kind: GameKind
    mode: games.Mode = games.Mode.RANKED

    @property
    def daily(self) -> bool:
        return self.mode is games.Mode.DAILY

    @property
    def title(self) -> str:
        return solo_title(self.kind, self.mode)


async def status(session: Session) -> games.Status:
    if not session.player:
        return GUEST
    per_day = session.services.settings.games.per_day
    return await session.read(games.status, session.player, session.today(), per_day)


def remark(game: Solo, session: Session, now: games.Status, counted: weeks.Try | None = None) -> Remark:
    """`counted` is what a finished Daily did for the Week."""
    saved, why_not = now.saved(game.kind.key, game.mode), _why_not(game, session, now)
    if saved and not saved.ended:
        return Remark(f"Carry on your game: round {saved.round}, {dollars(saved.score)}", waiting=True)
    if saved and counted:  # choosing it shows the result
        points = plural(counted.points, "point")
        return Remark(f"Played today: {dollars(saved.score)}, for {points}")
    if saved:
        return Remark(f"Played today: {dollars(saved.score)}")
    if not why_not:
        return Remark("Not played: same cards for all, one try" if game.daily else game.kind.blurb)
    if session.may_register:
        return Remark("Register, and play it today")
    if not session.player:
        return Remark("Not for guests", why_not=why_not)
    return Remark(
        f"Opens to you at midnight, {daily.next_deal(session.services.clock.local())}", why_not=why_not
    )


def _why_not(game: Solo, session: Session, now: games.Status) -> str | None:
    return _NOT_FOR_GUESTS if game.daily and not session.player else now.why_not(game.kind.key, game.mode)


async def play(key: str, game: Solo, session: Session) -> None:
    if game.daily and session.may_register:
        why = "The Dailies are for players with a name: the same cards for all, and points for the Week."
        if not (
            await session.confirm(message(game.title, why), "Register now?", "Yes", "No")
            and await session.register()
        ):
            return
    now = await status(session)  # the menu may have stood open past midnight
    saved = now.saved(game.kind.key, game.mode)
    session.place, session.doing = key, f"playing {game.title}"
    try:
        if saved and saved.ended:
            await daily.show_result(session, game.kind.key)
        elif why_not := _why_not(game, session, now):
            raise Refused(why_not)
        else:
            if game.daily:
                session.services.house.play(game.kind.key, session.today())
                book = session.services.scorebook
                if not saved and await session.read(dailies.is_sat_out, book, game.kind.key, session.today()):
                    await session.notice(game.title, _SAT_OUT)
            await play_solo(session, game.kind, game.mode, saved)
    except Refused as refused:
        await session.notice(game.title, str(refused))
    except DayClosed:
        await session.notice(
            "Midnight", "That Daily Deal has closed, and your try counts as it stood. Today's is ready."
        )
    finally:
        session.place = ""
