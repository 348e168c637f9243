"""What the room needs to know of a session."""

from typing import Protocol

from door.calls.call import Call
from door.store.players import Player


class Attendee(Protocol):
    call: Call
    name: str
    player: Player | None

    @property
    def doing(self) -> str: ...

    def notify(self, text: str, topic: str = "") -> None: ...
