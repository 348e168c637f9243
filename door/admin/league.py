"""What a sysop can do about the league, and how it stands."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date, timedelta
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from door import files
from door.admin.install import Install
from door.catalog import GAMES, scorebook
from door.errors import BAD_SETTINGS, Failure
from door.league import key_file, packets
from door.league.key_file import BadKeyFile, Key
from door.league.sync import LOCK_SECONDS, NOTE_DAYS, Progress, Report, Sync, alone
from door.log import log_once
from door.store import dailies, database, league, names
from door.store.league import Board, Membership, Trouble
from door.text import printable

_NOT_IN_ONE = "This board is in no league. See `doubledealer league --help`."


class State(NamedTuple):
    name: str
    id: str
    first_day: date
    board: str  # this one's id
    boards: list[Board]  # the others
    waiting: list[Trouble]
    refused: list[Trouble]  # newest first
    sat_out: list[date]  # lately


def state(db: Connection, today: date) -> State | None:
    if not (member := league.membership(db)):
        return None
    others = [board for board in league.boards(db) if board.id != member.board]
    own = (member.name, packets.league_id(member.secret), member.first_day, member.board)
    sat_out = league.sat_out(db, today - timedelta(NOTE_DAYS))
    return State(*own, others, league.waiting(db), league.refusals(db), sat_out)


def create(install: Install, name: str, out: Path) -> str:
    """The file is written first: a league whose file was never made would be no use."""
    key = Key(names.checked(name), os.urandom(key_file.SECRET_BYTES))
    _check_name(install)
    with alone(install.settings), install.writing() as db:
        _check_free(db)
        if os.path.lexists(out):
            raise Failure(f"{out} exists, and may be another league's file. Choose another name.")
        try:
            with files.replacing(out, 0o600) as draft:
                draft.write_bytes(key_file.write(key))
        except OSError as error:
            raise Failure(f"{out}: it cannot be written: {error.strerror}. Nothing was changed.") from error
        first = _join(db, install, key)
    return install.done(f"Founded the league {key.name}. The Dailies are its own from {first}.")


def join(install: Install, file: Path) -> str:
    try:
        with file.open("rb") as opened:
            content = opened.read(key_file.MOST_BYTES + 1)
        if len(content) > key_file.MOST_BYTES:
            raise BadKeyFile("it is over 1 MiB, far too large for a league's file")
        key = key_file.read(content)
    except OSError as error:
        raise Failure(f"{file}: it cannot be read: {error.strerror}.") from error
    except BadKeyFile as bad:
        raise Failure(f"{file}: {bad}.") from None
    key = key._replace(name=packets.tidy(key.name))
    _check_name(install)
    with alone(install.settings), install.writing() as db:
        if (member := league.membership(db)) and member.secret == key.secret:
            return f"This board is in the league {member.name} already."
        _check_free(db)
        first = _join(db, install, key)
    return install.done(f"Joined the league {key.name}. The Dailies are its own from {first}.")


def leave(install: Install) -> str:
    with alone(install.settings), install.writing() as db:
        member, book = _member(db), scorebook()
        for game in book.games:  # so that today's stay as they were
            dailies.deal(db, book, game, install.today())
        league.leave(db)
    return install.done(f"Left the league {member.name}. From tomorrow the Dailies are this board's own.")


def drop(install: Install, wanted: str, *, dropped: bool = True) -> str:
    with alone(install.settings):
        with install.writing() as db:
            member = _member(db)
            board = _find(league.boards(db), wanted)
            if board.id == member.board:
                raise Failure("That is this board. To go, use `doubledealer league leave`.")
            league.set_dropped(db, board.id, dropped)
        with _syncing(install) as syncing:
            syncing.rank()
    hidden = "is hidden from this board's tables. Its packets are still passed on"
    return install.done(f"{board.label} {hidden if dropped else 'is in the tables again'}.")


def sync(install: Install, progress: Progress = iter, patience: float = LOCK_SECONDS) -> Report:
    """Raises Busy if another has not finished within `patience` seconds."""
    with alone(install.settings, patience), _syncing(install) as syncing:
        _check_name(install)
        report = syncing.run(progress)
    news = [f"{trouble.file} was refused: {trouble.cause}" for trouble in report.refused]
    if report.taken or report.written:
        news.append(f"packets taken in: {report.taken}, written: {report.written}")
    for line in news:
        log_once(install.settings.data, f"league: {line}")
    return report


@contextmanager
def _syncing(install: Install) -> Iterator[Sync]:
    with install.reading() as db:
        member = _member(db)
    with (
        database.explained(install.store_path),
        closing(database.connect(install.store_path, write=True)) as db,
    ):
        yield Sync(db, install.settings, GAMES, member, install.now())
        db.fold_log()


def _join(db: Connection, install: Install, key: Key) -> date:
    first = install.today() + timedelta(1)
    league.join(db, key.name, key.secret, first, os.urandom(8).hex())
    return first


def _member(db: Connection) -> Membership:
    if not (member := league.membership(db)):
        raise Failure(_NOT_IN_ONE)
    return member


def _check_free(db: Connection) -> None:
    if member := league.membership(db):
        raise Failure(f"This board is in the league {member.name}, and can be in only one. Leave that first.")


def _check_name(install: Install) -> None:
    if not install.settings.board.name:
        raise Failure("Set board.name in the settings: the other boards know yours by it.", BAD_SETTINGS)


def _find(boards: list[Board], wanted: str) -> Board:
    key = names.key(wanted)
    found = [each for each in boards if key in (each.id, names.key(each.label), names.key(each.name))]
    if not found:
        raise Failure(f'No board is called "{printable(wanted)}". `doubledealer league` lists them.')
    if len(found) > 1:
        raise Failure(f"That could be any of {', '.join(each.id for each in found)}. Give the id.")
    return found[0]
