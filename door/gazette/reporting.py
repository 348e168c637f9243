"""Finding a day's stories in the store. There are more than a page has room for, and `issue.py` chooses."""

import math
from collections.abc import Iterator
from datetime import date, timedelta
from functools import partial
from sqlite3 import Connection
from typing import NamedTuple

from door.gazette import league
from door.gazette import wordings as kinds
from door.gazette.story import Kind, Story
from door.labels import Label
from door.matches.kind import GameKind, Games, load, scorebook_of
from door.rankings import score_tables
from door.rankings.scoring import Contest
from door.store import dailies, feats, gazette, scores, seasons, titles, weeks
from door.store.gazette import Sitter
from door.store.scores import Row
from door.text import listed

DAY = timedelta(days=1)

_STREAKS = {7: 50, 30: 74, 100: 88, 365: 99}  # days, and the story's weight
_NEW_FOR = timedelta(days=30)
_RIVALS_FOR = timedelta(days=29)
_FEWEST_MEETINGS = 3
_FEWEST_TRIES = 6
_UPSET = 150  # rating points
_OF_EACH_FEAT = 8


class Sources(NamedTuple):
    db: Connection
    games: Games
    day: date  # that is told of
    cards_out: bool  # nobody can still play that day's Dailies

    def story(self, kind: Kind, weight: int, event: object, **facts: object) -> Story:
        return Story(kind, weight, str(event), {"day": self.day, **facts})


def stories(sources: Sources) -> Iterator[Story]:
    for kind in sources.games.values():
        yield from _daily(sources, kind)
        yield from _forecast(sources, kind)
        yield from _feats(sources, kind)
        yield from _title_holder(sources, kind)
        for contest in kind.scoring.contests:
            yield from _contest(sources, kind, contest)
    for beat in (_tables, _titles, _newcomers, _streaks, _week, _house_score, _hall_of_fame):
        yield from beat(sources)
    yield from league.stories(sources.db, scorebook_of(sources.games), sources.day)


def _daily(sources: Sources, kind: GameKind) -> Iterator[Story]:
    contest, daily = kind.scoring.daily, dailies.dealt(sources.db, kind.key, sources.day)
    house = daily.house.money if daily and daily.house else None
    rows = scores.top(sources.db, contest.key, str(sources.day), 3, over=True)
    facts: dict[str, object] = {"game": contest.title} | ({} if house is None else {"house": house})
    if rows:
        first = rows[0]
        field, ahead = gazette.field(sources.db, contest.key, sources.day, house or 0)
        facts |= {"who": first.name, "money": first.money, "field": field}
        facts |= {} if house is None else {"gap": abs(first.money - house)}
        facts |= {"second": rows[1].name} if field > 1 else {}
        event = gazette.game_of(sources.db, first, kind.key, sources.day, daily=True)
        sort, weight = _daily_kind(rows, house, field, ahead)
        yield sources.story(sort, weight, event or contest.key, **facts)._replace(regular=True)
    elif house is not None:
        yield sources.story(kinds.HOUSE_ALONE, 24, contest.key, **facts)._replace(regular=True)


def _daily_kind(rows: list[Row], house: int | None, field: int, ahead: int) -> tuple[Kind, int]:
    money = rows[0].money
    if field == 1:
        if house is None:
            return kinds.DAILY_ALONE, 36
        if money == house:
            return kinds.HOUSE_LEVEL, 44
        return (kinds.HOUSE_BEATEN, 58) if money > house else (kinds.HOUSE_AHEAD, 38)
    if money < 0:
        return kinds.DAILY_IN_THE_RED, 44
    if rows[1].place == 1:
        return kinds.DAILY_CROWDED if field > 2 and rows[2].place == 1 else kinds.DAILY_SHARED, 48
    if house is not None and not ahead:
        return kinds.HOUSE_MATCHED if money == house else kinds.HOUSE_UNBEATEN, 48
    if house is not None and money > house and ahead in (1, field):
        return (kinds.HOUSE_BEATEN_BY_ONE, 64) if ahead == 1 else (kinds.HOUSE_BEATEN_BY_ALL, 56)
    return kinds.DAILY, 50


def _forecast(sources: Sources, kind: GameKind) -> Iterator[Story]:
    today = sources.day + DAY
    daily = dailies.dealt(sources.db, kind.key, today)
    bots = (daily.terms if daily else kind.scoring.daily_terms(today)).bots
    styles = [bot.style for bot in kind.bots if {bot.key} == set(bots)]
    if len(bots) > 1 and styles:
        facts = {"bots": listed([*kind.scoring.bot_names(bots)]), "style": styles[0]}
        yield sources.story(kinds.FORECAST, 10, "forecast", game=kind.scoring.daily.title, **facts)


