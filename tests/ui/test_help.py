"""The help files, as pages."""

from door.ui import parts
from door.ui.help import help_pages
from door.ui.page import height
from door.ui.step import SCENE_HEIGHT
from tests.support.program import ROOT

FILES = sorted([*ROOT.glob("door/help/*.txt"), *ROOT.glob("door/games/*/help.txt")])


def test_every_page_fits_with_no_word_cut():
    pages = help_pages({"all": FILES}, "all")
    assert len(pages) > 20
    for title, page in pages.items():
        shown = "\n".join(row.chars for row in page.paint())
        rows = (row for part in page.parts() if isinstance(part, parts.Table) for row in part.rows)
        assert height(*page.parts()) <= SCENE_HEIGHT, title
        assert all(cell in shown for row in rows for cell in row.cells), title


def test_the_index_opens_any_page_and_backs_out_to_the_same_one(install):
    caller = install.door().press("?", "Page 1 of").press("i", "Which page")
    for_callers = [file for file in FILES if file.stem != "sysop"]
    assert all(title in caller.text for title in help_pages({"all": for_callers}, "all"))

    caller.press("2", "Page 2 of").press("i", "Which page").press("\r", "Page 2 of")
    caller.press("\r", "What will it be")
