"""The deal-and-steal part of a turn, played as boldly as a stance allows."""

from typing import NamedTuple

from engine.dallas.bots.market import best_purchase, trade_to_add, trade_to_form
from engine.dallas.bots.table import CASH, COMMODITIES, EWING, JR, Stake, Table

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


CAREFUL = Stance()
ALL_IN = Stance(bold=COMMODITIES, final=True)
GOING_OUT = ALL_IN._replace(tidy=True)

RICH_PRIZE = 35  # worth stealing now, though it may be stolen back
GUARD_SHARE = 0.4  # protecting $1 is worth this much of stealing $1, which an opponent loses too
THREE_BONUS = 7  # for a purchase that completes a three
OPENER_BONUS = 15  # and more, if an Ewing card is waiting for that three
CLUTTER = 9  # the cost to a tidy stance of each useless card bought


def invest(table: Table, stance: Stance) -> None:
    """Make every move between the draw and the discard."""
    hand = table.hand
    homes = _homes(table)
    while True:
        if hand.ewing_count and table.stakes and stance.steals:
            _steal(table, homes, stance)
        if hand.ewing[JR] and stance.plays_jr and _play_jr(table, homes, stance):
            continue
        formed = _form(table, homes, stance)
        for home in homes:
            if home:
                _grow(table, home, homes, stance)
        bought = hand.piles[CASH] and stance.buys and _buy(table, homes, stance)
        if not bought and not (formed and hand.ewing[JR]):
            break
    if any(homes):
        _lay_the_rest(table, [home for home in homes if home], stance)


def _threats(table: Table, kind: int) -> int:
    """How many Ewing cards, in other hands or the deck, could steal an Investment in this commodity."""
    return table.unplayed[JR] + table.unplayed[kind] - table.hand.ewing[JR] - table.hand.ewing[kind]


def _dares(table: Table, kind: int, stance: Stance) -> bool:
    return kind in stance.bold or not _threats(table, kind)


def _homes(table: Table) -> Homes:
    homes: Homes = [None] * len(COMMODITIES)
    for it in table.stakes:
        if it.owner == table.seat:
            best = homes[it.kind]
            if not best or (it.grows, it.protected, it.worth) > (best.grows, best.protected, best.worth):
                homes[it.kind] = it
    return homes


def _prizes(table: Table) -> list[Stake]:
    """What could be stolen, richest first."""
    prizes = [stake for stake in table.stakes if stake.owner != table.seat and not stake.protected]
    if len(prizes) > 1:
        prizes.sort(key=lambda stake: -stake.worth)
    return prizes


def _steal(table: Table, homes: Homes, stance: Stance) -> None:
    """Steal with commodity cards, if the loot is rich or is likely to stay stolen."""
    ewing = table.hand.ewing
    for prize in _prizes(table):
        kind = prize.kind
        if ewing[kind]:
            home = homes[kind]
            keeps = ewing[JR] or (home and home.protected) or _threats(table, kind) <= 1
            if keeps or kind in stance.bold or prize.worth > RICH_PRIZE:
                table.steal(kind, prize, home)
                homes[kind] = home or prize


def _play_jr(table: Table, homes: Homes, stance: Stance) -> bool:
    """Play one J.R. where it does most, as a thief or as a guard. Returns whether it found a use."""
    piles = table.hand.piles
    best, loot = 0.0, None
    for prize in _prizes(table) if stance.steals else ():
        home = homes[prize.kind]
        sheltered = sum(piles[prize.kind]) + (home.worth if home and not home.protected else 0)
        if (merit := prize.worth + sheltered / 2) > best:
            best, loot = merit, prize
    if not (loot and stance.final):
        guarded, kind = max((_exposed(table, kind, homes[kind]), kind) for kind in COMMODITIES)
        if guarded * GUARD_SHARE > best:
            home = homes[kind] = homes[kind] or table.form(kind, piles[kind][-3:])
            table.add_ewing(JR, home)
            return True
    if loot:
        table.steal(JR, loot, homes[loot.kind])
        homes[loot.kind] = homes[loot.kind] or loot
    return loot is not None


