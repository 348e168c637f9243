"""The score tables and the hall of fame."""

from functools import partial

from ansi.frame import Strip
from door.lobby import podium, scoreboard
from door.lobby.rivals import ratings_sheet
from door.lobby.tabs import SHEET_HEIGHT, Action, Sheet, Tab, Where, browse
from door.play.session import Session
from door.rankings import score_text
from door.store import scores
from door.store.standings import Contest
from door.ui.lettering import style_for
from door.ui.step import Choice

_SPANS: dict[scores.Span, tuple[str, str]] = {
    "day": ("T", "Today"),
    "month": ("M", "Month"),
    "season": ("S", "Season"),
    "all": ("A", "All time"),
}
_LEAF = SHEET_HEIGHT - 2  # less the heading, and the player's own row
_FIRST_LEAF = _LEAF - podium.HEIGHT
_NOBODY = "Nobody yet."


async def _table(contest: Contest, note: str, session: Session, where: Where) -> Sheet:
    has_spans = contest in scores.CONTESTS
    shown = _leaf(where)
    player = session.player.id if session.player else None
    span = where.span if has_spans else "day"
    table = await session.read(scores.table, contest, span, session.today(), player, limit=shown.stop + 1)
    more = shown.stop < min(len(table.rows), scores.LAST_PLACE)
    table = table._replace(rows=table.rows[shown])
    top: list[Strip] = []
    if not where.leaf:
        honoured = [row for row in table.rows[:3] if scores.deserves(contest, row)]
        winners = [podium.Winner(row.place or 1, row.name, score_text.feat(contest, row)) for row in honoured]
        top = podium.podium(winners, style_for(session.charset))
    spans: list[Choice[Action]] = [
        Choice(*_SPANS[each], Where(where.tab, each)) for each in await session.read(scores.spans)
    ]
    rows = [*top, *scoreboard.table_rows(table)]
    return Sheet(score_text.title(table), rows, [_told(table)], note, spans * has_spans, more=more)


def _leaf(where: Where) -> slice:
    stop = _FIRST_LEAF + where.leaf * _LEAF
    return slice(max(0, stop - _LEAF), stop)


def _told(table: scores.Ranking) -> str:
    _, _, *headings = scoreboard.headings(table.contest)
    lines = [
        f"{place}. {name}: " + ", ".join(f"{h.lower()} {f}" for h, f in zip(headings, figures, strict=True))
        for place, name, *figures in (
            scoreboard.cells(table.contest, row) for row in scoreboard.shown_rows(table)
        )
    ]
    return "\n".join(lines) or _NOBODY


async def _hall(session: Session, where: Where) -> Sheet:
    shown = _leaf(where)
    honours = await session.read(scores.hall_of_fame, session.today(), shown.stop + 1)
    latest = [
        (score_text.TITLES[h.contest], h.rows[0].name) for h in honours if h.period == honours[0].period
    ]
    top = [] if where.leaf else podium.cups(latest)
    heading, *rows = scoreboard.hall_rows(honours)
    lines = [", ".join(cells) for honour in honours for cells in score_text.hall_cells(honour)]
    told = "\n".join(lines[shown]) or _NOBODY
    more = len(rows) > shown.stop
    return Sheet(
        "Hall of fame",
        [*top, heading, *rows[shown]],
        [told],
        "The winners of each month, and of each season.",
        more=more,
    )


TABS = (
    Tab("Demented", partial(_table, "money", "Each player's best game.")),
    Tab("Grades", partial(_table, "accuracy", "The best-played full game: fewest expected melds given up.")),
    Tab(
        "Dallas",
        partial(_table, "points", "A win earns points for each opponent, by strength. A loss costs 1."),
    ),
    Tab("Daily Dem", partial(_table, "daily-demented", "Today's cards: money first, then accuracy.")),
    Tab("Daily Dallas", partial(_table, "daily-dallas", "Today's cards: winners first, then money.")),
    Tab("Fame", _hall),
    Tab("Ratings", ratings_sheet),
)


async def show_scores(session: Session) -> None:
    session.doing = "reading the scores"
    await browse(session, TABS, "Scores")
