"""The league's file, which holds its name and its secret, and which sysops mail to each other.

Mail is quoted, wrapped again and saved in any encoding. So all that counts is the words of eight letters and
digits between two marks, and they carry their own checksum.
"""

import re
from base64 import b32decode, b32encode
from email import message_from_bytes
from hashlib import sha256
from typing import NamedTuple

from dropfiles.decoding import without_notepad

SECRET_BYTES = 32
MOST_BYTES = 2**20

_VERSION = 1
_CHECK_BYTES = 5
_BEGIN, _END = "BEGIN-LEAGUE", "END-LEAGUE"
_WORDS_A_LINE = 6


class BadKeyFile(ValueError):
    """The message never quotes the file."""


class Key(NamedTuple):
    name: str
    secret: bytes

    def __repr__(self) -> str:
        return f"Key({self.name!r})"


def write(key: Key) -> bytes:
    held = bytes([_VERSION]) + key.secret + key.name.encode()
    held += bytes(-len(held) % 5)  # base32 then needs no padding
    words = re.findall(".{8}", b32encode(held + _checksum(held)).decode())
    lines = [
        f"This is the secret of the Double Dealer league {key.name}.",
        "Send it only to the league's sysops, and by private mail.",
        "To join: doubledealer league join FILE",
        "",
        _BEGIN,
        *(" ".join(words[n : n + _WORDS_A_LINE]) for n in range(0, len(words), _WORDS_A_LINE)),
        _END,
    ]
    return "".join(f"{line}\n" for line in lines).encode("ascii", "replace")


def read(content: bytes) -> Key:
    forms = (without_notepad(each, "replace") for each in (content, *_mail_parts(content)))
    text = b"\n".join(forms).decode("ascii", "replace").upper()
    blocks = [after.partition(_END) for after in text.split(_BEGIN)[1:]]
    if not blocks:
        raise BadKeyFile(f"it is not a league's file, which has a line that says {_BEGIN}")
    keys = {key for words, end, _ in blocks if end and (key := _key(words))}
    if len(keys) > 1:
        raise BadKeyFile(f"it holds {len(keys)} leagues; delete all but one, from {_BEGIN} to {_END}")
    if not keys:
        raise BadKeyFile(f"what follows {_BEGIN} is cut short or changed; ask for the file again")
    return keys.pop()


def _mail_parts(content: bytes) -> list[bytes]:
    """A mail that was saved whole has its text and attachments in base64 or quoted-printable."""
    try:
        parts = [part.get_payload(decode=True) for part in message_from_bytes(content).walk()]
    except RecursionError:
        return []
    return [part for part in parts if isinstance(part, bytes)]


def _key(words: str) -> Key | None:
    data = b32decode("".join(re.findall(r"(?<![A-Z0-9])[A-Z2-7]{8}(?![A-Z0-9])", words)))
    held, checksum = data[:-_CHECK_BYTES], data[-_CHECK_BYTES:]
    if len(held) <= 1 + SECRET_BYTES or checksum != _checksum(held):
        return None
    if held[0] != _VERSION:
        raise BadKeyFile("it was made by a newer Double Dealer; upgrade")
    secret, name = held[1 : 1 + SECRET_BYTES], held[1 + SECRET_BYTES :]
    return Key(name.rstrip(b"\0").decode(errors="replace"), secret)


def _checksum(held: bytes) -> bytes:
    return sha256(held).digest()[:_CHECK_BYTES]
