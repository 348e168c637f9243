"""The one way that a question is put at a Dallas table, solo or shared."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple, TypeVar, cast

from ansi.frame import WIDTH
from door.games.dallas.ledger import show_ledger
from door.games.dallas.tableau import Tableau
from door.matches.match import MovedOn
from door.ui.dialogue import Dialogue
from door.ui.step import Choice, Step

T = TypeVar("T")

Clock = tuple[str, float | None]  # the words for the status line, and the seconds until they change


class Side(NamedTuple):
    """A key that works at every question, and comes back to it."""

    key: str
    label: str
    open: Callable[[], Awaitable[object]]


class Overtaken(MovedOn):
    """The position has changed under a question, as when a stand-in takes the turn."""


class Asker:
    """For questions about the position as it is now. Chat and the clock repaint, and lose nothing."""

    def __init__(
        self,
        session: Dialogue,
        scene: Callable[[], Tableau],
        sides: Callable[[], Sequence[Side]] = tuple,
        clock: Callable[[], Clock] = lambda: ("", None),
    ) -> None:
        self.session = session
        first = scene()
        self.view, self.names = first.view, first.names
        self._scene = scene
        self._sides = sides
        self._clock = clock

    async def ask(self, make: Callable[[Tableau], Step[T]]) -> T:
        """`make` gives the step for the scene as it stands. Raises Overtaken."""
        made: tuple[object, Step[T | Side]] | None = None
        ledger = Side("L", "Ledger", lambda: show_ledger(self.session, self._scene()))

        def live() -> Step[T | Side]:
            nonlocal made
            scene = self._scene()
            if scene.view != self.view:
                raise Overtaken
            sides = self._sides()
            shown = scene, [side.label for side in sides]
            if made is None or made[0] != shown:
                made = shown, _with_sides(make(scene), [ledger, *sides])
            clock, stale_in = self._clock()
            return made[1]._replace(clock=clock, stale_in=stale_in) if clock else made[1]

        while True:
            answer: T | Side = await self.session.ask(live)
            if not isinstance(answer, Side):
                return answer
            await answer.open()


def _with_sides(step: Step[T], sides: Sequence[Side]) -> Step[T | Side]:
    """They move up to the line above the hand when the line of keys is full."""
    listed = [(each.key, each.label) for each in step.choices if each.label and not each.in_scene]
    listed += [*step.legend, *((side.key, side.label) for side in sides if side.label)]
    width = sum(len(key) + len(label) + 2 for key, label in listed)
    scene, full = step.scene, False
    if width >= WIDTH and isinstance(scene, Tableau):
        aside = "  ".join(f"{side.key} {side.label}" for side in sides if side.label)
        scene, full = scene._replace(aside=aside), True
    choices: list[Choice[T | Side]] = [*step.choices]
    choices += [Choice(side.key, side.label, side, in_scene=full) for side in sides]
    return cast(Step[T | Side], step)._replace(scene=scene, choices=choices)
