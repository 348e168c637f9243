"""A whole turn on one line, thefts first. What matters least is left out when it will not fit."""

from collections.abc import Sequence

from ansi import colours
from ansi.frame import WIDTH, Strip, gap, ink, join
from door.screens.dallas.looks import LOOKS, ROBBED, shortened, who, whose
from door.screens.dallas.story import Turn, robs
from door.ui import theme
from engine.dallas.cards import JR, Card
from engine.dallas.moves import Add, Buy, Connect, Discard, End, Form, Swap, Trade
from engine.dallas.view import Investment, View
from engine.money import short_dollars

_TRIFLES = {Connect: "wheeled", Swap: "wheeled", Trade: "traded", End: "had nothing to discard"}


def line(turn: Turn, view: View, names: Sequence[str]) -> Strip:
    names = shortened(names)
    column = name_column(view, names)
    name = ink(f" {who(view, names, turn[0].seat)}", theme.STRONG).left(column)
    return join(name, gap(1), summary(turn, view, names, WIDTH - column - 1))


def name_column(view: View, names: Sequence[str]) -> int:
    return 2 + max(ink(who(view, names, seat)).width for seat in range(view.players))


def summary(turn: Turn, view: View, names: Sequence[str], width: int) -> Strip:
    thefts = _thefts(turn, view, names, width)
    investing = _investing(turn)
    if thefts.width + len(", ".join([*investing, "... "])) > width:
        kinds = dict.fromkeys(LOOKS[each.laid_on.kind].name for each in turn if each.laid_on)
        investing = [f"invested in {'+'.join(kinds)}"] * bool(investing)
    needed = [*investing, *_dealing(turn)]
    phrases = [*needed, *_trifles(turn)] or ["drew"] * (not thefts.width)
    for count in range(len(phrases), 0, -1):
        words = " " * bool(thefts.width) + ", ".join(phrases[:count]) + ", ..." * (count < len(needed))
        if thefts.width + len(words) <= width:
            return join(thefts, ink(words))
    return thefts


def _thefts(turn: Turn, view: View, names: Sequence[str], width: int) -> Strip:
    loot = sorted((each.stolen for each in turn if each.stolen), key=lambda each: each.owner != view.seat)
    if not loot:
        return Strip()
    colour = ROBBED if robs(turn, view.seat) else colours.LIGHT_RED

    def owner(seat: int) -> str:
        return "YOUR" if seat == view.seat else whose(view, names, seat)

    in_full = theme.listed([f"{owner(each.owner)} {_priced(each)}" for each in loot])
    by_owner = ", ".join(
        f"{owner(seat)} {'+'.join(LOOKS[each.kind].name for each in loot if each.owner == seat)}"
        for seat in dict.fromkeys(each.owner for each in loot)
    )
    pad = " " * (colour == ROBBED)
    wordings = [ink(f"{pad}STOLE {words}{pad}", colour) for words in (in_full, by_owner)]
    return wordings[0] if wordings[0].width <= width else wordings[1].part(0, width)


def _investing(turn: Turn) -> list[str]:
    """Each Investment once, as the turn left it."""
    verbs: dict[int, str] = {}
    latest = {played.laid_on.number: played.laid_on for played in turn if played.laid_on}
    for played in turn:
        move = played.move.use if isinstance(played.move, Trade) else played.move
        if isinstance(move, Form) and played.laid_on:
            verbs[played.laid_on.number] = "formed"
        elif isinstance(move, Add) and verbs.get(move.number, "grew") == "grew":
            verbs[move.number] = "protected" if move.card == JR else "grew"
    return [f"{verb} {_priced(latest[number], ' to' * (verb == 'grew'))}" for number, verb in verbs.items()]


def _dealing(turn: Turn) -> list[str]:
    moves = [played.move for played in turn]
    bought = [card for move in moves if isinstance(move, Buy) for card in move.cards]
    phrases = (
        [f"bought {_priced(bought[0]) if len(bought) == 1 else f'{len(bought)} cards'}"] if bought else []
    )
    return phrases + [f"discarded {_priced(move.card)}" for move in moves if isinstance(move, Discard)]


def _trifles(turn: Turn) -> list[str]:
    kinds = {type(played.move) for played in turn}
    return [words for kind, words in _TRIFLES.items() if kind in kinds]


def _priced(thing: Card | Investment, between: str = "") -> str:
    worth = thing.value if isinstance(thing, Card) else thing.worth
    return f"{LOOKS[thing.kind].name}{between} {short_dollars(worth)}"
