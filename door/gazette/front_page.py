"""An issue as the part that screens and bulletins show."""

from collections.abc import Mapping, Sequence
from typing import cast

from door.gazette.issue import NAME, Article, Issue
from door.labels import Label
from door.store.gazette import MOST_COUNTED, Wanted
from door.text import plural
from door.ui import parts
from door.ui.lettering import Style


def front_page(
    issue: Issue,
    articles: Sequence[Article],
    board: str,
    *,
    notice: str = "",
    wanted: Mapping[str, Wanted] = {},
    titles: Mapping[str, str] = {},
    reader: int | None = None,
    style: Style = Style.BLOCKS,
) -> parts.Paper:
    """`wanted` are by key, and `titles` are the games', by theirs."""
    lead, *rest = articles
    week = [
        parts.Row(
            [str(row.place), issue.name(cast(Label, row.name)), str(row.points)], own=row.player == reader
        )
        for row in issue.week
    ]
    seats = [
        parts.Row(["", issue.name(each.host), "duel" if each.duel else titles[each.game]], key=key)
        for key, each in wanted.items()
    ]
    boxes = [parts.Box("The Week" if issue.day.weekday() else "Last Week", week), parts.Box("Wanted", seats)]
    more = "+" if issue.games == MOST_COUNTED else ""
    counts = [
        plural(count, thing).replace(" ", f"{more} ")
        for count, thing in ((issue.players, "player"), (issue.games, "game"))
    ]
    return parts.Paper(
        NAME,
        ", ".join(filter(None, [board, f"{issue.day:%A} {issue.day.day} {issue.day:%B}"])),
        [f"No. {issue.number}", "One cent"],
        counts if issue.games else ["All quiet"],
        [
            parts.Article(lead.wording.headline, lead.wording.text, lead.boast),
            *(parts.Article(each.wording.head, each.wording.text, each.boast) for each in rest),
        ],
        [box for box in boxes if box.rows],
        notice,
        style,
    )
