"""Puts a known game in the store, so that a real call can carry it on."""

import json
from collections import Counter
from contextlib import closing
from datetime import date

from door.catalog import GAMES, scorebook
from door.matches.tables import table_rules
from door.store import database, events, games, players
from door.store.events import Event, Kind
from engine.dallas.cards import CARDS, DALLAS_DECK, EWING_DECK
from engine.dallas.deal import Deal
from tests.support.program import ROOT
from tests.support.stores import ensure_store
from tests.support.terminal import PATIENCE

BOOK = scorebook()
TABLE_RULES = table_rules(GAMES)


def example(name):
    return json.loads((ROOT / "tests" / "engine" / "records" / f"{name}.json").read_text())


def cut_short(record, rounds, moves):
    """The record up to so many moves into this round."""
    *before, last = record["rounds"][:rounds]
    return record | {"rounds": [*before, last | {"moves": last["moves"][:moves]}]}


def demented(blue, cards, moves=""):
    return {
        "game": "demented",
        "rounds": [{"blue": blue.split(), "cards": cards.split(), "moves": list(moves)}],
    }


def dallas(top, ewing, moves=(), players=2):
    """Seat 0 plays first. `top` and `ewing` are the top cards of the two decks."""

    def stacked(names, deck):
        cards = [CARDS[name] for name in names.split()]
        return (*cards, *(Counter(deck) - Counter(cards)).elements())

    deal = Deal(players - 1, stacked(top, DALLAS_DECK), stacked(ewing, EWING_DECK))
    return {"game": "dallas", "players": players, "rounds": [deal.to_record() | {"moves": list(moves)}]}


def connect(path, seed=0):
    """It waits for a running program's lock. The program's own connections give up soon and try again."""
    ensure_store(path, seed)
    db = database.connect(path, write=True)
    db.execute(f"PRAGMA busy_timeout = {PATIENCE * 1000}")
    return closing(db)


def write(install, query):
    install.ensure_store()
    with connect(install.store) as db, db:
        db.begin(write=True)
        return query(db)


def sign_in(db, name="Tess Terwilliger", alias="Ace", number=7):
    """By default, the caller whom `Install.door` brings."""
    return players.sign_in_caller(db, "local", number, name, alias, date.today())


def add(db, player, game_id, day, *, moves=(), deal=None, score=None, result=None, after=None):
    """Store some moves of a solo game, and then perhaps its next deal or its result."""
    happened = [Event(Kind.MOVES, 0, "\n".join(moves))] * bool(moves) + [Event(Kind.DEAL, 0, deal)] * bool(
        deal
    )
    progress = games.Progress(
        happened,
        games.get(db, game_id).round + 1 if deal else None,
        {} if score is None else {0: score},
        {0: result} if result else {},
    )
    return games.save(
        db, BOOK, player, game_id, events.last(db, game_id) if after is None else after, progress, day
    )


def _with_account(db, name):
    return players.sign_in_account(db, players.look_up(db, name).account, None)


def save_game(install, record, level="wildcatter", account=None):
    """For the caller whom `Install.door` brings, or for the player with this account's name."""

    def save(db):
        player, today = _with_account(db, account) if account else sign_in(db), date.today()
        deals = [
            json.dumps({key: entry[key] for key in entry if key != "moves"}) for entry in record["rounds"]
        ]
        bots = [level] * (record.get("players", 1) - 1)
        game = games.start(db, BOOK, player, record["game"], deals[0], today, bots=bots)
        for entry, deal in zip(record["rounds"], [*deals[1:], None], strict=True):
            add(db, player, game.id, today, moves=entry["moves"], deal=deal)

    write(install, save)


def book_demented(install, name, money, number, day=None):
    """A finished game for a board's caller."""

    def book(db):
        player, when = sign_in(db, name, None, number), day or date.today()
        deal = json.dumps({"blue": list("234567"), "cards": list("AAAAAAAAA")})
        game = games.start(db, BOOK, player, "demented", deal, when)
        add(db, player, game.id, when, moves=["quit"], result=games.Result(money))

    write(install, book)


def resume(install, record, level="wildcatter", **caller):
    """A caller at this position."""
    save_game(install, record, level)
    return install.door(**caller).press("1" if record["game"] == "demented" else "2")
