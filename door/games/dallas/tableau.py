"""The table as one seat or a watcher sees it, on one screen or in words."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from ansi import colours
from ansi.charsets import ASCII
from ansi.frame import WIDTH, Strip, gap, ink, join, overlay
from door.games.dallas import piles, places, portraits, seats, story
from door.games.dallas.characters import CHARACTERS
from door.games.dallas.emblems import Art
from door.games.dallas.looks import Box, Spot, card_part, investment_part, shortened, takes, who
from door.games.dallas.piles import Drawn, Marks, Size
from door.labels import fit
from door.play.session import Session
from door.text import plural
from door.ui import theme
from door.ui.parts import Card as CardPart
from door.ui.parts import (
    Cards,
    Event,
    Fact,
    Log,
    Part,
    Picture,
    Said,
    Seat,
    Seats,
    Talk,
    Title,
    Tone,
    money_tone,
    prose,
)
from door.ui.step import SCENE_HEIGHT, Area
from engine.dallas.cards import Card
from engine.dallas.view import WATCHER, Investment, View
from engine.money import short_dollars

_MOST_CHAT = 2
_SPEAKER = 16
_RULES = 2  # the lines above the row and the hand
_LEGEND = ink("Scores if round ends now", theme.RULE)
_BESIDE_FACE = WIDTH - portraits.WIDTH - 1
_TALK_ROWS = portraits.HEIGHT - 2  # beside a face, under its seat


class Tableau(NamedTuple):
    view: View
    names: Sequence[str]  # by seat; the viewer's own is shown as "You"
    title: str = "Dallas"
    note: str = ""  # our own words, such as a hint or a lesson, in place of what the others did
    remarks: Mapping[int, str] = {}  # by seat, a word or two: "away", "stand-in", "gave up"
    chat: Sequence[tuple[str, str]] = ()  # who said what, oldest first
    earlier: Callable[[], Sequence[View]] = tuple  # the rounds before this one, for the ledger
    marks: Marks = Marks()
    over_hand: str = "pick a card by its yellow key"  # a note on the line above the hand
    moment: Sequence[Strip] = ()  # a picture to lay over it all
    bots: Sequence[str | None] = ()  # by seat, for their faces
    art: Art = Art.NONE
    teaching: bool = False  # the note is a lesson, and stays under the hand
    banter: bool = False  # the bots' last remarks are shown
    honours: Mapping[int, str] = {}  # by seat, a player's title

    def paint(self) -> list[Strip]:
        rows = [row for part, _ in self._bands() for row in part]
        return overlay(rows, 7, 11, _framed(self.moment)) if self.moment else rows

    def areas(self) -> list[Area]:
        keys = self.marks.keys
        return [Area(keys[box.spot], *box[1:]) for box in _boxes(self._bands()) if box.spot in keys]

    def _bands(self) -> list[Drawn]:
        layouts = () if self.art is Art.NONE else (self._face_to_face, self._with_emblems)
        return next(filter(None, (layout() for layout in layouts)), None) or self._with_small_cards()

    def _face_to_face(self) -> list[Drawn] | None:
        """Against one bot, whose remark and last turn are beside its face."""
        view, rival = self.view, 1 - self.view.seat
        if view.players != 2 or view.seat == WATCHER or self.teaching or not (self.bots and self.bots[rival]):
            return None
        talk = self._beside_face(rival)
        (theirs, boxes), own = seats.all_seats(
            view, self.names, self.remarks, self.marks, self.honours, spaced=False
        )
        if len(talk) > _TALK_ROWS:
            return None
        rows = [*theirs, *talk, *[Strip()] * (_TALK_ROWS - len(talk))]
        if all(row.inked_width < WIDTH - portraits.WIDTH + 1 for row in rows):  # Investments come first
            rows = overlay(rows, 0, WIDTH - portraits.WIDTH, portraits.portrait(self.names[rival]))
        cards = self._cards(Size(4, self.art), Size(4, self.art, keyed=False), room=4)
        if said := self._said():
            cards[-2] = (said[-1:], [])  # in place of the line above the hand
        parts = [*self._top(), (rows, boxes), own, *cards]
        return parts if _height(parts) <= SCENE_HEIGHT else None

    def _beside_face(self, rival: int) -> list[Strip]:
        if self.note:
            return self._news(_BESIDE_FACE)
        remark = self._last_remark(rival)
        says = join(ink(f'"{remark}"', theme.LABEL), ink(" ──", theme.RULE)) if remark else Strip()
        return [says.right(_BESIDE_FACE + 1), *self._news(_BESIDE_FACE, _TALK_ROWS - 1)]

    def _last_remark(self, seat: int) -> str:
        if not (self.banter and self.bots and self.bots[seat]):
            return ""
        return CHARACTERS[self.names[seat]].last_remark(self.view, seat)

    def _with_emblems(self) -> list[Drawn] | None:
        """The hand's keys move into its cards, then the row loses its emblems, and then the heading goes."""
        view, said = self.view, self._said()
        large, small, top = Size(4, self.art), Size(2), self._top()
        seated = seats.all_seats(view, self.names, self.remarks, self.marks, self.honours, spaced=False)
        news = self._news(height=2 if view.players == 2 and len(said) < _MOST_CHAT else 1)
        news += [Strip()] * (view.players - 1 - len(news))
        for headed, row, hand in (
            (True, large, large._replace(keyed=False)),
            (True, large, large),
            (True, small, large),
            (False, small, large),
        ):
            above = top if headed else self._top(heading=False)
            held = 0 if view.seat == WATCHER else hand.height
            if len(above) + _height(seated) + _RULES + row.height + held + len(news) > SCENE_HEIGHT:
                continue  # with no card drawn
            if len(above) == 1 and view.seat != WATCHER and len(view.owned_by(view.seat)) < 5:  # a free line
                seated[-1] = overlay(seated[-1][0], 2, 1, [_LEGEND]), seated[-1][1]
            parts = [*above, *seated, *self._cards(row, hand, room=row.height), (news, [])]
            spare = SCENE_HEIGHT - _height(parts)
            if spare >= len(said[-1:]):
                return [*parts, (said[-spare:], [])] if said else parts
        return None

    def _top(self, *, heading: bool = True) -> list[Drawn]:
        view, names = self.view, self.names
        winning = "" if heading else seats.would_win(view, names)
        note = f"Round {view.round_number}   {winning or f'First to {short_dollars(view.target)}'}"
        banner: Drawn = ([theme.banner(self.title, note, colours.RED)], [])
        return [banner, ([seats.heading(view, names)], [])] if heading else [banner]

    def _said(self) -> list[Strip]:
        return [theme.chat_line(fit(name, _SPEAKER), text) for name, text in self.chat[-_MOST_CHAT:]]

    def _with_small_cards(self) -> list[Drawn]:
        """In a crowd the lines between the seats give way, then their heading, the banner and long recaps."""
        view, said = self.view, self._said()
        chat_rows = len(said[-1:])  # the least that it gets
        height, room = (3, 4) if view.players == 2 else (2, 2)
        cards = self._cards(Size(height), Size(height, keyed=False), room)
        for whole, spaced in ((True, True), (True, False), (False, False)):
            news = self._news(whole=whole)
            parts = [
                *seats.all_seats(view, self.names, self.remarks, self.marks, self.honours, spaced=spaced),
                *cards,
            ]
            spare = SCENE_HEIGHT - _height(parts) - len(news)
            if spare >= (2 if spaced else 0) + chat_rows:
                break
        top = self._top()[: 2 if spare >= 2 + chat_rows else int(spare > 0)]
        spare -= len(top)
        if not top:
            parts[-len(cards)] = self._above_the_row(f"Round {view.round_number}   ")
        if spare > 0:
            news += said[-spare:]
        elif said and view.seat != WATCHER:
            parts[-2] = (said[-1:], [])  # in place of the line above the hand
        parts[:0] = top
        room = SCENE_HEIGHT - _height(parts)
        space = [Strip()] if room > max(len(news), view.players - 1) else []
        return [*parts, *(([row], []) for row in [*space, *news][: max(room, 0)])]

    def _cards(self, in_row: Size, in_hand: Size, room: int) -> list[Drawn]:
        view = self.view
        row, boxes = piles.row(places.row_places(view), self.marks, in_row, room)
        rule = theme.rule("Latest turns") if view.seat == WATCHER else theme.rule("Your hand", self.over_hand)
        parts: list[Drawn] = [
            self._above_the_row(),
            ([*row, *[Strip()] * (room - len(row))], boxes),
            ([rule], []),
        ]
        if view.seat != WATCHER:
            parts.append(piles.hand(places.hand_places(view), self.marks, in_hand))
        return parts

    def _above_the_row(self, note: str = "") -> Drawn:
        decks = f"Deck {self.view.deck_size}   Ewing deck {self.view.ewing_deck_size}"
        return [theme.rule("Trading row", note + decks)], []

    def _news(self, width: int = WIDTH, height: int = 1, *, whole: bool = True) -> list[Strip]:
        """In the order of play, each opponent has `height` lines or, if `whole`, all that they need."""
        view = self.view
        if self.note:
            lines = self.note.split("\n")
            return [row for line in lines for row in theme.paragraph(line, width - 2, 1, theme.LABEL)]
        turns = story.turns(view)
        if not turns:
            return [ink(f" {self._dealt(shortened(self.names))}", theme.LABEL)]
        if view.seat == WATCHER:
            told = turns[-view.players :]
        else:
            latest = {turn[0].seat: turn for turn in turns}
            told = [latest[seat] for seat in seats.in_order(view)[:-1] if seat in latest]
        return [
            row for turn in told for row in story.recap(turn, view, self.names, width, height, whole=whole)
        ]

    def _dealt(self, names: Sequence[str]) -> str:
        view = self.view
        goes = "go" if view.turn == view.seat else "goes"
        return f"{who(view, names, view.dealer)} dealt. {who(view, names, view.turn)} {goes} first."

    def parts(self) -> list[Part]:
        view = self.view
        dealt = [] if self.note else [Event(self._dealt(self.names))]
        decks = f"Deck {view.deck_size}, Ewing deck {view.ewing_deck_size}"
        held: list[Part] = [
            Title(
                self.title, f"Round {view.round_number}, first to {short_dollars(view.target)}", colours.RED
            ),
            Log(story.lately(view, self.names) or dealt),
            Seats([self._seat(seat) for seat in seats.in_order(view)]),
            Cards("Trading row", self._marked("row", sorted(view.row)), decks),
        ]
        if view.seat != WATCHER:
            held.append(Cards("Your hand", self._hand(), held=True))
        if self.chat:
            held.append(Talk([Said(*line) for line in self.chat]))
        if self.note:
            held.append(prose(self.note, "label"))
        return [*held, Picture(self.moment, over=True)] if self.moment else held

    def _seat(self, seat: int) -> Seat:
        view, own = self.view, seat == self.view.seat
        now, before = seats.totals(view)[seat], view.totals[seat]
        earlier = f"{short_dollars(before)} before this round" if before else ""
        facts = [Fact("score", short_dollars(now), money_tone(now), note=earlier)]
        if not own:
            size, ewing = plural(view.hand_sizes[seat], "card"), f"{view.ewing_counts[seat] or 'no'} Ewing"
            if seats.is_nearly_out(view, seat):
                facts.append(Fact("hand", size, "bad", note=f"{ewing}. Nearly out!"))
            else:
                facts.append(Fact("hand", size, "plain", note=ewing))
        bot = self.bots[seat] if self.bots else None
        return Seat(
            self.names[seat],
            facts,
            ", ".join(filter(None, [self.honours.get(seat), self.remarks.get(seat)])),
            Cards("Investments", [self._investment(each) for each in view.owned_by(seat)], empty="none"),
            portraits.portrait(self.names[seat]) if bot else (),
            own,
            on_turn=seat == view.turn and not view.over,
            leads=seat == seats.leader(view),
            says=self._last_remark(seat),
        )

    def _investment(self, investment: Investment) -> CardPart:
        spot, own = Spot("investment", investment.number), investment.owner == self.view.seat
        tone: Tone
        if investment.protected:
            state, tone = "safe", "good" if own else "plain"
        elif seats.can_steal(self.view, investment):
            state, tone = "can steal", "bright"
        else:
            state, tone = "at risk", "bad" if own else "plain"
        card = investment_part(investment)._replace(
            notes=tuple(filter(None, [state, takes(investment)])), tone=tone
        )
        return self._mark(card, spot, picked=spot in self.marks.picked)

    def _hand(self) -> list[CardPart]:
        """On the viewer's own turn each card has the key that it keeps."""
        view = self.view
        cards = self._marked("hand", view.hand)
        if view.turn != view.seat or view.over:
            return cards
        keys = places.hand_keys(view)
        return [part._replace(tag=keys[card]) for part, card in zip(cards, view.hand, strict=True)]

    def _marked(self, place: Literal["hand", "row"], cards: Sequence[Card]) -> list[CardPart]:
        """Of equal cards, as many are picked as have been."""
        picks, marked = Counter(self.marks.picked), []
        for card in cards:
            spot = Spot(place, card)
            marked.append(self._mark(card_part(card), spot, picked=picks[spot] > 0))
            picks[spot] -= 1
        return marked

    def _mark(self, card: CardPart, spot: Spot, *, picked: bool) -> CardPart:
        marks = self.marks
        if picked:
            return card._replace(state="picked")
        if spot in marks.targets:
            return card._replace(key=marks.targets[spot], state="lit")
        key = marks.keys.get(spot) or marks.usable.get(spot, "")
        if spot == marks.pointed:
            return card._replace(key=key, state="pointed")
        return card._replace(key=key, state="lit" if spot in marks.keys and spot.place != "hand" else "")


def art_for(session: Session) -> Art:
    """Emblems cost bytes, so a slow line has them only if the caller asks."""
    cards = session.preferences.cards
    if cards == "small" or (cards == "auto" and session.call.is_slow):
        return Art.NONE
    return Art.ASCII if session.display.charset is ASCII else Art.BLOCKS


def _height(parts: Sequence[Drawn]) -> int:
    return sum(len(rows) for rows, _ in parts)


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
