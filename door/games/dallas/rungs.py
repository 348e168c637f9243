"""The ladder drawn: every rung, strongest at the top, with the player's record, and one rung's face."""

from collections.abc import Mapping

from ansi.frame import Strip, gap, join
from ansi.keys import DOWN, ENTER, ESC, UP
from door.games.dallas.characters import CHARACTERS
from door.games.dallas.portraits import HEIGHT, portrait
from door.play.session import Session
from door.play.tabs import Sheet, Where
from door.store import careers
from door.store.careers import WonLost
from door.ui import parts
from door.ui.page import Page
from door.ui.step import Choice, Step
from engine.dallas.ladder import LADDER, RUNGS, Rung, above

Record = Mapping[str, WonLost]

KEYS = dict(zip(RUNGS, "1234567890", strict=True))
_COLUMNS = (
    parts.Column(),
    parts.Column(),
    *(parts.Column(heading, right=True) for heading in ("Rating", "Pts", "W-L")),
    parts.Column(),
)
_FACE_WIDTH = 18


async def record_of(session: Session) -> Record:
    return await session.read(careers.against_bots, session.player.id) if session.player else {}


def next_to_beat(record: Record) -> Rung:
    """The rung above the highest beaten."""
    beaten = [rung for rung in LADDER if record.get(rung.bot, WonLost()).won]
    return (above(beaten[-1].bot) or beaten[-1]) if beaten else LADDER[0]


def about(rung: Rung) -> str:
    return f"*{rung.name}* the {rung.bot}, rung {LADDER.index(rung) + 1} of {len(LADDER)}"


def _ladder(record: Record, marked: Rung, *, keys: bool = False) -> list[parts.Part]:
    rows = []
    for rung in reversed(LADDER):
        won, lost = record.get(rung.bot, WonLost())
        score = f"{won}-{lost}" if won or lost else ""
        cells = [rung.name, rung.bot, str(rung.rating), str(rung.points), score, rung.style]
        rows.append(
            parts.Row(cells, "good" if won else "plain", rung == marked, KEYS[rung.bot] if keys else "")
        )
    words = [
        parts.prose(f"{about(marked)}\n{marked.style}"),
        parts.Text(f'"{CHARACTERS[marked.name].hello}"'),
    ]
    return [
        parts.Table(_COLUMNS, rows),
        parts.Beside([parts.Picture(portrait(marked.bot))], words, _FACE_WIDTH),
    ]


def _menu(record: Record) -> parts.Menu:
    """Read aloud, a table and then its choices would list the ladder twice."""
    items = []
    for rung in LADDER:
        won, lost = record.get(rung.bot, WonLost())
        remark = f"{rung.style} You have won {won} and lost {lost}." if won or lost else rung.style
        items.append(parts.Item(KEYS[rung.bot], f"{rung.name} the {rung.bot}, rating {rung.rating}", remark))
    return parts.Menu(items)


def beside_face(bot: str, lines: list[Strip]) -> list[Strip]:
    padded = lines + [Strip()] * (HEIGHT - len(lines))
    return [join(gap(4), face, gap(3), line) for face, line in zip(portrait(bot), padded, strict=True)]


async def own_sheet(session: Session, where: Where) -> Sheet:
    """The ladder's tab on the player's own page."""
    record = await record_of(session)
    rung = next_to_beat(record)
    on_top = rung.bot in record and record[rung.bot].won
    prompt = f"{'You have climbed it, and beaten' if on_top else 'Next to beat:'} {rung.name} the {rung.bot}."
    return Sheet("The ladder", _ladder(record, rung), prompt)


async def choose(session: Session, record: Record, bot: str, question: str) -> str | None:
    """The bot chosen, starting from this one. None if the caller backs out."""
    at = LADDER.index(RUNGS[bot])
    while True:
        held = [_menu(record)] if session.is_plain else _ladder(record, LADDER[at], keys=True)
        page = Page(parts.Title("The ladder"), *held)
        choices: list[Choice[str | int | None]] = [
            *(Choice(KEYS[rung.bot], f"{rung.name} the {rung.bot}", rung.bot, True) for rung in LADDER),
            Choice(UP, "", min(at + 1, len(LADDER) - 1)),
            Choice(DOWN, "", max(at - 1, 0)),
            Choice(ENTER, LADDER[at].name, LADDER[at].bot),
            Choice(ESC, "Back", None),
        ]
        legend = (("1-0", "Choose"), ("Up/Down", "Look"))
        answer = await session.ask(Step(page, question, choices, legend, "dallas#The ladder"))
        if not isinstance(answer, int):
            return answer
        at = answer
