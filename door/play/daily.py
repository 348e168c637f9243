"""Around the Daily Deal: when the next one comes, and a result to paste into a message base."""

from datetime import UTC, date, datetime, time, timedelta

from ansi.frame import Strip, ink
from door.games.demented.grades import grade
from door.play.session import Session
from door.rankings.score_text import TITLES
from door.store import games, scores
from door.store.standings import DAILY, GameName
from door.ui import theme
from door.ui.step import Page
from engine.money import dollars

_HOW = (
    "Select these lines and paste them into a message. They give away no card. "
    "If the mouse will not select, hold *Shift*."
)


def next_deal(now: datetime) -> str:
    """As in "in 5 h 20 min". A caller may be far from the board, so "midnight" alone tells them little."""
    midnight = datetime.combine(now.date() + timedelta(days=1), time(), now.tzinfo)
    left = midnight.astimezone(UTC) - now.astimezone(UTC)  # true on the days when the clocks change
    hours, minutes = divmod(-(-left // timedelta(minutes=1)), 60)
    return "in" + f" {hours} h" * bool(hours) + f" {minutes} min" * bool(minutes)


def result_lines(kept: games.Game, day: date, row: scores.Row | None, board: str) -> list[str]:
    """Totals only: which rounds paid would tell a reader where to take care."""
    if kept.game == "demented":
        facts = [dollars(kept.score), theme.plural(kept.melds or 0, "meld")]
        if row and row.given_up_melds is not None:
            facts.append(f"grade {grade(row.given_up_melds)}")
    else:
        facts = [
            f"{'Won' if kept.won else 'Lost'} in {theme.plural(kept.round, 'round')}",
            dollars(kept.score),
        ]
    facts += ["ended early"] * kept.given_up + ["with hints"] * kept.hinted
    place = f"Number {row.place} so far. " if row and row.place and not (kept.hinted or kept.given_up) else ""
    where = f" at {board}" * bool(board)
    return [
        f"{TITLES[DAILY[kept.game]]}, {day.isoformat()}{where}",
        ", ".join(facts),
        f"{place}Can you beat it?",
    ]


async def show_result(session: Session, game: GameName) -> None:
    """Today's finished try."""
    assert session.player
    settings, today = session.services.settings, session.today()
    kept = (await session.read(games.status, session.player, today)).kept(game, games.Mode.DAILY)
    if not kept:
        await session.notice("Midnight", "That Daily Deal has closed, and today's is ready.")
        return
    table = await session.read(scores.table, DAILY[game], "day", today, session.player.id, limit=0)
    lines = result_lines(kept, today, table.own, settings.board.name)
    # Nothing shares their rows, so that a selection takes them and nothing else.
    rows = [theme.banner("Your result", "The Daily Deal"), Strip(), *theme.paragraph(_HOW, indent=0)]
    rows += [Strip(), Strip(), theme.rule(), Strip(), *(ink(line, theme.STRONG) for line in lines)]
    page = Page([*rows, Strip(), theme.rule()], ["Your result, to paste into a message:", "\n".join(lines)])
    prompt = (
        f"You have had your try at today's deal. New cards come {next_deal(session.services.clock.local())}."
    )
    await session.pause(page, prompt, "Back", "general#Scores")
