"""The help files. Each "# Title" starts a page, and indented lines are kept as they are."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from ansi.frame import Strip
from door.ui import theme
from door.ui.step import Page

Books = Mapping[str, Sequence[Path]]  # the files that can be leafed through from each topic


def help_pages(books: Books, topic: str) -> tuple[list[Page], int]:
    """The pages for a topic such as "tables#Talking", and which of them to open at."""
    book, _, title = topic.partition("#")
    pages = {name: page for file in books[book] for name, page in _read(file).items()}
    return list(pages.values()), list(pages).index(title) if title else 0


def help_page(books: Books, topic: str) -> Page:
    pages, number = help_pages(books, topic)
    return pages[number]


@cache
def _read(path: Path) -> dict[str, Page]:
    text = "\n" + path.read_text(encoding="utf-8")
    sections = (section.partition("\n") for section in text.split("\n# ")[1:])
    return {title: _page(title, body) for title, _, body in sections}


def _page(title: str, body: str) -> Page:
    rows = [theme.banner(title, "Help")]
    told = [f"Help: {title}"]
    for block in body.strip("\n").split("\n\n"):
        rows.append(Strip())
        if block.startswith(" "):
            rows += [theme.rich(line, stress=theme.KEY) for line in block.splitlines()]
            told += [re.sub(" {2,}", ", ", theme.unstressed(line).strip()) for line in block.splitlines()]
        else:
            text = " ".join(block.split())
            rows += theme.paragraph(text)
            told.append(theme.unstressed(text))
    return Page(rows, told)