def _feats(sources: Sources, kind: GameKind) -> Iterator[Story]:
    for sort in load(kind.stories) if kind.stories else ():
        for feat, game_id, daily in feats.greatest(
            sources.db, kind.key, sort.key, sources.day, _OF_EACH_FEAT
        ):
            if daily and not sources.cards_out:
                continue
            names = _names(kind, gazette.sitters(sources.db, game_id))
            cast = {"who": names[feat.seat]} | ({} if feat.other is None else {"other": names[feat.other]})
            if all(cast.values()) and len(set(cast.values())) == len(cast):
                title = kind.scoring.daily.title if daily else kind.title
                yield sources.story(sort, feat.weight, game_id, game=title, **cast, **feat.facts)


def _names(kind: GameKind, sitters: dict[int, Sitter]) -> dict[int, str]:
    bots = {seat: sitter.bot for seat, sitter in sitters.items() if sitter.bot}
    usual = dict(zip(bots, kind.scoring.bot_names([*bots.values()]), strict=True))
    return {seat: sitter.name or usual.get(seat, "") for seat, sitter in sitters.items()}


def _contest(sources: Sources, kind: GameKind, contest: Contest) -> Iterator[Story]:
    """Its best of the day, and its record."""
    db, day = sources.db, sources.day
    keeps_records = contest.has_records and {"day", "month"} <= set(contest.spans)
    old = gazette.record_before(db, contest.key, day) if keeps_records else None
    for best in filter(partial(_is_news, contest), scores.top(db, contest.key, str(day), 1)):
        game_id = gazette.game_of(db, best, kind.key, day) if contest.has_records else None
        event, facts = game_id or contest.key, _honour(contest, best)
        if old and gazette.best_score(db, contest.key, str(day)) > gazette.best_score(
            db, contest.key, old.since
        ):
            sort = kinds.OWN_RECORD if old.player == best.player else kinds.RECORD
            since = date.fromisoformat(old.since)
            weight = 56 + min((day - since).days, 30)
            yield sources.story(sort, weight, event, **facts, other=old.name, since=since)
            return
        if contest is kind.scoring.contests[0] and (contest.has_records or best.games > 1):
            yield sources.story(kinds.BEST_OF_DAY, 24, event, **facts)
    if old and _is_news(contest, old):
        since = date.fromisoformat(old.since)
        yield sources.story(
            kinds.RECORD_STANDS, 8, f"record {contest.key}", **_honour(contest, old), since=since
        )


def _is_news(contest: Contest, row: Row) -> bool:
    return contest.honoured(row) and contest.newsworthy(row)


def _honour(contest: Contest, row: Row) -> dict[str, object]:
    return {"who": row.name, "game": contest.title, "feat": contest.feat(row)}


def _hall_of_fame(sources: Sources) -> Iterator[Story]:
    book, periods = scorebook_of(sources.games), []
    if (sources.day + DAY).day == 1:
        periods.append(
            (f"{sources.day:%B}", score_tables.months_winners(sources.db, book, str(sources.day)[:7]))
        )
    for season in seasons.past(sources.db):
        if season.ended == str(sources.day):
            periods.append((season.name, score_tables.champions(sources.db, book, season)))
    for period, honours in periods:
        for contest, _, _, (row, *tied) in honours:
            if _is_news(contest, row) and not tied:
                event = f"{period} {contest.key}"
                yield sources.story(kinds.PERIOD_WON, 78, event, **_honour(contest, row), period=period)


def _tables(sources: Sources) -> Iterator[Story]:
    """Those that one caller won from another, who played to the end."""
    for game_id, game in gazette.tables_ended(sources.db, sources.day):
        placed = sorted(
            gazette.sitters(sources.db, game_id).values(), key=lambda sitter: sitter.place or math.inf
        )
        if game not in sources.games or [sitter.place for sitter in placed[:2]] != [1, 2]:
            continue
        first, *rest = placed
        rivals = [sitter for sitter in rest if isinstance(sitter.name, Label) and not sitter.given_up]
        if isinstance(first.name, Label) and rivals and rivals[0].name != first.name:
            yield _table(sources, game_id, sources.games[game], first, rivals[0])


