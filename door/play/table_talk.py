"""The page of who is at a table and what they have said: the waiting room, and a side page of any game."""

from collections.abc import Callable, Sequence
from functools import partial

from ansi.frame import WIDTH, Strip, ink, join
from ansi.keys import ENTER, ESC
from door.labels import fit
from door.matches.talk import Voice
from door.matches.turns import TurnMatch
from door.play import muting, seats, turn_time, waiting
from door.play.visit import Action, Visit, go_on
from door.store.tables import chat
from door.store.tables.model import Seat, Stage
from door.ui import theme
from door.ui.step import SCENE_HEIGHT, Area, Choice, Page, Scene, Step

_SPEAKER = 15
_PHRASE_COLUMNS = (1, 17, 36, 58)
_PHRASE_ROWS = len(chat.PHRASES) // len(_PHRASE_COLUMNS)
_HELP = "Talking"


class GaveUp(Exception):
    """The caller has nothing more to play here."""


def asides(visit: Visit, scene: Callable[[], Scene]) -> list[Choice[Action]]:
    """The keys that work all through a game, and leave a half-made move as it is."""
    return [Choice("O", "More", partial(show_table_page, visit)), next_key(visit), say_key(visit, scene)]


def next_key(visit: Visit) -> Choice[Action]:
    label = waiting.NEXT_LABEL if visit.session.waiting.needs else ""
    return Choice(waiting.NEXT_KEY, label, partial(go_on, visit.session))


def say_key(visit: Visit, scene: Callable[[], Scene]) -> Choice[Action]:
    async def say() -> None:
        if visit.voice is Voice.NONE:
            await visit.say("")  # for the reason
        elif visit.voice is Voice.PHRASES or await visit.type_a_line(scene):
            await _pick_a_phrase(visit)

    return Choice("/", "" if visit.voice is Voice.NONE else "Say", say)


async def show_table_page(visit: Visit) -> None:
    def step() -> Step[Action | None]:
        seat = visit.seat
        playing = seat and visit.table.stage is Stage.PLAYING and not visit.match.finished(seat.number)
        choices: list[Choice[Action | None]] = [Choice(ENTER, "Back", None), Choice(ESC, "", None)]
        if playing:
            choices.append(Choice("G", "Give up", partial(_give_up, visit)))
        return table_page_step(visit, "The table, and its talk.", choices)

    await visit.dwell(step)


def table_page_step(
    visit: Visit, prompt: str, choices: list[Choice[Action | None]], help: str = _HELP
) -> Step[Action | None]:
    more: list[Choice[Action | None]] = [*_phrases(visit)]
    if visit.me and (visit.muted or _talkers(visit)):
        more.append(Choice("M", "Mute", partial(_mute, visit)))
    if len(lines := visit.heard()) > len(talk(lines, _room_for_talk(visit, heading(visit))).paragraphs):
        more.append(Choice("H", "Earlier", partial(_show_history, visit)))
    more += [next_key(visit), say_key(visit, partial(page, visit))]
    return _with_phrases(visit, visit.step(page(visit), prompt, [*choices, *more], help))


