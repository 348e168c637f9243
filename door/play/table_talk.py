"""The page of who is at a table and what they have said: the waiting room, and a side page of any game."""

from collections.abc import Callable, Sequence
from functools import partial

from ansi.keys import ENTER, ESC
from door.matches.talk import Voice
from door.matches.turns import TurnMatch
from door.play import muting, seats, table_codes, turn_time, waiting
from door.play.visit import Action, Visit, go_on
from door.store.tables import chat, seating
from door.store.tables.model import CALL_OFFS_A_DAY, Seat, Stage
from door.ui import parts
from door.ui.page import Page, height, latest, offer
from door.ui.step import SCENE_HEIGHT, Choice, Scene, Step

_PHRASES = [parts.Item(str(number), text) for number, text in enumerate(chat.PHRASES, 1)]
_HELP = "Talking"


class GaveUp(Exception):
    """The caller has nothing more to play here."""


def side_keys(visit: Visit, scene: Callable[[], Scene]) -> list[Choice[Action]]:
    """The keys that work all through a game, and leave a half-made move as it is."""
    return [
        Choice("O", "Table", partial(show_table_page, visit), corner=True),
        next_key(visit),
        say_key(visit, scene),
    ]


def next_key(visit: Visit) -> Choice[Action]:
    label = waiting.NEXT_LABEL if visit.session.waiting.needs else ""
    return Choice(waiting.NEXT_KEY, label, partial(go_on, visit.session))


def say_key(visit: Visit, scene: Callable[[], Scene]) -> Choice[Action]:
    async def say() -> None:
        if visit.voice is Voice.NONE:
            await visit.say("")  # for the reason
        elif visit.voice is Voice.PHRASES or await visit.type_a_line(scene):
            await _pick_a_phrase(visit)

    return Choice("/", "" if visit.voice is Voice.NONE else "Say", say, corner=True)


async def show_table_page(visit: Visit) -> None:
    session = visit.session
    call_offs = await session.read(seating.call_offs_left, visit.me, session.today())

    def step() -> Step[Action | None] | None:
        seat, match = visit.seat, visit.match
        if match.called_off:
            return None
        choices: list[Choice[Action | None]] = [Choice(ENTER, "Back", None), Choice(ESC, "", None)]
        if seat and visit.table.stage is Stage.PLAYING and seat.number not in match.gave_up:
            if match.can_call_off and (call_offs or not visit.table.has_rivals):
                choices.append(Choice("G", "Call off", partial(_call_off, visit, call_offs)))
            elif not match.finished(seat.number):
                choices.append(Choice("G", "Give up", partial(_give_up, visit)))
        return table_page_step(visit, "The table, and its talk.", choices)

    await visit.keep_asking(step)


def table_page_step(
    visit: Visit, prompt: str, choices: list[Choice[Action | None]], help: str = _HELP
) -> Step[Action | None]:
    more: list[Choice[Action | None]] = [*_phrases(visit)]
    if visit.me and (visit.muted or _talkers(visit)):
        more.append(Choice("M", "Mute", partial(_mute, visit)))
    if len(visit.heard()) > len(_talk(visit, heading(visit)).lines):
        more.append(Choice("H", "Earlier", partial(_show_history, visit)))
    more += [next_key(visit), say_key(visit, partial(page, visit))]
    return visit.step(page(visit), prompt, [*choices, *more], help)


def page(visit: Visit) -> Page:
    top = heading(visit)
    middle: list[parts.Part] = [
        parts.Space(),
        parts.Picture(visit.session.picture(visit.table.game), spare=True),
    ]
    if visit.heard():
        middle = [parts.Heading("Talk"), _talk(visit, top)]
    return Page(*top, *middle, parts.Space(), *_phrase_list(visit))


def heading(visit: Visit) -> list[parts.Part]:
    return [
        *seats.heading(visit.table, visit.match.kind, visit.me, partial(_remark, visit), visit.honours),
        *link(visit),
    ]


def _remark(visit: Visit, seat: Seat) -> str:
    match = visit.match
    late = turn_time.missed(match, seat.number) if isinstance(match, TurnMatch) else ""
    return ", ".join(
        filter(None, ["" if seat.finished else late, "muted" if seat.player in visit.muted else ""])
    )


