"""Boards in one process, on one clock, with callers who play the Dailies and a mailer that is the test's."""

import shutil
import sqlite3
from contextlib import closing, contextmanager
from datetime import UTC, date, datetime, timedelta
from functools import cache
from itertools import count
from random import Random

from door.admin import league as admin
from door.admin.install import Install
from door.catalog import GAMES
from door.clock import Clock
from door.league import packets, tables
from door.matches.dailies import replay
from door.matches.kind import load
from door.matches.state import Setup
from door.settings import load as load_settings
from door.store import dailies, games, league, players
from door.store.events import Event, Kind
from door.store.games import Mode, Progress, Result
from tests.support.clocks import DAY, HeldClock
from tests.support.saves import BOOK
from tests.support.stores import ensure_store

MONDAY = date(2026, 3, 9)


def noon(day):
    return datetime(day.year, day.month, day.day, 12, 30, tzinfo=UTC).timestamp()


@cache
def played(daily, skill):
    """A whole try's events, its player's moves and its outcome. Skill 0 is the house's play."""
    match, chance = GAMES[daily.game].match, Random(skill)
    state = load(match).state_class(
        Setup((None, *daily.terms.bots), daily.seed, Mode.DAILY, daily.terms.target)
    )
    history, moves = [], []
    while not state.over:
        if state.game().between_rounds:
            event = state.deal(0, chance)
        else:
            chosen, seat = state.automatic_moves(), getattr(state, "turn", 0)
            if skill and not seat and daily.game == "demented" and chance.random() < 0.2:
                chosen = [chance.choice(state.view(0).moves())]
            elif skill and not seat and daily.game == "dallas":
                chosen = state.bots_moves(("miser", "sooner", "yardstick")[skill % 3], state.game(), chance)
            event = Event(Kind.MOVES, seat, "\n".join(map(str, chosen)))
            moves += [] if seat else map(str, chosen)
        history.append(event)
        state = state.after([event])
    return history, moves, replay(match, daily, moves)


def a_try(secret, day, game="demented", player=1, name="Ace", skill=1):
    daily = dailies.from_secret(BOOK, secret, game, day)
    return packets.Try(
        f"{player:016x}", name, game, packets.deal_id(daily), played(daily, skill)[1], "finished"
    )


class Board:
    def __init__(self, folder, name, time, zone="UTC", links=("out",)):
        self.folder, self.name, self.time, self.zone = folder, name, time, zone
        self.data, self.inbound = folder / "data", folder / "in"
        self.wrong_by = 0
        self.boxes = {link: folder / link for link in links}
        for each in (self.data, self.inbound, *self.boxes.values()):
            each.mkdir(parents=True)
        boxes = ", ".join(f"'../{link}'" for link in links)
        (self.data / "doubledealer.toml").write_text(
            f"[board]\nname = '{name}'\ntimezone = '{zone}'\n"
            f"[league]\ninbound = '../in'\noutbound = [{boxes}]\n"
        )
        self.settings = load_settings(self.data)
        ensure_store(self.settings.store_path, name)
        with self.install.writing() as db:
            db.execute("UPDATE install SET secret = ?", (str(folder.name).encode(),))

    @property
    def install(self):
        """As a new process finds it."""
        return Install(self.settings, Clock(self.zone, lambda: self.time.reading + self.wrong_by))

    @contextmanager
    def writing(self):
        install = self.install
        with install.writing() as db:
            yield db, install

    @property
    def member(self):
        with self.install.reading() as db:
            return league.membership(db)

    @property
    def state(self):
        install = self.install
        with install.reading() as db:
            return admin.state(db, install.today())

    def play(self, alias, game="demented", skill=1, name=None, events=None):
        """Today's Daily, to its end or for so many events. Returns the player's id."""
        with self.writing() as (db, install):
            today = install.today()
            player = players.sign_in_caller(db, "local", None, name or f"Real {alias}", alias, today)
            history, _, outcome = played(dailies.deal(db, BOOK, game, today), skill)
            begun = games.start(db, BOOK, player, game, history[0].text, today, mode=Mode.DAILY)
            result = Result(
                outcome.money, outcome.place == 1 and bool(begun.bots), inaccuracy=outcome.inaccuracy
            )
            progress = Progress(history[1:events], results={} if events else {0: result})
            games.save(db, BOOK, player, begun.id, 1, progress, today)
        return player.id

    def sync(self):
        report = admin.sync(self.install)
        assert not report.faults
        return report

    def receive(self, content, name=None):
        """As binkd does when the name is taken."""
        name = name or packets.file_name(content)
        paths = (self.inbound / (f"{name}.{n}" if n else name) for n in count())
        path = next(each for each in paths if not each.exists())
        path.write_bytes(content)
        return path

    def outgoing(self, link="out"):
        """Takes them, as the mailer would."""
        contents = [path.read_bytes() for path in sorted(self.boxes[link].glob("[!.]*"))]
        shutil.rmtree(self.boxes[link])
        self.boxes[link].mkdir()
        return contents

    def days_sent(self, link="out"):
        read = [packets.read(each, self.member.secret) for each in self.outgoing(link)]
        return sorted((each for each in read if isinstance(each, packets.Day)), key=lambda each: each.day)

    def tables(self):
        with self.install.reading() as db:
            return [
                (each.contest.key, each.period, each.lines)
                for each in tables.every_table(db, BOOK, date.max, 10**6)
            ]

    def names(self, contest="week"):
        return [line.who for key, _, lines in self.tables() if key == contest for line in lines]


class League:
    """It is founded on the Sunday, for the week that begins on MONDAY."""

    def __init__(self, folder):
        self.folder, self.file = folder, folder / "league.txt"
        self.time = HeldClock(noon(MONDAY - timedelta(1)))
        self.secret = bytes(range(32))
        self.file.write_bytes(admin.key_file.write(admin.Key("Oil Patch", self.secret)))
        self.boards = []

    def add(self, name, **options):
        board = Board(self.folder / f"board{len(self.boards)}", name, self.time, **options)
        admin.join(board.install, self.file)
        self.boards.append(board)
        return board

    def pass_days(self, days=1):
        """With the boards in use, so that no gap is taken for a wrong clock."""
        for _ in range(days):
            self.time.leap(DAY)
            for board in self.boards:
                with closing(sqlite3.connect(board.settings.store_path)) as db, db:
                    db.execute("UPDATE clock SET seen = seen + ?", (DAY,))

    def packet(self, tries, day=MONDAY, board=9, name="Far Away", revision=1):
        return packets.write(packets.Day(f"{board:016x}", name, day, revision, tries), self.secret)
