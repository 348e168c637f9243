"""Working the league's tables out from its results. They are stored, so that a screen only reads one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, timedelta
from sqlite3 import Connection
from typing import NamedTuple

from door.labels import fit, looks
from door.rankings.scoring import Contest, Scorebook
from door.store import league, weeks
from door.store.league import Result
from door.store.standings import Booking

BOARDS = "boards"  # the contest's key
NAME_WIDTH = 21  # of the narrowest column that shows a player or a board
BEST_PLAYERS = 3  # whose points are a board's, each day


class Entry(NamedTuple):
    """A row of `league_lines`, but for its table and place."""

    board: str
    player: str
    name: str
    games: int
    wins: int
    points: int
    money: int
    inaccuracy: float | None
    since: str


Scored = tuple[tuple[int, int], Entry]  # with its score and tiebreak


def stale_tables(db: Connection, book: Scorebook) -> dict[tuple[str, str], list[Scored]]:
    """By contest and period."""
    stale = [date.fromisoformat(day) for (day,) in db.execute("SELECT day FROM league_stale")]
    tables = {}
    for monday in set(map(weeks.monday, stale)):
        results = league.results(db, monday, monday + timedelta(6))
        tables[weeks.CONTEST, weeks.period(monday)] = _told_apart(_week(results))
        tables[BOARDS, weeks.period(monday)] = list(_boards(results))
        for day in (str(day) for day in stale if weeks.monday(day) == monday):
            for key, game in book.games.items():
                tries = (each for each in results if each.day == day and each.game == key)
                tables[game.daily.key, day] = _told_apart(_day(game.daily, tries))
    return tables


def put(db: Connection, contest: str, period: str, lines: Sequence[Scored]) -> None:
    """Equals share a place, and are in the same order on every board."""
    in_order = sorted(lines, key=lambda line: (-line[0][0], -line[0][1], line[1].board, line[1].player))
    places: dict[tuple[int, int], int] = {}
    db.execute("DELETE FROM league_lines WHERE contest = ? AND period = ?", (contest, period))
    db.executemany(
        "INSERT INTO league_lines VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (contest, period, number, places.setdefault(score, number), *entry)
            for number, (score, entry) in enumerate(in_order, 1)
        ],
    )


def finish(db: Connection) -> None:
    """Once every stale table has been put. A board that has sent only notes is known to its links alone."""
    db.execute("DELETE FROM league_stale")
    playing = {board for (board,) in db.execute("SELECT DISTINCT board FROM league_packets")}
    boards = league.boards(db)
    labels = _labels({board.id: board.name for board in boards if board.id in playing})
    labels = _labels({board.id: board.name for board in boards}) | labels
    changed = [(labels[board.id], board.id) for board in boards if labels[board.id] != board.label]
    db.executemany("UPDATE league_boards SET label = ? WHERE id = ?", changed)


def _day(contest: Contest, results: Iterable[Result]) -> Iterator[Scored]:
    for day, board, player, name, game, money, won, inaccuracy, points, _ in results:
        if rank := contest.rank(Booking(0, game, day, day, money, won, 0, inaccuracy, False, None, 0)):
            yield rank, Entry(board, player, name, 1, won, points or 0, money, inaccuracy, day)


def _week(results: Iterable[Result]) -> Iterator[Scored]:
    tries: defaultdict[tuple[str, str], list[weeks.Try]] = defaultdict(list)
    names = {}
    for day, board, player, name, game, money, _, inaccuracy, points, house_point in results:
        names[board, player] = name
        if points is not None:
            tries[board, player].append(weeks.Try(day, game, points, house_point, money, inaccuracy))
    for who, theirs in tries.items():
        points, tiebreak, days, house_points, money, inaccuracy, since = weeks.total(theirs)
        yield (
            (points, tiebreak),
            Entry(*who, names[who], days, house_points, points, money, inaccuracy, since),
        )


def _boards(results: Iterable[Result]) -> Iterator[Scored]:
    """`games` is the days played, and `wins` the number of players."""
    by_board: defaultdict[str, defaultdict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for each in results:
        if each.points is not None:
            by_board[each.board][each.day][each.player] += each.points
    for board, days in by_board.items():
        points = sum(points for day in days.values() for _, points in day.most_common(BEST_PLAYERS))
        players = {player for day in days.values() for player in day}
        yield (points, 0), Entry(board, "", "", len(days), len(players), points, 0, None, max(days))


def _told_apart(lines: Iterable[Scored]) -> list[Scored]:
    """Players of one board whose names look alike, as two first names and an initial may."""
    listed = list(lines)
    names: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for _, entry in listed:
        names[entry.board][entry.player] = entry.name
    labels = {board: _labels(theirs) for board, theirs in names.items()}
    return [(score, entry._replace(name=labels[entry.board][entry.player])) for score, entry in listed]


def _labels(names: Mapping[str, str]) -> dict[str, str]:
    """By id. A name gets the start of its id if, in a column, it looks like another or as if it had one."""
    seen = {key: looks(fit(name, NAME_WIDTH)) for key, name in names.items()}
    plain = Counter(each.plain for each in seen.values())
    glyphs = Counter(each.glyphs for each in seen.values())
    labels = dict(names)
    for key, own in seen.items():
        if plain[own.plain] > 1 or glyphs[own.glyphs] > 1 or "#" in own.glyphs:
            tag = f" #{key[:4]}"
            labels[key] = fit(names[key], NAME_WIDTH - len(tag)) + tag
    return labels
