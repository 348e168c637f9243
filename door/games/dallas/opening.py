"""Before the deal: choosing the opponents and the length of the game, and the offer of the guided round."""

from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto

from ansi import colours
from ansi.frame import Strip
from ansi.keys import ENTER, ESC
from door.games.dallas import rungs
from door.games.dallas.guide import guided_round
from door.games.dallas.portraits import portrait
from door.games.dallas.scoring import SCORING, TARGETS, TITLES, points
from door.play.session import Session
from door.store import dailies
from door.store.games import Mode
from door.store.standings import SoloTerms
from door.text import listed, plural
from door.ui import parts
from door.ui.page import Page
from door.ui.step import Choice, Leave, Step
from door.ui.wording import worded
from engine.dallas import ladder
from engine.dallas.ladder import LADDER, RUNGS
from engine.money import dollars, short_dollars

_COUNTS = (1, 2, 3)  # of opponents
_AIM = "Form sets of three, grow them, steal your rivals'. First to *{}* wins."
_DAILY = "*The Daily Deal:* the same cards for all today. Dealing spends your one try."
_PRACTICE = "*Practice:* hints are free, and nothing is ranked."
_GUIDE = "New to Dallas? [Press G for a|Try the] guided round. It takes two minutes."


class _Command(Enum):
    DEAL = auto()
    GUIDE = auto()
    BACK = auto()
    NEXT_RUNG = auto()
    CHOOSE = auto()
    MIX = auto()
    TARGET = auto()


async def choose_terms(session: Session, mode: Mode) -> SoloTerms | None:
    daily, record, chosen = mode is Mode.DAILY, await rungs.record_of(session), ""
    bots, target = _offered(session, record), session.preferences.target
    if daily:
        todays = await session.read(dailies.of, session.services.scorebook, SCORING.key, session.today())
        bots, target = todays.terms
    while True:
        terms = SoloTerms(tuple(bots), target)
        worth = _DAILY if daily else _PRACTICE if mode is Mode.PRACTICE else _stakes(terms)
        advice = _climb(record, terms) if mode is Mode.RANKED and session.player else ""
        advice = advice if session.preferences.offered_guide else worded(_GUIDE, by_touch=session.by_touch)
        page = _page(session.picture("dallas"), terms, worth, advice, keys=not daily)
        choices: list[Choice[_Command | int]] = [
            *([] if daily else _changes(len(bots))),
            Choice(ENTER, "Deal", _Command.DEAL),
            Choice("G", "Guided round", _Command.GUIDE),
            Choice(ESC, "Back", _Command.BACK),
        ]
        step = Step(page, chosen + session.worded("Press Enter to deal.", "Ready?"), choices, help="dallas")
        match await session.ask(step):
            case _Command.BACK:
                return None
            case _Command.DEAL:
                await (session.prefer(offered_guide=True) if daily else remember(session, terms))
                return terms
            case _Command.GUIDE:
                with suppress(Leave):
                    await guided_round(session)
                    await session.prefer(offered_guide=True)
                    bots = bots if daily else [LADDER[0].bot] * len(bots)  # a first game that can be won
            case _Command.NEXT_RUNG:
                bots = [(ladder.above(bots[0]) or LADDER[0]).bot] * len(bots)
            case _Command.CHOOSE:
                if bot := await rungs.choose(session, record, bots[0], "Whom will you play?"):
                    bots = [bot] * len(bots)
            case _Command.MIX:
                bots = await _mix(session, record, bots)
            case _Command.TARGET:
                target = _next_target(target)
            case count:
                bots = _seated(bots, count)
        chosen = f"You will face {_described(bots)}, to {short_dollars(target or TARGETS[-1])}. "


async def remember(session: Session, terms: SoloTerms) -> None:
    bots, target = terms
    mix = " ".join(bots) if len(set(bots)) > 1 else ""
    await session.prefer(offered_guide=True, opponents=len(bots), level=bots[0], mix=mix, target=target)


