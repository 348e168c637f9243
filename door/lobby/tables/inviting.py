"""Choosing who is to have a seat: anyone, a player, or a bot."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple, TypeVar

from ansi.keys import ENTER, ESC
from door.matches.kind import Bot, GameKind
from door.play import table_text
from door.play.session import Session
from door.store import names
from door.store.tables import finding
from door.store.tables.finding import Found
from door.store.tables.model import Offer
from door.ui import parts
from door.ui.page import Page, offer
from door.ui.step import Asking, Choice, Step

T = TypeVar("T")

_PLAYER_KEYS = "BCDEFGHIJK"
_BOT_KEYS = "1234567890"
_CALLERS_WIDTH = 45
_HELP = f"{table_text.HELP}#Opening a table"


class Invitee(NamedTuple):
    """An offer, with what to call it."""

    offer: Offer = Offer()
    name: str = "Anyone"


class _Line(NamedTuple):
    key: str
    name: str
    remark: str
    invitee: Invitee | None  # None asks for a name

    @property
    def item(self) -> parts.Item:
        # A label's first word can be typed in place of its key, so it is never a caller's.
        action = "Invite" if self.invitee and self.invitee.offer.player else ""
        return parts.Item(self.key, self.name, self.remark, action=action)

    @property
    def choice(self) -> Choice["_Line | None"]:
        return offer(self.item, self)


async def choose_invitee(
    session: Session,
    title: str,
    taken: Collection[int | None],
    bots: Sequence[Bot],
    still_free: Callable[[], bool] = lambda: True,
) -> Invitee | None:
    """`taken` are the players who have a seat already. The question goes when the seat does."""
    found = await session.read(finding.lately, session.now(), len(_PLAYER_KEYS) + len(taken))
    while True:
        people = [_Line("A", "Anyone", "", Invitee()), _Line("N", "A player, by name", "", None)]
        people += _players([each for each in found if each.player not in taken])
        machines = [_bot(key, bot, f"rung {bot.rung}") for key, bot in _keyed(bots)]
        step = _step(title, people, machines)
        line = await session.ask(_while(still_free, step))
        if not line or line.invitee:
            return line and line.invitee
        named = await _ask_name(session, step, taken, still_free)
        if len(named) == 1:
            return Invitee(Offer(named[0].player), named[0].name)
        found = named or found


async def choose_bot(
    session: Session, kind: GameKind, title: str, still_free: Callable[[], bool]
) -> Offer | None:
    lines = [_bot(key, bot, f"Rung {bot.rung:>2}. {bot.style}") for key, bot in _keyed(kind.bots)]
    usual = next(
        (line for line, bot in zip(lines, kind.bots, strict=True) if bot.key == kind.usual_bot), lines[0]
    )
    page = Page(parts.Title(title, "Weakest first"), parts.Menu([line.item for line in lines]))
    choices = [
        *(line.choice for line in lines),
        Choice(ENTER, usual.name, usual),
        Choice(ESC, "Cancel", None),
    ]
    step = Step(page, "Which bot?", choices, help=_HELP)
    line = await session.ask(_while(still_free, step))
    return line.invitee.offer if line and line.invitee else None


def _while(condition: Callable[[], bool], step: Step[T]) -> Asking[T | None]:
    return lambda: step if condition() else None


def _keyed(bots: Sequence[Bot]) -> list[tuple[str, Bot]]:
    return list(zip(_BOT_KEYS, bots, strict=False))


def _bot(key: str, bot: Bot, remark: str) -> _Line:
    return _Line(key, bot.names[0], remark, Invitee(Offer(bot=bot.key), f"{bot.names[0]}, a bot"))


def _players(found: Sequence[Found]) -> list[_Line]:
    return [
        _Line(key, each.name, "on now" if each.on else "", Invitee(Offer(each.player), each.name))
        for key, each in zip(_PLAYER_KEYS, found, strict=False)
    ]


def _step(title: str, people: Sequence[_Line], bots: Sequence[_Line]) -> Step[_Line | None]:
    def column(heading: str, lines: Sequence[_Line]) -> list[parts.Part]:
        return [parts.Heading(heading), parts.Menu([line.item for line in lines])] if lines else []

    both = parts.Beside(column("Callers", people), column("Bots, weakest first", bots), _CALLERS_WIDTH)
    choices = [*(line.choice for line in (*people, *bots)), Choice(ESC, "Cancel", None)]
    return Step(Page(parts.Title(title), both), "Who is it for?", choices, help=_HELP)


async def _ask_name(
    session: Session, behind: Step[object], taken: Collection[int | None], still_free: Callable[[], bool]
) -> list[Found]:
    """Those whom the name could mean. None if the caller thinks better of it."""
    step = Step(behind.scene, "Their name, or its start:", [Choice(ESC, "Cancel", None)])
    refusal = ""
    while typed := (await session.read_line(_while(still_free, step), names.LONGEST, refusal) or "").strip():
        found = await session.read(finding.named, typed, session.now(), len(_PLAYER_KEYS))
        if free := [each for each in found if each.player not in taken]:
            return free
        refusal = "They have a seat already." if found else "No player has that name."
    return []
