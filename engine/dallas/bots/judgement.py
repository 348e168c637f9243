"""The rules of thumb for wheeling and discarding.

They read only the mover's hand and what is public. The figures are points, good only for comparing one
choice with another, and were tuned by self-play and then rounded.
"""

from engine.dallas.bots.position import CASH, COMMODITIES, EWING_KINDS, JR, Dallas, Position

# The use of an Ewing card.
JR_USE = 29
USE_BY_ASSETS_HELD = (-23, -11, 13, 34)  # with nothing to lay it on, it costs $1M and bars going out
THREE_IN_SIGHT = 7  # the row holds the rest of a three
LAID_AT_ONCE = 26  # there is an Investment for it
LOOT = 2.5  # for each $100K that it would steal

# Wheeling is better than those figures say: the new card can itself be swapped next turn.
CONNECT_BONUS = 8
SPARE_CASH_BONUS = 4  # for each other Cash card held
CASH_COST = 0.6  # for each $100K spent
SWAP_BONUS = 10

# The loss in discarding an Asset, by how many of its commodity are held.
LOSS_ALONE = (0, 0, 12, 16, 0, 5, 16)  # a fourth card is as spare as a single one
LOSS_WITH_EWING = (0, 2, 21, 25, 14, 14, 14)
EWING_TO_COME = 4  # for each Ewing card of its commodity that may yet be drawn
FITS_OWN = 4
FITS_LOOT = 7  # it would fit an Investment that may be stolen
FEEDS_RIVAL = 0.7  # for each $100K that an opponent could take from the row and add
DEAR = 2  # it is worth $800K or more
TRADES = 2.5  # the row has a wanted card of the same value
CASH_LOSS = 16
SPARE_CASH_LOSS = 12


def wheel(position: Position, appetite: float = CONNECT_BONUS) -> bool:
    """Connect or swap, if an unseen Ewing card promises more than it costs. Returns whether it did."""
    if not position.ewing_deck:
        return False
    hand = position.hand
    uses = _ewing_uses(position)
    total, unseen, worst = 0.0, 0, JR
    for kind in EWING_KINDS:
        count = position.unplayed[kind] - hand.ewing[kind]
        total += count * uses[kind]
        unseen += count
        if hand.ewing[kind] and uses[kind] < uses[worst]:
            worst = kind
    hope = total / unseen
    swap = hope + SWAP_BONUS - uses[worst] if worst != JR else 0.0
    cash = hand.piles[CASH]
    connect = hope + appetite + SPARE_CASH_BONUS * (len(cash) - 1) - CASH_COST * cash[0] if cash else 0.0
    if connect > max(swap, 0):
        position.connect(cash[0])
    elif swap > 0:
        position.swap(worst)
    else:
        return False
    return True


def _ewing_uses(position: Position) -> list[float]:
    uses: list[float] = [JR_USE] * (JR + 1)
    for kind in COMMODITIES:
        held = len(position.hand.piles[kind])
        uses[kind] = USE_BY_ASSETS_HELD[held if held < 3 else 3]
        if held < 3 <= held + len(position.row[kind]):
            uses[kind] += THREE_IN_SIGHT
    for stake in position.stakes:
        if stake.owner == position.seat:
            uses[stake.kind] = max(uses[stake.kind], LAID_AT_ONCE)
        elif not stake.protected:
            uses[stake.kind] = max(uses[stake.kind], LAID_AT_ONCE + LOOT * stake.worth)
    return uses


def discard(position: Position) -> None:
    """End the turn with the card that is least loss."""
    position.end_turn(min(discards(position))[1] if position.hand.dallas_count else None)


def discards(position: Position) -> list[tuple[float, Dallas]]:
    """The cards worth thinking of, each with the loss in parting with it."""
    piles, ewing = position.hand.piles, position.hand.ewing
    fits, feeds = [0] * CASH, [0.0] * CASH
    for stake in position.stakes:
        kind = stake.kind
        if stake.owner != position.seat:
            if stake.grows:
                feeds[kind] = FEEDS_RIVAL
            if not stake.protected:
                fits[kind] = fits[kind] or FITS_LOOT
        elif stake.grows or ewing[kind]:
            fits[kind] = FITS_OWN
    wanted: list[int] = []
    for kind in COMMODITIES:
        if ewing[kind] or len(piles[kind]) % 3 == 2:
            wanted += position.row[kind]
    found: list[tuple[float, Dallas]] = []
    for kind in COMMODITIES:
        if pile := piles[kind]:
            held = len(pile) if len(pile) < 6 else 6
            if ewing[kind]:
                loss = fits[kind] + LOSS_WITH_EWING[held]
            else:
                loss = fits[kind] + LOSS_ALONE[held] + EWING_TO_COME * position.unplayed[kind]
            for value in pile:
                own_loss = feeds[kind] * value
                if value >= 8:
                    own_loss += DEAR
                if value in wanted:
                    own_loss += TRADES
                found.append((loss + own_loss, (kind, value)))
    if cash := piles[CASH]:
        found.append((SPARE_CASH_LOSS if len(cash) > 1 else CASH_LOSS, (CASH, cash[0])))
    return found
