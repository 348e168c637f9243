"""A packet's bytes, both ways. docs/developers/formats.md has the format, which is a stored one."""

import hmac
import json
import re
from base64 import b32encode
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from hashlib import sha256
from typing import Any, NamedTuple, TypeVar

from door.labels import NAMELESS, visible
from door.store.dailies import Daily
from door.store.names import LONGEST
from door.text import printable

T = TypeVar("T")

VERSION = 1
MOST_BYTES = 8 * 2**20
MOST_TRIES = 5_000
FINISHED, QUIT, HINTED, CUT_OFF = ENDINGS = ("finished", "quit", "hinted", "cut off")
# A mailer may change the case, and adds a number to a name that is taken.
FILE_NAME = re.compile(r"dd[a-z2-7]{6}\.ddl(\.[0-9]+)?", re.IGNORECASE | re.ASCII)

_MAGIC = b"DDLEAGUE"
_HEADER = re.compile(rb"(DDLEAGUE ([0-9]{1,4}) ([0-9a-f]{16}) ([0-9]{1,12}) )([0-9a-f]{64})\n")
_LONGEST_HEADER = 109
_ID = re.compile("[0-9a-f]{16}")
_MOST_REVISION = 2**53


class BadPacket(ValueError):
    """The cause, in words that quote nothing of the packet."""


class Incomplete(BadPacket):
    """The rest may be on its way."""


class Try(NamedTuple):
    player: str
    name: str
    game: str
    deal: str  # see `deal_id`
    moves: Sequence[str]
    ending: str
    money: int | None = None  # of an unfinished one, whose moves do not say how far the bots had got


class Day(NamedTuple):
    """What one board's players did on one date."""

    board: str
    name: str
    day: date
    revision: int
    tries: Sequence[Try]


class Note(NamedTuple):
    """What a board holds. It goes to one link, and no further."""

    board: str
    name: str
    day: date  # the last that has closed
    revision: int
    holds: Mapping[tuple[str, date], int]  # the revision of each board's day
    link: str  # the sender's name for the folder that it put this in
    links: Mapping[str, str]  # by board, the `link` of the last note that the sender had from it


def league_id(secret: bytes) -> str:
    return hmac.digest(secret, b"league", "sha256").hex()[:16]


def deal_id(daily: Daily) -> str:
    """It tells whether two boards had the same cards and terms, and nothing of what they were."""
    terms = (daily.seed, *daily.terms.bots, str(daily.terms.target or 0))
    return sha256(" ".join(terms).encode()).hexdigest()[:16]


def file_name(content: bytes, attempt: int = 0) -> str:
    """The same packet always has the same name, so that sending it twice leaves one file."""
    digest = sha256(content[:_LONGEST_HEADER] + bytes(attempt)).digest()
    return f"dd{b32encode(digest).decode()[:6].lower()}.ddl"


def tidy(name: str) -> str:
    """A stranger's name, as it is kept and shown."""
    name = printable(name[: 4 * LONGEST])[:LONGEST].rstrip()
    return name if visible(name) else NAMELESS


def outline(name: str, tries: Iterable[tuple[str, str, str]]) -> str:
    """All that can change once a day has closed: the board's name, and each try's player, name and game."""
    return json.dumps([name, sorted(tries)])


def write(packet: Day | Note, secret: bytes) -> bytes:
    fields: dict[str, object] = packet._asdict() | {"day": str(packet.day)}
    if isinstance(packet, Day):
        fields = {"kind": "day"} | fields | {"tries": [*map(_try_fields, packet.tries)]}
    else:
        holds = [[board, str(day), revision] for (board, day), revision in sorted(packet.holds.items())]
        fields = {"kind": "note"} | fields | {"holds": holds}
    return sign(json.dumps(fields, separators=(",", ":")).encode(), secret)


def _try_fields(tried: Try) -> dict[str, object]:
    return {key: value for key, value in tried._asdict().items() if value is not None}


