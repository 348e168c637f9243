"""Short ways to put players and games in a store."""

from datetime import date, timedelta

from door.store import games, players, records, scores
from tests.support.saves import add

DAY = date(2026, 3, 14)
NEXT_DAY = DAY + timedelta(days=1)
DEAL = '{"blue": []}'


def caller(db, name, number=None, alias=None, board="local", day=DAY):
    return players.sign_in_caller(db, board, number, name, alias, day)


def start(db, player, game="demented", day=DAY, level="wildcatter", opponents=1, daily=False, **options):
    bots = [level] * opponents if game == "dallas" else []
    options.setdefault("mode", games.Mode.DAILY if daily else games.Mode.RANKED)
    return games.start(db, player, game, DEAL, day, bots=bots, **options)


def finish(db, player, game, money=0, day=DAY, **result):
    return add(db, player, game.id, day, moves=["last"], result=games.Result(money, **result))


def demented(db, player, money, given_up_melds=None, day=DAY, **options):
    game = start(db, player, "demented", day, **options)
    return finish(db, player, game, money, day, given_up_melds=given_up_melds)


def dallas(db, player, won, money=0, day=DAY, **options):
    return finish(db, player, start(db, player, "dallas", day, **options), money, day, won=won)


def moves(db, game):
    return [each["moves"] for each in records.rounds(db, game)]


def lines(db, contest, *fields, span="all", today=DAY, **options):
    rows = scores.table(db, contest, span, today, **options).rows
    return [(row.place, row.name, *(getattr(row, field) for field in fields)) for row in rows]
