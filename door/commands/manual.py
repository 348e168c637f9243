"""Reading the manual: `manual`."""

import pydoc
import shutil
import sys
from argparse import ArgumentParser, Namespace
from textwrap import fill

from door.errors import BAD_USAGE, Failure
from door.manual import CONTENTS, page_name, pages
from door.manual.plain import as_text

_NARROWEST, _WIDEST = 39, 99


def add_manual(parser: ArgumentParser) -> None:
    parser.epilog = "A name in [brackets] is another page."
    parser.add_argument("page", nargs="?", metavar="PAGE", help="such as guide (default: the contents)")


def run_manual(args: Namespace) -> int:
    width = min(max(shutil.get_terminal_size().columns - 1, _NARROWEST), _WIDEST)
    path = pages().get(page_name(args.page)) if args.page else CONTENTS
    if path is None:
        refusal = f"The manual has no page {args.page!a}. It has: {', '.join(pages())}."
        raise Failure(fill(refusal, width, break_on_hyphens=False), BAD_USAGE)
    text = as_text(path.read_text("utf-8"), width, sys.stdout.encoding)
    if args.page:
        pydoc.pager(text)  # it only prints, unless this is a terminal
    else:
        print(text, end="")
    return 0