def _table(sources: Sources, game_id: int, kind: GameKind, winner: Sitter, rival: Sitter) -> Story:
    assert isinstance(winner.name, Label) and isinstance(rival.name, Label)
    facts = {"who": winner.name, "other": rival.name, "game": kind.title, "money": winner.money}
    if winner.rating and rival.rating and (gap := rival.rating - winner.rating) >= _UPSET:
        return sources.story(kinds.UPSET, min(48 + gap // 25, 75), game_id, **facts, gap=gap)
    since = max(sources.day - _RIVALS_FOR, gazette.first_day(sources.db) or sources.day)
    won, lost = gazette.meetings(
        sources.db, winner.name.player, rival.name.player, kind.key, since, sources.day
    )
    if won + lost >= _FEWEST_MEETINGS:
        return sources.story(kinds.RIVALRY, 54, game_id, **facts, won=won, lost=lost, since=since)
    return sources.story(kinds.TABLE, 46, game_id, **facts)


def _titles(sources: Sources) -> Iterator[Story]:
    """Each player's highest of the day, if it is their highest yet."""
    won = [each for each in gazette.titles_won(sources.db, sources.day) if each.game in sources.games]
    for who, game, bot, game_id in won:
        scoring = sources.games[game].scoring
        beaten = titles.beaten(sources.db, who.player, game, sources.day)
        if [each for each in scoring.titles if each in beaten][-1:] == [bot]:
            weight = 52 + 40 * list(scoring.titles).index(bot) // len(scoring.titles)
            facts = {"game": scoring.title, "title": scoring.titles[bot], "bot": scoring.bot_names([bot])[0]}
            yield sources.story(kinds.TITLE, weight, game_id, who=who, **facts)


def _title_holder(sources: Sources, kind: GameKind) -> Iterator[Story]:
    for bot, title in reversed([*kind.scoring.titles.items()]):
        if first := gazette.first_to_beat(sources.db, kind.key, bot, sources.day):
            who, since = first
            facts = {"game": kind.title, "title": title, "bot": kind.scoring.bot_names([bot])[0]}
            if since < sources.day:
                yield sources.story(kinds.TITLE_STANDS, 8, f"title {kind.key}", who=who, since=since, **facts)
            return


def _newcomers(sources: Sources) -> Iterator[Story]:
    for who in gazette.newcomers(sources.db, sources.day - _NEW_FOR, sources.day):
        if (win := gazette.first_win(sources.db, who, sources.day)) and (kind := sources.games.get(win.game)):
            title = kind.scoring.daily.title if win.daily else kind.title
            yield sources.story(kinds.FIRST_WIN, 62, win.game_id, who=who, game=title, money=win.money)
    match gazette.newcomers(sources.db, sources.day, sources.day):
        case [who]:
            yield sources.story(kinds.NEWCOMER, 40, "newcomers", who=who)
        case [who, other, *_]:
            yield sources.story(kinds.NEWCOMERS, 40, "newcomers", who=who, other=other)


def _streaks(sources: Sources) -> Iterator[Story]:
    for days, weight in _STREAKS.items():
        for who in gazette.streaks_reaching(sources.db, days, sources.day):
            since = sources.day - (days - 1) * DAY
            yield sources.story(kinds.STREAK, weight, f"streak {who.player}", who=who, days=days, since=since)


def _week(sources: Sources) -> Iterator[Story]:
    db, day = sources.db, sources.day
    over = weeks.monday(day + DAY) > day
    for champion in [] if over else scores.top(db, weeks.CONTEST, weeks.period(day - 7 * DAY), 1):
        yield sources.story(kinds.CHAMPION_STANDS, 8, "champion", who=champion.name, points=champion.points)
    if not (rows := gazette.week_so_far(db, day, 2)):
        return
    first, facts = rows[0], {"who": rows[0].name, "points": rows[0].points}
    if len(rows) == 1:
        best = weeks.best_before(db, first.player, day)
        if over:
            sort = kinds.BEST_WEEK if 0 < best < first.points else kinds.LONE_CHAMPION
            yield sources.story(sort, 80, "week", **facts, best=best)
        elif best and weeks.tries(db, first.player, day, day):
            sort, weight = (kinds.PAST_BEST, 48) if first.points > best else (kinds.CHASING_BEST, 16)
            yield sources.story(sort, weight, "week", **facts, best=best)
        return
    second = {"other": rows[1].name, "theirs": rows[1].points}
    before = gazette.week_so_far(db, day - DAY, 1) if day.weekday() else []
    if over:
        alone = kinds.CHAMPION_BY_ACCURACY if first.points == rows[1].points else kinds.CHAMPION
        yield sources.story(kinds.CHAMPIONS if rows[1].place == 1 else alone, 95, "week", **facts, **second)
    elif first.points == rows[1].points:
        return
    elif before and before[0].player != first.player:
        yield sources.story(kinds.NEW_LEADER, 54, "week", **facts, other=before[0].name)
    else:
        yield sources.story(kinds.LEADER, 16, "week", **facts, **second)


def _house_score(sources: Sources) -> Iterator[Story]:
    """For the Week's leader, who on a small board has no other rival."""
    since = max(sources.day - _RIVALS_FOR, gazette.first_day(sources.db) or sources.day)
    for leader in gazette.week_so_far(sources.db, sources.day, 1):
        tries = [each.house_point for each in weeks.tries(sources.db, leader.player, since, sources.day)]
        if len(tries) >= _FEWEST_TRIES and None not in tries:
            counts = {"tries": len(tries), "held": tries.count(1), "lost": tries.count(0)}
            yield sources.story(kinds.HOUSE_SCORE, 10, "house score", who=leader.name, since=since, **counts)
