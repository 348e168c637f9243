"""Short ways to put players and games in a store."""

from datetime import date, timedelta
from random import Random

from door.rankings import score_tables
from door.store import careers, dailies, events, games, players, scores
from tests.support.saves import BOOK, add

DAY = date(2026, 3, 14)
NEXT_DAY = DAY + timedelta(days=1)
_SHUFFLER = Random(0)
DEAL = '{"blue": []}'


def caller(db, name, number=None, alias=None, board="local", day=DAY):
    return players.sign_in_caller(db, board, number, name, alias, day)


def start(db, player, game="demented", day=DAY, level="wildcatter", opponents=1, daily=False, **options):
    bots = [level] * opponents if game == "dallas" else []
    options.setdefault("seed", games.new_seed(_SHUFFLER))
    options.setdefault("mode", games.Mode.DAILY if daily else games.Mode.RANKED)
    return games.start(db, BOOK, player, game, DEAL, day, bots=bots, **options)


def daily_seed(db, game, day):
    return dailies.of(db, BOOK, game, day).seed


def finish(db, player, game, money=0, day=DAY, **result):
    return add(db, player, game.id, day, moves=["last"], result=games.Result(money, **result))


def demented(db, player, money, inaccuracy=None, day=DAY, **options):
    game = start(db, player, "demented", day, **options)
    return finish(db, player, game, money, day, inaccuracy=inaccuracy)


def dallas(db, player, won, money=0, day=DAY, **options):
    return finish(db, player, start(db, player, "dallas", day, **options), money, day, won=won)


def moves(db, game):
    """Each round's, as stored. The deals in these tests are not ones that could be replayed."""
    rounds = []
    for event in events.since(db, game.id):
        if event.kind is events.Kind.DEAL:
            rounds.append([])
        else:
            rounds[-1] += event.text.splitlines()
    return rounds


def lines(db, contest, *fields, span="all", today=DAY, **options):
    rows = score_tables.table(db, BOOK.contests[contest], span, today, **options).rows
    return [(row.place, row.name, *(getattr(row, field) for field in fields)) for row in rows]


def closed_lines(db, contest, *fields):
    """DAY's table, once the day is over."""
    rows = scores.top(db, contest, str(DAY), 10, over=True)
    return [(row.place, row.name, *(getattr(row, field) for field in fields)) for row in rows]


def career(db, player, game, today):
    return careers.of(db, player, game).on(str(today))


def own_page(db, player, today):
    """All that the player's own page reads."""
    demented, dallas = (career(db, player, game, today) for game in ("demented", "dallas"))
    return {
        "demented_games": demented.games,
        "best_money": demented.best_money,
        "best_given_up_melds": demented.inaccuracy,
        "dallas_games": dallas.games,
        "wins": dallas.wins,
        "points": dallas.points,
        "best_dallas_money": dallas.best_money,
        "win_streak": dallas.streak,
        "best_win_streak": dallas.best_streak,
        "days_in_a_row": careers.days_in_a_row(db, player, today),
        "recent": games.latest(db, player, today, 5),
    }
