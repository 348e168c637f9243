"""The ladder drawn: every rung, strongest at the top, with the player's record, and one rung's face."""

from collections.abc import Mapping

from ansi import colours
from ansi.frame import WIDTH, Strip, gap, ink, join
from ansi.keys import DOWN, ENTER, ESC, UP
from door.games.dallas.characters import CHARACTERS
from door.games.dallas.portraits import HEIGHT, portrait
from door.play.session import Session
from door.play.tabs import Sheet, Where
from door.store import careers
from door.store.careers import WonLost
from door.ui import parts, theme
from door.ui.step import Area, Choice, Page, Step
from engine.dallas.ladder import LADDER, RUNGS, Rung, above

Record = Mapping[str, WonLost]

KEYS = dict(zip(RUNGS, "1234567890", strict=True))
_COLUMNS = "{:9} {:10} {:>6} {:>3} {:>5}  {}"
_MARKED = colours.on(colours.WHITE, colours.BLUE)
_FIRST_ROW = 3  # of the chooser's rungs


async def record_of(session: Session) -> Record:
    return await session.read(careers.against_bots, session.player.id) if session.player else {}


def next_to_beat(record: Record) -> Rung:
    """The rung above the highest beaten."""
    beaten = [rung for rung in LADDER if record.get(rung.bot, WonLost()).won]
    return (above(beaten[-1].bot) or beaten[-1]) if beaten else LADDER[0]


def about(rung: Rung) -> str:
    return f"*{rung.name}* the {rung.bot}, rung {LADDER.index(rung) + 1} of {len(LADDER)}"


def drawn(record: Record, marked: Rung, *, keys: bool = False) -> Page:
    rows = [ink("   " + _COLUMNS.format("", "", "Rating", "Pts", "W-L", ""), theme.LABEL)]
    told = []
    for rung in reversed(LADDER):
        won, lost = record.get(rung.bot, WonLost())
        score = f"{won}-{lost}" if won or lost else ""
        line = _COLUMNS.format(rung.name, rung.bot, rung.rating, rung.points, score, rung.style)
        colour = _MARKED if rung == marked else theme.MONEY if won else theme.TEXT
        lead = ink(f"{'»' if rung == marked else ' '}{KEYS[rung.bot] if keys else ' '} ", theme.KEY)
        rows.append(join(lead, ink(line, colour).left(WIDTH - lead.width, colour)))
        result = f" You have won {won} and lost {lost}." * bool(score)
        told.append(f"{rung.name} the {rung.bot}, rating {rung.rating}. {rung.style}{result}")
    words = [about(marked), marked.style, "", f'"{CHARACTERS[marked.name].hello}"']
    return Page([*rows, Strip(), *beside_face(marked.bot, [Strip(), *map(theme.rich, words)])], told[::-1])


def beside_face(bot: str, lines: list[Strip]) -> list[Strip]:
    padded = lines + [Strip()] * (HEIGHT - len(lines))
    return [join(gap(4), face, gap(3), line) for face, line in zip(portrait(bot), padded, strict=True)]


async def own_sheet(session: Session, where: Where) -> Sheet:
    """The ladder's tab on the player's own page."""
    record = await record_of(session)
    rung = next_to_beat(record)
    page = drawn(record, rung)
    on_top = rung.bot in record and record[rung.bot].won
    prompt = f"{'You have climbed it, and beaten' if on_top else 'Next to beat:'} {rung.name} the {rung.bot}."
    return Sheet("The ladder", [parts.Picture(page.rows, "\n".join(page.paragraphs))], prompt)


async def choose(session: Session, record: Record, bot: str, question: str) -> str | None:
    """The bot chosen, starting from this one. None if the caller backs out."""
    at = LADDER.index(RUNGS[bot])
    areas = [Area(KEYS[rung.bot], _FIRST_ROW + y, 0, WIDTH) for y, rung in enumerate(reversed(LADDER))]
    while True:
        ladder = drawn(record, LADDER[at], keys=True)
        page = Page([theme.banner("The ladder"), Strip(), *ladder.rows], ["The ladder"])
        labels = ladder.paragraphs if session.is_plain else [f"{rung.name} the {rung.bot}" for rung in LADDER]
        choices: list[Choice[str | int | None]] = [
            *(
                Choice(key, label, rung, True)
                for (rung, key), label in zip(KEYS.items(), labels, strict=True)
            ),
            Choice(UP, "", min(at + 1, len(LADDER) - 1)),
            Choice(DOWN, "", max(at - 1, 0)),
            Choice(ENTER, LADDER[at].name, LADDER[at].bot),
            Choice(ESC, "Back", None),
        ]
        legend = (("1-0", "Choose"), ("Up/Down", "Look"))
        answer = await session.ask(
            Step(page, question, choices, legend, "dallas#The ladder", areas=areas.copy)
        )
        if not isinstance(answer, int):
            return answer
        at = answer
