"""What waits for a player, in a line that holds no caller's text."""

from collections import Counter
from collections.abc import Iterable

from door.store.tables.model import Need

_ONE_AND_MANY = {
    Need.TURN: ("Your turn at 1 table.", "Your turn at {} tables."),
    Need.INVITED: ("You have 1 invitation.", "You have {} invitations."),
    Need.READY: ("1 live table waits for you.", "{} live tables wait for you."),
    Need.DECLINED: ("1 invitation was declined.", "{} invitations were declined."),
    Need.RESULT: ("1 game has ended.", "{} games have ended."),
}


def waiting_line(needs: Iterable[Need]) -> str:
    counts = Counter(needs)
    return " ".join(
        words[counts[need] > 1].format(counts[need]) for need, words in _ONE_AND_MANY.items() if counts[need]
    )
