"""After a long quiet spell, a look at the mail that waits, to learn the date before anything is dealt."""

from contextlib import suppress
from datetime import date
from pathlib import Path
from sqlite3 import Connection

from door.league import closing, folders, packets
from door.league.packets import BadPacket, Day, Note
from door.store import league
from door.store.league import Membership

_MOST_BYTES = 2**20  # that a caller waits for


def latest(inbound: Path, member: Membership, now: float) -> Day | Note | None:
    """The other boards' packet with the latest date that has closed here. Every file is left for the sync."""
    found, room = None, _MOST_BYTES
    for _, size, path in sorted(_arrivals(inbound), reverse=True):
        if size > room:
            continue
        room -= size
        with suppress(OSError, BadPacket):
            packet = packets.read(folders.read(path), member.secret)
            best = found.day if found else date.min
            if packet.board != member.board and best < packet.day <= closing.last_closed(now):
                found = packet
    return found


def note_date(db: Connection, member: Membership, packet: Day | Note) -> None:
    if league.membership(db) == member:  # it may have left meanwhile
        league.hear(db, packet.board, packet.name, packet.day, packet.revision)


def _arrivals(inbound: Path) -> list[tuple[float, int, Path]]:
    """With each one's time and size. The sync reports a folder that cannot be read."""
    found = []
    with suppress(OSError):
        for path in folders.arrivals(inbound):
            with suppress(OSError):
                facts = path.stat()
                found.append((facts.st_mtime, facts.st_size, path))
    return found
