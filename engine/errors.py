"""Refusals. Each message says why, in a player's words."""


class IllegalMove(ValueError):
    """A move that the rules forbid now, or text that is no move at all."""


class IllegalDeal(ValueError):
    """A round dealt with the wrong cards, by the wrong seat or at the wrong time."""


class BadRecord(ValueError):
    """A game record that cannot be read or breaks a rule."""


def quoted(text: str) -> str:
    """A stranger's text, cut short and escaped so that a message can repeat it on any terminal."""
    return ascii(text if len(text) <= 60 else text[:60] + "...")
