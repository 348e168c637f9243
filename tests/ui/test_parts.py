"""A scene's parts: drawn, read aloud, and sent to the web page."""

import json

from ansi.frame import WIDTH, ink
from door.games.dallas.score_sheet import score_sheet
from door.games.dallas.tableau import Tableau
from door.games.demented.field import Field
from door.ui import parts, spoken
from door.ui.browser import Browser
from door.ui.page import Page, height, leaves
from door.ui.parts import Column, Event, Item, Log, Menu, Picture, Row, Said, Table, Talk, Text, Title
from door.ui.step import SCENE_HEIGHT, Showing, Status, Step
from engine.demented.rules import View
from tests.games.dallas.positions import LONG_NAMES, NAMES, crowded, mid_game, positions, step_after

COLUMNS = [Column("#", right=True), Column("Name"), Column("Money", right=True)]


def lines(page):
    return [row.chars.rstrip() for row in page.paint()]


class Tab:
    """Keeps parts as the page does."""

    def __init__(self):
        self.parts, self.browser = {}, Browser(self.hear, lambda: ("", ""), lambda: None)

    def hear(self, data):
        self.message = json.loads(data)
        self.parts |= dict(self.message["parts"])

    def show(self, step):
        self.browser.show(Showing(step), Status("Ace", None, ""))
        return self

    def part(self, kind, **fields):
        return next(each for each in self.parts.values() if each | fields | {"kind": kind} == each)


def test_a_table_cuts_a_name_and_never_a_figure_and_marks_the_callers_row():
    table = Table(COLUMNS, [Row(["1", "W" * 90, "$1,000,000"]), Row(["12", "Ace", "$5"], own=True)], naming=2)
    _, first, own = lines(Page(table))

    assert first.endswith("W. $1,000,000") and len(first) <= WIDTH
    assert own.split() == ["»", "12", "Ace", "$5"]
    assert spoken.paragraphs([table]) == [f"1. {'W' * 90}: money $1,000,000\n12. Ace: money $5"]


def test_each_choice_can_be_clicked_where_it_is_drawn():
    items = [Item("1", "First"), Item("2", "Second")]
    for layout in ("lines", "spaced", "tall", "across"):
        page = Page(Title("Menu"), Text("Words."), parts.Beside([Text("Left")], [Menu(items, layout)]))
        under = {
            a.key: lines(page)[a.row][a.column : a.column + a.width].split() for a in page.areas() if a.key
        }
        assert under == {"1": ["1", "First"], "2": ["2", "Second"]}


def test_short_of_room_a_spare_picture_and_the_oldest_talk_give_way():
    talk = Talk([Said("Ann", f"line {number}") for number in range(40)])
    shown = lines(Page(Title("Talk"), Picture([ink("art")] * 9, spare=True), talk, Text("The end.")))

    assert len(shown) == SCENE_HEIGHT and shown[-2:] == [" Ann: line 39", "  The end."]
    assert not any("art" in line for line in shown)


def test_leaves_lose_nothing_and_fit():
    events = [Event(f"{number} " + "word " * (number * 7 % 40)) for number in range(50)]
    shares = leaves(events, Log, 10)

    assert [event for share in shares for event in share.events] == events
    assert all(len(Page(share).paint()) <= 10 for share in shares)


def test_a_callers_stars_are_no_stress():
    held = [Text("a *b* c"), parts.prose("a *b* c")]
    tab = Tab().show(Step(Page(*held), "Well?"))

    assert lines(Page(*held))[::2] == ["  a *b* c", "  a b c"]
    assert spoken.paragraphs(held) == ["a *b* c", "a b c"]
    assert [each["spans"] for each in tab.parts.values()] == [["a *b* c"], ["a ", "b", " c"]]


def test_the_page_gets_every_card_and_choice_of_a_crowded_table():
    view = crowded(next(view for view in map(mid_game, range(20)) if view.players == 4), 1)
    for keys in ("", "X", "S"):
        step = step_after(Tableau(view, NAMES), keys)
        tab = Tab().show(step)
        hand, row = tab.part("cards", held=True)["cards"], tab.part("cards", title="Trading row")["cards"]
        piles = [card for seat in tab.part("seats")["seats"] for card in seat["piles"].get("cards", [])]

        assert [card["id"] for card in hand] == [str(card) for card in view.hand]
        assert (len(row), len(piles)) == (len(view.row), len(view.investments))
        assert {card["key"] for card in hand + row + piles if "key" in card} == {
            choice.key for choice in step.choices if choice.in_scene
        }


def test_the_page_is_sent_only_the_parts_that_changed():
    view = View(1, ("7", "2", "3", "4", "5", "6"), ("7", *[None] * 8), "9", (), (0,))
    tab = Tab().show(Step(Field(view, "Demented Dealer"), "Which box?"))
    first, second = tab.part("grid")["rows"][0][1:3]
    assert (first["face"], "key" in first, second["key"], second["notes"]) == ("7", False, "2", ["needs 7"])

    tab.show(Step(Field(view._replace(red="K"), "Demented Dealer"), "Which box?"))

    assert [part["kind"] for _, part in tab.message["parts"]] == ["cards"]


def test_the_most_crowded_score_sheet_keeps_every_seat_and_last_turn():
    for players in (2, 3, 4):
        *_, game = positions(players - 2)
        view = crowded(game.view(0), 1, investments=15 // players)
        sheet = score_sheet(view, LONG_NAMES[:players], "A remark.")

        assert height(*sheet.parts()) <= SCENE_HEIGHT and lines(sheet)[-1].strip() == "A remark."
