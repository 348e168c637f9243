"""The ladder drawn: every rung, strongest at the top, with the player's record, and one rung's face."""

from collections.abc import Mapping
from typing import NamedTuple

from ansi.keys import DOWN, ENTER, ESC, UP
from door.games.dallas.characters import CHARACTERS
from door.games.dallas.portraits import portrait
from door.games.dallas.scoring import SCORING, TITLES
from door.play.session import Session
from door.play.tabs import Sheet, Where
from door.store import careers, titles
from door.store.careers import WonLost
from door.ui import parts, spoken
from door.ui.page import Page
from door.ui.step import Choice, Step
from engine.dallas.ladder import LADDER, RUNGS, Rung

KEYS = dict(zip(RUNGS, "1234567890", strict=True))
_COLUMNS = (
    parts.Column(),
    parts.Column(said="the"),
    parts.Column("Rung", right=True),
    parts.Column("Pts", right=True, said="points"),
    parts.Column("W-L", right=True, said="won and lost"),
    parts.Column(),
)
FACE_WIDTH = 18


class Record(NamedTuple):
    """A player's, by bot."""

    games: Mapping[str, WonLost] = {}
    beaten: frozenset[str] = frozenset()  # for a title


async def record_of(session: Session) -> Record:
    if not session.player:
        return Record()
    games = await session.read(careers.against_bots, session.player.id)
    return Record(games, frozenset(await session.read(titles.beaten, session.player.id, SCORING.key)))


def next_to_beat(record: Record) -> Rung | None:
    return next((rung for rung in LADDER if rung.bot not in record.beaten), None)


def about(rung: Rung) -> str:
    return f"*{rung.name}* the {rung.bot}, rung {LADDER.index(rung) + 1} of {len(LADDER)}"


def _table(record: Record, marked: Rung, *, keys: bool = False) -> parts.Table:
    rows = []
    for rung in reversed(LADDER):
        won, lost = record.games.get(rung.bot, WonLost())
        score = f"{won}-{lost}" if won or lost else ""
        cells = [rung.name, rung.bot, str(LADDER.index(rung) + 1), str(rung.points), score, rung.style]
        rows.append(
            parts.Row(
                cells,
                "good" if rung.bot in record.beaten else "plain",
                rung == marked,
                KEYS[rung.bot] if keys else "",
            )
        )
    return parts.Table(_COLUMNS, rows, offered=keys)


def _face(rung: Rung) -> parts.Part:
    words = [
        parts.prose(f"{about(rung)}\n{rung.style}\nThe title to win: *{TITLES[rung.bot]}*"),
        parts.Text(f'"{CHARACTERS[rung.name].hello}"'),
    ]
    return parts.Beside([parts.Picture(portrait(rung.name))], words, FACE_WIDTH)


async def own_sheet(session: Session, where: Where) -> Sheet:
    """The ladder's tab on the player's own page."""
    record = await record_of(session)
    rung = next_to_beat(record)
    prompt = f"Next to beat: {rung.name} the {rung.bot}." if rung else "You have beaten every rung."
    rung = rung or LADDER[-1]
    return Sheet("The ladder", [_table(record, rung), _face(rung)], prompt)


async def choose(session: Session, record: Record, bot: str, question: str) -> str | None:
    """The bot chosen, starting from this one. None if the caller backs out."""
    at = LADDER.index(RUNGS[bot])
    while True:
        table = _table(record, LADDER[at], keys=True)
        page = Page(parts.Title("The ladder"), table, _face(LADDER[at]))
        choices: list[Choice[str | int | None]] = [
            *(
                Choice(row.key, spoken.row(table, row), rung.bot, in_scene=True)
                for rung, row in zip(LADDER, reversed(table.rows), strict=True)
            ),
            Choice(UP, "", min(at + 1, len(LADDER) - 1)),
            Choice(DOWN, "", max(at - 1, 0)),
            Choice(ENTER, LADDER[at].name, LADDER[at].bot),
            Choice(ESC, "Back", None),
        ]
        legend = (("1-9 0", "Choose"), ("Up/Down", "Look"))
        answer = await session.ask(Step(page, question, choices, legend, "dallas#The ladder"))
        if not isinstance(answer, int):
            return answer
        at = answer
