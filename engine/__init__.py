"""The rules of both games, their records and their bots: no I/O, no clock, randomness only as an argument.

    outcome = replay(json.loads(text))    # Outcome(scores, totals, winner), or raises BadRecord

The names below are public. The modules beneath are Double Dealer's own and may change.
"""

from engine.errors import BadRecord
from engine.records import Outcome, replay

__all__ = ["BadRecord", "Outcome", "replay"]
