"""Keys that work at every question of a game, and come back to it."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar, cast

from door.play.visit import Action
from door.ui.dialogue import Dialogue
from door.ui.step import Choice, Step

T = TypeVar("T")


class Aside(NamedTuple):
    action: Action


def with_asides(
    step: Step[T], asides: Iterable[Choice[Action]], *, in_scene: bool = False
) -> Step[T | Aside]:
    keys = [Choice(each.key, each.label, Aside(each.result), in_scene, corner=each.corner) for each in asides]
    return cast("Step[T | Aside]", step)._replace(choices=[*step.choices, *keys])


async def ask_past_asides(session: Dialogue, live: Callable[[], Step[T | Aside]]) -> T:
    while True:
        answer: T | Aside = await session.ask(live)
        if not isinstance(answer, Aside):
            return answer
        await answer.action()