def _offered(session: Session, record: rungs.Record) -> Sequence[str]:
    """The lowest rung that the player has not beaten, unless their last choice still has one to beat."""
    now, lowest = session.preferences, rungs.next_to_beat(record)
    bots = [bot for bot in now.mix.split() or [now.level] if bot in RUNGS]
    if lowest and record.beaten.issuperset(bots):
        bots = [lowest.bot]
    return _seated(bots or [LADDER[-1].bot], now.opponents)


def _next_target(target: int | None) -> int | None:
    return next((each for each in TARGETS[:-1] if each > (target or 0)), None)


def _seated(bots: Sequence[str], count: int) -> list[str]:
    return [*bots, *[bots[-1]] * count][:count]


def _changes(opponents: int) -> list[Choice[_Command | int]]:
    counts = (Choice(str(count), plural(count, "opponent"), count, True) for count in _COUNTS)
    mix = [Choice("M", "Mix", _Command.MIX)] if opponents > 1 else []
    return [
        *counts,
        Choice("L", "Level", _Command.NEXT_RUNG, True),
        Choice("T", "Target", _Command.TARGET, True),
        Choice("C", "Choose opponent", _Command.CHOOSE),
        *mix,
    ]


async def _mix(session: Session, record: rungs.Record, bots: Sequence[str]) -> Sequence[str]:
    mixed = []
    for number, bot in enumerate(bots, 1):
        if not (
            pick := await rungs.choose(session, record, bot, f"Who is opponent {number} of {len(bots)}?")
        ):
            return bots
        mixed.append(pick)
    return mixed


def _described(bots: Sequence[str]) -> str:
    return listed([plural(bots.count(bot), bot) for bot in dict.fromkeys(bots)])


def _stakes(terms: SoloTerms) -> str:
    if prize := points(terms, won=True):
        return f"A win here earns {plural(prize, 'point')}; a loss costs 1."
    return "A win here earns no points, and a loss costs none."


def _climb(record: rungs.Record, terms: SoloTerms) -> str:
    if terms.target:
        return f"Only a game to {short_dollars(TARGETS[-1])} earns a title."
    if unbeaten := [bot for bot in RUNGS if bot in terms.bots and bot not in record.beaten]:
        return f"Win, and you earn the title of {TITLES[unbeaten[-1]]}."
    lowest = rungs.next_to_beat(record)
    return f"Next to beat: {lowest.name} the {lowest.bot}." if lowest else ""


def _page(art: Sequence[Strip], terms: SoloTerms, worth: str, advice: str, *, keys: bool) -> Page:
    bots, target = terms.bots, dollars(terms.target or TARGETS[-1])
    first, mixed = RUNGS[bots[0]], len(set(bots)) > 1
    level = "Mixed" if mixed else f"{first.bot.title()}, rung {LADDER.index(first) + 1} of {len(LADDER)}"
    facts = [
        parts.Fact("Opponents", listed(ladder.names(bots))),
        parts.Fact("Level", level, key="L" if keys else ""),
        parts.Fact("", listed(list(bots)).capitalize() + "." if mixed else first.style, "plain"),
        parts.Fact("Target", target, key="T" if keys else ""),
    ]
    beside: list[parts.Part] = [parts.Facts(facts)]
    if keys:
        counts = [parts.Tab(str(n), "opponent" if n == 1 else "opponents", n == len(bots)) for n in _COUNTS]
        beside.insert(0, parts.Tabs(counts))
    return Page(
        parts.Title("Dallas", hue=colours.RED, bar=False),
        parts.Picture(art, spare=True),
        parts.prose(_AIM.format(target), centred=True),
        parts.Beside([parts.Picture(portrait(first.name))], beside, rungs.FACE_WIDTH),
        parts.prose(worth, centred=True),
        parts.Text(advice, "bright", centred=True),
    )
