"""Before the deal: choosing opponents, and the offer of the guided round."""

from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto

from ansi import colours
from ansi.frame import Strip
from ansi.keys import ENTER, ESC
from door.games.dallas import rungs
from door.games.dallas.guide import guided_round
from door.games.dallas.match import DAILY_BOTS
from door.games.dallas.portraits import portrait
from door.play.session import Session
from door.store.games import Mode
from door.ui import parts, theme
from door.ui.page import Page
from door.ui.step import Choice, Leave, Step
from engine.dallas import ladder
from engine.dallas.ladder import LADDER, RUNGS

_COUNTS = (1, 2, 3)  # of opponents
_AIM = "Collect threes, grow them, steal your rivals'. First to *$20,000,000* wins."
_DAILY = "*The Daily Deal:* the same cards for all today. Dealing spends your one try."
_PRACTICE = "*Practice:* hints are free, and nothing is ranked."
_GUIDE = "New to Dallas? Press G for a guided round. It takes two minutes."


class _Wish(Enum):
    DEAL = auto()
    GUIDE = auto()
    BACK = auto()
    NEXT_RUNG = auto()
    CHOOSE = auto()
    MIX = auto()


async def choose_opponents(session: Session, mode: Mode) -> Sequence[str] | None:
    """The bots, in seat order."""
    daily = mode is Mode.DAILY
    bots, chosen = DAILY_BOTS if daily else _remembered(session), ""
    record = {} if daily else await rungs.record_of(session)
    while True:
        worth = _DAILY if daily else _PRACTICE if mode is Mode.PRACTICE else _stakes(bots)
        advice = _climb(record, bots) if session.preferences.offered_guide else _GUIDE
        page = _page(session.picture("dallas"), bots, worth, advice, keys=not daily)
        choices: list[Choice[_Wish | int]] = [
            *([] if daily else _changes(len(bots))),
            Choice(ENTER, "Deal", _Wish.DEAL),
            Choice("G", "Guided round", _Wish.GUIDE),
            Choice(ESC, "Back", _Wish.BACK),
        ]
        step = Step(page, f"{chosen}Press Enter to deal.", choices, help="dallas")
        match await session.ask(step):
            case _Wish.BACK:
                return None
            case _Wish.DEAL:
                await (session.prefer(offered_guide=True) if daily else remember(session, bots))
                return bots
            case _Wish.GUIDE:
                with suppress(Leave):
                    await guided_round(session)
                    await session.prefer(offered_guide=True)
                    bots = bots if daily else [LADDER[0].bot] * len(bots)  # a first game that can be won
            case _Wish.NEXT_RUNG:
                bots = [(ladder.above(bots[0]) or LADDER[0]).bot] * len(bots)
            case _Wish.CHOOSE:
                if bot := await rungs.choose(session, record, bots[0], "Whom will you play?"):
                    bots = [bot] * len(bots)
            case _Wish.MIX:
                bots = await _mix(session, record, bots)
            case count:
                bots = _seated(bots, count)
        chosen = f"You will face {_described(bots)}. "


async def remember(session: Session, bots: Sequence[str]) -> None:
    mix = " ".join(bots) if len(set(bots)) > 1 else ""
    await session.prefer(offered_guide=True, opponents=len(bots), level=bots[0], mix=mix)


def _remembered(session: Session) -> Sequence[str]:
    now = session.preferences
    known = [bot for bot in now.mix.split() or [now.level] if bot in RUNGS]
    return _seated(known or [LADDER[0].bot], now.opponents)


def _seated(bots: Sequence[str], count: int) -> list[str]:
    return [*bots, *[bots[-1]] * count][:count]


def _changes(opponents: int) -> list[Choice[_Wish | int]]:
    counts = (Choice(str(count), theme.plural(count, "opponent"), count, True) for count in _COUNTS)
    mix = [Choice("M", "Mix", _Wish.MIX)] if opponents > 1 else []
    return [*counts, Choice("L", "Level", _Wish.NEXT_RUNG, True), Choice("C", "Choose", _Wish.CHOOSE), *mix]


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
    return theme.listed([theme.plural(bots.count(bot), bot) for bot in dict.fromkeys(bots)])


def _stakes(bots: Sequence[str]) -> str:
    return (
        f"A win here earns {theme.plural(sum(RUNGS[bot].points for bot in bots), 'point')}; a loss costs 1."
    )


def _climb(record: rungs.Record, bots: Sequence[str]) -> str:
    higher = rungs.next_to_beat(record)
    if ladder.above(bots[0]) != higher or higher.bot in bots:
        return ""
    return f"You have beaten {RUNGS[bots[0]].name}. Press L for the next rung, {higher.name}."


def _page(art: Sequence[Strip], bots: Sequence[str], worth: str, advice: str, *, keys: bool) -> Page:
    first, mixed = RUNGS[bots[0]], len(set(bots)) > 1
    level = "Mixed" if mixed else f"{first.bot.title()}, rung {LADDER.index(first) + 1} of {len(LADDER)}"
    facts = [
        parts.Fact("Opponents", theme.listed(ladder.names(bots))),
        parts.Fact("Level", level, key="L" if keys else ""),
        parts.Fact("", theme.listed(list(bots)).capitalize() + "." if mixed else first.style, "plain"),
    ]
    beside: list[parts.Part] = [parts.Facts(facts)]
    if keys:
        counts = [parts.Tab(str(n), "opponent" if n == 1 else "opponents", n == len(bots)) for n in _COUNTS]
        beside.insert(0, parts.Tabs(counts))
    return Page(
        parts.Title("Dallas", hue=colours.RED, bar=False),
        parts.Picture(art),
        parts.prose(_AIM, centred=True),
        parts.Beside([parts.Picture(portrait(first.bot))], beside, rungs.FACE_WIDTH),
        parts.prose(worth, centred=True),
        parts.Text(advice, "bright", centred=True),
    )
