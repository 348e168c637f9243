"""Opening a table: the host's choices, on one page."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from ansi import colours
from ansi.frame import WIDTH, Strip, gap, ink, join
from ansi.keys import ENTER, ESC
from door.lobby.tables.inviting import Guest, choose_guest
from door.play import table_text
from door.play.seats import HUES
from door.play.session import Session
from door.play.visit import change, signed_in, tell
from door.store.errors import Refused
from door.store.tables import seating
from door.store.tables.model import SEATS, TARGETS, Terms
from door.ui import theme
from door.ui.step import Area, Choice, Page, Step
from engine.money import short_dollars

T = TypeVar("T")

_GAMES, _PACES, _WATCHERS = ("Dallas", "Demented Dealer duel"), ("Slow", "Live"), ("Anyone", "Private")
_ABOUT = {
    "dallas": "It starts when every seat is taken, and waits for you if you hang up.",
    "demented": "Everyone gets the same cards, and plays them when they like. You can start at once.",
}


class _Draft(NamedTuple):
    terms: Terms
    guests: tuple[Guest, ...]

    def for_game(self, game: str) -> "_Draft":
        guests = (Guest() if each.offer.bot else each for each in self.guests[: SEATS[game][-1] - 1])
        return _Draft(self.terms._replace(game=game), tuple(guests))

    def with_seats(self, count: int) -> "_Draft":
        return self._replace(guests=(*self.guests, Guest())[: count - 1])

    def with_terms(self, terms: Terms) -> "_Draft":
        return self._replace(terms=terms)

    @property
    def rating(self) -> str:
        if self.terms.game == "demented":
            named = all(each.offer.player for each in self.guests)
            return "Rated." if named else "Unrated: a duel is rated only if you name every player."
        rated = any(not each.offer.bot for each in self.guests)
        return "Rated, if two or more callers play." if rated else "Unrated: there is no other caller."


class _Setting(NamedTuple):
    key: str
    name: str
    changed: _Draft | int  # or the guest to choose
    value: str
    options: Sequence[str] = ()
    aside: str = ""

    @property
    def label(self) -> str:
        return f"{self.name}: {self.value}" + f", {self.aside}" * bool(self.aside)

    def row(self, hue: int) -> Strip:
        """Brackets as well as colour mark the value."""
        options = [
            ink(f"[{each}]", theme.BAR) if each == self.value else ink(f" {each} ") for each in self.options
        ]
        key = ink(f" {self.key} ", colours.on(colours.YELLOW, hue))
        shown = options or [ink(f" {self.value}", theme.STRONG)]
        return join(gap(2), key, ink(f" {self.name}").left(11), *shown, ink(f"  {self.aside}", theme.RULE))


async def open_table(session: Session, first: Guest | None = None) -> int | None:
    """The new table, unless the caller thinks better of it. Raises Refused for a guest."""
    host, tables = signed_in(session), session.services.tables
    draft = _Draft(Terms(), (first or Guest(),))
    session.doing = "opening a table"
    while (answer := await session.ask(_step(draft, tables.circumstances().period))) is not None:
        if isinstance(answer, _Draft):
            draft = answer
        elif isinstance(answer, int):
            draft = await _with_guest(session, draft, answer, host.id)
        else:
            try:
                return await change(session, seating.open_table, answer, tables.circumstances())
            except Refused as refused:
                tell(session, refused)
    return None


async def _with_guest(session: Session, draft: _Draft, at: int, host: int) -> _Draft:
    before, after = draft.guests[:at], draft.guests[at + 1 :]
    taken = [host, *(each.offer.player for each in (*before, *after))]
    guest = await choose_guest(session, f"Seat {at + 2}", taken, bots=draft.terms.game == "dallas")
    return draft._replace(guests=(*before, guest, *after)) if guest else draft


def _step(draft: _Draft, period: float) -> Step[_Draft | int | Terms | None]:
    game, groups = draft.terms.game, _settings(draft, period)
    rows, areas = [theme.banner("A new table", "", HUES[game])], []
    for group in groups:
        rows.append(Strip())
        for each in group:
            areas.append(Area(each.key, len(rows), 0, WIDTH))
            rows.append(each.row(HUES[game]))
    rows += [Strip(), *theme.paragraph(_ABOUT[game], indent=3, colour=theme.LABEL)]
    rows.append(ink(f"   {draft.rating}", theme.LABEL))
    choices: list[Choice[_Draft | int | Terms | None]] = [
        Choice(ENTER, "Open it", draft.terms._replace(others=tuple(each.offer for each in draft.guests))),
        Choice(ESC, "Back", None),
        *(Choice(s.key, s.label, s.changed, in_scene=True) for group in groups for s in group),
    ]
    return Step(
        Page(rows, ["A new table.", _ABOUT[game], draft.rating]),
        "Press Enter to open the table, or a key to change it.",
        choices,
        help=f"{table_text.HELP}#Opening a table",
        areas=areas.copy,
    )


def _settings(draft: _Draft, period: float) -> list[list[_Setting]]:
    terms, size = draft.terms, len(draft.guests) + 1
    duel, sizes = terms.game == "demented", SEATS[terms.game]

    def either(key: str, name: str, changed: _Draft, options: tuple[str, str], second: bool) -> _Setting:
        return _Setting(key, name, changed, options[second], options)

    game = either("G", "Game", draft.for_game("dallas" if duel else "demented"), _GAMES, duel)
    more = draft.with_seats(_after(size, sizes))
    seats = [_Setting("S", "Seats", more, str(size), [*map(str, sizes)], "one of them yours")]
    seats += [_Setting(str(at + 2), f"Seat {at + 2}", at, each.name) for at, each in enumerate(draft.guests)]
    if duel:
        return [[game], seats]
    higher = draft.with_terms(terms._replace(target=_after(terms.target, TARGETS)))
    target = _Setting("T", "Target", higher, short_dollars(terms.target), [*map(short_dollars, TARGETS)])
    pace = either("P", "Pace", draft.with_terms(terms._replace(live=not terms.live)), _PACES, terms.live)
    pace = pace._replace(aside=table_text.pace(live=terms.live, period=period))
    shut = draft.with_terms(terms._replace(private=not terms.private))
    return [[game], seats, [target, pace, either("W", "Watchers", shut, _WATCHERS, terms.private)]]


def _after(value: T, values: Sequence[T]) -> T:
    return values[(values.index(value) + 1) % len(values)]
