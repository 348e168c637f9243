"""The help files, and leafing through them.

Each "# Title" starts a page. An indented block is a table, with two spaces or more between its cells.
Words that differ by device are written as `wording.py` says. A page left with no title is left out.
"""

import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from pathlib import Path

from ansi.keys import ENTER, ESC, LEFT, RIGHT
from door.ui import parts, theme
from door.ui.page import Page, offer
from door.ui.step import Choice, Step
from door.ui.wording import worded

Books = Mapping[str, Sequence[Path]]  # the files that can be leafed through from each topic
Ask = Callable[[Step[int | None]], Awaitable[int | None]]

_INDEX = -1  # in place of a page's number
_INDEX_KEYS = "123456789ABCDEFGHIJKLMNOPRSTUVWXYZ"


def help_pages(books: Books, topic: str, *, by_touch: bool = False) -> dict[str, Page]:
    """By title, for a topic such as "tables" or "tables#Talking"."""
    texts = (
        "\n" + worded(path.read_text(encoding="utf-8"), by_touch=by_touch)
        for path in books[topic.partition("#")[0]]
    )
    sections = (section.partition("\n") for text in texts for section in text.split("\n# ")[1:])
    return {title: _page(title, body) for title, _, body in sections if title}


def help_page(books: Books, topic: str, *, by_touch: bool = False) -> Page:
    return help_pages(books, topic, by_touch=by_touch)[topic.partition("#")[2]]


async def leaf_through(ask: Ask, books: Books, topic: str, *, by_touch: bool) -> None:
    pages, first = help_pages(books, topic, by_touch=by_touch), topic.partition("#")[2]
    number: int | None = list(pages).index(first) if first else 0
    while number is not None:
        turned = await ask(_leaf(list(pages.values()), number))
        number = await ask(_index(list(pages), number)) if turned == _INDEX else turned


def _leaf(pages: Sequence[Page], number: int) -> Step[int | None]:
    onward, back = (number + 1) % len(pages), (number - 1) % len(pages)
    choices: list[Choice[int | None]] = [
        Choice("N", "Next page", onward, main=True),
        Choice("P", "Previous page", back),
        Choice("I", "Index", _INDEX),
        Choice(ENTER, "Back", None),
        *(Choice(key, "", to) for key, to in [(" ", onward), (RIGHT, onward), (LEFT, back), (ESC, None)]),
    ]
    return Step(pages[number], f"Page {number + 1} of {len(pages)}.", choices, help="")


def _index(titles: Sequence[str], number: int) -> Step[int | None]:
    items = [parts.Item(key, title) for key, title in zip(_INDEX_KEYS, titles, strict=False)]
    choices = [offer(item, at) for at, item in enumerate(items)]
    choices += [Choice(ENTER, "Back", number), Choice(ESC, "", number)]
    return Step(
        Page(parts.Title("Index", "Help"), parts.Menu(items, "across")), "Which page?", choices, help=""
    )


def _page(title: str, body: str) -> Page:
    blocks = [block.strip("\n") for block in body.split("\n\n") if block.strip()]
    held = (
        _table(block) if block.startswith(" ") else parts.prose(" ".join(block.split())) for block in blocks
    )
    return Page(parts.Title(title, "Help"), *held)


def _table(block: str) -> parts.Table:
    """Where it begins with stress, its first column is of keys or terms."""
    rows = [parts.Row(re.split(" {2,}", theme.unstressed(line).strip())) for line in block.splitlines()]
    first = parts.Column(tone="bright" if block.lstrip().startswith("*") else None)
    return parts.Table([first, *[parts.Column()] * (len(rows[0].cells) - 1)], rows)
