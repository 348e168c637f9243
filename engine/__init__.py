"""The rules of both games, their records and their bots: no I/O, no clock, randomness only as an argument.

    outcome = replay(json.loads(text))    # Outcome(scores, totals, winner), or raises BadRecord

The names below are public. The modules beneath are Double Dealer's own and may change.
"""

from typing import TYPE_CHECKING

from engine.errors import BadRecord

if TYPE_CHECKING:
    from engine.records import Outcome, replay

__all__ = ["BadRecord", "Outcome", "replay"]


def __getattr__(name: str) -> object:
    """A door's first screens need the ladder and the money words, and not yet the rules."""
    if name not in __all__:
        raise AttributeError(f"module 'engine' has no attribute {name!r}")
    from engine import records

    return getattr(records, name)
