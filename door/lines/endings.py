"""The ways in which a call can end."""

from enum import Enum


class Ending(Enum):
    """`words` are the log's. `farewell` is what the caller reads, unless whoever ends the call has better."""

    QUIT = "quit", "Thanks for playing Double Dealer. Call again tomorrow!"
    HUNG_UP = "hung up", ""
    SIGNALLED = "was ended by a signal", ""
    IDLE = "was idle", "No key was pressed for too long."
    TIME_UP = "ran out of time", "Your time is up."
    SLOW_LOGIN = "took too long to log in", "Logging in took too long."
    WRONG_PASSWORDS = "gave too many wrong passwords", "Too many wrong passwords."
    TAKEN_OVER = "was taken over by a newer call", "This call is over: you have called in again."
    CHANGED = "was changed by the sysop", "This call is over: the sysop has changed your player."
    KICKED = "was kicked", "The sysop has ended this call."
    BANNED = "is banned", "The sysop has barred you from Double Dealer."
    ADDRESS_BANNED = "called from a banned address", "The sysop has barred your address."
    RESTORED = "was on when the store was replaced", "The sysop has restored the scores. Please call again."
    CLOSED = "found the room closed", "Double Dealer is closed for now."
    REFUSED = "was refused", "Sorry, Double Dealer cannot take your call."
    FULL = "found no seat", "Double Dealer is full. Please call again in a few minutes."
    CROWDED = "found no seat for that address", "There are too many calls from your address."
    TOO_OFTEN = "called too often", "Your address has called too often. Please wait a minute."
    PUSHED_OUT = "was pushed out before logging in", "Too many connections are waiting to log in."
    FLOODED = "sent too much", "Too much input, too fast."
    STALLED = "stopped reading", "Your terminal has stopped reading."
    GARBLED = "broke the protocol", "Your program does not speak this port's protocol."
    CLOSING = "was seen out", "Double Dealer is closing down. Call again soon: players' games are kept."
    FAILED = "met a fault", "Sorry, Double Dealer has had to close. The sysop will find the cause in its log."

    def __init__(self, words: str, farewell: str) -> None:
        self.words = words
        self.farewell = farewell

    @property
    def needs_reading(self) -> bool:
        """Whether somebody is likely to be there, wondering what happened."""
        return self in _NEED_READING


_NEED_READING = {
    Ending.TIME_UP,
    Ending.CHANGED,
    Ending.KICKED,
    Ending.BANNED,
    Ending.ADDRESS_BANNED,
    Ending.RESTORED,
    Ending.CLOSED,
    Ending.REFUSED,
    Ending.FULL,
    Ending.FAILED,
}
