"""What every full screen shares: the key bar, the status line and wrapped text."""

from door.ui import full, theme
from door.ui.page import Page
from door.ui.step import Choice, Showing, Status, Step


def test_each_listed_key_has_an_area_over_its_words():
    choices = [
        Choice("H", "Hint", 1, corner=True),
        Choice("Enter", "Go on", 2),
        Choice("F", "Form", 3),
        Choice("X", "", 4),
    ]
    showing = Showing(Step(Page(), "Well?", choices, (("1-9", "Place"),), clock="Your turn 0:48"))
    status = Status("Bartholomew Featherstonehaughs", 41, "")
    rows = [row.chars for row in full.frame_of(showing, status).rows]

    under = {a.key: rows[a.row][a.column : a.column + a.width] for a in full.areas_of(showing, status)}

    assert under == {"H": "H Hint", "Enter": "Enter Go on", "F": "F Form", "?": "? Help", "Q": "Q Quit"}
    assert rows[23].split()[:8] == [*status.name.split(), "Your", "turn", "0:48", "41", "min", "left"]


def test_a_paragraph_of_wide_characters_keeps_them_all():
    rows = theme.paragraph("漢字 *漢* " * 20)

    assert sum(row.chars.count("漢") for row in rows) == 40 and max(row.width for row in rows) <= 79
