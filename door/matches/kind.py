"""What the door knows of a game. Each package in games/ makes one GameKind, and the catalog lists them.

A door's first screen and most commands need the list, but not a game's rules or screens, which take far
longer to import. So a kind names those as "module:name", and `load` is the one place that imports them.
"""

from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from door.rankings.scoring import Scorebook, Scoring


class Bot(NamedTuple):
    key: str  # stored with games
    names: Sequence[str]  # for the first, second and later of its kind at one table
    rung: int  # from 1, the weakest
    style: str


class GameKind(NamedTuple):
    scoring: Scoring  # with its key, title and hue
    blurb: str  # for the menu
    folder: Path  # it holds help.txt, and each picture as art/NAME.ans
    match: str  # its Match
    screens: str  # its Playing
    seats: range  # at a shared table
    duel: bool = False  # there, each plays the same cards in their own time, and not by turns
    whole_game: str = "game"  # as in "3 days to play your game"
    targets: Sequence[int] = ()  # among which a host chooses. The last is the usual one.
    bots: Sequence[Bot] = ()  # those that a host may seat, weakest first
    usual_bot: str = ""
    pictures: Mapping[str, tuple[int, int]] = {}  # columns and rows, of any others
    review: str = ""  # async (Session, games.Game): look back over a stored game
    stories: str = ""  # the Gazette's kinds of story, for the feats that its state finds
    own_pages: Mapping[str, str] = {}  # by name, each tab's sheet for "Your page"

    @property
    def key(self) -> str:
        """Stored with games. It also names the game's help, and the picture that heads its pages."""
        return self.scoring.key

    @property
    def title(self) -> str:
        return self.scoring.title

    @property
    def hue(self) -> int:
        return self.scoring.hue

    @property
    def table_title(self) -> str:
        return f"{self.title} duel" if self.duel else self.title


Games = Mapping[str, GameKind]  # by key, in the menu's order


def load(reference: str) -> Any:
    module, name = reference.split(":")
    return getattr(import_module(module), name)


def for_tables(games: Games) -> list[GameKind]:
    """As a host is offered them: those played by turns come first."""
    return sorted(games.values(), key=lambda kind: kind.duel)


def bot_names(games: Games) -> list[str]:
    return [name for kind in games.values() for bot in kind.bots for name in (bot.key, *bot.names)]


def scorebook_of(games: Games) -> Scorebook:
    return Scorebook(kind.scoring for kind in games.values())
