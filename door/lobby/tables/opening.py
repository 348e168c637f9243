"""Opening a table: the host's choices, on one page."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from ansi.keys import ENTER, ESC
from door.lobby.tables.inviting import Invitee, choose_invitee
from door.matches.kind import GameKind, for_tables
from door.play import table_text
from door.play.session import Session
from door.play.visit import change, signed_in, table_notice
from door.store.errors import Refused
from door.store.tables import seating
from door.store.tables.model import Terms
from door.ui import parts
from door.ui.page import Page, offer
from door.ui.step import Choice, Step
from engine.money import short_dollars

T = TypeVar("T")

_PACES, _OPENNESS = ("Slow", "Live"), ("Public", "Private")
_PRIVATE = "unlisted: by invitation, link or code"
_BY_TURNS = "It starts when every seat is taken, and waits for you if you leave."
_LIVE = "It starts when every seat is taken and all its callers are at the table."
_DUEL = "Everyone gets the same cards, and plays them when they like. You can start at once."


class _Draft(NamedTuple):
    kind: GameKind
    terms: Terms
    invitees: tuple[Invitee, ...]

    def for_game(self, kind: GameKind) -> "_Draft":
        invitees = [Invitee() if each.offer.bot else each for each in self.invitees[: kind.seats[-1] - 1]]
        invitees += [Invitee()] * (kind.seats[0] - 1 - len(invitees))
        target = (
            self.terms.target if not kind.targets or self.terms.target in kind.targets else kind.targets[-1]
        )
        return _Draft(kind, self.terms._replace(game=kind.key, target=target), tuple(invitees))

    def with_seats(self, count: int) -> "_Draft":
        return self._replace(invitees=(*self.invitees, Invitee())[: count - 1])

    def with_terms(self, terms: Terms) -> "_Draft":
        return self._replace(terms=terms)

    @property
    def rating(self) -> str:
        if self.kind.duel:
            return "Rated." if len(self.invitees) == 1 else "Unrated: only a duel of two is rated."
        rated = any(not each.offer.bot for each in self.invitees)
        return "Rated, if two or more callers play." if rated else "Unrated: there is no other caller."


class _Setting(NamedTuple):
    key: str
    name: str
    changed: _Draft | int  # or the invitee to choose
    value: str
    options: Sequence[str] = ()
    remark: str = ""

    def item(self, hue: int) -> parts.Item:
        return parts.Item(self.key, self.name, self.remark, hue, options=self.options, value=self.value)


async def open_table(session: Session, first: Invitee | None = None) -> int | None:
    """The new table, unless the caller thinks better of it. Raises Refused for a guest."""
    host, tables = signed_in(session), session.services.tables
    kinds = for_tables(session.services.games)
    draft = _Draft(kinds[0], Terms(kinds[0].key), (first or Invitee(),)).for_game(kinds[0])
    session.doing = "opening a table"
    while (
        answer := await session.ask(_step(session, draft, kinds, tables.circumstances().period))
    ) is not None:
        if isinstance(answer, _Draft):
            draft = answer
        elif isinstance(answer, int):
            draft = await _with_invitee(session, draft, answer, host.id)
        else:
            try:
                return await change(session, seating.open_table, answer, tables.circumstances())
            except Refused as refused:
                table_notice(session, refused)
    return None


async def _with_invitee(session: Session, draft: _Draft, at: int, host: int) -> _Draft:
    before, after = draft.invitees[:at], draft.invitees[at + 1 :]
    taken = [host, *(each.offer.player for each in (*before, *after))]
    invitee = await choose_invitee(session, f"Seat {at + 2}", taken, draft.kind.bots)
    return draft._replace(invitees=(*before, invitee, *after)) if invitee else draft


def _step(
    session: Session, draft: _Draft, kinds: Sequence[GameKind], period: float
) -> Step[_Draft | int | Terms | None]:
    groups, about = (
        _settings(draft, kinds, period),
        _DUEL if draft.kind.duel else _LIVE if draft.terms.live else _BY_TURNS,
    )
    hue = draft.kind.hue
    menus = (parts.Menu([each.item(hue) for each in group]) for group in groups)
    page = Page(
        parts.Title("A new table", hue=hue),
        *menus,
        parts.Text(about, "label"),
        parts.Text(draft.rating, "label"),
    )
    choices: list[Choice[_Draft | int | Terms | None]] = [
        Choice(ENTER, "Open it", draft.terms._replace(others=tuple(each.offer for each in draft.invitees))),
        Choice(ESC, "Back", None),
        *(offer(each.item(hue), each.changed) for group in groups for each in group),
    ]
    return Step(
        page,
        session.worded("Press Enter to open the table, or a key to change it.", "Open it, or change it."),
        choices,
        help=f"{table_text.HELP}#Opening a table",
    )


def _settings(draft: _Draft, kinds: Sequence[GameKind], period: float) -> list[list[_Setting]]:
    terms, size = draft.terms, len(draft.invitees) + 1
    kind, sizes = draft.kind, draft.kind.seats

    def either(key: str, name: str, changed: _Draft, options: tuple[str, str], second: bool) -> _Setting:
        return _Setting(key, name, changed, options[second], options)

    titles = [each.table_title for each in kinds]
    game = _Setting("G", "Game", draft.for_game(_after(kind, kinds)), kind.table_title, titles)
    more = draft.with_seats(_after(size, sizes))
    seats = [_Setting("S", "Seats", more, str(size), [*map(str, sizes)], "one of them yours")]
    seats += [
        _Setting(str(at + 2), f"Seat {at + 2}", at, each.name) for at, each in enumerate(draft.invitees)
    ]
    shut = draft.with_terms(terms._replace(private=not terms.private))
    openness = either("W", "Who sees it", shut, _OPENNESS, terms.private)
    openness = openness._replace(remark=_PRIVATE if terms.private else "")
    if kind.duel:
        return [[game], seats, [openness]]
    rest = []
    if kind.targets and terms.target:
        higher = draft.with_terms(terms._replace(target=_after(terms.target, kind.targets)))
        rest.append(
            _Setting("T", "Target", higher, short_dollars(terms.target), [*map(short_dollars, kind.targets)])
        )
    pace = either("P", "Pace", draft.with_terms(terms._replace(live=not terms.live)), _PACES, terms.live)
    pace = pace._replace(remark=table_text.pace(live=terms.live, period=period))
    return [[game], seats, [*rest, pace, openness]]


def _after(value: T, values: Sequence[T]) -> T:
    return values[(values.index(value) + 1) % len(values)]
