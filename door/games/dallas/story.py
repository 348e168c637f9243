"""Moves in words: told, advised, or recapped in a line or two."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple, assert_never

from ansi import colours
from ansi.cells import cells
from ansi.colours import on
from ansi.frame import WIDTH, Strip, ink, join
from door.games.dallas.looks import LOOKS, named, shortened, who, whose
from door.games.dallas.piles import REMEMBERED
from door.text import listed
from door.ui import theme
from door.ui.parts import Event
from engine.dallas.after import after
from engine.dallas.cards import JR, Card
from engine.dallas.moves import Add, Buy, Connect, Discard, Draw, End, Form, Move, Quit, Steal, Swap, Trade
from engine.dallas.view import Investment, Played, View
from engine.money import short_dollars

Turn = Sequence[Played]

_ROBBED = on(colours.WHITE, colours.RED)
_LOOT = on(colours.YELLOW, colours.RED)
_MORE = " (and more)"


class _Deed(NamedTuple):
    do: str
    did: str
    what: str = ""
    how: str = ""  # which only someone who has yet to do it needs to know


class _Weight(IntEnum):
    """Where a recap is short of room, the lightest things are shortened first, and left out first."""

    WHEEL, TRADE, BUY, GROWTH, DISCARD, NEW, THEFT, ROBBERY = range(8)


class _Phrase(NamedTuple):
    weight: _Weight
    verb: str
    full: str
    brief: str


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


def numbered(view: View) -> list[tuple[int, Turn]]:
    """Every seat has a turn 1 in a round, then a turn 2."""
    return [(1 + at // view.players, turn) for at, turn in enumerate(turns(view))]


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
    events, short = [], shortened(names)
    for number, turn in numbered(view)[-view.players - 1 :]:
        if turn[0].seat != view.seat:
            words = f"Turn {number}: {tell_turn(turn, view, names)}"
            brief = full_stop(f"{short[turn[0].seat]} {summary(turn, view, short, WIDTH)}")
            events.append(Event(words, "bad" if robs(turn, view.seat) else "plain", brief))
            continue
        for i, played in enumerate(turn):
            if isinstance(played.move, Draw):
                events.append(Event(f"Turn {number}: {tell_draw(turn[: i + 1])}", "quiet"))
            elif not played.got:
                events.append(
                    Event(f"Turn {number}, move {i + 1}: {tell_turn([played], view, names)}", "quiet")
                )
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


def recap(
    turn: Turn, view: View, names: Sequence[str], width: int = WIDTH, height: int = 1, *, whole: bool = False
) -> Sequence[Strip]:
    """With `whole`, it takes more than `height` lines sooner than leave a move out.

    A turn that robbed the viewer is a red bar right across, which no card looks like.
    """
    short = shortened([who(view, names, seat) for seat in range(view.players)])
    column = 3 + max(len(cells(name)) for name in short)
    return _recap(tuple(turn), view.seat, tuple(short), column, width, height, whole)


@lru_cache(maxsize=REMEMBERED)  # it is painted again at each of the viewer's keys
def _recap(
    turn: Turn, viewer: int, names: Sequence[str], column: int, width: int, height: int, whole: bool
) -> tuple[Strip, ...]:
    robbed = robs(turn, viewer)
    strong, plain, alarm = (_ROBBED, _ROBBED, _LOOT) if robbed else (theme.STRONG, theme.TEXT, theme.ALARM)
    rows, phrases = [], _phrases(turn, viewer, names)
    if whole:
        height = max(height, _fewest_lines(phrases, width - column))
    for y, line in enumerate(_fitted(phrases, width - column, height)):
        name = ink("" if y else f" {names[turn[0].seat]}", strong).left(column, strong)
        row = join(name, *(ink(words, alarm if words.startswith("STOLE") else plain) for words in line))
        rows.append(row.left(width, _ROBBED) if robbed else row)
    return tuple(rows)


def summary(turn: Turn, view: View, names: Sequence[str], width: int, line_break: str = " ") -> str:
    """Every move, in one line if it can be."""
    phrases = _phrases(turn, view.seat, names)
    lines = _fitted(phrases, width, _fewest_lines(phrases, width))
    return line_break.join("".join(line).rstrip() for line in lines)


def _fewest_lines(phrases: Sequence[_Phrase], width: int) -> int:
    return len(_wrapped([(each.verb, each.brief) for each in phrases], "", width))


def _fitted(phrases: Sequence[_Phrase], width: int, height: int) -> list[list[str]]:
    """Lines of whole phrases, in the order of play. They end by saying if any had to be left out."""
    lightest = sorted(range(len(phrases)), key=lambda at: (phrases[at].weight, -at))
    for left_out in range(max(1, len(phrases))):
        for brief in range(left_out, len(phrases) + 1):
            gone, short = lightest[:left_out], lightest[:brief]
            said = [
                (each.verb, each.brief if at in short else each.full)
                for at, each in enumerate(phrases)
                if at not in gone
            ]
            lines = _wrapped(said, _MORE if gone else "", width)
            if len(lines) <= height and all(len(cells("".join(line).rstrip())) <= width for line in lines):
                return lines
    return [["made several moves"]]


def _wrapped(said: Sequence[tuple[str, str]], ending: str, width: int) -> list[list[str]]:
    """Neighbours share a verb, and a line breaks only at a comma."""
    phrases = []
    for verb, alike in groupby(said, lambda each: each[0]):
        things = [what for _, what in alike]
        phrases.append(f"{verb} {listed([*dict.fromkeys(things)] if verb == 'grew' else things)}".rstrip())
    phrases = phrases or ["drew"]
    lines: list[list[str]] = [[]]
    for words in filter(None, [*(f"{each}, " for each in phrases[:-1]), phrases[-1], ending]):
        if lines[-1] and len(cells("".join([*lines[-1], words]).rstrip())) > width:
            lines.append([])
        lines[-1].append(words)
    return lines


def _phrases(turn: Turn, viewer: int, names: Sequence[str]) -> list[_Phrase]:
    """Purchases one after another are told as one, and so are cards laid on one Investment."""
    phrases: list[_Phrase] = []
    run: list[Played] = []
    bought: list[Card] = []
    for played, following in zip(turn, [*(each.move for each in turn[1:]), None], strict=True):
        if isinstance(played.move, Buy):
            bought += played.move.cards
            if not isinstance(following, Buy):
                phrases.append(_buying(bought))
                bought = []
        elif phrase := _phrase(played, viewer, names):
            phrases.append(phrase)
        if played.laid_on and not played.stolen:
            run.append(played)
            if not (isinstance(following, Add) and following.number == played.laid_on.number):
                phrases.append(_laying(run))
                run = []
    return phrases


def _phrase(played: Played, viewer: int, names: Sequence[str]) -> _Phrase | None:
    match played.move:
        case Connect() | Swap():
            return _Phrase(_Weight.WHEEL, "wheeled", "for a Ewing card", "")
        case Trade(_, take):
            return _Phrase(_Weight.TRADE, "traded for", _priced(take), _name(take))
        case Steal() if loot := played.stolen:
            if loot.owner == viewer:
                return _Phrase(_Weight.ROBBERY, "STOLE YOUR", _priced(loot), _name(loot))
            return _Phrase(_Weight.THEFT, f"STOLE {names[loot.owner]}'s", _priced(loot), _name(loot))
        case Discard(card):
            return _Phrase(_Weight.DISCARD, "discarded", _priced(card), _name(card))
        case End():
            return _Phrase(_Weight.DISCARD, "had", "nothing to discard", "no discard")
    return None


def _buying(cards: Sequence[Card]) -> _Phrase:
    brief = _name(cards[0]) if len(cards) == 1 else f"{len(cards)} cards"
    return _Phrase(_Weight.BUY, "bought", listed([*map(_priced, cards)]), brief)


def _laying(run: Turn) -> _Phrase:
    moves = [each.move.use if isinstance(each.move, Trade) else each.move for each in run]
    investment = run[-1].laid_on
    assert investment
    name = _name(investment)
    if isinstance(moves[0], Form):
        return _Phrase(_Weight.NEW, "formed", _priced(investment), name)
    if any(isinstance(move, Add) and move.card == JR for move in moves):
        return _Phrase(_Weight.NEW, "made", f"{_priced(investment)} safe", f"{name} safe")
    return _Phrase(_Weight.GROWTH, "grew", f"{name} to {short_dollars(investment.worth)}", name)


def _name(thing: Card | Investment) -> str:
    return LOOKS[thing.kind].name


def _priced(thing: Card | Investment) -> str:
    return f"{_name(thing)} {short_dollars(thing.value if isinstance(thing, Card) else thing.worth)}"
