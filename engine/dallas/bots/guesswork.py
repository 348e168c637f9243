"""Card counting: what a seat can know of the hidden cards, and deals that fit it."""

from collections import Counter
from random import Random
from typing import NamedTuple

from engine.dallas.bots.position import CASH, COMMODITIES, JR, UNIT, Dallas, Hand, Position
from engine.dallas.cards import DALLAS_DECK, EWING_DECK, Card
from engine.dallas.moves import Add, Buy, Connect, Discard, End, Form, Move, Steal, Swap, Trade
from engine.dallas.view import View

HANDS_TRIED = 8  # for each hand dealt to an opponent; the likelier ones are kept more often

# How often a hand like this would have played its last turn as the opponent did.
KEPT_CASH = 0.25  # for each Cash card held, when it did not connect
KEPT_JR = 0.1  # a J.R. held, when there was something to steal or protect
KEPT_THREE = 0.1  # a three held, by a player who holds nothing back
BROKE_SET = 0.2  # one or two more held of the commodity that it discarded
KEPT_IDLE_EWING = 0.5  # an Ewing card held with fewer than two Assets to go with it


class Rival:
    """What an opponent's play this round has given away."""

    def __init__(self) -> None:
        self.known: list[Card] = []  # certainly in its hand
        self.turns = 0
        self.rash = False  # it has formed an Investment and left it unprotected
        self.connected = False  # this and the rest are of its last turn
        self.had_use_for_jr = False
        self.discarded: int | None = None


class Guess(NamedTuple):
    """One way that the hidden cards could lie."""

    hands: dict[int, Hand]  # the opponents', by seat
    rash: list[bool]  # by seat, whether to imagine it holding nothing back
    deck: list[Dallas]
    ewing_deck: list[int]

    def dealt_on(self, position: Position) -> Position:
        """A copy of the position with these cards in the hidden places."""
        position = position.copy()
        for seat, hand in self.hands.items():
            position.hands[seat] = hand.copy()
        position.hand = position.hands[position.seat]
        position.deck, position.ewing_deck = self.deck[:], self.ewing_deck[:]
        return position


class Memory:
    """All that the seat has seen this round, boiled down."""

    def __init__(self, view: View) -> None:
        self._view = view
        self.rivals = {seat: Rival() for seat in range(view.players) if seat != view.seat}
        # Top first. A card that this seat swapped away is known, wherever it then goes.
        self.ewing_deck: list[Card | None] = [None] * (len(EWING_DECK) - view.players)
        self._follow_cards()
        self._watch_habits()
        unseen = Counter(DALLAS_DECK + EWING_DECK)
        unseen.subtract((*view.hand, *view.row, *view.spent, *filter(None, self.ewing_deck)))
        unseen.subtract(card for it in view.investments for card in it.cards)
        unseen.subtract(card for rival in self.rivals.values() for card in rival.known)
        self._dallas, self._ewing = _split(list(unseen.elements()))

    def guess(self, rng: Random) -> Guess:
        dallas, ewing = self._dallas[:], self._ewing[:]
        hands, rash = {}, [False] * self._view.players
        for seat, rival in self.rivals.items():
            # A rash player seldom gets through a turn without showing it.
            rash[seat] = rival.rash or rng.random() < 0.5 ** (1 + rival.turns)
            hands[seat] = self._deal_hand(seat, rash[seat], dallas, ewing, rng)
        rng.shuffle(dallas)
        rng.shuffle(ewing)
        ewing_deck = [int(card.kind) if card else ewing.pop() for card in reversed(self.ewing_deck)]
        return Guess(hands, rash, dallas, ewing_deck)

    def _deal_hand(self, seat: int, rash: bool, dallas: list[Dallas], ewing: list[int], rng: Random) -> Hand:
        """Take an opponent's unknown cards out of `dallas` and `ewing`."""
        rival, view = self.rivals[seat], self._view
        known_dallas, known_ewing = _split(rival.known)
        ewing_count = view.ewing_counts[seat] - len(known_ewing)
        dallas_count = view.hand_sizes[seat] - len(rival.known) - ewing_count
        tries = [
            (rng.sample(dallas, dallas_count), rng.sample(ewing, ewing_count))
            for _ in range(HANDS_TRIED if rival.turns else 1)
        ]
        hands = [Hand.of(known_dallas + cards, known_ewing + kinds) for cards, kinds in tries]
        (pick,) = rng.choices(range(len(hands)), [_likelihood(hand, rival, rash) for hand in hands])
        for card in tries[pick][0]:
            dallas.remove(card)
        for kind in tries[pick][1]:
            ewing.remove(kind)
        return hands[pick]

    def _follow_cards(self) -> None:
        for played in self._view.history:
            move, rival = played.move, self.rivals.get(played.seat)
            taken = list(move.cards) if isinstance(move, Buy) else []
            if isinstance(move, Swap):
                self.ewing_deck.append(move.card)
                if rival:  # any of its Ewing cards may have gone
                    rival.known = [card for card in rival.known if not card.is_ewing]
            if isinstance(move, Connect | Swap) and (top := self.ewing_deck.pop(0)):
                taken = [top]
            if rival:
                for card in _parted_with(move):
                    if card in rival.known:
                        rival.known.remove(card)
                rival.known += taken

    def _watch_habits(self) -> None:
        exposed: set[int] = set()  # the numbers of the unprotected Investments
        this_turn: list[Move] = []
        formed: set[int] = set()
        for played in self._view.history:
            move, rival = played.move, self.rivals.get(played.seat)
            this_turn.append(move)
            if played.stolen:
                exposed.discard(played.stolen.number)
            if laid_on := played.laid_on:
                (exposed.discard if laid_on.protected else exposed.add)(laid_on.number)
                if isinstance(move.use if isinstance(move, Trade) else move, Form):
                    formed.add(laid_on.number)
            if isinstance(move, Discard | End):
                if rival:
                    rival.turns += 1
                    rival.rash |= bool(formed & exposed)
                    rival.connected = isinstance(this_turn[0], Connect)
                    rival.had_use_for_jr = bool(exposed)
                    rival.discarded = move.card.kind if isinstance(move, Discard) else None
                this_turn, formed = [], set()


def _likelihood(hand: Hand, rival: Rival, rash: bool) -> float:
    if not rival.turns:
        return 1.0
    odds = 1.0 if rival.connected else KEPT_CASH ** len(hand.piles[CASH])
    has_three = False
    for kind in COMMODITIES:
        held = len(hand.piles[kind])
        has_three |= held > 2
        if kind == rival.discarded and held in (1, 2):
            odds *= BROKE_SET
        if hand.ewing[kind] and held < 2:
            odds *= KEPT_IDLE_EWING
    if has_three and rash:
        odds *= KEPT_THREE
    if hand.ewing[JR] and (rival.had_use_for_jr or has_three):
        odds *= KEPT_JR
    return odds


def _parted_with(move: Move) -> list[Card]:
    """The cards that a move is seen to take out of a hand."""
    match move:
        case Connect(card) | Buy(card) | Add(card) | Steal(card) | Discard(card):
            return [card]
        case Form(cards):
            return list(cards)
        case Trade(give, take, use):
            cards_laid = _parted_with(use)
            cards_laid.remove(take)
            return [give, *cards_laid]
    return []


def _split(cards: list[Card]) -> tuple[list[Dallas], list[int]]:
    dallas = [(int(card.kind), card.value // UNIT) for card in cards if not card.is_ewing]
    return dallas, [int(card.kind) for card in cards if card.is_ewing]
