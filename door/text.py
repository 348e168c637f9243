"""A stranger's text, made harmless outside a frame. Inside one, `ansi.cells` sees to it."""


def printable(text: str) -> str:
    """To keep or show: on one line, with "?" for whatever a terminal would obey."""
    return "".join(char if char.isprintable() else "?" for char in " ".join(text.split()))


def escaped(text: str, encoding: str = "utf-8") -> str:
    """To diagnose: nothing is lost, and what would forge a line or cannot be encoded is spelt out."""
    if not text.isprintable():
        text = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
    return text.encode(encoding, "backslashreplace").decode(encoding)
