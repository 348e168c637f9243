"""Before and after the play: the opening page and the summary."""

from collections.abc import Sequence
from functools import cache

from ansi import colours
from ansi.frame import Strip, gap, ink, join, overlay
from door.games.demented import coaching
from door.games.demented.boxes import card, meld_picture
from door.games.demented.grades import Grade, grade
from door.games.demented.scoring import headline_dollars
from door.ui import theme
from door.ui.lettering import Style, large
from door.ui.step import Page
from engine.demented.coach import Review
from engine.demented.rules import BOXES, QUIT, STAKES, Game
from engine.money import dollars

_MELD = "This is a *meld*: a blue card, matched by both of the green boxes nearest it in its row."
_AIM = (
    "Nine cards come up, one at a time. Put each in a green box with the keys *1* to *9*. "
    "A meld pays *$1,000* in round one and *$1,000,000* in round seven."
)
_DAILY = "*The Daily Deal:* everyone gets these cards today, and the deal spends your one try."
_HEADINGS = ("Round", "Melds", "Won", "Grade", "Best play")
_WIDTHS = (6, 7, 12, 7, 12)
_ASIDE_COLUMN = 47
_ASIDE_WIDTH = 32
_TOTAL = colours.on(colours.WHITE, colours.MAGENTA)


@cache
def opening(art: tuple[Strip, ...], style: Style, daily: bool) -> Page:
    rows = overlay(art, 10, 3, meld_picture(style))
    rows = overlay(rows, 11, 37, theme.paragraph(_MELD, 38, 0))
    texts = [_AIM, _DAILY] if daily else [_AIM]
    rows += [Strip(), *(row for text in texts for row in theme.paragraph(text, indent=3))]
    meld = "A meld is a blue card matched by both of the green boxes nearest it in its row: (7) 1:7 2:7."
    return Page(rows, ["Demented Dealer", meld, *map(theme.unstressed, texts)])


def game_grade(game: Game, reviews: Sequence[Review]) -> Grade | None:
    """A game that was ended early is graded on the cards placed, if they would fill a round."""
    rounds = sum(move != QUIT for round in game.rounds for move in round.moves) / len(BOXES)
    return grade(sum(review.given_up for review in reviews), rounds) if rounds >= 1 else None


def summary(
    art: Sequence[Strip], style: Style, game: Game, reviews: Sequence[Review], standing: Sequence[str]
) -> Page:
    won, mark = sum(game.winnings), game_grade(game, reviews)
    perfect = [review.perfect_melds * stake for review, stake in zip(reviews, STAKES, strict=False)]
    table = [
        (
            str(number),
            len(round.melds),
            money,
            "-" if QUIT in round.moves else grade(r.given_up, 1).letter,
            best,
        )
        for number, (round, money, r, best) in enumerate(
            zip(game.rounds, game.winnings, reviews, perfect, strict=True), 1
        )
        if round.moves != [QUIT]
    ]
    total = ("Total", sum(line[1] for line in table), won, mark.letter if mark else "-", sum(perfect))

    rows = [*art, _columns(_HEADINGS, theme.RULE)]
    told = [f"You won {dollars(won)}." + f" Grade {mark}." * bool(mark)]
    for line in (*table, total):
        name, made, money, letter, best = line
        cells = (name, str(made), dollars(money), letter, dollars(best))
        rows.append(_columns(cells, _TOTAL if line is total else theme.STRONG if made else theme.TEXT))
    told += [
        f"Round {name}: {theme.plural(made, 'meld')}, {dollars(money)}. "
        + f"Grade {letter}. " * (letter != "-")
        + f"Best play {dollars(best)}."
        for name, made, money, letter, best in table
    ]
    rows = overlay(rows, len(art), _ASIDE_COLUMN, _aside(won, mark, style))
    rows += [Strip()] * (len(art) + 9 - len(rows))
    luck = [coaching.game_in_a_sentence(won, sum(perfect))] if mark else []
    rows += [ink(text).centre() for text in luck] + [ink(text, theme.KEY).centre() for text in standing]
    return Page(rows, [told[0], *standing, *luck, *told[1:]])


def _aside(won: int, mark: Grade | None, style: Style) -> list[Strip]:
    figure = headline_dollars(won)
    lines = [ink(row, theme.money_colour(won)) for row in large(figure, style)]
    rows = [row.centre(_ASIDE_WIDTH) for row in (Strip(), *lines)]
    if mark:
        box = overlay([], 0, 6, card(colours.MAGENTA, mark.letter, style, suited=False))
        rows += overlay(box, 1, 17, [ink("Your play:"), ink(mark.word, theme.STRONG)])
    return rows


def _columns(texts: Sequence[str], colour: int) -> Strip:
    cells = (text.rjust(width) for text, width in zip(texts, _WIDTHS, strict=True))
    return join(gap(1), ink("".join(cells) + " ", colour))
