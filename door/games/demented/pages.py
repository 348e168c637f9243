"""Before and after the play: the opening page and the summary."""

from collections.abc import Sequence

from ansi import colours
from ansi.frame import Strip
from door.games.demented import coaching
from door.games.demented.boxes import meld_picture
from door.games.demented.grades import Grade, grade
from door.games.demented.scoring import headline_dollars
from door.ui.lettering import Style
from door.ui.page import Page
from door.ui.parts import Beside, Column, Figure, Part, Picture, Row, Table, Text, Title, money_tone, prose
from door.ui.wording import worded
from engine.demented.coach import Review
from engine.demented.rules import BOXES, QUIT, STAKES, Game
from engine.money import dollars

_MELD = "This is a *meld*: a blue card, matched by both of the green boxes nearest it in its row."
_AIM = (
    "Nine cards come up, one at a time. "
    "[Put each in a green box with the keys *1* to *9*|Touch a green box for each]. "
    "A meld pays *$1,000* in round one and *$1,000,000* in round seven."
)
_DAILY = "*The Daily Deal:* everyone gets these cards today, and the deal spends your one try."
_COLUMNS = [Column(heading, right=True) for heading in ("", "Melds", "Won", "Grade", "Best play")]
_TABLE_WIDTH = 48


def opening(art: Sequence[Strip], style: Style, daily: bool, *, by_touch: bool = False) -> Page:
    return Page(
        Title("Demented Dealer", hue=colours.MAGENTA, bar=False),
        Picture(art, spare=by_touch and daily),  # the warning must be seen
        Beside([Picture(meld_picture(style), "Blue 7, green 7, green 7.")], [prose(_MELD)], 36),
        prose(worded(_AIM, by_touch=by_touch)),
        prose(_DAILY) if daily else None,
    )


def game_grade(game: Game, reviews: Sequence[Review]) -> Grade | None:
    """A game that was ended early is graded on the cards placed, if they would fill a round."""
    rounds = sum(move != QUIT for round in game.rounds for move in round.moves) / len(BOXES)
    return grade(sum(review.given_up for review in reviews), rounds) if rounds >= 1 else None


def summary(
    art: Sequence[Strip],
    style: Style,
    game: Game,
    reviews: Sequence[Review],
    standing: Sequence[str],
    *,
    by_touch: bool = False,
) -> Page:
    won, mark = sum(game.winnings), game_grade(game, reviews)
    perfect = [review.perfect_melds * stake for review, stake in zip(reviews, STAKES, strict=False)]
    rounds = zip(game.rounds, game.winnings, reviews, perfect, strict=True)
    rows = []
    for number, (round, money, review, best) in enumerate(rounds, 1):
        if round.moves != [QUIT]:
            letter = "" if QUIT in round.moves else grade(review.given_up, 1).letter
            cells = [f"Round {number}", str(len(round.melds)), dollars(money), letter, dollars(best)]
            rows.append(Row(cells, "strong" if round.melds else "plain"))
    melds = sum(len(round.melds) for round in game.rounds)
    total = ["Total", str(melds), dollars(won), mark.letter if mark else "", dollars(sum(perfect))]
    figures: list[Part] = [Figure(headline_dollars(won), style, tone=money_tone(won))]
    if mark:
        figures.append(Figure(mark.letter, style, f"Your play: {mark.word}", "strong", colours.MAGENTA))
    return Page(
        Title("Demented Dealer", f"You won {dollars(won)}", colours.MAGENTA, bar=False),
        Picture(art, spare=by_touch),
        Beside([Table(_COLUMNS, [*rows, Row(total, own=True)])], figures, _TABLE_WIDTH),
        Text(coaching.game_in_a_sentence(won, sum(perfect)), centred=True) if mark else None,
        Text("\n".join(standing), "bright", centred=True),
    )
