"""The page of who is at a table and what they have said: the waiting room, and a side page of any game."""

from collections.abc import Callable, Sequence
from functools import partial

from ansi import colours
from ansi.frame import WIDTH, Strip, ink, join
from ansi.keys import ENTER, ESC
from door.games.dallas import DallasMatch
from door.games.talk import Voice
from door.labels import fit
from door.screens.tables import timekeeping, told, words
from door.screens.tables.visit import Action, Visit, go_on
from door.store.tables import chat
from door.store.tables.model import Booking, Seat, Stage, Table
from door.ui import theme
from door.ui.step import SCENE_HEIGHT, Area, Choice, Page, Scene, Step
from engine.dallas.ladder import RUNGS

HUES = {"dallas": colours.RED, "demented": colours.MAGENTA}
KEY = "O"

_NAME = 32
_SPEAKER = 15
_ACROSS = 4
_PHRASE_WIDTH = (WIDTH - 1) // _ACROSS
_PHRASE_ROWS = len(chat.PHRASES) // _ACROSS
_HELP = "Talking"


def asides(visit: Visit, scene: Callable[[], Scene]) -> list[Choice[Action]]:
    """The keys that work all through a game, and leave a half-made move as it is."""
    choices: list[Choice[Action]] = [Choice(KEY, "Table", partial(show_company, visit))]
    if visit.seat:
        choices.append(Choice(told.NEXT_KEY, "Next table", partial(go_on, visit.session)))
    return [*choices, say_key(visit, scene)]


def say_key(visit: Visit, scene: Callable[[], Scene]) -> Choice[Action]:
    async def say() -> None:
        if visit.voice is Voice.NONE:
            await visit.say("")  # for the reason
        elif visit.voice is Voice.PHRASES or await visit.type_a_line(scene):
            await _pick_a_phrase(visit)

    return Choice("/", "Say" * (visit.voice is not Voice.NONE), say)


async def show_company(visit: Visit) -> None:
    def step() -> Step[Action | None]:
        seat = visit.seat
        playing = seat and visit.table.stage is Stage.PLAYING and not visit.match.finished(seat.number)
        choices: list[Choice[Action | None]] = [Choice(ENTER, "Back", None), Choice(ESC, "", None)]
        choices += [Choice("G", "Give up", partial(_give_up, visit))] * bool(playing)
        return company_step(visit, "The table, and its talk.", choices)

    await visit.dwell(step)


def company_step(
    visit: Visit, prompt: str, choices: list[Choice[Action | None]], help: str = _HELP
) -> Step[Action | None]:
    more: list[Choice[Action | None]] = [*_phrases(visit), say_key(visit, partial(page, visit))]
    if _talkers(visit):
        more.append(Choice("M", "Mute", partial(_mute, visit)))
    if len(visit.heard()) > _room_for_talk(visit):
        more.append(Choice("H", "Earlier talk", partial(_show_history, visit)))
    return _with_phrases(visit, visit.step(page(visit), prompt, [*choices, *more], help))


def page(visit: Visit) -> Page:
    top = heading(visit.table, visit.me, partial(_remark, visit), link_lines(visit))
    lines, room = visit.heard(), _room_for_talk(visit)
    said = talk(lines[max(0, len(lines) - room) :])
    rows = [*top.rows, theme.rule("Talk"), *said.rows, *[Strip()] * (room - len(said.rows))]
    if visit.voice is not Voice.NONE:
        keyed = [
            join(ink(f"{key} ", theme.KEY), ink(text)).left(_PHRASE_WIDTH)
            for key, text in enumerate(chat.PHRASES, 1)
        ]
        rows.append(theme.rule("Say it with one key"))
        rows += [join(ink(" "), *keyed[at : at + _ACROSS]) for at in range(0, len(keyed), _ACROSS)]
    return Page(rows, [*top.paragraphs, *said.paragraphs])


def heading(
    table: Table, me: int | None, remark: Callable[[Seat], str] = lambda seat: "", notes: Sequence[str] = ()
) -> Page:
    """The terms and the seats."""
    time = (
        f"{words.pace(live=table.live, period=table.period)}"
        if table.game == "dallas"
        else f"{words.span(table.period)} to play your seven rounds"
    )
    lines = [f"{words.terms(table)}: {time}.", *notes]
    rows = [theme.banner(words.title(table), words.progress(table).capitalize(), HUES[table.game])]
    rows += [ink(f" {line}", theme.LABEL) for line in lines]
    told_ = [f"{words.title(table)}.", *lines]
    for seat in table.seats:
        name = seat.name or "(free)"
        state = ", ".join(filter(None, [_standing(table, seat, me), remark(seat)]))
        colour = theme.STRONG if seat.state is Booking.TAKEN else theme.TEXT
        rows.append(join(ink(f"   {fit(name, _NAME)}", colour).left(_NAME + 5), ink(state)))
        told_.append(f"{seat.name or f'Seat {seat.number + 1}'}: {state}.")
    return Page(rows, told_)


def _standing(table: Table, seat: Seat, me: int | None) -> str:
    if seat.bot:
        return f"a bot, rated {RUNGS[seat.bot].rating}" if seat.bot in RUNGS else "a bot"
    if seat.state is Booking.DECLINED:
        return "declined" if table.stage is Stage.FORMING else "did not come"
    if seat.state is not Booking.TAKEN:
        return "invited" if seat.player else "open to anyone"
    where = "you" if me and seat.player == me else "here" if seat.here else "away"
    done = "gave up" if seat.given_up else "finished" * (seat.finished and table.stage is Stage.PLAYING)
    return ", ".join(filter(None, [where, "host" * (seat.player == table.host), done]))


