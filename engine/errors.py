"""Refusals. Each message says why, in a player's words."""


class IllegalMove(ValueError):
    """A move that the rules forbid now, or text that is no move at all."""


class IllegalDeal(ValueError):
    """A round dealt with the wrong cards, by the wrong seat or at the wrong time."""


class BadRecord(ValueError):
    """A game record that cannot be read or breaks a rule."""
