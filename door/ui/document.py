"""Parts as an HTML document with no script, in the door's colours. All words go in through `_text`."""

from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from door.text import printable
from door.ui import parts
from door.ui.step import Link

Held = parts.Title | parts.Heading | parts.Text | parts.Table | parts.Paper

STYLE = Path(__file__).with_suffix(".css").read_text(encoding="ascii")

# A board's web server may expand its display codes too.
_BOARD_CODES = {ord(sign): f"&#{ord(sign)};" for sign in "|@%^`"}
_BOX_COLUMNS = (parts.Column(right=True), parts.Column(), parts.Column(right=True))


def as_html(title: str, held: Sequence[Held], *, style_at: str = "", links: Sequence[Link] = ()) -> bytes:
    """Self-contained, unless `style_at` is where STYLE is served. It is ASCII, so any charset fits."""
    anchors = "".join(f'<a href="{escape(link.address)}">{_text(link.label)}</a>' for link in links)
    lines = [
        '<!doctype html><html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{_text(title)}</title>",
        '<link rel="icon" href="icon.svg">' if style_at else "",
        f'<link rel="stylesheet" href="{escape(style_at)}">' if style_at else f"<style>\n{STYLE}</style>",
        "</head><body>",
        f"<nav>{anchors}</nav>" if links else "",
        *(line for part in held for line in _part(part)),
        "</body></html>\n",
    ]
    return "\n".join(filter(None, lines)).replace("\n", "\r\n").encode("ascii", "xmlcharrefreplace")


def _text(words: str) -> str:
    return escape(printable(words)).translate(_BOARD_CODES)


def _part(part: Held) -> Iterator[str]:
    match part:
        case parts.Title(text, note):
            yield f"<header><h1>{_text(text)}</h1><p>{_text(note)}</p></header>"
        case parts.Heading(text):
            yield f"<h2>{_text(text)}</h2>"
        case parts.Text(text, tone):
            yield f'<p class="{tone}">{_text(text)}</p>'
        case parts.Table(columns, rows, empty):
            yield from _table(columns, rows) if rows else _part(parts.Text(empty))
        case parts.Paper():
            yield from _paper(part)


def _table(columns: Sequence[parts.Column], rows: Sequence[parts.Row]) -> Iterator[str]:
    def cells(tag: str, texts: Sequence[str]) -> str:
        kinds = (' class="figure"' if column.right else "" for column in columns)
        return "".join(f"<{tag}{kind}>{_text(text)}</{tag}>" for kind, text in zip(kinds, texts, strict=True))

    yield "<table>"
    if any(headings := [column.heading for column in columns]):
        yield f"<tr>{cells('th', headings)}</tr>"
    yield from (f'<tr class="{row.tone}">{cells("td", row.cells)}</tr>' for row in rows)
    yield "</table>"


def _paper(paper: parts.Paper) -> Iterator[str]:
    lead, *rest = paper.articles
    yield f'<main class="paper"><header><h1>{_text(paper.name)}</h1>'
    yield f"<p>{_text(paper.dateline)}</p><p>{_text(' · '.join(paper.left))}</p></header>"
    yield _article(lead)
    yield '<div class="columns">'
    yield from map(_article, rest)
    for box in paper.boxes:
        yield f"<section><h2>{_text(box.title)}</h2>"
        yield from _table(_BOX_COLUMNS, box.rows)
        yield "</section>"
    yield "</div>"
    if paper.notice:
        yield f"<footer><b>Notice</b> {_text(paper.notice)}</footer>"
    yield "</main>"


def _article(article: parts.Article) -> str:
    quote = f"<blockquote>{_text(article.quote)}</blockquote>" if article.quote else ""
    return f"<article><h2>{_text(article.head)}</h2><p>{_text(article.text)}</p>{quote}</article>"
