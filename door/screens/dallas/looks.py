"""How each commodity looks, and the places on the table that a key can pick."""

from typing import Literal, NamedTuple

from ansi import colours
from ansi.colours import on
from engine.dallas.cards import Card, Kind
from engine.dallas.view import Investment
from engine.money import short_dollars


class Look(NamedTuple):
    mark: str
    short_name: str
    card: int  # the colour of its cards
    text: int  # and of its name on black


LOOKS = {
    Kind.OIL: Look("δ", "Oil", on(colours.BLACK, colours.GREY), colours.WHITE),
    Kind.ESTATE: Look("∩", "Estate", on(colours.WHITE, colours.RED), colours.LIGHT_RED),
    # Black, because many terminals draw brown as yellow.
    Kind.LAND: Look("≈", "Land", on(colours.BLACK, colours.BROWN), colours.YELLOW),
    Kind.CATTLE: Look("¥", "Cattle", on(colours.WHITE, colours.MAGENTA), colours.PINK),
    Kind.SECURITIES: Look("%", "Secur.", on(colours.BLACK, colours.CYAN), colours.LIGHT_CYAN),
    Kind.CASH: Look("$", "Cash", on(colours.BLACK, colours.GREEN), colours.LIGHT_GREEN),
    Kind.JR: Look("*", "J.R.", on(colours.YELLOW, colours.BLUE), colours.LIGHT_BLUE),
}
EWING = LOOKS[Kind.JR].card


class Spot(NamedTuple):
    """A card in the hand or the row, an Investment by its number, or "alone" for a theft that joins none."""

    place: Literal["investment", "row", "hand", "alone"]
    what: Card | int = 0


def state(investment: Investment) -> str:
    words = ["open"] * investment.open + ["protected"] * investment.protected
    words += ["grows"] * (investment.stolen_by_jr and not investment.open)
    return ", ".join(words)


def describe(investment: Investment) -> str:
    """As in "Oil $2.3M (open)"."""
    words = state(investment)
    return f"{investment.kind.label} {short_dollars(investment.worth)}" + (f" ({words})" if words else "")
