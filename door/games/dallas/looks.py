"""How each commodity and each seat is named, and the places on the table that a key can pick."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ansi import colours
from ansi.colours import on
from door.games.dallas.emblems import EMBLEMS
from door.labels import fit
from door.ui import parts
from engine.dallas.cards import Card, Kind
from engine.dallas.view import Investment, View
from engine.money import short_dollars


class Look(NamedTuple):
    name: str  # fits on a card
    card: int  # the colour of its cards
    text: int  # and of its name on black


LOOKS = {
    Kind.OIL: Look("Oil", on(colours.BLACK, colours.GREY), colours.WHITE),
    Kind.ESTATE: Look("Estate", on(colours.WHITE, colours.RED), colours.LIGHT_RED),
    # Black, because many terminals draw brown as yellow.
    Kind.LAND: Look("Land", on(colours.BLACK, colours.BROWN), colours.YELLOW),
    Kind.CATTLE: Look("Cattle", on(colours.WHITE, colours.MAGENTA), colours.PINK),
    Kind.SECURITIES: Look("Stocks", on(colours.BLACK, colours.CYAN), colours.LIGHT_CYAN),
    Kind.CASH: Look("Cash", on(colours.BLACK, colours.GREEN), colours.LIGHT_GREEN),
    Kind.JR: Look("J.R.", on(colours.WHITE, colours.BLUE), colours.LIGHT_BLUE),
}
EWING = LOOKS[Kind.JR].card  # the foot of every Ewing card
POINTED = on(colours.BLACK, colours.GREY)

_SHORT_NAME = 12


class Spot(NamedTuple):
    """A card in the hand or the row, an Investment by its number, or "alone" for a theft that joins none."""

    place: Literal["investment", "row", "hand", "alone"]
    what: Card | int = 0


class Box(NamedTuple):
    """Where a spot is drawn."""

    spot: Spot
    row: int
    column: int
    width: int
    height: int


def who(view: View, names: Sequence[str], seat: int) -> str:
    return "You" if seat == view.seat else names[seat]


def whose(view: View, names: Sequence[str], seat: int) -> str:
    return "your" if seat == view.seat else f"{names[seat]}'s"


def shortened(names: Sequence[str]) -> list[str]:
    """For where a line is short."""
    return [fit(name, _SHORT_NAME) for name in names]


def takes(investment: Investment) -> str:
    """Which Dallas cards it takes, if any."""
    if investment.open:
        return f"grows with {investment.kind.label} or Cash"
    return f"grows with {investment.kind.label}" if investment.stolen_by_jr else ""


def card_name(card: Card) -> str:
    """In the words on its face."""
    return card.label.replace(card.kind.label, LOOKS[card.kind].name)


def named(investment: Investment) -> str:
    return f"{investment.kind.label} {short_dollars(investment.worth)}"


def describe(investment: Investment) -> str:
    """As in "Oil $2.3M (at risk, grows with Oil or Cash)"."""
    state = ["safe" if investment.protected else "at risk", takes(investment)]
    return f"{named(investment)} ({', '.join(filter(None, state))})"


def card_part(card: Card) -> parts.Card:
    look, icon = LOOKS[card.kind], _icon(card.kind)
    if card.is_ewing:
        return parts.Card(str(card), card.label, look.name, look.card, badge="Ewing", icon=icon)
    return parts.Card(str(card), card.kind.label, look.name, look.card, short_dollars(card.value), icon=icon)


def investment_part(investment: Investment) -> parts.Card:
    kind, value = investment.kind, short_dollars(investment.worth)
    look = LOOKS[kind]
    return parts.Card(
        f"investment{investment.number}", kind.label, look.name, look.card, value, icon=_icon(kind)
    )


def _icon(kind: Kind) -> tuple[str, ...]:
    return tuple(EMBLEMS[kind].pixels.split())
