"""One exchange of mail: take in what has come, write this board's days, and fill the links' folders.

Each step is a short transaction, and none is open while a try is replayed. A packet is stored before its file
is deleted, and stays in the outbox until it is in the link's folder. So a sync that is killed loses nothing,
and the next does no harm by repeating its last step.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from datetime import date, timedelta
from pathlib import Path
from sqlite3 import Connection

from door.clock import DAY
from door.errors import Failure
from door.league import closing, folders, packets, ranking
from door.league.own_days import OwnDays
from door.league.packets import BadPacket, Day, Incomplete, Note
from door.league.referee import Referee
from door.matches.kind import Games, scorebook_of
from door.settings import Settings
from door.store import dailies, database, errors, league, weeks
from door.store.database import StoreFile
from door.store.league import Membership, Trouble

NOTE_DAYS = 14  # of which a note tells
KEPT_WEEKS = 8  # before the latest
LOCK_SECONDS = 600.0

Progress = Callable[[list[Path]], Iterator[Path]]


@dataclass
class Report:
    taken: int = 0  # packets of days that were new here
    written: int = 0  # of this board's own
    received: int = 0  # files, notes included
    sent: int = 0  # likewise
    waiting: int = 0
    held_back: bool = False  # a date has closed by this clock, which may be wrong
    refused: list[Trouble] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)  # of folders and files, for the sysop to put right


class Busy(Failure):
    """Another process has the league's lock."""


@contextmanager
def alone(settings: Settings, seconds: float = LOCK_SECONDS) -> Iterator[None]:
    """One process at a time changes the league. A killed one's lock goes with it."""
    with ExitStack() as stack:
        store = settings.store_path
        database.must_exist(store)
        try:
            with database.explained(store):
                try:
                    stack.enter_context(database.exclusively(store, seconds, settings.data / "league.lock"))
                except sqlite3.OperationalError as error:
                    if errors.is_locked(error):
                        raise Busy("Another process is still reading the league's mail.") from None
                    raise
        except OSError as error:
            raise Failure(f"{error.filename}: {error.strerror}.") from error
        yield


