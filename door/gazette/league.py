"""The paper's stories of the league. They are a day behind the rest, since a date has first to close."""

from collections.abc import Iterator
from datetime import date, timedelta
from sqlite3 import Connection

from door.gazette.story import Kind, Story, Visitor
from door.league import tables
from door.league.tables import BOARDS
from door.rankings.scoring import WEEK, Contest, Scorebook
from door.store import league

# Each has: who, other (the next in the table), league, game or what, feat, and day (that was played).

DAILY = Kind(
    "league-daily",
    heads=("From the league", "League returns", "By the mail"),
    headlines=("{who} heads the league", "League lead for {who}"),
    texts=(
        "On the returns so far, {who} heads {league} at {day:day}'s {game}, with {feat}.",
        "The mail has {who} first in {league} at {day:day}'s {game}, with {feat}.",
        "Nobody yet heard from in {league} did better at {day:day}'s {game} than {who}: {feat}.",
    ),
    asides=("Every move has been checked.", "The cards were the same all the way down the line."),
    win=False,
)
LEVEL = Kind(
    "league-level",
    heads=("Level in the league", "Miles apart, and level"),
    headlines=("{who} shares league lead", "Nothing in it for {who}"),
    texts=(
        "On the returns so far, {who} and {other} are both first in {league} at {what}, with {feat}.",
        "The mail has {who} level with {other} at the head of {league} for {what}, with {feat}.",
    ),
    asides=("The post office denies any part in it.",),
    win=False,
)
WEEK_WON = Kind(
    "league-week",
    heads=("The league's Week", "League honours"),
    headlines=("League's Week to {who}", "{who} tops the league"),
    texts=(
        "On the returns so far, last week in {league} goes to {who}, with {feat}, ahead of {other}.",
        "The mail has {who} first for last week in {league}, on {feat}. {other} is next.",
    ),
    asides=("Late mail may yet have something to say.",),
    win=False,
)
BOARD_AHEAD = Kind(
    "league-boards",
    heads=("Board against board", "Town against town"),
    headlines=("{who} leads the boards", "{who} in front"),
    texts=(
        "Among the boards of {league}, {who} is first for last week so far, with {feat}. {other} is next.",
        "The mail gives {who} {feat} for last week, which puts it ahead of {other} in {league}.",
    ),
    asides=("Only three a day count, so size is no excuse.",),
    win=False,
)


def stories(db: Connection, book: Scorebook, yesterday: date) -> Iterator[Story]:
    if not (member := league.membership(db)):
        return
    day = yesterday - timedelta(1)

    def told(kind: Kind, contest: Contest, weight: int) -> Iterator[Story]:
        lines = tables.table(db, contest, day, yesterday, 2).lines
        if len(lines) == 2 and contest.honoured(lines[0].row):
            first, second = lines
            what = f"{day:%A}'s {contest.title}" if kind is DAILY else "last week's points"
            facts = {
                "who": Visitor(first.who),
                "other": Visitor(second.who),
                "league": member.name,
                "day": day,
            }
            facts |= {"game": contest.title, "what": what, "feat": contest.feat(first.row)}
            ours = 20 if first.board == member.board else 0
            yield Story(
                LEVEL if second.row.place == 1 else kind, weight + ours, f"league {contest.key}", facts
            )

    for contest in book.dailies:
        yield from told(DAILY, contest, 52)
    if day.isoweekday() == 7:  # only at its end: a back number would tell of a week's later days
        yield from told(WEEK_WON, WEEK, 76)
        yield from told(BOARD_AHEAD, BOARDS, 66)
