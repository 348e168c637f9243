"""The table: everything that a seat can see, on one screen."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from ansi import colours
from ansi.frame import WIDTH, Strip, gap, ink, join, overlay
from door.screens.dallas import piles, story
from door.screens.dallas.looks import Spot, describe
from door.screens.dallas.seats import seats
from door.ui import theme
from engine.dallas.cards import Card
from engine.dallas.view import View
from engine.money import short_dollars

_NOTE_LINES = 3
_NOTE_WIDTH = WIDTH - 2


class Table(NamedTuple):
    view: View
    names: Sequence[str]  # by seat
    title: str = "Dallas"
    note: str = ""  # a hint or a lesson, shown in place of what the opponents did
    marks: Mapping[Spot, str] = {}
    picked: Sequence[Spot] = ()
    moment: Sequence[Strip] = ()  # a picture to lay over it all

    def paint(self) -> list[Strip]:
        view = self.view
        hand = self._marked("hand", view.hand)
        decks = f"Round {view.round_number}   First to {short_dollars(view.target)}"
        rows = [
            theme.banner(self.title, decks, colours.RED),
            *seats(view, self.names, self.marks),
            theme.rule("Trading row", f"Dallas deck {view.deck_size}   Ewing deck {view.ewing_deck_size}"),
            *piles.pile(self._marked("row", view.row)),
            piles.headings(),
            theme.rule("Your hand", f"{piles.PLAYABLE} marks a card that you can play"),
            *piles.pile(hand),
            piles.ewing_line(hand),
            *self._notes(),
        ]
        return overlay(rows, 7, 11, _framed(self.moment)) if self.moment else rows

    def _marked(self, place: Literal["hand", "row"], cards: Sequence[Card]) -> piles.Marked:
        marks = {
            what: mark for (at, what), mark in self.marks.items() if at == place and isinstance(what, Card)
        }
        picked = [what for at, what in self.picked if at == place and isinstance(what, Card)]
        return piles.marked(cards, marks, picked)

    def _notes(self) -> list[Strip]:
        if self.note:
            return theme.paragraph(self.note, _NOTE_WIDTH, 1, theme.LABEL)
        rows: list[Strip] = []
        turns = story.latest_turns(self.view)
        for i, turn in enumerate(turns):
            lines = (_NOTE_LINES - len(rows)) // (len(turns) - i)
            sentence = story.tell_turn(turn, self.view, self.names, (_NOTE_WIDTH, lines))
            robbed = any(played.stolen and played.stolen.owner == self.view.seat for played in turn)
            colour = theme.ALARM if robbed else theme.TEXT
            rows += [ink(f" {line}", colour) for line in theme.wrap(sentence, _NOTE_WIDTH)]
        return rows

    def tell(self) -> list[str]:
        view = self.view
        told = [f"{self.title}, round {view.round_number}. First to {short_dollars(view.target)} wins."]
        told += story.tell_lately(view, self.names)
        for seat, name in enumerate(self.names):
            whose = "Your" if seat == view.seat else f"{name}'s"
            told.append(f"{whose} score: {short_dollars(view.totals[seat])}.")
            if seat != view.seat:
                cards = theme.plural(view.hand_sizes[seat], "card")
                told.append(f"{whose} hand: {cards}, {view.ewing_counts[seat]} Ewing.")
            told.append(f"{whose} Investments: {'; '.join(map(describe, view.owned_by(seat))) or 'none'}.")
        return [
            *told,
            f"Dallas deck {view.deck_size}, Ewing deck {view.ewing_deck_size}.",
            f"Trading row: {by_commodity(view.row)}.",
            story.full_stop(f"Your hand: {by_commodity(view.hand)}"),
            theme.unstressed(self.note),
        ]


def by_commodity(cards: Sequence[Card]) -> str:
    """As in "Oil $200K $500K; Cash $1M; J.R."."""
    dallas = sorted(card for card in cards if not card.is_ewing)
    groups = [
        " ".join([kind.label, *(short_dollars(card.value) for card in alike)])
        for kind, alike in groupby(dallas, lambda card: card.kind)
    ]
    return "; ".join(groups + [card.label for card in cards if card.is_ewing]) or "nothing"


def _framed(picture: Sequence[Strip]) -> list[Strip]:
    width = picture[0].width + 4
    side = ink("║", colours.YELLOW)
    return [
        ink(f"╔{'═' * width}╗", colours.YELLOW),
        *(join(side, gap(2), row, gap(2), side) for row in picture),
        ink(f"╚{'═' * width}╝", colours.YELLOW),
    ]
