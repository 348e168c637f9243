"""The deal-and-steal part of a turn, played as boldly as a stance allows."""

from typing import NamedTuple

from engine.dallas.bots.market import best_purchase, trade_to_add, trade_to_form
from engine.dallas.bots.position import CASH, COMMODITIES, EWING, JR, Position, Stake

# For each commodity, the mover's best Investment to build on. The steps of a turn keep it up to date.
Homes = list[Stake | None]


class Stance(NamedTuple):
    bold: tuple[int, ...] = ()  # the commodities to lay down even where they could be stolen
    final: bool = False  # play as if there were no next turn: keep nothing for later
    tidy: bool = False  # shun a purchase that brings cards with no use
    steals: bool = True
    trades: bool = True
    buys: bool = True
    plays_jr: bool = True
    grabs: bool = False  # steal whatever can be stolen, and keep a J.R. for that alone


CAREFUL = Stance()
ALL_IN = Stance(bold=COMMODITIES, final=True)
GOING_OUT = ALL_IN._replace(tidy=True)

RICH_PRIZE = 35  # worth stealing now, though it may be stolen back
GUARD_SHARE = 0.4  # protecting $1 is worth this much of stealing $1, which an opponent loses too
THREE_BONUS = 7  # for a purchase that completes a three
OPENER_BONUS = 15  # and more, if an Ewing card is waiting for that three
CLUTTER = 9  # the cost to a tidy stance of each useless card bought


def invest(position: Position, stance: Stance) -> None:
    """Make every move between the draw and the discard."""
    hand = position.hand
    homes = _homes(position)
    while True:
        if hand.ewing_count and position.stakes and stance.steals:
            _steal(position, homes, stance)
        if hand.ewing[JR] and stance.plays_jr and _play_jr(position, homes, stance):
            continue
        formed = _form(position, homes, stance)
        for home in homes:
            if home:
                _grow(position, home, homes, stance)
        bought = hand.piles[CASH] and stance.buys and _buy(position, homes, stance)
        if not bought and not (formed and hand.ewing[JR]):
            break
    if any(homes):
        _lay_the_rest(position, [home for home in homes if home], stance)


def threats(position: Position, kind: int) -> int:
    """How many Ewing cards, in other hands or the deck, could steal an Investment in this commodity."""
    return (
        position.unplayed[JR] + position.unplayed[kind] - position.hand.ewing[JR] - position.hand.ewing[kind]
    )


def _dares(position: Position, kind: int, stance: Stance) -> bool:
    return kind in stance.bold or not threats(position, kind)


def _homes(position: Position) -> Homes:
    homes: Homes = [None] * len(COMMODITIES)
    for it in position.stakes:
        if it.owner == position.seat:
            best = homes[it.kind]
            if not best or (it.grows, it.protected, it.worth) > (best.grows, best.protected, best.worth):
                homes[it.kind] = it
    return homes


def _prizes(position: Position) -> list[Stake]:
    """What could be stolen, richest first."""
    prizes = [stake for stake in position.stakes if stake.owner != position.seat and not stake.protected]
    if len(prizes) > 1:
        prizes.sort(key=lambda stake: -stake.worth)
    return prizes


def _steal(position: Position, homes: Homes, stance: Stance) -> None:
    """Steal with commodity cards, if the loot is rich or is likely to stay stolen."""
    ewing = position.hand.ewing
    for prize in _prizes(position):
        kind = prize.kind
        if ewing[kind]:
            home = homes[kind]
            keeps = ewing[JR] or (home and home.protected) or threats(position, kind) <= 1
            if keeps or stance.grabs or kind in stance.bold or prize.worth > RICH_PRIZE:
                position.steal(kind, prize, home)
                homes[kind] = home or prize


def _play_jr(position: Position, homes: Homes, stance: Stance) -> bool:
    """Play one J.R. where it does most, as a thief or as a guard. Returns whether it found a use."""
    piles = position.hand.piles
    best, loot = 0.0, None
    for prize in _prizes(position) if stance.steals else ():
        home = homes[prize.kind]
        sheltered = sum(piles[prize.kind]) + (home.worth if home and not home.protected else 0)
        if (merit := prize.worth + sheltered / 2) > best:
            best, loot = merit, prize
    guards = not loot if stance.final else not stance.grabs
    if guards:
        guarded, kind = max((_exposed(position, kind, homes[kind]), kind) for kind in COMMODITIES)
        if guarded * GUARD_SHARE > best:
            home = homes[kind] = homes[kind] or position.form(kind, piles[kind][-3:])
            position.add_ewing(JR, home)
            return True
    if loot:
        position.steal(JR, loot, homes[loot.kind])
        homes[loot.kind] = homes[loot.kind] or loot
    return loot is not None


