"""The score tables, the hall of fame and the ratings."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from door.labels import fit
from door.lobby import podium
from door.lobby.league_scores import show_league
from door.play.session import Session
from door.play.tabs import Action, Sheet, Tab, Where, browse
from door.rankings import honours, rating_tables, score_tables
from door.rankings.scoring import WEEK, Contest
from door.store import games, league, ratings, scores, weeks
from door.store.standings import Span
from door.ui import parts
from door.ui.lettering import style_for
from door.ui.step import Choice

_SPANS: dict[Span, tuple[str, str]] = {
    "day": ("T", "Today"),
    "week": ("W", "Week"),
    "month": ("M", "Month"),
    "season": ("S", "Season"),
    "all": ("A", "All time"),
}
_NAME_WIDTH = 43  # the longest name, with the board that tells it from a namesake
_FIGURES_WIDTH = 28
_CHAMPION_WIDTH = 20


async def show_scores(session: Session) -> None:
    session.doing = "reading the scores"
    book = session.services.scorebook
    tables = [Tab(each.tab, partial(_table, each)) for each in (*book.ranked, *book.dailies)]
    others = [Tab("Fame", _hall), Tab("Ratings", _ratings), Tab(WEEK.tab, _week)]
    tabs = [*tables, *others]
    if await session.read(league.membership):
        tabs = [Tab(tab.name, partial(_with_league, tab)) for tab in tabs]
    await browse(session, tabs, "Scores")


async def _with_league(tab: Tab, session: Session, where: Where) -> Sheet:
    sheet = await tab.sheet(session, where)
    return sheet._replace(choices=[*sheet.choices, Choice("L", "League", show_league)])


async def _table(contest: Contest, session: Session, where: Where) -> Sheet:
    is_daily = contest in session.services.scorebook.dailies
    shown = _leaf(where._replace(room=where.room - 1) if is_daily else where)  # a row for the house
    player = session.player_id
    spans = await session.read(score_tables.spans, contest)
    span = where.span if where.span in spans else spans[-1]
    table = await session.read(
        score_tables.table, contest, span, session.today(), player, limit=shown.stop + 1
    )
    rows = table.rows[shown]
    if table.own and table.own not in rows:
        rows.append(table.own)
    lines = [_line(score_tables.cells(contest, row), row.place, own=row == table.own) for row in rows]
    if is_daily and (house := await _house(contest, session, table.rows)):
        ahead, row = house
        if shown.start <= ahead:
            cells = ["H", *score_tables.cells(contest, row)[1:]]
            lines.insert(min(ahead, shown.stop) - shown.start, parts.Row(cells, "label"))
    ranking = _ranking(score_tables.headings(contest), lines)
    if contest in session.services.scorebook.ranked:
        ranking = ranking._replace(empty=f"{ranking.empty} The Dailies have their own tables.")
    held: list[parts.Part] = [ranking]
    if not where.leaf:
        honoured = filter(contest.honoured, table.rows[:3])
        winners = [podium.Winner(row.place or 1, row.name, contest.feat(row)) for row in honoured]
        held.insert(0, parts.Picture(podium.podium(winners, style_for(session.charset))))
    choices: list[Choice[Action]] = [
        Choice(*_SPANS[each], where._replace(span=each, leaf=0), current=each == span) for each in spans
    ]
    more = shown.stop < min(len(table.rows), scores.LAST_PLACE)
    return Sheet(table.title, held, contest.note, choices if len(spans) > 1 else [], more)


async def _house(
    contest: Contest, session: Session, rows: Sequence[scores.Row]
) -> tuple[int, scores.Row] | None:
    """Only for a caller whose own try is over."""
    if not session.player:
        return None
    game = next(each for each in session.services.scorebook.games.values() if each.daily is contest)
    today = session.today()
    tried = (await session.read(games.status, session.player, today)).saved(game.key, games.Mode.DAILY)
    return await session.read(score_tables.house_row, game, today, rows) if tried and tried.ended else None


async def _week(session: Session, where: Where) -> Sheet:
    sheet, today = await _table(WEEK, session, where._replace(room=where.room - 1)), session.today()
    words = []
    for champions in await session.read(score_tables.weeks_champions, today - timedelta(weeks=1)):
        first, *others = champions.rows
        who = fit(first.name, _CHAMPION_WIDTH) + (" and others" if others else "")
        words.append(f"{honours.CHAMPIONS_MARK} Last week: {who}, {WEEK.feat(first)}.")
    if session.player and (best := await session.read(weeks.best_before, session.player.id, today)):
        words.append(f"Your best week: {best}.")
    return sheet._replace(parts=[*sheet.parts, parts.Space(), parts.Text(" ".join(words), "label")])


async def _hall(session: Session, where: Where) -> Sheet:
    shown, book = _leaf(where), session.services.scorebook
    hall = await session.read(score_tables.hall_of_fame, book, session.today(), shown.stop + 1)
    rows = [parts.Row(cells) for honour in hall for cells in honour.hall_cells()]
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
    latest = [(each.contest.title, each.rows[0].name) for each in hall if each.period == hall[0].period]
    held: list[parts.Part] = [table] if where.leaf else [parts.Picture(podium.cups(latest)), table]
    note = "The winners of each week, month and season."
    return Sheet("Hall of fame", held, note, more=len(rows) > shown.stop)


async def _ratings(session: Session, where: Where) -> Sheet:
    every_game = list(session.services.scorebook.games.values())
    game, following = every_game[where.game], (where.game + 1) % len(every_game)
    player = session.player_id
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
        [Choice("G", f"{every_game[following].title} ratings", where._replace(game=following))],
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
