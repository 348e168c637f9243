"""A round cut down for speed, for the bots to try things on: a turn here takes microseconds.

A card is a plain kind and value, and money is counted in units of $100K. Nothing is checked, so the
caller makes only legal moves. The tests play whole rounds here and in the engine, and compare them.
"""

from bisect import insort
from collections.abc import Sequence

UNIT = 100_000
COMMODITIES = (0, 1, 2, 3, 4)  # numbered as in `Kind`; plain ints index a list faster
CASH = 5
JR = 6
EWING_KINDS = (*COMMODITIES, JR)
EWING = 10  # what an Ewing card is worth

Dallas = tuple[int, int]  # an Asset or Cash: its kind and its value
Piles = list[list[int]]  # for each commodity and then Cash, the values in rising order


class Stake:
    """An Investment. It `grows` if it takes Assets: it is open, or was stolen with a J.R."""

    __slots__ = ("grows", "kind", "number", "open", "owner", "protected", "worth")

    def __init__(
        self, number: int, owner: int, kind: int, worth: int, open: bool, protected: bool, grows: bool
    ) -> None:
        self.number = number
        self.owner = owner
        self.kind = kind
        self.worth = worth
        self.open = open
        self.protected = protected
        self.grows = grows

    def copy(self) -> "Stake":
        return Stake(self.number, self.owner, self.kind, self.worth, self.open, self.protected, self.grows)


class Hand:
    """The counts are always true. The cards themselves are there only if the bot sees or guesses them."""

    __slots__ = ("dallas_count", "ewing", "ewing_count", "piles")

    def __init__(self, piles: Piles, ewing: list[int], dallas_count: int, ewing_count: int) -> None:
        self.piles = piles
        self.ewing = ewing  # how many of each kind
        self.dallas_count = dallas_count
        self.ewing_count = ewing_count

    @classmethod
    def of(cls, dallas: list[Dallas], ewing: list[int]) -> "Hand":
        hand = cls([[], [], [], [], [], []], [0] * (JR + 1), len(dallas), len(ewing))
        for kind, value in dallas:
            insort(hand.piles[kind], value)
        for kind in ewing:
            hand.ewing[kind] += 1
        return hand

    def copy(self) -> "Hand":
        return Hand([*map(list.copy, self.piles)], self.ewing[:], self.dallas_count, self.ewing_count)

    def is_spent(self) -> bool:
        """Whether it is empty, or the discard will empty it."""
        return self.dallas_count <= 1 and not self.ewing_count


class Position:
    """Every move is made for `seat`, whose turn it is."""

    def __init__(
        self,
        seat: int,
        hands: list[Hand],
        row: Piles,
        stakes: list[Stake],
        deck: list[Dallas],
        ewing_deck: list[int],
        unplayed: list[int],
        formed: int,
        needs: Sequence[int],
    ) -> None:
        self.seat = seat
        self.hand = hands[seat]
        self.hands = hands
        self.row = row
        self.stakes = stakes
        self.deck = deck  # both decks have their top card last
        self.ewing_deck = ewing_deck
        self.unplayed = unplayed  # how many Ewing cards of each kind are not yet on an Investment
        self.formed = formed
        self.needs = needs  # what each seat lacked of the target when the round began
        self.over = False

    def copy(self) -> "Position":
        position = Position(
            self.seat,
            [hand.copy() for hand in self.hands],
            [*map(list.copy, self.row)],
            [stake.copy() for stake in self.stakes],
            self.deck[:],
            self.ewing_deck[:],
            self.unplayed[:],
            self.formed,
            self.needs,
        )
        position.over = self.over
        return position

    def scores(self) -> list[int]:
        scores = [-EWING * hand.ewing_count for hand in self.hands]
        for stake in self.stakes:
            scores[stake.owner] += stake.worth
        return scores

    def lacks(self) -> list[int]:
        """What each seat would lack of the target if the round ended now."""
        return [need - score for need, score in zip(self.needs, self.scores(), strict=True)]

    def connect(self, cash: int) -> None:
        hand = self.hand
        hand.piles[CASH].remove(cash)
        hand.dallas_count -= 1
        hand.ewing[self.ewing_deck.pop()] += 1
        hand.ewing_count += 1

    def swap(self, ewing: int) -> None:
        self.hand.ewing[ewing] -= 1
        self.ewing_deck.insert(0, ewing)
        self.hand.ewing[self.ewing_deck.pop()] += 1

    def draw(self) -> None:
        hand = self.hand
        for kind, value in self.deck[-2:]:
            insort(hand.piles[kind], value)
            hand.dallas_count += 1
        del self.deck[-2:]

    def form(self, kind: int, values: Sequence[int]) -> Stake:
        for value in values:
            self.hand.piles[kind].remove(value)
        self.hand.dallas_count -= 3
        self.formed += 1
        stake = Stake(self.formed, self.seat, kind, sum(values), False, False, False)
        self.stakes.append(stake)
        return stake

    def add(self, kind: int, value: int, stake: Stake) -> None:
        self.hand.piles[kind].remove(value)
        self.hand.dallas_count -= 1
        stake.worth += value

    def add_ewing(self, ewing: int, stake: Stake) -> None:
        self._lay_ewing(ewing, stake)

    def buy(self, cash: int, cards: Sequence[Dallas]) -> None:
        hand = self.hand
        hand.piles[CASH].remove(cash)
        hand.dallas_count += len(cards) - 1
        for kind, value in cards:
            self.row[kind].remove(value)
            insort(hand.piles[kind], value)

    def trade(self, give: int, take: int, value: int) -> None:
        """Change one kind for another. The caller's next move must form or add with the card taken."""
        piles = self.hand.piles
        self.row[take].remove(value)
        piles[give].remove(value)
        insort(self.row[give], value)
        insort(piles[take], value)

    def steal(self, ewing: int, prize: Stake, into: Stake | None) -> None:
        self._lay_ewing(ewing, prize)
        prize.owner = self.seat
        prize.grows = True
        if into:
            self.stakes.remove(prize)
            into.worth += prize.worth
            into.open |= prize.open
            into.protected |= prize.protected
            into.grows = True

    def end_turn(self, discard: Dallas | None) -> None:
        """With no card if the hand holds only Ewing cards, or nothing."""
        hand = self.hand
        if discard:
            kind, value = discard
            hand.piles[kind].remove(value)
            hand.dallas_count -= 1
            insort(self.row[kind], value)
        if self.deck and (hand.dallas_count or hand.ewing_count):
            self.seat = (self.seat + 1) % len(self.hands)
            self.hand = self.hands[self.seat]
        else:
            self.over = True

    def _lay_ewing(self, ewing: int, stake: Stake) -> None:
        self.hand.ewing[ewing] -= 1
        self.hand.ewing_count -= 1
        self.unplayed[ewing] -= 1
        stake.worth += EWING
        if ewing == JR:
            stake.protected = True
        else:
            stake.open = stake.grows = True
