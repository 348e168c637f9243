"""Before and after the play: the opening page, the verdict on a round, and the summary."""

from collections.abc import Sequence
from functools import cache

from ansi import colours
from ansi.frame import Strip, gap, ink, join, overlay
from door.screens.demented.boxes import meld_picture
from door.ui import theme
from door.ui.step import Page
from engine.demented.coach import Review, Slip
from engine.demented.rules import BOXES, PAIRS, QUIT, ROUNDS, STAKES, Game, Round, View, open_pairs
from engine.money import dollars

_MELD = "This is a *meld*: a blue card, matched by both of the green boxes nearest it in its row."
_AIM = (
    "Nine cards come up, one at a time. Put each in a green box with the keys *1* to *9*. "
    "A meld pays *$1,000* in round one and *$1,000,000* in round seven."
)
_DAILY = "*The Daily Deal:* everyone gets these cards today, and the deal spends your one try."


@cache
def opening(art: tuple[Strip, ...], daily: bool) -> Page:
    rows = overlay(art, 10, 3, meld_picture())
    rows = overlay(rows, 11, 37, theme.paragraph(_MELD, 38, 0))
    texts = [_AIM, _DAILY] if daily else [_AIM]
    rows += [Strip(), *(row for text in texts for row in theme.paragraph(text, indent=3))]
    meld = "A meld is a blue card matched by both of the green boxes nearest it in its row: (7) 1:7 2:7."
    return Page(rows, ["Demented Dealer", meld, *map(theme.unstressed, texts)])


def verdict(view: View, round: Round, review: Review) -> list[str]:
    melds = len(view.melds)
    made = f"{theme.plural(melds, 'meld')}, {dollars(view.winnings[-1])}"
    lines = [f"*Round {view.number}: {made}.* Your total is {dollars(view.total)}."]
    if review.costliest:
        lines.append(f"Accuracy: you gave up *{_figure(review.given_up)}* expected melds.")
        lines.append(f"Costliest: {_slip(round, review.costliest)}")
    else:
        lines.append("Accuracy: *perfect*. Every card went in a best box.")
    return [*lines, _comparison(melds, review)]


def _comparison(melds: int, review: Review) -> str:
    perfect = (
        f"Perfect play, not seeing ahead, makes {theme.plural(review.perfect_melds, 'meld')} of these cards"
    )
    if melds > review.perfect_melds:
        return f"{perfect}. Lucky you!"
    return f"{perfect}: just bad luck." if not review.perfect_melds else f"{perfect}."


def _slip(round: Round, slip: Slip) -> str:
    placed = dict(zip(round.moves[: slip.turn - 1], round.deal.cards, strict=False))
    blue, green = round.deal.blue, [placed.get(box) for box in BOXES]
    wanted = any(
        blue[i] == slip.card and BOXES.index(slip.better) in PAIRS[i] for i in open_pairs(blue, green)
    )
    why = "builds a meld" if wanted else "spoils less"
    return f"the {slip.card} in box {slip.box} cost {_figure(slip.cost)}; box {slip.better} {why}."


def _figure(melds: float) -> str:
    return "<0.001" if 0 < melds < 0.0005 else f"{melds:.3f}"


def summary(art: Sequence[Strip], game: Game, reviews: Sequence[Review], standing: str) -> Page:
    melds = [len(round.melds) for round in game.rounds]
    perfect = [review.perfect_melds * stake for review, stake in zip(reviews, STAKES, strict=False)]
    given_up = [review.given_up for review in reviews]
    table = [
        (str(number), *figures)
        for number, figures in enumerate(zip(melds, game.winnings, given_up, perfect, strict=True), 1)
        if game.rounds[number - 1].moves != [QUIT]
    ]
    total = ("Total", sum(melds), sum(game.winnings), sum(given_up), sum(perfect))

    rows = [*art, _columns(("Round", "Melds", "Money", "Melds given up", "Perfect play"), theme.RULE)]
    told = ["Summary:"]
    for name, made, money, lost, best in (*table, total):
        colour = colours.on(colours.WHITE, colours.MAGENTA) if name == "Total" else theme.TEXT
        rows.append(_columns((name, str(made), dollars(money), f"{lost:.3f}", dollars(best)), colour))
        told.append(
            f"{'Round ' * (name != 'Total')}{name}: {theme.plural(made, 'meld')}, {dollars(money)}. "
            f"Given up {lost:.3f}. Perfect play {dollars(best)}."
        )
    notes = [_costliest(game, reviews), standing]
    rows += [Strip()] * (len(table) < ROUNDS) + [ink(note, theme.LABEL).centre() for note in notes]
    return Page(rows, told + notes)


def _costliest(game: Game, reviews: Sequence[Review]) -> str:
    slips = [(slip.cost, number, slip) for number, r in enumerate(reviews, 1) if (slip := r.costliest)]
    if not slips:
        return "Not one card was misplaced."
    _, number, slip = max(slips)
    return f"Costliest: in round {number}, {_slip(game.rounds[number - 1], slip)}"


def _columns(texts: Sequence[str], colour: int) -> Strip:
    cells = (text.rjust(width) for text, width in zip(texts, (6, 8, 14, 18, 16), strict=True))
    return join(gap(8), ink("".join(cells) + " ", colour))
