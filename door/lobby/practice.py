"""Practice: any game, unranked, with free hints. It is saved apart from a ranked game."""

from ansi import colours
from ansi.keys import ESC
from door.catalog import GAMES
from door.lobby import solo_games
from door.lobby.solo_games import Remark, Solo
from door.matches.kind import GameKind
from door.play.session import Session
from door.store import games
from door.ui import parts
from door.ui.page import Page, offer
from door.ui.step import Choice, Step

KEY = "P"

_ABOUT = "Hints are free, nothing is ranked, and a loss costs nothing. A saved ranked game is left as it is."


def remark(now: games.Status) -> Remark:
    if any(mode is games.Mode.PRACTICE for _, mode in now.games):
        return Remark("Carry on your practice game", waiting=True)
    return Remark(f"{'Either' if len(GAMES) == 2 else 'Any'} game, unranked, with free hints")


def place_of(kind: GameKind) -> str:
    """For a browser to come back to."""
    return f"{KEY}{1 + list(GAMES).index(kind.key)}"


async def choose(session: Session) -> None:
    now, items = await solo_games.status(session), []
    choices: list[Choice[Solo | None]] = []
    for number, kind in enumerate(GAMES.values(), 1):
        key, game = str(number), Solo(kind, games.Mode.PRACTICE)
        words = solo_games.remark(game, session, now).text
        items.append(parts.Item(key, game.title, words, colours.GREEN))
        choices.append(offer(items[-1], game))
    choices.append(Choice(ESC, "Back", None))
    art = parts.Picture(session.picture("menu"))
    page = Page(art, parts.Heading("Practice"), parts.Text(_ABOUT), parts.Menu(items, "spaced"))
    step = Step(page, "Practice which game?", choices, ((f"1-{len(GAMES)}", "Play"),))
    if chosen := await session.ask(step):
        await solo_games.play(place_of(chosen.kind), chosen, session)