class Sync:
    """Call it under `alone`."""

    def __init__(
        self, db: StoreFile, settings: Settings, games: Games, member: Membership, now: float
    ) -> None:
        self._db = db
        self._settings = settings
        self._book = scorebook_of(games)
        self._referee = Referee(games, member.secret)
        self._member = member
        self._now = now
        self._closed = closing.last_closed(now)
        self._links = {folders.link_id(folder): folder for folder in settings.league.outbound}
        self._history: object = None
        self._report = Report()
        with self._transaction(write=False):
            self._oldest = weeks.monday(closing.surely_closed(db, now)) - timedelta(weeks=KEPT_WEEKS)

    def run(self, progress: Progress = iter) -> Report:
        self._take_in(progress)
        self._write_own_days()
        with self._transaction() as db:
            league.forget_before(db, self._oldest, weeks.period(self._oldest))
        self.rank()
        for link, folder in self._links.items():
            try:
                self._send(link, folder)
            except OSError as error:
                self._report.faults.append(f"{folder}: nothing can be sent there: {error.strerror}.")
        return self._report

    def rank(self) -> None:
        """Bring the tables up to date, one at a time."""
        with self._transaction(write=False) as db:
            tables = ranking.stale_tables(db, self._book)
        for (contest, period), lines in tables.items():
            with self._transaction() as db:
                ranking.put(db, contest, period, lines)
        with self._transaction() as db:
            ranking.finish(db)

    @contextmanager
    def _transaction(self, *, write: bool = True) -> Iterator[Connection]:
        db = self._db
        history = database.retry_while_locked(lambda: db.begin(write=write))
        try:
            if self._history not in (None, history):
                raise Failure("The store was restored meanwhile. The next sync carries on.")
            self._history = history
            yield db
            if db.save() and db.log_bytes() > database.LOG_BYTES:
                db.fold_log()
        finally:
            db.rollback()

    # Taking in.

    def _take_in(self, progress: Progress) -> None:
        if not (inbound := self._settings.league.inbound):
            return
        try:
            arrived = folders.arrivals(inbound)
        except OSError as error:
            self._report.faults.append(f"{inbound}: it cannot be read: {error.strerror}.")
            return
        notes: list[tuple[Path, Note]] = []
        left: set[str] = set()
        for path in progress(arrived):
            with self._handling(path):
                if (note := self._take_file(path, left)) is not None:
                    notes.append((path, note))
        for path, note in notes:  # last, so that they are answered with the newest revisions
            with self._handling(path):
                self._answer(note)
                path.unlink()
        with self._transaction() as db:
            league.stop_waiting(db, {each.file for each in league.waiting(db)} - left)
        self._report.waiting = len(left)

    @contextmanager
    def _handling(self, path: Path) -> Iterator[None]:
        try:
            yield
        except FileNotFoundError:
            pass  # the mailer has renamed it
        except OSError as error:
            self._report.faults.append(f"{path}: it cannot be read and removed: {error.strerror}.")

    def _take_file(self, path: Path, left: set[str]) -> Note | None:
        """The name of one that is to wait goes into `left`."""
        content = folders.read(path)
        try:
            packet = packets.read(content, self._member.secret)
        except BadPacket as bad:
            if isinstance(bad, Incomplete) and self._wait(path, content, "it is still arriving") < DAY:
                left.add(path.name)
            else:
                folders.set_aside(path, self._settings.data)
                with self._transaction() as db:
                    self._refuse(db, path.name, str(bad))
            return None
        if packet.day > self._closed:
            self._wait(path, content, f"it is dated {packet.day}, which has not closed by this board's clock")
            left.add(path.name)
            return None
        self._report.received += 1
        if isinstance(packet, Note):
            return packet
        with self._transaction(write=False) as db:
            is_new = packet.day >= self._oldest and packet.revision > league.revision(
                db, packet.board, packet.day
            )
        if is_new:
            self._keep(packet, content, path.name)
            self._report.taken += 1
        path.unlink()
        return None

    def _wait(self, path: Path, content: bytes, cause: str) -> float:
        """Returns for how long it has been as it is."""
        with self._transaction() as db:
            return self._now - league.wait(db, path.name, len(content), self._now, cause)

    def _refuse(self, db: Connection, file: str, cause: str) -> None:
        trouble = Trouble(self._now, file, cause)
        league.refuse(db, trouble)
        self._report.refused.append(trouble)

    def _keep(self, packet: Day, content: bytes, file: str) -> None:
        """This board's own are judged as any other's, so that every board has the same tables."""
        results, void = self._referee.judge(packet)
        outline = packets.outline(packet.name, (each[:3] for each in packet.tries))
        with self._transaction() as db:
            league.keep(db, packet.board, packet.day, packet.revision, outline, content, results)
            league.hear(db, packet.board, packet.name, packet.day, packet.revision)
            league.queue(db, self._links, packet.board, packet.day)
            if packet.board == self._member.board:
                dailies.reveal(db, [packet.day])
            for cause, count in void.items():
                tries = "a try" if count == 1 else f"{count} tries"
                self._refuse(db, file, f"{tries} from {packet.name} on {packet.day} did not count: {cause}")

    def _answer(self, note: Note) -> None:
        """Until its sender has had a note of ours, we cannot tell which link it is, and all are answered."""
        if note.board == self._member.board:
            return
        link = note.links.get(self._member.board)
        links = [link] if link and link in self._links else list(self._links)
        with self._transaction() as db:
            league.hear(db, note.board, note.name, note.day, note.revision, note.link)
            first = max(note.day, self._oldest) - timedelta(NOTE_DAYS - 1)
            for key, revision in league.held(db, first, self._closed).items():
                if revision > note.holds.get(key, 0):
                    league.queue(db, links, *key)

    # Giving out.

    @property
    def _name(self) -> str:
        return packets.tidy(self._settings.board.name)

    def _write_own_days(self) -> None:
        with self._transaction(write=False) as db:
            sure = closing.surely_closed(db, self._now)
            changed = list(
                OwnDays(db, self._book, self._member, self._name).changed(self._oldest, sure, self._now)
            )
            self._report.held_back = bool(
                db.execute(
                    "SELECT 1 FROM league_deals WHERE day > ? AND day <= ?", (str(sure), str(self._closed))
                ).fetchone()
            )
        for packet in changed:
            content = packets.write(packet, self._member.secret)
            self._keep(packet, content, packets.file_name(content))
            self._report.written += 1

    def _send(self, link: str, folder: Path) -> None:
        with self._transaction(write=False) as db:
            queued = [(board, day) for board, day in league.queued(db, link) if day <= self._closed]
            note = None if league.has_had_note(db, link, self._closed) else self._note(db, link)
        for board, day in queued:
            with self._transaction(write=False) as db:
                content = league.content(db, board, day)
            assert content
            folders.send(folder, content)
        if note:
            folders.send(folder, packets.write(note, self._member.secret))
        with self._transaction() as db:
            league.sent(db, link, queued)
            if note:
                league.note_sent(db, link, self._closed)
        self._report.sent += len(queued) + (1 if note else 0)

    def _note(self, db: Connection, link: str) -> Note:
        first: date = self._closed - timedelta(NOTE_DAYS - 1)
        holds = league.held(db, first, self._closed)
        links = {board.id: board.link for board in league.boards(db) if board.link}
        return Note(self._member.board, self._name, self._closed, int(self._now), holds, link, links)
