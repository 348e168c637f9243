"""A step of the dialogue: something to see, and the choices that it offers."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

from ansi.frame import Row
from door.ui.parts import Part

T = TypeVar("T", covariant=True)

SCENE_HEIGHT = 21  # below it come the prompt, the keys and the status line


class Scene(Protocol):
    """A `page.Page`, or a game's table, which paints itself."""

    def parts(self) -> Sequence[Part]:
        """For plain text and the web page."""

    def paint(self) -> Sequence[Row]:
        """For the full screen."""

    def areas(self) -> "Sequence[Area]":
        """Where it can be clicked. Asked only for a caller who can."""


class Choice(NamedTuple, Generic[T]):
    key: str
    label: str  # empty for a key that works without being listed
    result: T
    in_scene: bool = False  # the painted scene shows this key, so only plain text lists it
    button: str = ""  # for a choice with no label: what its button says where there is no keyboard
    final: bool = False  # it cannot be taken back, so a key typed before the step showed does not choose it
    corner: bool = False  # on offer step after step, so the full screen keeps it in one place
    main: bool = False  # the likeliest, which the web page picks out. So is any on Enter.
    current: bool = False  # of several views, the one on show, which the web page marks


class Area(NamedTuple):
    """Cells of the scene where a click is as good as this key."""

    key: str
    row: int
    column: int
    width: int
    height: int = 1


class Link(NamedTuple):
    """To another page of the web port."""

    label: str
    address: str  # relative, since a proxy may have put the port under any path


class Step(NamedTuple, Generic[T]):
    scene: Scene
    prompt: str
    choices: Sequence[Choice[T]] = ()
    legend: tuple[tuple[str, str], ...] = ()  # keys described together, such as ("1-9", "Place")
    help: str = "general"  # a file in door/help, then perhaps "#" and the title of a page
    why_not: Callable[[str], str | None] | None = None  # for a key that is not on offer
    clock: str = ""  # for the status line, as in "Your turn 0:48"
    stale_in: float | None = None  # seconds until a live step is made afresh, news or none
    your_turn: bool = False  # a game waits on this caller, which a browser's tab shows
    home: bool = False  # there is no screen before it, so a browser's Back leaves the site
    links: Sequence[Link] = ()  # for the web page


# A live step is made afresh whenever the call is woken. What is not a Step is taken as the answer.
Asking = Step[T] | Callable[[], Step[T] | T]


class Leave(Exception):
    """The caller pressed Q. Whoever opened the screen decides what leaving means."""


class Blank(NamedTuple):
    """Room for a line of text."""

    most: int
    secret: bool
    counted: bool = False  # the room left is shown


class Showing(NamedTuple):
    """A step, and how far the caller has got with it."""

    step: Step[object]
    refusal: str = ""
    typed: str | None = None  # None unless the step takes a line of text
    unprompted: bool = False  # news has brought this, and not a key
    blank: Blank | None = None
    behind: int = 0  # how many of the typed characters come after the cursor


class Status(NamedTuple):
    name: str
    minutes_left: int | None
    warning: str
    notice: str = ""  # from the sysop or another table, whatever the screen

    @property
    def time_left(self) -> str:
        return "Untimed call" if self.minutes_left is None else f"{self.minutes_left} min left"