def sign(body: bytes, secret: bytes) -> bytes:
    signed = f"{_MAGIC.decode()} {VERSION} {league_id(secret)} {len(body)} ".encode()
    return signed + hmac.digest(secret, signed + body, "sha256").hex().encode() + b"\n" + body


def read(content: bytes, secret: bytes) -> Day | Note:
    """Raises BadPacket. Nothing past the first line is parsed until its signature is found good."""
    body = _signed_body(content, secret)
    try:
        fields = json.loads(body.decode())
    except (ValueError, RecursionError):
        raise BadPacket("it is signed, but is not JSON") from None
    board, name = _id(_field(fields, "board", str)), tidy(_field(fields, "name", str))
    head = (board, name, _date(_field(fields, "day", str)), _revision(_field(fields, "revision", int)))
    match _field(fields, "kind", str):
        case "day":
            if len(tries := _field(fields, "tries", list)) > MOST_TRIES:
                raise BadPacket(f"it has more than {MOST_TRIES:,} tries")
            return Day(*head, [_try(each) for each in tries])
        case "note":
            holds = dict(map(_holding, _field(fields, "holds", list)))
            links = {_id(board): _id(link) for board, link in _field(fields, "links", dict).items()}
            return Note(*head, holds, _id(_field(fields, "link", str)), links)
    raise BadPacket("it is of a kind that this Double Dealer does not know")


def _signed_body(content: bytes, secret: bytes) -> bytes:
    header = _HEADER.match(content)
    if len(content) > MOST_BYTES or (header and header.end() + int(header[4]) > MOST_BYTES):
        raise BadPacket(f"it is over {MOST_BYTES >> 20} MiB")
    if not header:
        begun = _MAGIC.startswith(content[: len(_MAGIC)]) and b"\n" not in content
        if begun and len(content) < _LONGEST_HEADER:
            raise Incomplete("it is cut short")
        raise BadPacket("it is damaged: its first line is not a packet's")
    signed, version, league, length, signature = header.groups()
    if int(version) != VERSION:
        raise BadPacket(f"it is in format {int(version)}, and this Double Dealer reads {VERSION}: upgrade")
    if league.decode() != league_id(secret):
        raise BadPacket("it is for another league")
    body = content[header.end() :]
    if len(body) < int(length):
        raise Incomplete("it is cut short")
    if not hmac.compare_digest(signature, hmac.digest(secret, signed + body, "sha256").hex().encode()):
        raise BadPacket("it is forged or damaged: its signature is wrong")
    return body


def _try(fields: Any) -> Try:
    player, name, game, deal, ending = (
        _field(fields, key, str) for key in ("player", "name", "game", "deal", "ending")
    )
    moves = _field(fields, "moves", list)
    if ending not in ENDINGS or not all(type(move) is str for move in moves):
        raise BadPacket("it is signed, but a try's moves or ending are malformed")
    money = _field(fields, "money", int) if "money" in fields else None
    return Try(_id(player), tidy(name), tidy(game), deal, moves, ending, money)


def _holding(entry: object) -> tuple[tuple[str, date], int]:
    match entry:
        case [board, str(day), int(revision)]:
            return (_id(board), _date(day)), _revision(revision)
    raise BadPacket('it is signed, but its "holds" is malformed')


def _field(fields: Any, key: str, kind: type[T]) -> T:
    value = fields.get(key) if isinstance(fields, dict) else None
    if not isinstance(value, kind) or isinstance(value, bool):
        raise BadPacket(f'it is signed, but its "{key}" is missing or malformed')
    return value


def _id(value: object) -> str:
    if not isinstance(value, str) or not _ID.fullmatch(value):
        raise BadPacket("it is signed, but an id in it is malformed")
    return value


def _date(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise BadPacket("it is signed, but a date in it is malformed") from None


def _revision(number: int) -> int:
    if not 0 < number < _MOST_REVISION:
        raise BadPacket("it is signed, but a revision in it is out of range")
    return number
