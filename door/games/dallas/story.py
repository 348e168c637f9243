"""Moves in words: told, advised, or squeezed onto one line with thefts first."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import compress, groupby
from operator import attrgetter
from typing import NamedTuple, assert_never

from ansi import colours
from ansi.cells import cells
from ansi.colours import on
from ansi.frame import WIDTH, Strip, ink, join
from door.games.dallas.looks import LOOKS, named, shortened, who, whose
from door.games.dallas.piles import REMEMBERED
from door.ui import theme
from door.ui.parts import Event
from door.ui.theme import listed
from engine.dallas.after import after
from engine.dallas.cards import JR, Card
from engine.dallas.moves import Add, Buy, Connect, Discard, Draw, End, Form, Move, Quit, Steal, Swap, Trade
from engine.dallas.view import Investment, Played, View
from engine.money import short_dollars

Turn = Sequence[Played]
_Wordings = Sequence[str]  # of one part of a turn, the fullest first

_ROBBED = on(colours.WHITE, colours.RED)
_LOOT = on(colours.YELLOW, colours.RED)


class _Deed(NamedTuple):
    do: str
    did: str
    what: str = ""
    how: str = ""  # which only someone who has yet to do it needs to know


class _Part(IntEnum):
    """In the order of telling."""

    THEFT, WHEEL, BUY, TRADE, INVEST, DISCARD = range(6)


# Each mention takes that part on to its next wording. What the table shows anyway goes first.
_SQUEEZES = (
    *(_Part.WHEEL, _Part.TRADE, _Part.BUY, _Part.INVEST, _Part.DISCARD, _Part.BUY),
    *(_Part.DISCARD, _Part.THEFT, _Part.INVEST, _Part.THEFT, _Part.INVEST, _Part.THEFT, _Part.TRADE),
)


def labels(cards: Sequence[Card]) -> str:
    return listed([card.label for card in cards])


def by_commodity(cards: Sequence[Card]) -> str:
    """As in "Oil $200K $500K; Cash $1M; J.R."."""
    dallas = sorted(card for card in cards if not card.is_ewing)
    groups = [
        " ".join([kind.label, *(short_dollars(card.value) for card in alike)])
        for kind, alike in groupby(dallas, lambda card: card.kind)
    ]
    return "; ".join(groups + [card.label for card in cards if card.is_ewing]) or "nothing"


def full_stop(words: str) -> str:
    """J.R. brings its own."""
    return words.removesuffix(".") + "."


def turns(view: View) -> list[Turn]:
    return [list(moves) for _, moves in groupby(view.history, lambda played: played.seat)]


def robs(turn: Turn, seat: int) -> bool:
    return any(played.stolen and played.stolen.owner == seat for played in turn)


def tell_turn(turn: Turn, view: View, names: Sequence[str]) -> str:
    return f"{who(view, names, turn[0].seat)} {tell_moves(turn, view, names)}"


def tell_moves(turn: Turn, view: View, names: Sequence[str]) -> str:
    moves = (played for played in turn if not isinstance(played.move, Draw))
    deeds = (deed for played in moves for deed in _deeds(played, view, names))
    return full_stop(listed([f"{deed.did} {deed.what}".rstrip() for deed in deeds]) or "drew")


def tell_draw(turn: Turn, name: Callable[[Card], str] = attrgetter("label")) -> str:
    """What the viewer's own wheel and draw brought."""
    *wheel, draw = (listed([*map(name, played.got)]) for played in turn if played.got)
    return f"You {f'got {wheel[0]}, and ' if wheel else ''}drew {draw}."


def lately(view: View, names: Sequence[str]) -> list[Event]:
    """The last time round the table, and the viewer's own moves one by one.

    Plain text leaves out a paragraph that it has just told, so no two of these are alike.
    """
    events = []
    for number, turn in list(enumerate(turns(view), 1))[-view.players - 1 :]:
        if turn[0].seat != view.seat:
            words = f"Turn {number}: {tell_turn(turn, view, names)}"
            events.append(Event(words, "bad" if robs(turn, view.seat) else "plain"))
            continue
        for i, played in enumerate(turn):
            if isinstance(played.move, Draw):
                events.append(Event(f"Turn {number}: {tell_draw(turn[: i + 1])}"))
            elif not played.got:
                events.append(Event(f"Turn {number}, move {i + 1}: {tell_turn([played], view, names)}"))
    return events