def _remark(visit: Visit, seat: Seat) -> str:
    match = visit.match
    late = timekeeping.missed(match, seat.number) if isinstance(match, DallasMatch) else ""
    return ", ".join(filter(None, [late * (not seat.finished), "muted" * (seat.player in visit.muted)]))


def link_lines(visit: Visit) -> list[str]:
    table = visit.table
    wanted = table.open_seats or (table.stage is Stage.FORMING and visit.seat)
    link = visit.session.services.settings.table_link(table.code) if wanted else ""
    if not link:
        return []
    line = f"For a friend: {link}"
    return [line] if len(line) < WIDTH - 1 else ["For a friend:", *theme.wrap(link, WIDTH - 1)]


def _room_for_talk(visit: Visit) -> int:
    phrases = (1 + _PHRASE_ROWS) * (visit.voice is not Voice.NONE)
    return max(0, SCENE_HEIGHT - 3 - len(link_lines(visit)) - len(visit.table.seats) - phrases)


def talk(lines: Sequence[chat.Line]) -> Page:
    return Page(
        [theme.chat_line(fit(line.name, _SPEAKER), line.text) for line in lines],
        [f"{line.name} says: {line.text}" for line in lines],
    )


def _phrases(visit: Visit) -> list[Choice[Action]]:
    phrases = () if visit.voice is Voice.NONE else chat.PHRASES
    return [
        Choice(str(n), text, partial(visit.say, text), in_scene=True) for n, text in enumerate(phrases, 1)
    ]


def _with_phrases(visit: Visit, step: Step[Action | None]) -> Step[Action | None]:
    top = SCENE_HEIGHT - _PHRASE_ROWS
    areas = [
        Area(choice.key, top + at // _ACROSS, 1 + at % _ACROSS * _PHRASE_WIDTH, _PHRASE_WIDTH)
        for at, choice in enumerate(_phrases(visit))
    ]
    return step._replace(areas=areas.copy)


async def _pick_a_phrase(visit: Visit) -> None:
    def step() -> Step[Action | None]:
        choices = [*_phrases(visit), Choice(ESC, "Cancel", None), Choice(ENTER, "", None)]
        return _with_phrases(visit, visit.step(page(visit), "Which phrase?", choices, _HELP))

    await visit.ask(step)


def _talkers(visit: Visit) -> dict[int, str]:
    """Those whom the caller could mute: whoever has a seat, and the watchers who have spoken last."""
    seated = {seat.player: seat.name for seat in visit.table.seats if seat.player and seat.human}
    others = seated | {line.player: line.name for line in reversed(visit.match.chat)}
    return {player: name for player, name in others.items() if visit.me not in (None, player)}


async def _mute(visit: Visit) -> None:
    talkers = dict(zip("123456789ABCDEF", _talkers(visit).items(), strict=False))
    labels = {key: f"{'Unmute' if p in visit.muted else 'Mute'} {name}" for key, (p, name) in talkers.items()}
    about = "You do not see the chat of a player whom you mute, and they cannot invite you."
    rows = [theme.banner("Mute"), Strip(), ink(f" {about}"), Strip()]
    areas = [Area(key, row, 0, WIDTH) for row, key in enumerate(labels, len(rows))]
    rows += [join(ink(f"   {key} ", theme.KEY), ink(label)) for key, label in labels.items()]
    choices: list[Choice[int | None]] = [Choice(k, labels[k], talkers[k][0], in_scene=True) for k in labels]
    choices += [Choice(ESC, "Cancel", None), Choice(ENTER, "", None)]

    def step() -> Step[int | None]:
        return visit.step(Page(rows, [about]), "Which player?", choices, _HELP)._replace(areas=areas.copy)

    other: int | None = await visit.session.ask(step)
    if other:
        await visit.mute(other, other not in visit.muted)


async def _show_history(visit: Visit) -> None:
    lines, room = visit.heard(), SCENE_HEIGHT - 1
    for end in range(len(lines), 0, -room):
        said = talk(lines[max(0, end - room) : end])
        scene = Page([theme.banner("Talk", f"Kept for {chat.KEPT_DAYS} days"), *said.rows], said.paragraphs)
        choices = [
            Choice(ENTER, "Back", False),
            Choice(ESC, "", False),
            *[Choice("H", "Earlier", True)] * (end > room),
        ]
        if not await visit.session.ask(visit.step(scene, "What was said.", choices, _HELP)):
            return


async def _give_up(visit: Visit) -> None:
    cost = (
        "You rank below all who stay, and a bot plays your seat."
        if visit.table.game == "dallas"
        else "You keep what you have won so far."
    )
    choices = [
        Choice("Y", "Yes, give up", True, final=True),
        Choice("N", "No", False),
        Choice(ESC, "", False),
    ]
    sure: bool = await visit.session.ask(
        lambda: visit.step(page(visit), f"Give up? {cost}", choices, "Leaving")
    )
    if sure and visit.seat:
        await visit.session.patiently(visit.match.give_up, visit.seat.number)
        raise GaveUp


class GaveUp(Exception):
    """The caller has nothing more to play here."""
