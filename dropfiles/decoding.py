"""The only two readings that take more than one library call. All other bytes are simply decoded."""

import codecs
from unicodedata import normalize


def board_text(raw: bytes) -> str:
    """A name from a drop file or an RLogin greeting. Boards send UTF-8 or CP437, and never say which."""
    try:
        return normalize("NFC", raw.decode()).strip()
    except UnicodeDecodeError:
        return raw.decode("cp437").strip()


def without_notepad(data: bytes, errors: str = "strict") -> bytes:
    """A file less the byte-order mark that Notepad or PowerShell adds, and in UTF-8 if they wrote UTF-16."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16", errors).encode()
    return data.removeprefix(codecs.BOM_UTF8)
