"""A whole turn on one line, thefts first. When it will not fit, each part is told in fewer words."""

from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import compress

from ansi import colours
from ansi.cells import cells
from ansi.colours import on
from ansi.frame import WIDTH, Strip, ink, join
from door.games.dallas.looks import LOOKS, shortened, who
from door.games.dallas.piles import REMEMBERED
from door.games.dallas.story import Turn, robs
from door.ui import theme
from engine.dallas.cards import JR, Card
from engine.dallas.moves import Add, Buy, Connect, Discard, End, Form, Move, Swap, Trade
from engine.dallas.view import Investment, View
from engine.money import short_dollars

_ROBBED = on(colours.WHITE, colours.RED)
_LOOT = on(colours.YELLOW, colours.RED)

_Wordings = Sequence[str]  # of one part, the fullest first


class _Part(IntEnum):
    """In the order of telling."""

    THEFT, WHEEL, BUY, TRADE, INVEST, DISCARD = range(6)


# Each mention takes that part on to its next wording. What the table shows anyway goes first.
_SQUEEZES = (
    *(_Part.WHEEL, _Part.TRADE, _Part.BUY, _Part.INVEST, _Part.DISCARD, _Part.BUY),
    *(_Part.DISCARD, _Part.THEFT, _Part.INVEST, _Part.THEFT, _Part.INVEST, _Part.THEFT, _Part.TRADE),
)


def line(turn: Turn, view: View, names: Sequence[str]) -> Strip:
    """A turn that robbed the viewer is a red bar right across, which no card looks like."""
    short, column = _called(tuple(names), view.seat)
    thefts = tuple(_thefts(turn, view.seat, short))
    return _line(tuple(turn), short[turn[0].seat], column, thefts, robs(turn, view.seat))


@lru_cache(maxsize=REMEMBERED)
def _called(names: tuple[str, ...], viewer: int) -> tuple[Sequence[str], int]:
    short = shortened(["You" if seat == viewer else name for seat, name in enumerate(names)])
    return short, _column(short)


@lru_cache(maxsize=REMEMBERED)  # the other seats mostly get the same line
def _line(turn: Turn, mover: str, column: int, thefts: _Wordings, robbed: bool) -> Strip:
    colour = _ROBBED if robbed else theme.STRONG
    name = ink(f" {mover}", colour).left(column + 1, colour)
    theft, rest = _fitted(turn, thefts, WIDTH - name.width)
    if robbed:
        return join(name, ink(theft, _LOOT), ink(rest, _ROBBED)).left(WIDTH, _ROBBED)
    return join(name, ink(theft, theme.ALARM), ink(rest))


def name_column(view: View, names: Sequence[str]) -> int:
    return _column([who(view, names, seat) for seat in range(view.players)])


def _column(names: Sequence[str]) -> int:
    return 2 + max(ink(name).width for name in names)


def summary(turn: Turn, view: View, names: Sequence[str], width: int) -> str:
    return "".join(_fitted(turn, _thefts(turn, view.seat, names), width))


def _fitted(turn: Turn, thefts: _Wordings, width: int) -> tuple[str, str]:
    """The thefts, and all the rest."""
    moves = [played.move for played in turn]
    parts = (
        thefts,
        _wheeling(moves[0]),
        _buying([card for move in moves if isinstance(move, Buy) for card in move.cards]),
        _trading([move.take for move in moves if isinstance(move, Trade)]),
        _investing(turn),
        _discarding(moves[-1]),
    )
    levels = [0] * len(parts)
    said = [wordings[0] if wordings else "" for wordings in parts]

    def move_on(part: _Part, step: int) -> None:
        levels[part] += step
        said[part] = "".join(parts[part][: levels[part] + 1][-1:])

    def words() -> str:
        return ", ".join(filter(None, said)) or "drew"

    squeezed = []
    for part in _SQUEEZES:
        if len(cells(words())) <= width:
            break
        move_on(part, 1)
        squeezed.append(part)
    for part in squeezed[-2::-1]:  # the last squeeze may have made more room than it had to
        move_on(part, -1)
        if len(cells(words())) > width:
            move_on(part, 1)
    return said[_Part.THEFT], words().removeprefix(said[_Part.THEFT])


