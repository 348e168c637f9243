"""The guided round: stacked cards, a scripted opponent, and the real table and keys."""

from collections import Counter

from door.games.dallas import turn
from door.games.dallas.characters import cast
from door.games.dallas.moments import show_moment
from door.games.dallas.score_sheet import score_sheet
from door.games.dallas.tableau import Tableau, art_for
from door.games.dallas.turn import Asker
from door.games.dallas.verbs import verb_for
from door.play.session import Session
from door.ui.help import help_page
from door.ui.step import Leave
from door.ui.wording import worded
from engine.dallas.cards import CARDS, DALLAS_DECK, EWING_DECK, Card
from engine.dallas.deal import Deal
from engine.dallas.game import Game
from engine.dallas.moves import Move, parse_move

_LEVEL = "greenhorn"
(_OPPONENT,) = cast([_LEVEL])
_NAMES = ("You", _OPPONENT.name)
_TOP_CARDS = """
    oil200 oil300 oil500 cash200 cash300 cash500 securities300
    cattle500 cattle800 cattle1000 land300 securities500 estate800 estate300
    land200 land300   cash800 estate200   securities800 land500
    oil800 estate500   estate1000 oil200   cattle500 securities200
    cash1000 estate300   cattle200 land200
"""
_TOP_EWING_CARDS = "oil estate jr securities cattle"

# Each move of the round, with the lesson for it. One with no lesson plays itself.
_SCRIPT = (
    (
        "draw",
        "Welcome to Dallas! Your hand is [just above, and above that|below, and in the middle] is the "
        "*trading row*. Every turn starts with two new cards: [press *D* to draw|touch *Draw*].",
    ),
    (
        "form oil200 oil300 oil500",
        "Cards in your hand score nothing; *Investments* do. Three Assets of one commodity make one, and "
        "you hold three Oil. [Press *F* to form it|Touch *Form*].",
    ),
    (
        "add oil 1",
        "Your Oil is at your seat. A blue foot marks a *Ewing card*: held, it counts $1M against you and "
        "*cannot be discarded*. On its own commodity it earns $1M and *opens* the Investment to more "
        "cards. [Press *A* to add it|Touch *Add*].",
    ),
    (
        "add cash800 1",
        "Now you may add *Oil and Cash* to it, as [it|its +] says. You can start any move from its card. "
        "[Press the yellow key under|Touch] *Cash $800K* to see what it can do, and then [*A*|your "
        "*Oil*].",
    ),
    (
        "discard estate200",
        "A turn ends with a discard into the trading row. [Press *X*, then the key under|Touch *Discard*, "
        "then] *Real Estate $200K*.",
    ),
    ("draw", ""),
    ("form cattle500 cattle800 cattle1000", ""),
    ("discard land300", ""),
    (
        "connect cash200",
        f"{_OPPONENT.name} formed Cattle and discarded. Before you draw you may *wheel*: any Cash card "
        "buys the top Ewing card, so use a cheap one. [Press *W*|Touch *Wheel*], then pick *Cash $200K*.",
    ),
    ("draw", ""),
    (
        "add jr 1",
        "You got a *J.R.*, and your two cards were drawn for you. Your Oil is *at risk* from a rival's "
        "Ewing card, but J.R. makes it *safe* for good. [Press *A*|Touch *Add*] and pick *J.R.*",
    ),
    (
        "add oil800 1",
        "A J.R. protects an Investment but *does not open it*: this one is open only because of its Ewing "
        "Oil. [Press *A*|Touch *Add*] and pick *Oil $800K*. (In a game, *[E|Add all]* adds all that fits "
        "at once.)",
    ),
    (
        "buy cash500 land200 land300",
        "Cash also *buys* row cards that add up to exactly its value. [Press *B*|Touch *Buy*], pick *Cash "
        "$500K*, then *Raw Land $200K*. Where only one choice is left, it is made for you.",
    ),
    (
        "trade securities300 land300 form land200 land300",
        "Two Raw Land, and a third in the row! You may *trade* an Asset for one of equal value, if you "
        "invest it at once. [Press *T*|Touch *Trade*] to give Stocks $300K for it.",
    ),
    (
        "discard estate500",
        "A second Investment. [Press *X* and discard|Touch *Discard*, then] *Real Estate $500K*.",
    ),
    ("draw", ""),
    ("discard oil200", ""),
    (
        "connect cash300",
        f"{_OPPONENT.name} has left his Cattle at risk. [Press *W*|Touch *Wheel*] to wheel with *Cash "
        "$300K*, and hope.",
    ),
    ("draw", ""),
    (
        "discard securities200",
        "Ewing Stocks is no use to you, and you cannot discard it. But there is a way out, "
        "next turn. For now, [press *X* and discard|touch *Discard*, then] *Stocks $200K*.",
    ),
    ("draw", ""),
    ("discard estate300", ""),
    (
        "swap securities",
        "The other way to wheel is free: *swap* a Ewing card that you cannot use for the top one. [Press "
        "*W*|Touch *Wheel*], then pick *Ewing Stocks*.",
    ),
    ("draw", ""),
    (
        "steal cattle 2",
        "Ewing Cattle! A Ewing card *steals* an Investment of its commodity unless that is safe, and J.R. "
        "steals any commodity. [Press *S*|Touch *Steal*].",
    ),
    ("add cattle500 2", "It is yours, and it is open. [Press *A*|Touch *Add*] and pick *Cattle $500K*."),
    ("add cattle200 2", "[Press *A*|Touch *Add*] again, to add your other Cattle."),
    (
        "discard land200",
        "The round ends the moment any hand is empty, so go out when you lead. You lead by plenty. [Press "
        "*X* and discard|Touch *Discard*, then] *Raw Land $200K*.",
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
            words = worded(lesson, by_touch=session.by_touch)
            scene = Tableau(
                game.view(0), _NAMES, title, words, bots=(None, _LEVEL), art=art_for(session), teaching=True
            )
            await _teach(session, scene, move)
        game.play(move)
        if lesson:
            view = game.view(0)
            await show_moment(session, scene._replace(view=view), view.history[-1:], {1: _OPPONENT})
    sheet = score_sheet(game.view(0), _NAMES, "Rounds go on until somebody leads with $20M.")
    await session.pause(sheet, "Well played.", help="dallas#Scoring")
    await session.pause(
        help_page(session.help_books, "dallas#Tips", by_touch=session.by_touch),
        "That is the end of the lesson.",
        help="dallas",
    )


async def _teach(session: Session, scene: Tableau, wanted: Move) -> None:
    verb = verb_for(wanted, scene.view)
    prompt = press = session.worded(f"Press {verb.key} to {verb.label.lower()}.", f"Touch {verb.label}.")
    offered = {verb: verb.moves(scene.view)}
    while True:
        menu = turn.Menu(prompt, offered, (), lambda key: f"Not yet. {press}")
        try:
            if await turn.choose_from(Asker(session, lambda: scene), menu) == (wanted,):
                return
        except Leave:
            if await session.confirm(scene, "Leave the guided round?", "Yes, leave", "No, play on", help=""):
                raise
            continue
        prompt = f"A fair move, but not this lesson's. {press}"
        if session.by_touch:  # so that only the right card lights up
            offered = {verb: [wanted]}


def _stacked(top: str, deck: tuple[Card, ...]) -> tuple[Card, ...]:
    cards = [CARDS[name] for name in top.split()]
    return (*cards, *(Counter(deck) - Counter(cards)).elements())
