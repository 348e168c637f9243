"""The table as one seat or a watcher sees it, on one screen or in words."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from ansi import colours
from ansi.frame import WIDTH, Strip, gap, ink, join, overlay
from door.games.dallas import briefs, piles, places, seats, story
from door.games.dallas.looks import Box, describe, named, shortened, who, whose
from door.games.dallas.piles import Drawn, Marks
from door.labels import fit
from door.ui import theme
from door.ui.parts import Part, Text
from door.ui.step import SCENE_HEIGHT, Area
from engine.dallas.view import WATCHER, View
from engine.money import short_dollars

_MOST_CHAT = 2
_SPEAKER = 16


class Tableau(NamedTuple):
    view: View
    names: Sequence[str]  # by seat; the viewer's own is shown as "You"
    title: str = "Dallas"
    note: str = ""  # our own words, such as a hint or a lesson, in place of what the others did
    remarks: Mapping[int, str] = {}  # by seat, a word or two: "away", "stand-in", "gave up"
    chat: Sequence[tuple[str, str]] = ()  # who said what, oldest first
    earlier: Callable[[], Sequence[View]] = tuple  # the rounds before this one, for the ledger
    marks: Marks = Marks()
    aside: str = "pick a card by its yellow key"  # on the line above the hand
    moment: Sequence[Strip] = ()  # a picture to lay over it all

    def paint(self) -> list[Strip]:
        rows = [row for part, _ in self._parts() for row in part]
        return overlay(rows, 7, 11, _framed(self.moment)) if self.moment else rows

    def areas(self) -> list[Area]:
        keys = self.marks.keys
        return [Area(keys[box.spot], *box[1:]) for box in _boxes(self._parts()) if box.spot in keys]

    @property
    def bands(self) -> list[int] | None:
        """The height of each part, which a narrow page may wrap by itself."""
        return None if self.moment else [height for part in self._parts() for height in _tiers(part)]

    def _parts(self) -> list[Drawn]:
        """In a crowd the lines between the seats give way, then their heading, and then the banner."""
        view, cards, news = self.view, self._cards(), self._news()
        said = [theme.chat_line(fit(name, _SPEAKER), text) for name, text in self.chat[-_MOST_CHAT:]]
        banner: Drawn = ([theme.banner(self.title, race(view), colours.RED)], [])
        heading: Drawn = ([seats.heading(view, self.names)], [])
        for spaced in (True, False):
            parts = [*seats.all_seats(view, self.names, self.remarks, self.marks, spaced=spaced), *cards]
            spare = SCENE_HEIGHT - sum(len(rows) for rows, _ in parts) - len(news)
            if spare >= 2 + bool(said):
                break
        top = [banner, heading][: 2 if spare >= 2 + bool(said) else int(spare > 0)]
        spare -= len(top)
        if spare > 0:
            news += said[-spare:]
        elif said and view.seat != WATCHER:
            parts[-2] = (said[-1:], [])  # in place of the line above the hand
        parts[:0] = top
        room = SCENE_HEIGHT - sum(len(rows) for rows, _ in parts)
        space = [Strip()] * (room > max(len(news), view.players - 1))
        return [*parts, *(([row], []) for row in [*space, *news][: max(room, 0)])]

    def _cards(self) -> list[Drawn]:
        view = self.view
        height, room = (3, 4) if view.players == 2 else (2, 2)
        decks = f"Deck {view.deck_size}   Ewing deck {view.ewing_deck_size}"
        row, boxes = piles.row(places.row_places(view), self.marks, height, room)
        parts: list[Drawn] = [
            ([theme.rule("Trading row", decks)], []),
            ([*row, *[Strip()] * (room - len(row))], boxes),
            (
                [theme.rule("Latest turns") if view.seat == WATCHER else theme.rule("Your hand", self.aside)],
                [],
            ),
        ]
        if view.seat != WATCHER:
            parts.append(piles.hand(places.hand_places(view), self.marks, height))
        return parts

    def _news(self) -> list[Strip]:
        """Each opponent keeps to a line of their own, in the order of play."""
        view = self.view
        if self.note:
            lines = self.note.split("\n")
            return [row for line in lines for row in theme.paragraph(line, WIDTH - 2, 1, theme.LABEL)]
        turns = story.turns(view)
        if not turns:
            return [ink(f" {self._dealt(shortened(self.names))}", theme.LABEL)]
        if view.seat == WATCHER:
            return [briefs.line(turn, view, self.names) for turn in turns[-view.players :]]
        latest = {turn[0].seat: turn for turn in turns}
        return [
            briefs.line(latest[seat], view, self.names)
            for seat in seats.in_order(view)[:-1]
            if seat in latest
        ]

    def _dealt(self, names: Sequence[str]) -> str:
        view = self.view
        goes = "go" if view.turn == view.seat else "goes"
        return f"{who(view, names, view.dealer)} dealt. {who(view, names, view.turn)} {goes} first."

    def parts(self) -> list[Part]:
        return [Text(text) for text in self.tell()]

    def tell(self) -> list[str]:
        view, names = self.view, self.names
        told = [f"{self.title}, round {view.round_number}. First to {short_dollars(view.target)} wins."]
        told += story.tell_lately(view, names) or [self._dealt(names)] * (not self.note)
        for seat in range(view.players):
            told += self._tell_seat(seat)
        if (leader := seats.leader(view)) is not None:
            told.append("You lead." if leader == view.seat else f"{names[leader]} leads.")
        if prizes := [each for each in view.investments if seats.can_steal(view, each)]:
            loot = theme.listed([f"{whose(view, names, each.owner)} {named(each)}" for each in prizes], "or")
            told.append(f"You hold a card that can steal {loot}.")
        told.append(f"Deck {view.deck_size}, Ewing deck {view.ewing_deck_size}.")
        told.append(f"Trading row: {story.by_commodity(view.row)}.")
        if view.seat != WATCHER:
            told.append(story.full_stop(f"Your hand: {self._tell_hand()}"))
        return [*told, *(f"{name} says: {text}" for name, text in self.chat), theme.unstressed(self.note)]

    def _tell_seat(self, seat: int) -> list[str]:
        view = self.view
        owner = "Your" if seat == view.seat else f"{self.names[seat]}'s"
        told = [f"{self.names[seat]}: {self.remarks[seat]}."] if self.remarks.get(seat) else []
        now, before = short_dollars(seats.totals(view)[seat]), view.totals[seat]
        told.append(
            f"{owner} score: {now}" + f", {short_dollars(before)} before this round" * bool(before) + "."
        )
        if seat != view.seat:
            cards = f"{theme.plural(view.hand_sizes[seat], 'card')}, {view.ewing_counts[seat]} of them Ewing."
            told.append(f"{owner} hand: {cards}" + " Nearly out!" * seats.is_nearly_out(view, seat))
        return [*told, f"{owner} Investments: {'; '.join(map(describe, view.owned_by(seat))) or 'none'}."]

    def _tell_hand(self) -> str:
        view = self.view
        if view.turn != view.seat or view.over:
            return story.by_commodity(view.hand)
        keys = places.hand_keys(view)
        return ", ".join(f"[{keys[card]}] {card.label}" for card in view.hand)


def race(view: View) -> str:
    return f"Round {view.round_number}   First to {short_dollars(view.target)}"


def _tiers(part: Drawn) -> list[int]:
    """Cards that run to several lines are a band for each line of cards. A seat is one band."""
    rows, boxes = part
    tops = sorted({0, len(rows), *(box.row for box in boxes)})
    return [below - top for top, below in pairwise(tops)]


def _boxes(parts: Sequence[Drawn]) -> Iterator[Box]:
    top = 0
    for rows, boxes in parts:
        yield from (box._replace(row=box.row + top) for box in boxes)
        top += len(rows)


def _framed(picture: Sequence[Strip]) -> list[Strip]:
    width = picture[0].width + 4
    side = ink("║", colours.YELLOW)
    return [
        ink(f"╔{'═' * width}╗", colours.YELLOW),
        *(join(side, gap(2), row, gap(2), side) for row in picture),
        ink(f"╚{'═' * width}╝", colours.YELLOW),
    ]