def _exposed(position: Position, kind: int, home: Stake | None) -> int:
    """What a J.R. would make safe in this commodity, on the table and in the hand."""
    pile, openers = position.hand.piles[kind], position.hand.ewing[kind]
    if not home:
        return EWING * openers + sum(pile if openers else pile[-3:]) if len(pile) > 2 else 0
    if home.protected:
        return 0
    return home.worth + EWING * openers + (sum(pile) if home.grows or openers else 0)


def _form(position: Position, homes: Homes, stance: Stance) -> bool:
    """Form threes from the hand, and from pairs by trade. Returns whether it formed any."""
    hand = position.hand
    before = position.formed
    for kind in COMMODITIES:
        pile = hand.piles[kind]
        while (
            len(pile) > 1 and (len(pile) > 2 or position.row[kind]) and not _has_outlet(position, homes[kind])
        ):
            guard_waits = (
                hand.ewing[JR] and stance.plays_jr and not stance.grabs and position.formed == before
            )
            if not guard_waits and not _dares(position, kind, stance):
                break
            if len(pile) > 2:
                stake = position.form(kind, pile[-3:])
            elif stance.trades and (
                traded := trade_to_form(position, kind, _spares(position, homes, dig=True))
            ):
                stake = traded
            else:
                break
            homes[kind] = homes[kind] or stake
    return position.formed > before


def _has_outlet(position: Position, home: Stake | None) -> bool:
    """Whether this Investment takes Assets, or an Ewing card in hand can make it."""
    return home is not None and (home.grows or position.hand.ewing[home.kind] > 0)


def _spares(position: Position, homes: Homes, dig: bool = False) -> list[int]:
    """The commodities to trade away, loneliest first. `dig` adds those that could be laid themselves."""
    hand = position.hand
    singles, pairs, useful = [], [], []
    for kind in COMMODITIES:
        if held := len(hand.piles[kind]):
            if _has_outlet(position, homes[kind]) or (held > 3 and hand.ewing[kind]):
                useful.append(kind)
            elif held % 3 == 1:
                singles.append(kind)
            elif held % 3 == 2:
                pairs.append(kind)
    return singles + pairs + useful if dig else singles + pairs


def _grow(position: Position, home: Stake, homes: Homes, stance: Stance) -> None:
    hand, kind = position.hand, home.kind
    safe = home.protected or _dares(position, kind, stance)
    while safe and hand.ewing[kind]:
        position.add_ewing(kind, home)
    if home.grows:
        # A trade is made even at a risk: it turns a spare card into money, and the row will not wait.
        if position.row[kind] and stance.trades:
            trade_to_add(position, home, _spares(position, homes))
        while safe and hand.piles[kind]:
            position.add(kind, hand.piles[kind][-1], home)


def _buy(position: Position, homes: Homes, stance: Stance) -> bool:
    """Make the best purchase that completes a three or grows an Investment. Returns whether it did."""
    hand = position.hand
    purse = hand.piles[CASH][-1]
    short, tempted = [0] * (CASH + 1), False
    for kind in COMMODITIES:
        held, wares, home = len(hand.piles[kind]), position.row[kind], homes[kind]
        if not ((home and home.grows) or (hand.ewing[kind] and (home or held > 2))):
            short[kind] = 3 - held % 3
        if wares and not tempted:
            tempted = len(wares) >= short[kind] and sum(wares[: short[kind] or 1]) <= purse
    if not tempted:
        return False
    bonuses = [
        THREE_BONUS + sum(hand.piles[kind][: 3 - lack]) + OPENER_BONUS * hand.ewing[kind] if lack else 0
        for kind, lack in enumerate(short)
    ]
    if purchase := best_purchase(position, short, bonuses, CLUTTER if stance.tidy else 0):
        position.buy(*purchase)
        return True
    return False


def _lay_the_rest(position: Position, homes: list[Stake], stance: Stance) -> None:
    """Bank Cash, bar one card for the next wheel. On a final turn, bank it all and any idle J.R. too."""
    hand = position.hand
    cash, kept = hand.piles[CASH], 1 if position.ewing_deck and not stance.final else 0
    if len(cash) > kept:
        vaults = [home for home in homes if home.open and home.protected]
        vaults += [home for home in homes if home.open and _dares(position, home.kind, stance)]
        while vaults and len(cash) > kept:
            position.add(CASH, cash[-1], vaults[0])
    while stance.final and stance.plays_jr and hand.ewing[JR]:
        position.add_ewing(JR, homes[0])
