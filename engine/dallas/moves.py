"""The moves of Dallas. `str(move)` is the text in a record, and `parse_move` reads it back."""

from dataclasses import dataclass

from engine.dallas.cards import CARDS, Card
from engine.errors import IllegalMove, quoted


def _words(*parts: object) -> str:
    return " ".join(map(str, parts))


@dataclass(frozen=True, slots=True)
class Connect:
    """Wheel by spending Cash on the top Ewing card."""

    cash: Card

    def __str__(self) -> str:
        return _words("connect", self.cash)


@dataclass(frozen=True, slots=True)
class Swap:
    """Wheel by swapping an Ewing card for the top one. Other seats see it with no card."""

    card: Card | None

    def __str__(self) -> str:
        return _words("swap", self.card or "?")


@dataclass(frozen=True, slots=True)
class Draw:
    def __str__(self) -> str:
        return "draw"


@dataclass(frozen=True, slots=True)
class Form:
    cards: tuple[Card, ...]

    def __post_init__(self) -> None:
        # The order of the cards means nothing, so equal moves compare equal.
        object.__setattr__(self, "cards", tuple(sorted(self.cards)))

    def __str__(self) -> str:
        return _words("form", *self.cards)


@dataclass(frozen=True, slots=True)
class Add:
    card: Card
    number: int

    def __str__(self) -> str:
        return _words("add", self.card, self.number)


@dataclass(frozen=True, slots=True)
class Buy:
    cash: Card
    cards: tuple[Card, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "cards", tuple(sorted(self.cards)))

    def __str__(self) -> str:
        return _words("buy", self.cash, *self.cards)


@dataclass(frozen=True, slots=True)
class Trade:
    """`use` is the Form or Add, with the taken card in it, that must follow at once."""

    give: Card
    take: Card
    use: Form | Add

    def __str__(self) -> str:
        if isinstance(self.use, Add):
            return _words("trade", self.give, self.take, "add", self.use.number)
        pair = list(self.use.cards)
        pair.remove(self.take)
        return _words("trade", self.give, self.take, "form", *pair)


@dataclass(frozen=True, slots=True)
class Steal:
    card: Card
    number: int
    into: int | None = None

    def __str__(self) -> str:
        return _words("steal", self.card, self.number, *(() if self.into is None else ("into", self.into)))


@dataclass(frozen=True, slots=True)
class Discard:
    card: Card

    def __str__(self) -> str:
        return _words("discard", self.card)


@dataclass(frozen=True, slots=True)
class End:
    """End a turn that has nothing to discard."""

    def __str__(self) -> str:
        return "end"


@dataclass(frozen=True, slots=True)
class Quit:
    def __str__(self) -> str:
        return "quit"


Dealing = Form | Add | Buy | Trade | Steal  # the moves between the draw and the discard
Move = Connect | Swap | Draw | Dealing | Discard | End | Quit


def parse_move(text: str) -> Move:
    match text.split(" "):
        case ["connect", cash]:
            return Connect(_card(cash))
        case ["swap", card]:
            return Swap(_card(card))
        case ["draw"]:
            return Draw()
        case ["form", *cards]:
            return Form(tuple(map(_card, cards)))
        case ["add", card, number]:
            return Add(_card(card), _number(number))
        case ["buy", cash, *cards]:
            return Buy(_card(cash), tuple(map(_card, cards)))
        case ["trade", give, take, "add", number]:
            return Trade(_card(give), _card(take), Add(_card(take), _number(number)))
        case ["trade", give, take, "form", *pair]:
            return Trade(_card(give), _card(take), Form(tuple(map(_card, (take, *pair)))))
        case ["steal", card, number]:
            return Steal(_card(card), _number(number))
        case ["steal", card, number, "into", own]:
            return Steal(_card(card), _number(number), _number(own))
        case ["discard", card]:
            return Discard(_card(card))
        case ["end"]:
            return End()
        case ["quit"]:
            return Quit()
    raise IllegalMove(f"{quoted(text)} is not a move.")


def _card(word: str) -> Card:
    if word not in CARDS:
        raise IllegalMove(f"{quoted(word)} is not a card.")
    return CARDS[word]


def _number(word: str) -> int:
    if not (word.isascii() and word.isdigit() and len(word) < 10) or word.startswith("0"):
        raise IllegalMove(f"{quoted(word)} is not an Investment's number.")
    return int(word)