def page(visit: Visit) -> Page:
    top, lines = heading(visit), visit.heard()
    room = _room_for_talk(visit, top)
    said = talk(lines, room)
    art = visit.session.picture(visit.table.game)
    margin = [Strip()] * ((room + 1 - len(art)) // 2)
    middle = [theme.rule("Talk"), *said.rows] if lines else [*margin, *art] if len(art) <= room else []
    rows = [*top.rows, *middle, *[Strip()] * (room + 1 - len(middle))]
    if visit.voice is not Voice.NONE:
        rows += [theme.rule("Say it with one key"), *[Strip().left()] * _PHRASE_ROWS]
        for area, text in zip(_phrase_areas(), chat.PHRASES, strict=True):
            phrase = join(ink(f"{area.key} ", theme.KEY), ink(text))
            rows[area.row] = rows[area.row].overlaid(area.column, phrase)
    return Page(rows, [*top.paragraphs, *said.paragraphs])


def heading(visit: Visit) -> Page:
    return seats.heading(visit.table, visit.match.kind, visit.me, partial(_remark, visit), link_lines(visit))


def _remark(visit: Visit, seat: Seat) -> str:
    match = visit.match
    late = turn_time.missed(match, seat.number) if isinstance(match, TurnMatch) else ""
    return ", ".join(
        filter(None, ["" if seat.finished else late, "muted" if seat.player in visit.muted else ""])
    )


def link_lines(visit: Visit) -> list[str]:
    table = visit.table
    if not (table.open_seats or (table.stage is Stage.FORMING and visit.seat)):
        return []
    if not (link := visit.session.services.settings.table_link(table.code)):
        return ["For a friend: send them the address of this page."] if visit.session.page else []
    line = f"For a friend: {link}"
    return [line] if len(line) < WIDTH - 1 else ["For a friend:", *theme.wrap(link, WIDTH - 1)]


def _room_for_talk(visit: Visit, top: Page) -> int:
    phrases = 0 if visit.voice is Voice.NONE else 1 + _PHRASE_ROWS
    return max(0, SCENE_HEIGHT - len(top.rows) - 1 - phrases)


def talk(lines: Sequence[chat.Line], room: int) -> Page:
    """As many of the latest as fit in so many rows. A line of wide characters takes two."""
    rows: list[Strip] = []
    told: list[str] = []
    for line in reversed(lines):
        parts = [
            theme.chat_line(fit(line.name, _SPEAKER), part) for part in theme.wrap(line.text, chat.LONGEST)
        ]
        if len(rows) + len(parts) > room:
            break
        rows, told = [*parts, *rows], [f"{line.name} says: {line.text}", *told]
    return Page(rows, told)


def _phrases(visit: Visit) -> list[Choice[Action]]:
    phrases = () if visit.voice is Voice.NONE else chat.PHRASES
    return [
        Choice(str(n), text, partial(visit.say, text), in_scene=True) for n, text in enumerate(phrases, 1)
    ]


def _phrase_areas() -> list[Area]:
    spots = [(y, x) for y in range(SCENE_HEIGHT - _PHRASE_ROWS, SCENE_HEIGHT) for x in _PHRASE_COLUMNS]
    return [Area(str(at + 1), *spots[at], len(text) + 2) for at, text in enumerate(chat.PHRASES)]


def _with_phrases(visit: Visit, step: Step[Action | None]) -> Step[Action | None]:
    return step if visit.voice is Voice.NONE else step._replace(areas=_phrase_areas)


async def _pick_a_phrase(visit: Visit) -> None:
    def step() -> Step[Action | None]:
        choices = [*_phrases(visit), Choice(ESC, "Cancel", None), Choice(ENTER, "", None)]
        return _with_phrases(visit, visit.step(page(visit), "Which phrase?", choices, _HELP))

    await visit.ask(step)


def _talkers(visit: Visit) -> dict[int, str]:
    """Those whom the caller could mute: whoever has a seat, and the watchers who have spoken last."""
    seated = {seat.player: seat.name for seat in visit.table.seats if seat.player and seat.human}
    others = seated | {line.player: line.name for line in reversed(visit.match.chat)}
    return {player: name for player, name in others.items() if player != visit.me}


async def _mute(visit: Visit) -> None:
    visit.muted = await muting.choose(visit.session, _talkers(visit), visit.timed)


async def _show_history(visit: Visit) -> None:
    lines = visit.heard()
    while lines:
        said = talk(lines, SCENE_HEIGHT - 1)
        lines = lines[: -len(said.paragraphs)]
        scene = Page([theme.banner("Talk", f"Kept for {chat.KEPT_DAYS} days"), *said.rows], said.paragraphs)
        choices = [
            Choice(ENTER, "Back", False),
            Choice(ESC, "", False),
            *([Choice("H", "Earlier", True)] if lines else []),
        ]
        if not await visit.session.ask(visit.step(scene, "What was said.", choices, _HELP)):
            return


async def _give_up(visit: Visit) -> None:
    cost = (
        "You rank below all who stay, and a bot plays your seat."
        if not visit.table.duel
        else "You keep what you have won so far."
    )
    choices = [
        Choice("Y", "Yes, give up", True, final=True),
        Choice("N", "No", False),
        Choice(ESC, "", False),
    ]
    sure: bool = await visit.session.ask(
        lambda: visit.step(heading(visit), f"Give up? {cost}", choices, "Leaving")
    )
    if sure and visit.seat:
        await visit.session.patiently(visit.match.give_up, visit.seat.number)
        raise GaveUp