def _thefts(turn: Turn, viewer: int, names: Sequence[str]) -> _Wordings:
    loot = sorted((each.stolen for each in turn if each.stolen), key=lambda each: each.owner != viewer)
    if not loot:
        return ()
    by_owner = {
        "YOUR" if seat == viewer else f"{names[seat]}'s": [e for e in loot if e.owner == seat]
        for seat in dict.fromkeys(each.owner for each in loot)
    }
    mine = len(by_owner.get("YOUR", ()))
    wordings = (
        theme.listed([f"{owner} {_all_priced(some)}" for owner, some in by_owner.items()]),
        theme.listed([f"{owner} {_kinds(some)}" for owner, some in by_owner.items()]),
        f"{'YOUR ' * bool(mine)}{_kinds(loot[: mine or None])}"
        + f" and {len(loot) - mine} more" * (0 < mine < len(loot)),
        f"{len(loot)}" + f" ({mine} YOURS)" * bool(mine),
    )
    return [f"STOLE {words}" for words in wordings]


def _wheeling(first: Move) -> _Wordings:
    return ("wheeled for a Ewing card", "wheeled") if isinstance(first, Connect | Swap) else ()


def _buying(cards: Sequence[Card]) -> _Wordings:
    counted = f"bought {theme.plural(len(cards), 'card')}"
    return (f"bought {_all_priced(cards)}", counted, "bought") if cards else ()


def _trading(cards: Sequence[Card]) -> _Wordings:
    """The last to be squeezed, and so left out only of a turn that did everything."""
    return (f"traded for {_all_priced(cards)}", "traded", "") if cards else ()


def _investing(turn: Turn) -> _Wordings:
    """Each Investment once, as the turn left it."""
    latest = {played.laid_on.number: played.laid_on for played in turn if played.laid_on}
    moves = [(each.move.use if isinstance(each.move, Trade) else each.move, each.laid_on) for each in turn]
    new = {laid_on.number for move, laid_on in moves if laid_on and isinstance(move, Form)}
    added = {move.number for move, _ in moves if isinstance(move, Add)} - new
    if not (new or added):
        return ()
    guarded = {move.number for move, _ in moves if isinstance(move, Add) and move.card == JR} - new
    formed, grown, safe = (
        [each for number, each in latest.items() if number in some]
        for some in (new, added - guarded, guarded)
    )
    sums = theme.listed([f"{LOOKS[each.kind].name} to {short_dollars(each.worth)}" for each in grown])
    wordings = (
        (f"formed {_all_priced(formed)}", f"grew {sums}", f"made {_all_priced(safe)} safe"),
        (f"formed {_kinds(formed)}", f"grew {_kinds(grown)}", f"made {_kinds(safe)} safe"),
        (f"formed {len(formed)}", f"grew {len(grown)}", f"made {len(safe)} safe"),
    )
    told = [", ".join(compress(phrases, (formed, grown, safe))) for phrases in wordings]
    return [*told, "invested"]


def _discarding(last: Move) -> _Wordings:
    if isinstance(last, Discard):
        return f"discarded {_all_priced([last.card])}", f"discarded {_kinds([last.card])}", "discarded"
    return ("had nothing to discard", "no discard") if isinstance(last, End) else ()


def _all_priced(things: Sequence[Card | Investment]) -> str:
    worths = (thing.value if isinstance(thing, Card) else thing.worth for thing in things)
    return theme.listed(
        [
            f"{LOOKS[thing.kind].name} {short_dollars(worth)}"
            for thing, worth in zip(things, worths, strict=True)
        ]
    )


def _kinds(things: Sequence[Card | Investment]) -> str:
    return "+".join(LOOKS[thing.kind].name for thing in things)
