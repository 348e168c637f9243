"""`doubledealer manual`."""

import re

import pytest

from door.cli import main
from door.errors import BAD_USAGE
from door.manual import pages
from door.manual.plain import as_text


@pytest.fixture(autouse=True)
def window(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")


def test_the_contents_name_every_page_as_the_command_takes_it(capsys):
    assert main(["manual"]) == 0
    assert re.findall(r"\[([a-z-]+)\]", capsys.readouterr().out) == list(pages())


@pytest.mark.parametrize("name", pages())
def test_a_page_fits_the_window_and_shows_no_markup(name, capsys):
    assert main(["manual", name]) == 0
    text, source = capsys.readouterr().out, pages()[name].read_text("utf-8")
    assert text.startswith(source.splitlines()[0].removeprefix("# ") + "\n===")
    assert not re.search(r"\]\(|\|---|\*\*|(?m:^ *```)", text)
    assert [line for line in text.splitlines() if len(line) > 79 and line.strip() not in source] == []


@pytest.mark.parametrize("typed", ["GUIDE", "guide.md", "docs/sysops/guide.md"])
def test_a_page_may_be_named_as_its_file_is(typed, capsys):
    assert main(["manual", typed]) == 0
    assert capsys.readouterr().out.startswith("The sysop's guide")


def test_an_unknown_page_lists_the_pages(capsys):
    assert main(["manual", "nonsense"]) == BAD_USAGE
    shown = capsys.readouterr()
    assert not shown.out and "no page 'nonsense'" in shown.err
    assert all(name in shown.err for name in pages())


def test_a_table_is_in_columns_if_they_fit_and_otherwise_a_row_at_a_time():
    table = "| Key | Default | Meaning |\n|---|---|---|\n| `port` | 0 | See [SSH](a/server.md#ssh). |"
    assert as_text(table, 79, "ascii").splitlines() == [
        "Key     Default  Meaning",
        "------  -------  -----------------",
        "`port`  0        See SSH [server].",
    ]
    assert as_text(table, 30, "ascii").splitlines() == [
        "`port`",
        "    Default: 0",
        "    Meaning: See SSH [server].",
    ]


def test_lists_hang_pictures_go_and_signs_suit_the_terminal():
    page = "![A picture](a.png)\n\n1. ENiGMA½ is a board\n2. [Art](art.md)"
    assert as_text(page, 16, "ascii") == "1. ENiGMA1/2 is\n   a board\n2. [Art]\n"
    assert "ENiGMA½" in as_text(page, 16, "cp437")
