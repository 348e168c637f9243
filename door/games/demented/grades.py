"""Accuracy in Demented Dealer as a school grade, which needs no scale to be understood."""

from typing import NamedTuple

from engine.demented.rules import ROUNDS


class Grade(NamedTuple):
    letter: str
    word: str
    below: float  # expected melds given up in a round

    @property
    def creditable(self) -> bool:
        return self.letter not in ("D", "F")

    def __str__(self) -> str:
        return f"{self.letter} ({self.word})"


GRADES = (
    Grade("A+", "perfect", 0.00005),
    Grade("A", "excellent", 0.02),
    Grade("B", "good", 0.06),
    Grade("C", "fair", 0.15),
    Grade("D", "careless", 0.35),
    Grade("F", "haphazard", float("inf")),
)


def grade(given_up: float, rounds: float = ROUNDS) -> Grade:
    return next(each for each in GRADES if given_up / rounds < each.below)