def advise(move: Move, view: View, names: Sequence[str]) -> str:
    """For a move that the viewer could make now."""
    deeds = _deeds(after(view, move).history[-1], view, names)
    words = ", and ".join(" ".join(filter(None, [deed.do, deed.what, deed.how])) for deed in deeds)
    if isinstance(move, Connect | Swap | Add):  # their keys have other names than their deeds
        words = f"{'add' if isinstance(move, Add) else 'wheel'}: {words}"
    return full_stop(words[0].upper() + words[1:])


def _deeds(played: Played, view: View, names: Sequence[str]) -> list[_Deed]:
    match move := played.move:
        case Connect(cash):
            return [_Deed("spend", "spent", f"{cash.label} on a Ewing card")]
        case Swap(card):
            return [
                _Deed("swap", "swapped", card.label if card else "a Ewing card", "for the top Ewing card")
            ]
        case Draw():
            return [_Deed("draw", "drew", how="without wheeling")]
        case Form() | Add():
            return [_investment_deed(move, played)]
        case Buy(cash, cards):
            return [_Deed("buy", "bought", labels(cards), f"with {cash.label}")]
        case Trade(give, take, use):
            investing = _investment_deed(use, played)._replace(how="")
            return [_Deed("trade", "traded", f"{give.label} for {take.label}"), investing]
        case Steal():
            return [_theft_deed(move, played, view, names)]
        case Discard(card):
            return [_Deed("discard", "discarded", card.label)]
        case End():
            return [_Deed("end your turn", "had nothing to discard")]
        case Quit():
            return [_Deed("end the game", "ended the game")]
        case _:
            assert_never(move)


def _investment_deed(move: Form | Add, played: Played) -> _Deed:
    assert played.laid_on
    name, worth = played.laid_on.kind.label, short_dollars(played.laid_on.worth)
    if isinstance(move, Form):
        values = listed([short_dollars(card.value) for card in move.cards])
        return _Deed("form", "formed", f"{name} ({worth})", f"from {values}")
    how = f"with {move.card.label}"
    if move.card == JR:
        return _Deed("protect", "protected", f"{name} ({worth})", how)
    if move.card.is_ewing and played.laid_on.cards.count(move.card) == 1:
        return _Deed("open", "opened", f"{name} ({worth}) to more cards", how)
    return _Deed("grow", "grew", f"{name} to {worth}", how)


def _theft_deed(move: Steal, played: Played, view: View, names: Sequence[str]) -> _Deed:
    loot = played.stolen
    assert loot
    what = f"{whose(view, names, loot.owner)} {loot.kind.label} ({short_dollars(loot.worth)})"
    home = view.investment(move.into) if move.into else None
    joining = f"and join it to your {named(home)}" if home else ""
    if move.card == JR:
        return _Deed("steal", "stole", f"{what} with J.R.", joining)
    return _Deed("steal", "stole", what, f"with {move.card.label} {joining}".rstrip())


def line(turn: Turn, view: View, names: Sequence[str]) -> Strip:
    """A turn that robbed the viewer is a red bar right across, which no card looks like."""
    short = shortened([who(view, names, seat) for seat in range(view.players)])
    column = 2 + max(len(cells(name)) for name in short)
    thefts = tuple(_thefts(turn, view.seat, short))
    return _line(tuple(turn), short[turn[0].seat], column, thefts, robs(turn, view.seat))


@lru_cache(maxsize=REMEMBERED)  # the other seats mostly get the same line
def _line(turn: Turn, mover: str, column: int, thefts: _Wordings, robbed: bool) -> Strip:
    colour = _ROBBED if robbed else theme.STRONG
    name = ink(f" {mover}", colour).left(column + 1, colour)
    theft, rest = _fitted(turn, thefts, WIDTH - name.width)
    if robbed:
        return join(name, ink(theft, _LOOT), ink(rest, _ROBBED)).left(WIDTH, _ROBBED)
    return join(name, ink(theft, theme.ALARM), ink(rest))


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
    more = f" and {len(loot) - mine} more" if mine < len(loot) else ""
    wordings = (
        listed([f"{owner} {_all_priced(some)}" for owner, some in by_owner.items()]),
        listed([f"{owner} {_kinds(some)}" for owner, some in by_owner.items()]),
        f"YOUR {_kinds(loot[:mine])}{more}" if mine else _kinds(loot),
        f"{len(loot)} ({mine} YOURS)" if mine else f"{len(loot)}",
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
    sums = listed([f"{LOOKS[each.kind].name} to {short_dollars(each.worth)}" for each in grown])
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
    return listed(
        [
            f"{LOOKS[thing.kind].name} {short_dollars(worth)}"
            for thing, worth in zip(things, worths, strict=True)
        ]
    )


def _kinds(things: Sequence[Card | Investment]) -> str:
    return "+".join(LOOKS[thing.kind].name for thing in things)
