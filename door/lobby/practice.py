"""Practice: any game, unranked, with free hints. It is saved apart from a ranked game."""

from ansi import colours
from ansi.frame import WIDTH, Strip, gap, ink, join
from ansi.keys import ESC
from door.catalog import GAMES
from door.lobby import solo_games
from door.lobby.solo_games import Remark, Solo
from door.play.session import Session
from door.store import games
from door.ui import theme
from door.ui.step import Area, Choice, Page, Step

KEY = "P"

_KEY = colours.on(colours.YELLOW, colours.GREEN)
_ABOUT = "Hints are free, nothing is ranked, and no loss is booked. A saved ranked game is left as it is."


async def remark(session: Session, now: games.Status) -> Remark:
    if any(mode is games.Mode.PRACTICE for _, mode in now.games):
        return Remark("Carry on your practice game", waiting=True)
    return Remark(f"{'Either' if len(GAMES) == 2 else 'Any'} game, unranked, with free hints")


async def choose(session: Session) -> None:
    now, areas = await solo_games.status(session), []
    rows = [
        *session.picture("menu"),
        Strip(),
        theme.rule("Practice"),
        Strip(),
        *theme.paragraph(_ABOUT),
        Strip(),
    ]
    choices: list[Choice[Solo | None]] = []
    for number, kind in enumerate(GAMES.values(), 1):
        key, game = str(number), Solo(kind, games.Mode.PRACTICE)
        words = (await solo_games.remark(game, session, now)).text
        areas.append(Area(key, len(rows), 0, WIDTH))
        title = ink(f" {game.title}", theme.STRONG).left(23)
        rows += [join(gap(2), ink(f" {key} ", _KEY), title, gap(2), ink(words, theme.RULE)), Strip()]
        choices.append(Choice(key, f"{game.title}. {words}", game, in_scene=True))
    choices.append(Choice(ESC, "Back", None))
    step = Step(
        Page(rows, ["Practice", _ABOUT]),
        "Practice which game?",
        choices,
        ((f"1-{len(GAMES)}", "Play"),),
        areas=areas.copy,
    )
    if chosen := await session.ask(step):
        await solo_games.play(KEY, chosen, session)
