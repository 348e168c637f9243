"""Text for any row: a stranger's made harmless outside a frame, and counts and times in words."""

_UNITS = (("day", 86_400), ("hour", 3_600), ("minute", 60), ("second", 1))


def printable(text: str) -> str:
    """To keep or show: on one line, with "?" for whatever a terminal would obey."""
    return "".join(char if char.isprintable() else "?" for char in " ".join(text.split()))


def escaped(text: str, encoding: str = "utf-8") -> str:
    """To diagnose: nothing is lost, and what would forge a line or cannot be encoded is spelt out."""
    if not text.isprintable():
        text = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
    return text.encode(encoding, "backslashreplace").decode(encoding)


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def listed(words: list[str], last: str = "and") -> str:
    """As in "a, b and c"."""
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def span(seconds: float, *, least: int = 60) -> str:
    """Roughly, as in "3 hours", in no unit of under `least` seconds."""
    units = [each for each in _UNITS if each[1] >= least]
    # A little under two, so that a ban of two hours is not "120 minutes" a moment later.
    unit, size = next((each for each in units if seconds >= 1.95 * each[1]), units[-1])
    return plural(max(1, int(seconds / size + 0.5)), unit)


def minutes_and_seconds(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(max(0, round(seconds)), 60))
