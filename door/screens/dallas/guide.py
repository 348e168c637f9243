"""The guided round: stacked cards, a scripted opponent, and the real table and keys."""

from collections import Counter

from door.screens.dallas import pages
from door.screens.dallas.moments import show_moment
from door.screens.dallas.opponents import OPPONENTS
from door.screens.dallas.picking import pick_move
from door.screens.dallas.table import Table
from door.screens.dallas.verbs import verb_for
from door.screens.session import Session
from door.ui.help import help_page
from door.ui.step import Choice, Step
from engine.dallas.cards import CARDS, DALLAS_DECK, EWING_DECK, Card
from engine.dallas.deal import Deal
from engine.dallas.game import Game
from engine.dallas.moves import Move, parse_move

_OPPONENT = OPPONENTS["greenhorn"][0]
_NAMES = ("You", _OPPONENT.name)
_TOP_CARDS = """
    oil200 oil300 oil500 cash200 cash300 cash500 securities300
    cattle500 cattle800 cattle1000 land300 securities500 estate800 estate300
    land200 land300   cash800 estate200   securities800 land500
    oil800 estate500   estate1000 oil200   cattle500 securities200
"""
_TOP_EWING_CARDS = "oil estate jr cattle"

# Each move of the round, with the lesson for it. One with no lesson plays itself.
_SCRIPT = (
    (
        "draw",
        "Welcome to Dallas! Your hand is just above, in a column for each commodity. The cards above that "
        "are the *trading row*. Every turn starts with two new cards: press *D* to draw.",
    ),
    (
        "form oil200 oil300 oil500",
        "Cards in your hand score nothing; *Investments* do. Three Assets of one commodity make one, and "
        "you hold three Oil. Press *F* to form it.",
    ),
    (
        "add oil 1",
        "Your Oil is at the top. The blue card is a *Ewing card*: held, it counts $1M against you, but on "
        "its own commodity it earns $1M and *opens* the Investment to more cards. Press *A* to add it.",
    ),
    (
        "add cash800 1",
        "An open Investment can *grow*: it takes Cash, and more Assets of its kind. Press *A*, then the "
        "yellow key on *Cash $800K*.",
    ),
    (
        "discard estate200",
        "A turn ends with a discard into the trading row. Press *D*, then the yellow key on *Real "
        "Estate $200K*.",
    ),
    ("draw", ""),
    ("form cattle500 cattle800 cattle1000", ""),
    ("discard land300", ""),
    (
        "connect cash200",
        f"{_OPPONENT.name} formed Cattle and discarded. Before you draw you may *wheel*: any Cash card "
        "buys the top Ewing card, so use a cheap one. Press *W*, then pick *Cash $200K*.",
    ),
    ("draw", ""),
    (
        "add jr 1",
        "You got a *J.R.*, and your two cards were drawn for you. A rival with the right Ewing card could "
        "steal your Oil, but J.R. *protects* it for good. Press *A* and pick *J.R.*",
    ),
    ("add oil800 1", "Safe, and still open, so keep growing it. Press *A* and pick *Oil $800K*."),
    (
        "buy cash500 land200 land300",
        "Cash also *buys* row cards that add up to exactly its value. Press *B*, pick *Cash $500K*, then "
        "*Raw Land $200K*. Where only one choice is left, it is made for you.",
    ),
    (
        "trade securities300 land300 form land200 land300",
        "Two Raw Land, and a third in the row! You may *trade* an Asset for one of equal value, if you "
        "invest it at once. Press *T* to give Securities $300K for it.",
    ),
    ("discard estate500", "A second Investment. Press *D* and discard *Real Estate $500K*."),
    ("draw", ""),
    ("discard oil200", ""),
    (
        "connect cash300",
        f"{_OPPONENT.name} has left his Cattle unprotected. Press *W* to wheel again, and hope.",
    ),
    ("draw", ""),
    (
        "steal cattle 2",
        "Ewing Cattle! A Ewing card *steals* an unprotected Investment of its commodity, and J.R. steals "
        "any. Press *S*.",
    ),
    ("add cattle500 2", "It is yours, and open. Press *A* to add your *Cattle $500K*."),
    (
        "discard securities200",
        "The round ends the moment any hand is empty, so go out when you are ahead. You are well ahead. "
        "Press *D*.",
    ),
)


async def guided_round(session: Session) -> None:
    game = Game(len(_NAMES))
    game.deal(Deal(1, _stacked(_TOP_CARDS, DALLAS_DECK), _stacked(_TOP_EWING_CARDS, EWING_DECK)))
    lessons = [text for text, lesson in _SCRIPT if lesson]
    done = 0
    for text, lesson in _SCRIPT:
        move = parse_move(text)
        if lesson:
            done += 1
            title = f"Dallas: guided round, step {done} of {len(lessons)}"
            table = Table(game.view(0), _NAMES, title, lesson)
            await _teach(session, table, move)
        game.play(move)
        if lesson:
            view = game.view(0)
            await show_moment(session, table._replace(view=view), view.history[-1:], [_OPPONENT])
    sheet = pages.score_sheet(game.view(0), _NAMES, "Rounds go on until somebody leads with $20M.")
    await session.pause(sheet, "Well played.", help="dallas#Scoring")
    await session.pause(help_page("dallas#Tips"), "That is the end of the lesson.", help="dallas")


async def _teach(session: Session, table: Table, wanted: Move) -> None:
    verb = verb_for(wanted, table.view)
    help = f"dallas#{verb.help}"
    prompt = press = f"Press {verb.key} to {verb.label.split()[0].lower()}."
    while True:
        choices = [Choice(verb.key, verb.label, None)]
        await session.ask(Step(table, prompt, choices, help=help, why_not=lambda key: f"Not yet. {press}"))
        move = await pick_move(session, table, verb.moves(table.view), help)
        if move == wanted:
            return
        prompt = press if move is None else f"A fair move, but not this lesson's. {press}"


def _stacked(top: str, deck: tuple[Card, ...]) -> tuple[Card, ...]:
    cards = [CARDS[name] for name in top.split()]
    return (*cards, *(Counter(deck) - Counter(cards)).elements())
