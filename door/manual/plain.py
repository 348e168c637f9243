"""A page of Markdown as plain text, for a terminal or a text file."""

import re
from textwrap import indent, wrap

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node

from door.manual import page_name

_GAP = 2  # between columns
_LEAST_LAST_COLUMN = 30
_NO_BREAK = "\N{NO-BREAK SPACE}"
# Signs that CP437 or ASCII lacks.
_STAND_INS = {"×": "x", "½": "1/2", "♥": "(heart)"}


def as_text(markdown: str, width: int, encoding: str) -> str:
    """Only a line of code or a single word can be wider than `width`: breaking one would spoil it."""
    for sign, stand_in in _STAND_INS.items():
        if not sign.encode(encoding, "ignore"):
            markdown = markdown.replace(sign, stand_in)
    page = Node(MarkdownIt().enable("table").parse(markdown))
    return _blocks(page, width).encode(encoding, "replace").decode(encoding) + "\n"


def _blocks(parent: Node, width: int) -> str:
    return "\n\n".join(filter(None, (_block(node, width) for node in parent.children)))


def _block(node: Node, width: int) -> str:
    match node.type:
        case "heading":
            title = _words(node)
            return title + "\n" + {"h1": "=", "h2": "-"}.get(node.tag, ".") * len(title)
        case "paragraph":
            return "\n".join(_wrapped(_words(node), width))
        case "fence" | "code_block":
            return indent(node.content.rstrip(), "    ")
        case "bullet_list" | "ordered_list":
            return "\n".join(_item(item, width) for item in node.children)
        case "table":
            rows = [row for part in node.children for row in part.children]
            return _table([list(map(_words, row.children)) for row in rows], width)
    return _blocks(node, width)


def _item(item: Node, width: int) -> str:
    mark = f"{item.info}{item.markup} "
    return mark + indent(_blocks(item, width - len(mark)), " " * len(mark)).lstrip()


def _words(node: Node) -> str:
    match node.type:
        case "text":
            return node.content
        case "code_inline":
            return f"`{node.content}`"
        case "softbreak":
            return " "
        case "image":
            return ""
    words = "".join(map(_words, node.children))
    path = str(node.attrs["href"]).partition("#")[0] if node.type == "link" else ""
    if path.endswith(".md"):  # its name is what `manual` takes
        name = page_name(path)
        return f"[{words}]" if words.lower() == name else f"{words} [{name}]"
    return f"{words} <{path}>" if "://" in path else words


def _wrapped(text: str, width: int) -> list[str]:
    """A short command is kept on one line."""
    tied = re.sub(r"`[^`]+`", lambda code: _tied(code[0]) if len(code[0]) <= width // 2 else code[0], text)
    lines = wrap(tied, width, break_long_words=False, break_on_hyphens=False)
    return [line.replace(_NO_BREAK, " ") for line in lines]


def _tied(words: str) -> str:
    return words.replace(" ", _NO_BREAK)


def _table(rows: list[list[str]], width: int) -> str:
    """In columns, of which the last may wrap; or, where that leaves it too little room, a row at a time."""
    *widths, last = (max(map(len, column)) for column in zip(*rows, strict=True))
    margin = sum(widths) + _GAP * len(widths)
    if margin + min(last, _LEAST_LAST_COLUMN) > width:
        return "\n\n".join(_stacked(row, rows[0], width) for row in rows[1:])
    last = min(last, width - margin)
    lines = []
    for *cells, rest in [rows[0], ["-" * each for each in (*widths, last)], *rows[1:]]:
        start = "".join(cell.ljust(each + _GAP) for cell, each in zip(cells, widths, strict=True))
        lines.append((start + f"\n{' ' * margin}".join(_wrapped(rest, last))).rstrip())
    return "\n".join(lines)


def _stacked(row: list[str], heads: list[str], width: int) -> str:
    lines = _wrapped(row[0], width)
    for head, cell in zip(heads[1:], row[1:], strict=True):
        text = f"{head}: {cell}" if head and cell and len(row) > 2 else cell
        lines += [f"    {line}" for line in _wrapped(text, width - 4)]
    return "\n".join(lines)
