"""The help files in door/help. Each "# Title" starts a page, and indented lines are kept as they are."""

import re
from functools import cache
from pathlib import Path

from ansi.frame import Strip
from door.ui import theme
from door.ui.step import Page

_FOLDER = Path(__file__).parents[1] / "help"
_BOOKS = {
    "general": ("general", "demented", "dallas", "tables"),
    "demented": ("demented",),
    "dallas": ("dallas",),
    "tables": ("tables", "dallas", "demented"),
}


def help_pages(topic: str) -> tuple[list[Page], int]:
    """The pages for a topic such as "dallas#Buying", and which of them to open at."""
    book, _, title = topic.partition("#")
    pages = {name: page for file in _BOOKS[book] for name, page in _read(file).items()}
    return list(pages.values()), list(pages).index(title) if title else 0


def help_page(topic: str) -> Page:
    pages, number = help_pages(topic)
    return pages[number]


@cache
def _read(name: str) -> dict[str, Page]:
    text = "\n" + (_FOLDER / f"{name}.txt").read_text(encoding="utf-8")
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
