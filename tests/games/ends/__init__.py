"""Ends: a whole game in one package, which shows what the door asks of one."""

from pathlib import Path

from ansi import colours
from door.matches.kind import Bot, GameKind
from door.rankings.scoring import Contest, Plaque, Scoring

KIND = GameKind(
    Scoring(
        key="ends",
        title="Ends",
        hue=colours.CYAN,
        contests=(Contest("ends", "Ends", "Ends", "Each player's best game.", "dd-ends"),),
        daily=Contest("daily-ends", "Daily Ends", "Daily Ends", "Today's row.", "dd-daily", spans=("day",)),
        plaque=lambda career: Plaque("games", str(career.games), []),
    ),
    blurb="Take a card from either end of the row",
    folder=Path(__file__).parent,
    match=f"{__name__}.game:EndsMatch",
    screens=f"{__name__}.game:PlayingEnds",
    seats=range(2, 4),
    bots=(Bot("lefty", ("Lefty", "Southpaw"), 1, "Always takes from the left."),),
)
