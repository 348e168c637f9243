"""Keys that work at every question of a game, and come back to it."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar, cast

from door.play.visit import Action
from door.ui.dialogue import Dialogue
from door.ui.step import Choice, Step

T = TypeVar("T")


class SideKey(NamedTuple):
    action: Action


def with_side_keys(
    step: Step[T], side_keys: Iterable[Choice[Action]], *, in_scene: bool = False
) -> Step[T | SideKey]:
    keys = [
        Choice(each.key, each.label, SideKey(each.result), in_scene, corner=each.corner) for each in side_keys
    ]
    return cast("Step[T | SideKey]", step)._replace(choices=[*step.choices, *keys])


async def ask_with_side_keys(session: Dialogue, live: Callable[[], Step[T | SideKey]]) -> T:
    while True:
        answer: T | SideKey = await session.ask(live)
        if not isinstance(answer, SideKey):
            return answer
        await answer.action()
