"""The Dallas opponents, weakest first. This loads no bot. docs/developers/bots.md has more."""

from collections.abc import Sequence
from typing import NamedTuple


class Rung(NamedTuple):
    bot: str  # stored with games, so it never changes
    names: tuple[str, str, str]  # for the first, second and third of its kind in one game
    rating: int  # Elo, from its games against the rung below; the yardstick is 1000
    points: int  # for beating it
    style: str
    searches: bool = False  # a turn takes a tenth of a second, and not a fraction of a millisecond

    @property
    def name(self) -> str:
        return self.names[0]


LADDER = (
    Rung("tenderfoot", ("Wendell", "Birdie", "Otis"), 720, 1, "Seldom wheels, and overlooks the row."),
    Rung("greenhorn", ("Skeeter", "Lula Mae", "Dewey"), 830, 1, "Lays down all at once, safe or not."),
    Rung("spender", ("Dixie", "Chip", "Tammy Jo"), 920, 1, "Buys from the row, needed or not."),
    Rung("yardstick", ("Mabel", "Orville", "Prudence"), 1000, 2, "Misses nothing, holds nothing back."),
    Rung("sooner", ("Dash", "Pepper", "Jackrabbit"), 1130, 2, "Races to go out, whatever the score."),
    Rung("rustler", ("Slim", "Jolene", "Coyote"), 1230, 2, "Steals whatever can be stolen."),
    Rung("gambler", ("Faro Joe", "Ruby Keno", "Snake Eyes"), 1330, 2, "Bets on one Ewing card too many."),
    Rung("miser", ("Old Eben", "Aunt Vi", "Silas"), 1420, 3, "Hoards cards, and is slow to go out."),
    Rung("wildcatter", ("Clay", "Roz", "Big Hoyt"), 1540, 3, "Waits for a J.R., then strikes."),
    Rung("tycoon", ("Augusta", "Colonel", "Mr. Vane"), 1660, 6, "Counts cards, and thinks ahead.", True),
)
RUNGS = {rung.bot: rung for rung in LADDER}


def above(bot: str) -> Rung | None:
    """The next rung up, or None at the top."""
    higher = LADDER[LADDER.index(RUNGS[bot]) + 1 :]
    return higher[0] if higher else None


def names(bots: Sequence[str]) -> list[str]:
    """What to call each bot of one game, in seat order. No two are called the same."""
    return [RUNGS[bot].names[bots[:i].count(bot)] for i, bot in enumerate(bots)]
