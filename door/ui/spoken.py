"""A scene's parts in words, for plain text and screen readers. Choices are read last, with the question.

Plain text leaves out a paragraph that it has just told, so what changes by itself is a paragraph by itself.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import assert_never

from door.ui import parts, theme
from door.ui.parts import Card, Part


def paragraphs(held: Sequence[Part]) -> list[str]:
    return [text for part in parts.flattened(held) for text in _said(part) if text]


def item(thing: parts.Item) -> str:
    title = _joined(": ", thing.action, thing.title, thing.value)
    if thing.state == "chosen":
        title += " (chosen)"
    return f"{sentence(title)} {thing.remark}" if thing.remark else title


def row(table: parts.Table, thing: parts.Row) -> str:
    cells = [" ".join(cell.split()) for cell in thing.cells]
    pairs = [*zip(table.columns, cells, strict=True)][table.naming :]
    figures = [_joined(" ", _heading(column), cell) for column, cell in pairs if cell]
    words = _joined(": ", _joined(". ", *cells[: table.naming]), ", ".join(figures))
    return words if table.naming else words[:1].upper() + words[1:]


def sentence(words: str) -> str:
    return words if not words or words.endswith((".", "!", "?")) else f"{words}."


def _cards(held: Sequence[Card]) -> str:
    """As in "Oil $200K $500K; Cash $1M", or one by one where they have tags or notes."""
    if any(card.tag for card in held):
        return ", ".join(f"[{card.tag}] {_card(card)}" for card in held)
    if any(card.notes for card in held):
        return "; ".join(map(_card, held))
    groups = []
    for name, alike in groupby(held, lambda card: card.name):
        values = [card.value for card in alike]
        groups += [_joined(" ", name, *values)] if all(values) else [name for _ in values]
    return "; ".join(groups)


def _said(part: Part) -> Sequence[str]:
    match part:
        case parts.Title(text, note) | parts.Heading(text, note):
            return [sentence(f"{text}, {_in_passing(note)}") if note else text]
        case parts.Text(text):
            return [theme.unstressed(text) if part.stressed else text]
        case parts.Facts(facts):
            return ["\n".join(_fact(fact) for fact in facts)]
        case parts.Figure(text):
            return [_joined(": ", part.title, text)] if part.title else []
        case parts.Table(said=str(said)):
            return [said]
        case parts.Table(_, rows, empty):
            return [] if part.offered else ["\n".join(row(part, each) for each in rows) or empty]
        case parts.Menu(items):
            return [sentence(_joined(": ", i.title, i.remark)) for i in items if i.state == "closed"]
        case parts.Cards(title, held, note, empty):
            return [sentence(note), sentence(f"{title}: {_cards(held) or empty}")]
        case parts.Grid(rows, title, legend):
            # One paragraph, so that a change to one box gives them all.
            boxes = _joined(":\n", title, "\n".join(" ".join(map(_box, line)) for line in rows))
            notes = (f"Box {box.tag}: {' '.join(box.notes)}" for line in rows for box in line if box.notes)
            return [legend, boxes, sentence(", ".join(notes))]
        case parts.Seats(seats):
            leaders = ["You lead." if seat.own else f"{seat.name} leads." for seat in seats if seat.leads]
            return [*(text for seat in seats for text in _seat(seat)), *leaders]
        case parts.Picture(_, words):
            return [words]
        case parts.Chart(bars, upright=True):
            return [sentence("; ".join(_joined(": ", bar.name, bar.figure) for bar in bars))]
        case parts.Chart(bars):
            return [sentence(_joined(": ", bar.name, bar.figure)) for bar in bars]
        case parts.Talk(lines):
            return [f"{who} says: {words}" for who, words in lines]
        case parts.Log(events):
            return [event.text for event in events]
        case parts.Share(title, text):
            return [f"{title}:\n{text}" if "\n" in text else f"{title}: {text}"]
        case parts.Paper():
            return [*_paper(part)]
        case parts.Tabs() | parts.Form() | parts.Beside() | parts.Space():
            return []
        case _:
            assert_never(part)


def _paper(paper: parts.Paper) -> Iterator[str]:
    yield f"{paper.name}, {paper.left[0]}. {sentence(paper.dateline)}"
    if paper.notice:
        yield f"Notice: {paper.notice}"
    for head, text, quote in paper.articles:
        yield _joined(" ", sentence(head), text, quote)
    for title, rows in paper.boxes:
        lines = [_joined(". ", place, f"{name}, {figure}") for place, name, figure in (r.cells for r in rows)]
        yield "\n".join([f"{title}:", *lines])


def _joined(between: str, *texts: str) -> str:
    return between.join(filter(None, texts))


def _in_passing(words: str) -> str:
    """Without the capital that began them."""
    return words if words[:2].isupper() else words[:1].lower() + words[1:]


def _fact(fact: parts.Fact) -> str:
    return _joined(": ", fact.name, _joined(", ", fact.value, fact.note))


def _heading(column: parts.Column) -> str:
    return _in_passing(column.heading) if column.said is None else column.said


def _card(card: Card) -> str:
    notes = f"({', '.join(card.notes)})" if card.notes else ""
    return _joined(" ", card.name, card.value, notes)


def _box(box: Card) -> str:
    return f"{box.tag}:{box.name}" if box.tag else f"({box.name})"


def _seat(seat: parts.Seat) -> Iterator[str]:
    owner = "Your" if seat.own else f"{seat.name}'s"
    if seat.remark:
        yield sentence(f"{seat.name}: {seat.remark}")
    for fact in seat.facts:
        yield sentence(f"{owner} {_fact(fact)}")
    if seat.piles:
        yield sentence(f"{owner} {seat.piles.title}: {_cards(seat.piles.cards) or seat.piles.empty}")
