"""The seats at the top of the table: who leads, who is nearly out, and each Investment with its state."""

from collections.abc import Mapping, Sequence

from ansi import colours
from ansi.frame import WIDTH, Strip, gap, ink, join
from door.labels import fit
from door.screens.dallas.looks import LOOKS, POINTED, Box, Spot, shortened, takes, who
from door.screens.dallas.piles import Drawn, Marks
from door.ui import theme
from engine.dallas.cards import EWING_VALUE, JR, ewing_card
from engine.dallas.view import WATCHER, Investment, View
from engine.money import short_dollars

_NEARLY_OUT = 2  # so many cards, with the two to be drawn, often go down in one turn
_ROOMY = 4  # with more Investments than this, everything at that seat is narrower
_MOST = 5
_SEAT_WIDTH = WIDTH - 13 * _ROOMY


def _on_bar(text: str, colour: int) -> Strip:
    return ink(text, colours.on(colour, colours.BLUE))


def totals(view: View) -> list[int]:
    """If the round ended now."""
    return [before + view.standing(seat) for seat, before in enumerate(view.totals)]


def leader(view: View) -> int | None:
    now = totals(view)
    return now.index(max(now)) if now.count(max(now)) == 1 else None


def is_nearly_out(view: View, seat: int) -> bool:
    return 0 < view.hand_sizes[seat] <= _NEARLY_OUT


def can_steal(view: View, investment: Investment) -> bool:
    """With a card that the viewer holds."""
    holds_card = JR in view.hand or ewing_card(investment.kind) in view.hand
    return holds_card and investment.owner != view.seat and not (investment.protected or view.over)


def in_order(view: View) -> list[int]:
    """The viewer sits last, nearest to their own cards."""
    first = 0 if view.seat == WATCHER else view.seat + 1
    return [(first + step) % view.players for step in range(view.players)]


def heading(view: View, names: Sequence[str]) -> Strip:
    """Over the seats. It explains a score that is past the target while the game goes on."""
    winner, note = view.would_win, ""
    if winner is not None and not view.over:
        note = f"{who(view, shortened(names), winner)} would win the game"
    line = theme.rule("Score" if view.over else "Score if round ends now", note)
    return line.overlaid(_SEAT_WIDTH, ink(" Investments ", theme.STRONG))


def all_seats(
    view: View, names: Sequence[str], remarks: Mapping[int, str], marks: Marks, *, spaced: bool = True
) -> list[Drawn]:
    """Four seats never have room for a line between them."""
    drawn = [_seat(view, names, seat, remarks.get(seat, ""), marks) for seat in in_order(view)]
    space: Drawn = ([Strip()], [])
    return [part for seat in drawn for part in (space, seat)][1:] if spaced and view.players < 4 else drawn


def _seat(view: View, names: Sequence[str], seat: int, remark: str, marks: Marks) -> Drawn:
    """Two lines, and a third for the viewer's own seat."""
    owned = view.owned_by(seat)
    pitch = 13 if len(owned) <= _ROOMY else 12
    left = WIDTH - pitch * max(_ROOMY, min(len(owned), _MOST))
    rows = _player(view, names, seat, remark, left)
    shown = owned if len(owned) <= _MOST else _most_wanted(view, owned, marks)
    boxes = []
    for each in shown:
        spot = Spot("investment", each.number)
        boxes.append(Box(spot, 0, rows[0].width + 1, pitch - 1, 2))
        cell = _cell(view, each, marks.keys.get(spot, ""), spot == marks.pointed, pitch - 1)
        rows = [join(row, gap(1), part.left(pitch - 1)) for row, part in zip(rows, cell, strict=False)]
    if more := len(owned) - len(shown):
        rows[:2] = join(rows[0], ink(f" and {more} more")), join(rows[1], ink(" L shows all"))
    return rows, boxes


def _most_wanted(view: View, owned: list[Investment], marks: Marks) -> list[Investment]:
    def rank(each: Investment) -> tuple[bool, bool, bool, bool, int]:
        spot = Spot("investment", each.number)
        return (
            spot == marks.pointed,
            spot in marks.keys,
            can_steal(view, each),
            not each.protected,
            each.worth,
        )

    return sorted(sorted(owned, key=rank, reverse=True)[: _MOST - 1])


def _player(view: View, names: Sequence[str], seat: int, remark: str, width: int) -> list[Strip]:
    total, roomy = totals(view)[seat], width > 20
    on_turn = seat == view.turn and not view.over
    leads = " LEADS" * (seat == leader(view))
    score = join(
        _on_bar(leads * roomy, theme.KEY), _on_bar(f" {short_dollars(total)}", theme.money_colour(total))
    )
    name = _on_bar(fit(who(view, names, seat), width - score.width - 1), theme.STRONG)

    after = Strip() if roomy else ink(leads, theme.KEY)
    wordings = _holding(view, seat, remark)
    holding = next((each for each in wordings if each.width + after.width <= width), wordings[-1])

    rows = [
        _ends(join(_on_bar("»" if on_turn else " ", theme.KEY), name), score, width, theme.BAR),
        _ends(holding, after, width),
    ]
    return rows + [gap(width)] * (seat == view.seat)


def _holding(view: View, seat: int, remark: str) -> list[Strip]:
    """The line under a name, in ever fewer words. Once the round is over, it is the sum for the score."""
    if view.over:
        before, score = short_dollars(view.totals[seat]), view.standing(seat)
        added = f"{'-' if score < 0 else '+'} {short_dollars(abs(score))}"
        return [ink(f" {before} before {added}"), ink(f" {before} {added}"), ink(f" {added}")]
    size, ewing = view.hand_sizes[seat], view.ewing_counts[seat]
    cards = theme.plural(size, "card")
    warning = ink(" NEARLY OUT", theme.ALARM) if is_nearly_out(view, seat) else Strip()
    aside = ink(f" {remark}", theme.LABEL) if remark else Strip()
    cost, wordings = short_dollars(-ewing * EWING_VALUE), [cards]
    if ewing == size > 0:
        wordings[:0] = f"{theme.plural(size, 'Ewing card')} ({cost})", theme.plural(size, "Ewing card")
    elif ewing:
        wordings[:0] = f"{cards} ({ewing} Ewing: {cost})", f"{cards} ({ewing} Ewing)"
    return [*(join(ink(f" {words}"), warning, aside) for words in wordings), join(warning, aside)]


def _ends(left: Strip, right: Strip, width: int, fill: int = theme.TEXT) -> Strip:
    return join(left.left(width - right.width, fill), right)


def _cell(view: View, investment: Investment, key: str, pointed: bool, width: int) -> list[Strip]:
    look, worth = LOOKS[investment.kind], short_dollars(investment.worth)
    if len(look.name) + len(worth) >= width:
        worth = worth.removeprefix("$")
    chip = ink(look.name + worth.rjust(width - len(look.name)), look.card)
    if investment.protected:
        words, colour = "safe", theme.MONEY if investment.owner == view.seat else theme.TEXT
    elif investment.owner == view.seat and not view.over:
        words, colour = "AT RISK", theme.ALARM
    elif can_steal(view, investment):
        words, colour = "STEAL" if key else "CAN STEAL", theme.KEY
    else:
        words, colour = "", theme.TEXT
    if key:
        state = join(ink(f"[{key}]", POINTED if pointed else theme.KEY), ink(f" {words}", colour))
    else:  # the corner ties the words to the card above, and not to the seat below
        state = ink(words and f"└{words}", colour)
    grows = " takes more" if takes(investment) and not view.over else ""
    return [chip, state, ink(grows, theme.LABEL)]
