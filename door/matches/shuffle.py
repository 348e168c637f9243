"""Chance that follows from a seed. A Daily's never changes: docs/developers/formats.md has it."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import count
from random import Random
from typing import Any, TypeVar

from door.store.dailies import WRITTEN_SHUFFLE

T = TypeVar("T")


class WrittenShuffle(Random):
    """Python may change how its own `choice` and `sample` draw, so these are ours."""

    def __init__(self, key: str) -> None:
        super().__init__(0)
        self._numbers = (int.from_bytes(sha256(f"{key} {n}".encode()).digest()) for n in count())

    def getrandbits(self, k: int, /) -> int:
        return next(self._numbers) >> (256 - k)

    def random(self) -> float:
        return self.getrandbits(53) / (1 << 53)

    def choice(self, seq: Any) -> Any:
        return seq[next(self._numbers) % len(seq)]

    def sample(self, population: Sequence[T], k: int, *, counts: Iterable[int] | None = None) -> list[T]:
        assert counts is None
        left = list(population)
        return [left.pop(next(self._numbers) % len(left)) for _ in range(k)]


def seeded(seed: str, purpose: str) -> Random:
    key = f"{seed} {purpose}"
    return WrittenShuffle(key) if seed.startswith(WRITTEN_SHUFFLE) else Random(key)
