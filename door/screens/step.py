"""A step of the dialogue: something to see, and the choices that it offers."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

from ansi.frame import Row, Strip

T = TypeVar("T", covariant=True)

SCENE_HEIGHT = 21  # below it come the prompt, the keys and the status line


class Scene(Protocol):
    def paint(self) -> Sequence[Row]:
        """For the full screen."""

    def tell(self) -> Sequence[str]:
        """For plain text, in paragraphs. One that the scene before also had is not repeated."""


class Page(NamedTuple):
    """A scene that is cheap enough to make both ways at once."""

    rows: Sequence[Strip]
    paragraphs: Sequence[str]

    def paint(self) -> Sequence[Strip]:
        return self.rows

    def tell(self) -> Sequence[str]:
        return self.paragraphs


class Choice(NamedTuple, Generic[T]):
    key: str
    label: str  # empty for a key that works without being listed
    result: T
    in_scene: bool = False  # the painted scene shows this key, so only plain text lists it


class Step(NamedTuple, Generic[T]):
    scene: Scene
    prompt: str
    choices: Sequence[Choice[T]] = ()
    legend: tuple[tuple[str, str], ...] = ()  # keys described together, such as ("1-9", "Place")
    help: str = "general"  # a file in door/help, then perhaps "#" and the title of a page
    why_not: Callable[[str], str | None] | None = None  # for a key that is not on offer


class Leave(Exception):
    """The caller pressed Q. Whoever opened the screen decides what leaving means."""


class Showing(NamedTuple):
    """A step, and how far the caller has got with it."""

    step: Step[object]
    refusal: str = ""
    typed: str | None = None  # None unless the step takes a line of text


class Status(NamedTuple):
    name: str
    minutes_left: int | None
    warning: str

    @property
    def time_left(self) -> str:
        return "No time limit" if self.minutes_left is None else f"{self.minutes_left} min left"