def link(visit: Visit) -> list[parts.Part]:
    table = visit.table
    if not (visit.seat and (table.open_seats or (table.stage is Stage.FORMING and not table.full))):
        return []
    shares: list[parts.Part] = []
    if site := visit.session.services.site:
        shares.append(parts.Share("For a friend", f"{site}/#table={table.code}"))
    elif visit.session.display.page:  # which knows its own address
        shares.append(parts.Share("For a friend", f"#table={table.code}"))
    if table.private:
        shares.append(parts.Share("Its code, to type at Tables, Find", table_codes.shown(table.code)))
    return shares


def said(visit: Visit) -> list[parts.Said]:
    return [parts.Said(line.name, line.text) for line in visit.heard()]


def _talk(visit: Visit, top: Sequence[parts.Part]) -> parts.Talk:
    return latest(said(visit), SCENE_HEIGHT - 1 - height(*top, *_phrase_list(visit)))


def _phrase_list(visit: Visit) -> list[parts.Part]:
    if visit.voice is Voice.NONE:
        return []
    return [
        parts.Heading(visit.session.worded("Say it with one key", "Say it with one touch")),
        parts.Menu(_PHRASES, "across"),
    ]


def _phrases(visit: Visit) -> list[Choice[Action]]:
    phrases = () if visit.voice is Voice.NONE else _PHRASES
    return [offer(phrase, partial(visit.say, phrase.title)) for phrase in phrases]


async def _pick_a_phrase(visit: Visit) -> None:
    def step() -> Step[Action | None]:
        choices = [*_phrases(visit), Choice(ESC, "Cancel", None), Choice(ENTER, "", None)]
        return visit.step(page(visit), "Which phrase?", choices, _HELP)

    await visit.ask(step)


def _talkers(visit: Visit) -> dict[int, str]:
    """Those whom the caller could mute: whoever has a seat, and the watchers who have spoken last."""
    seated = {seat.player: seat.name for seat in visit.table.seats if seat.player and seat.human}
    others = seated | {line.player: line.name for line in visit.match.chat[::-1] if line.reaches(visit.me)}
    return {player: name for player, name in others.items() if player != visit.me}


async def _mute(visit: Visit) -> None:
    visit.muted = await muting.choose(visit.session, _talkers(visit), visit.timed)


async def _show_history(visit: Visit) -> None:
    lines = said(visit)
    while lines:
        talk = latest(lines, SCENE_HEIGHT - 1)
        lines = lines[: -len(talk.lines)]
        scene = Page(parts.Title("Talk", f"Kept for {chat.KEPT_DAYS} days"), talk)
        choices = [
            Choice(ENTER, "Back", False),
            Choice(ESC, "", False),
            *([Choice("H", "Earlier", True)] if lines else []),
        ]
        if not await visit.session.ask(visit.step(scene, "What was said.", choices, _HELP)):
            return


async def _call_off(visit: Visit, left: int) -> None:
    counts = visit.table.has_rivals
    cost = f"You may call off {left} more today." if counts else "No other caller has sat down."

    def as_asked() -> bool:
        return visit.match.can_call_off and visit.table.has_rivals == counts

    question = f"Call this game off? Nobody is rated. {cost}"
    if await is_sure(visit, question, "Yes, call it off", as_asked) and visit.seat:
        await visit.session.retrying(visit.match.call_off, visit.seat.number)


async def _give_up(visit: Visit) -> None:
    assert visit.seat
    match, seat = visit.match, visit.seat.number
    cost = (
        "You rank below all who stay, and a bot plays your seat."
        if not visit.table.duel
        else "You keep what you have won so far."
    )
    if match.can_call_off:
        cost = f"You have called off {CALL_OFFS_A_DAY} games today, so this counts as giving up."
    if await is_sure(visit, f"Give up? {cost}", "Yes, give up", lambda: not match.finished(seat)):
        await visit.session.retrying(match.give_up, seat)
        raise GaveUp


async def is_sure(visit: Visit, question: str, yes: str, still_open: Callable[[], bool]) -> bool:
    choices = [Choice("Y", yes, True, final=True), Choice("N", "No", False), Choice(ESC, "", False)]

    def step() -> Step[bool] | bool:
        return still_open() and visit.step(Page(*heading(visit)), question, choices, "Leaving")

    sure: bool = await visit.session.ask(step)
    return sure
