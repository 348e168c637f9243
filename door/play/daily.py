"""Around the Daily Deal: when the next one comes, and a result to paste into a message base."""

from datetime import UTC, datetime, time, timedelta

from door.play.session import Session
from door.rankings import score_tables
from door.rankings.scoring import Scoring
from door.store import games, scores
from door.ui import parts
from door.ui.page import Page

_HOW = (
    "Select these lines and paste them into a message. They give away no card. "
    "If the mouse will not select, hold *Shift*."
)


def next_deal(now: datetime) -> str:
    """As in "in 5 h 20 min". A caller may be far from the board, so "midnight" alone tells them little."""
    midnight = datetime.combine(now.date() + timedelta(days=1), time(), now.tzinfo)
    left = midnight.astimezone(UTC) - now.astimezone(UTC)  # true on the days when the clocks change
    hours, minutes = divmod(-(-left // timedelta(minutes=1)), 60)
    return " ".join(["in", *(f"{count} {unit}" for count, unit in ((hours, "h"), (minutes, "min")) if count)])


def result_lines(scoring: Scoring, saved: games.Game, row: scores.Row | None, board: str) -> list[str]:
    facts = scoring.daily_facts(saved, row)
    if saved.given_up:
        facts.append("ended early")
    if saved.hinted:
        facts.append("with hints")
    place = (
        f"Number {row.place} so far. " if row and row.place and not (saved.hinted or saved.given_up) else ""
    )
    where = f" at {board}" if board else ""
    return [f"{scoring.daily.title}, {saved.daily}{where}", ", ".join(facts), f"{place}Can you beat it?"]


async def show_result(session: Session, game: str) -> None:
    """Today's finished try."""
    assert session.player
    services, today = session.services, session.today()
    saved = (await session.read(games.status, session.player, today)).saved(game, games.Mode.DAILY)
    if not saved:
        await session.notice("Midnight", "That Daily Deal has closed, and today's is ready.")
        return
    scoring = services.scorebook.games[game]
    table = await session.read(score_tables.table, scoring.daily, "day", today, session.player.id, limit=0)
    lines = result_lines(scoring, saved, table.own, services.settings.board.name)
    page = Page(
        parts.Title("Your result", "The Daily Deal"),
        parts.prose(_HOW),
        parts.Share("To paste into a message", "\n".join(lines)),
    )
    prompt = f"You have had your try at today's deal. New cards come {next_deal(services.clock.local())}."
    await session.pause(page, prompt, "Back", "general#Scores")