def _exposed(table: Table, kind: int, home: Stake | None) -> int:
    """What a J.R. would make safe in this commodity, on the table and in the hand."""
    pile, openers = table.hand.piles[kind], table.hand.ewing[kind]
    if not home:
        return EWING * openers + sum(pile if openers else pile[-3:]) if len(pile) > 2 else 0
    if home.protected:
        return 0
    return home.worth + EWING * openers + (sum(pile) if home.grows or openers else 0)


def _form(table: Table, homes: Homes, stance: Stance) -> bool:
    """Form threes from the hand, and from pairs by trade. Returns whether it formed any."""
    hand = table.hand
    before = table.formed
    for kind in COMMODITIES:
        pile = hand.piles[kind]
        while len(pile) > 1 and (len(pile) > 2 or table.row[kind]) and not _has_outlet(table, homes[kind]):
            guard_waits = hand.ewing[JR] and stance.plays_jr and table.formed == before
            if not guard_waits and not _dares(table, kind, stance):
                break
            if len(pile) > 2:
                stake = table.form(kind, pile[-3:])
            elif stance.trades and (traded := trade_to_form(table, kind, _spares(table, homes, dig=True))):
                stake = traded
            else:
                break
            homes[kind] = homes[kind] or stake
    return table.formed > before


def _has_outlet(table: Table, home: Stake | None) -> bool:
    """Whether this Investment takes Assets, or an Ewing card in hand can make it."""
    return home is not None and (home.grows or table.hand.ewing[home.kind] > 0)


def _spares(table: Table, homes: Homes, dig: bool = False) -> list[int]:
    """The commodities to trade away, loneliest first. `dig` adds those that could be laid themselves."""
    hand = table.hand
    singles, pairs, useful = [], [], []
    for kind in COMMODITIES:
        if held := len(hand.piles[kind]):
            if _has_outlet(table, homes[kind]) or (held > 3 and hand.ewing[kind]):
                useful.append(kind)
            elif held % 3 == 1:
                singles.append(kind)
            elif held % 3 == 2:
                pairs.append(kind)
    return singles + pairs + useful if dig else singles + pairs


def _grow(table: Table, home: Stake, homes: Homes, stance: Stance) -> None:
    hand, kind = table.hand, home.kind
    safe = home.protected or _dares(table, kind, stance)
    while safe and hand.ewing[kind]:
        table.add_ewing(kind, home)
    if home.grows:
        # A trade is made even at a risk: it turns a spare card into money, and the row will not wait.
        if table.row[kind] and stance.trades:
            trade_to_add(table, home, _spares(table, homes))
        while safe and hand.piles[kind]:
            table.add(kind, hand.piles[kind][-1], home)


def _buy(table: Table, homes: Homes, stance: Stance) -> bool:
    """Make the best purchase that completes a three or grows an Investment. Returns whether it did."""
    hand = table.hand
    purse = hand.piles[CASH][-1]
    short, bonuses = [0] * (CASH + 1), [0] * (CASH + 1)
    tempted = False
    for kind in COMMODITIES:
        pile, wares = hand.piles[kind], table.row[kind]
        if not (_has_outlet(table, homes[kind]) or (hand.ewing[kind] and len(pile) > 2)):
            odd = len(pile) % 3
            short[kind] = 3 - odd
            bonuses[kind] = THREE_BONUS + sum(pile[:odd]) + OPENER_BONUS * hand.ewing[kind]
        if wares and len(wares) >= short[kind] and sum(wares[: short[kind] or 1]) <= purse:
            tempted = True
    if tempted and (purchase := best_purchase(table, short, bonuses, CLUTTER if stance.tidy else 0)):
        table.buy(*purchase)
        return True
    return False


def _lay_the_rest(table: Table, homes: list[Stake], stance: Stance) -> None:
    """Bank Cash, bar one card for the next wheel. On a final turn, bank it all and any idle J.R. too."""
    hand = table.hand
    cash, kept = hand.piles[CASH], 1 if table.ewing_deck and not stance.final else 0
    if len(cash) > kept:
        vaults = [home for home in homes if home.open and home.protected]
        vaults += [home for home in homes if home.open and _dares(table, home.kind, stance)]
        while vaults and len(cash) > kept:
            table.add(CASH, cash[-1], vaults[0])
    while stance.final and stance.plays_jr and hand.ewing[JR]:
        table.add_ewing(JR, homes[0])
