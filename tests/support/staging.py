"""Puts tables with known cards in the store, for real calls to find."""

import json
import time
from datetime import date
from random import Random

from door.catalog import GAMES
from door.clock import Clock
from door.matches.catching_up import catch_up
from door.settings import Settings
from door.store.events import Event, Kind
from door.store.tables import changes, chat, reading, seating
from door.store.tables.model import Offer, Terms
from tests.support.saves import TABLE_RULES, sign_in, write

DAY = 24 * 60 * 60
MENU, GREETING = "What will it be", "Waiting for you"


class Player:
    """A board's caller, with a node of their own."""

    def __init__(self, install, name, number):
        self.install, self.name, self.number = install, name, number
        self._signed_in = write(install, lambda db: sign_in(db, name, name, number))
        self.id = self._signed_in.id

    def stored(self, db):
        """Under the lease of their call, if they are on."""
        (lease,) = db.execute("SELECT lease FROM players WHERE id = ?", (self.id,)).fetchone()
        return self._signed_in._replace(lease=lease)

    def drop_file(self, **fields):
        return self.install.door_sys(self.name, self.name, self.number, node=self.number, **fields)

    def call(self, first=MENU, encoding=None, **fields):
        terminal = self.install.call(self.drop_file(**fields), encoding)
        return terminal.expect("Press Enter").press("\r", first)

    def at_table(self, words="Trading row", **fields):
        """The first in their list."""
        terminal = self.call(f"{MENU}|{GREETING}", **fields)
        if GREETING not in terminal.text:
            terminal.press("t", "Choose a table")
        return terminal.press("1", words)


def players(install, *names, first=1):
    return [Player(install, name, number) for number, name in enumerate(names, first)]


class InOrder(Random):
    def sample(self, seats, count):
        return list(seats)


def circumstances(ago=0):
    return seating.Circumstances(time.time() - ago, date.today(), 3 * DAY, 1000, InOrder(1), TABLE_RULES)


class Staged:
    """Seats go in the order given: a Player who sits down, or an Offer. The first is the host."""

    def __init__(self, host, *others, record=None, ago=0, **terms):
        self.install = host.install

        def stage(db):
            offers = [each if isinstance(each, Offer) else Offer(each.id) for each in others]
            self.id = seating.open_table(
                db,
                host.stored(db),
                Terms(others=tuple(offers), **{"game": "dallas"} | terms),
                circumstances(ago),
            )
            for each in others:
                if isinstance(each, Player):
                    seating.join(db, each.stored(db), self.id, circumstances(ago))
            if terms.get("live") and reading.get(db, self.id).full:  # its callers are not waited for
                seating.start(db, self.id, circumstances(ago))
            self._add(db, events_of(record) if record else (), ago)

        write(self.install, stage)

    def happen(self, *events, ago=0):
        write(self.install, lambda db: self._add(db, events, ago))
        return self

    def say(self, player, *lines):
        """Far enough apart for the limit on chat."""
        for at, text in enumerate(lines):
            when = time.time() - 10 * (len(lines) - at)
            write(self.install, lambda db, t=text, w=when: chat.say(db, player.stored(db), self.id, t, w))
        return self

    def settle(self):
        """Work out whom it waits on, as any process would."""
        catch_up(Settings(self.install.data), GAMES, Clock(), Random(self.id), self.id)
        return self

    def _add(self, db, events, ago):
        for event in events:
            changes.interject(db, self.id, event._replace(at=time.time() - ago))
        dealt = "SELECT count(*) FROM events WHERE game_id = id AND kind = ?"
        db.execute(f"UPDATE games SET round = ({dealt}) WHERE id = ?", (Kind.DEAL, self.id))


def events_of(record, seat=0):
    events = []
    for entry in record["rounds"]:
        events.append(
            Event(Kind.DEAL, seat, json.dumps({key: entry[key] for key in entry if key != "moves"}))
        )
        events += [moves(*entry["moves"], seat=seat)] * bool(entry["moves"])
    return events


def moves(*texts, seat=0):
    return Event(Kind.MOVES, seat, "\n".join(texts))
