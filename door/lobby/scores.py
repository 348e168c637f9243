"""The score tables, the hall of fame and the ratings."""

from collections.abc import Sequence
from functools import partial

from door.lobby import podium
from door.play.session import Session
from door.play.tabs import Action, Sheet, Tab, Where, browse
from door.rankings import rating_tables, score_tables
from door.rankings.scoring import Contest
from door.store import ratings, scores
from door.store.standings import Span
from door.ui import parts
from door.ui.lettering import style_for
from door.ui.step import Choice

_SPANS: dict[Span, tuple[str, str]] = {
    "day": ("T", "Today"),
    "month": ("M", "Month"),
    "season": ("S", "Season"),
    "all": ("A", "All time"),
}
_NAME_WIDTH = 43  # the longest name, with the board that tells it from a namesake
_FIGURES_WIDTH = 28


async def show_scores(session: Session) -> None:
    session.doing = "reading the scores"
    tables = [Tab(each.tab, partial(_table, each)) for each in session.services.scorebook.contests.values()]
    await browse(session, [*tables, Tab("Fame", _hall), Tab("Ratings", _ratings)], "Scores")


async def _table(contest: Contest, session: Session, where: Where) -> Sheet:
    shown, player = _leaf(where), session.player.id if session.player else None
    spans = await session.read(score_tables.spans, contest)
    span = where.span if where.span in spans else spans[-1]
    table = await session.read(
        score_tables.table, contest, span, session.today(), player, limit=shown.stop + 1
    )
    rows = table.rows[shown]
    if table.own and table.own not in rows:
        rows.append(table.own)
    lines = [_line(score_tables.cells(contest, row), row.place, own=row == table.own) for row in rows]
    held: list[parts.Part] = [_ranking(score_tables.headings(contest), lines)]
    if not where.leaf:
        honoured = filter(contest.honoured, table.rows[:3])
        winners = [podium.Winner(row.place or 1, row.name, contest.feat(row)) for row in honoured]
        held.insert(0, parts.Picture(podium.podium(winners, style_for(session.charset))))
    choices: list[Choice[Action]] = [
        Choice(*_SPANS[each], where._replace(span=each, leaf=0)) for each in spans
    ]
    more = shown.stop < min(len(table.rows), scores.LAST_PLACE)
    return Sheet(table.title, held, contest.note, choices if len(spans) > 1 else [], more)


async def _hall(session: Session, where: Where) -> Sheet:
    shown, book = _leaf(where), session.services.scorebook
    honours = await session.read(score_tables.hall_of_fame, book, session.today(), shown.stop + 1)
    rows = [parts.Row(cells) for honour in honours for cells in honour.hall_cells()]
    when, what, who, score = score_tables.HALL_COLUMNS
    table = parts.Table(
        [
            parts.Column(when),
            parts.Column(what),
            parts.Column(who, width=_NAME_WIDTH),
            parts.Column(score, True),
        ],
        rows[shown],
        score_tables.EMPTY_HALL,
        naming=2,
    )
    latest = [(each.contest.title, each.rows[0].name) for each in honours if each.period == honours[0].period]
    held: list[parts.Part] = [table] if where.leaf else [parts.Picture(podium.cups(latest)), table]
    note = "The winners of each month, and of each season."
    return Sheet("Hall of fame", held, note, more=len(rows) > shown.stop)


async def _ratings(session: Session, where: Where) -> Sheet:
    games = list(session.services.scorebook.games.values())
    game, following = games[where.game], (where.game + 1) % len(games)
    player = session.player.id if session.player else None
    top = await session.read(ratings.top, game.key, _leaf(where).stop)
    shown = list(top)
    if player and all(each.player != player for each in top):
        shown += filter(None, [await session.read(ratings.of, game.key, player)])
    winners = [podium.Winner(each.place or 1, each.name, rating_tables.figure(each)) for each in top[:3]]
    lines = [_line(rating_tables.cells(each), each.place, own=each.player == player) for each in shown]
    return Sheet(
        rating_tables.title(game),
        [
            parts.Picture(podium.podium(winners, style_for(session.charset))),
            _ranking(rating_tables.HEADINGS, lines),
        ],
        rating_tables.PROVISIONAL if top else rating_tables.HOW,
        [Choice("G", f"{games[following].title} ratings", where._replace(game=following))],
    )


def _leaf(where: Where) -> slice:
    size = where.room - 2  # less the heading, and the player's own row
    stop = size - podium.HEIGHT + where.leaf * size
    return slice(max(0, stop - size), stop)


def _line(cells: Sequence[str], place: int | None, *, own: bool) -> parts.Row:
    return parts.Row(cells, "bright" if place == 1 else "plain", own)


def _ranking(headings: Sequence[str], rows: Sequence[parts.Row]) -> parts.Table:
    """The figures share their room evenly, and take more from the name's if they must."""
    place, name, *figures = headings
    columns = [parts.Column(place, True, 3), parts.Column(name, width=_NAME_WIDTH)]
    for x, heading in enumerate(figures, 2):
        width = max(_FIGURES_WIDTH // len(figures) - 2, len(heading), *(len(row.cells[x]) for row in rows))
        columns.append(parts.Column(heading, True, width))
    return parts.Table(columns, rows, "Nobody yet.", naming=2)
