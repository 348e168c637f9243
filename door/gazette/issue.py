"""One day's paper: which stories it has, in what order, and whose boasts. It is worked out when asked for."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date
from sqlite3 import Connection
from typing import NamedTuple
from zlib import crc32

from door.clock import Clock
from door.gazette import reporting, wordings
from door.gazette.reporting import DAY, Sources
from door.gazette.story import Namer, Story, Wording, Writer
from door.labels import Label
from door.league import closing
from door.matches.kind import Games, scorebook_of
from door.rankings.honours import best_title
from door.store import boasts, dailies, gazette, timekeeping
from door.store.boasts import Boast
from door.store.scores import Row

NAME = "The Gazette"
BACK_NUMBERS = 7

_MOST_STORIES = 9
_FULL_PAGE = 5  # stories, up to which fillers are used
_FILLER = 35  # a weight
_MOST_OF_ONE_PLAYER = 3
_WHIM = 10  # by which weights vary from day to day, so that one kind does not always lead
_WEEK_ROWS = 5


class Article(NamedTuple):
    wording: Wording
    boast: str  # with its quotation marks and name; or empty

    @property
    def text(self) -> str:
        return f"{self.wording.text} {self.boast}".rstrip()


class Issue(NamedTuple):
    day: date  # it tells of the day before
    number: int
    players: int
    games: int
    stories: Sequence[Story]  # the lead first
    boasts: dict[str, Boast]  # by event
    week: Sequence[Row]
    titles: Mapping[int, str]  # each player's best, as it was then
    name: Namer = lambda label: label  # how a player is shown, anywhere on the page

    def articles(self, chat: str, muted: Collection[int] = ()) -> list[Article]:
        """`chat` is the setting."""
        articles, writer = [], Writer(self.day, self.name, self.titles)
        for story in self.stories:
            boast, quote = self.boasts.get(story.event), ""
            if boast and story.winner and boast.player not in muted and may_say(chat, boast.text):
                quote = f'"{boast.text}" - {self.name(story.winner)}'
            articles.append(Article(writer.tell(story), quote))
        return articles

    @property
    def headline(self) -> str:
        return Writer(self.day, self.name).tell(self.stories[0]).headline

    def wins_of(self, player: int) -> list[Story]:
        return [story for story in self.stories if story.winner and story.winner.player == player]


def may_say(chat: str, text: str) -> bool:
    return chat == "free" or (chat == "phrases" and text in boasts.PHRASES)


def for_day(db: Connection, games: Games, clock: Clock, day: date) -> Issue:
    """Tomorrow's is a draft, and only for asking whether a win is in it so far."""
    yesterday, first = day - DAY, gazette.first_day(db) or day
    sources = Sources(db, games, yesterday, day > clock.today() or cards_are_out(db, clock, yesterday))
    stories = _chosen(reporting.stories(sources), day)
    if first >= day or not stories:
        stories.insert(0, sources.story(wordings.FIRST_ISSUE, 0, "first issue"))
    week = gazette.week_so_far(db, yesterday, _WEEK_ROWS)
    titles = _titles(sources, stories)
    number = max((day - first).days, 0) + 1
    issue = Issue(day, number, *gazette.attendance(db, yesterday), stories, {}, week, titles)
    for player in {story.winner.player for story in stories if story.winner}:
        if (boast := boasts.of(db, player, yesterday)) and (wins := issue.wins_of(player)):
            events = [story.event for story in wins]
            issue.boasts[boast.event if boast.event in events else events[0]] = boast
    return issue


def _titles(sources: Sources, stories: Sequence[Story]) -> dict[int, str]:
    """Of those whom the page may name, unless one of its stories is about their title."""
    told = [each for story in stories for each in (story, story.also) if each]
    named = {fact.player for each in told for fact in each.facts.values() if isinstance(fact, Label)}
    named -= {each.who.player for each in told if each.who and "title" in each.facts}
    book = scorebook_of(sources.games)
    return {player: best_title(sources.db, book, player, sources.day) for player in named}


def cards_are_out(db: Connection, clock: Clock, day: date) -> bool:
    """Whether nobody can still play this day's Dailies, in the league too, even if the clock is ahead."""
    over_here = day < clock.local(timekeeping.trusted(db, clock.now())).date()
    return over_here and not closing.is_open_elsewhere(db, day, clock.now())


def unplayed_by_house(db: Connection, games: Games, day: date) -> list[str]:
    """The games whose Daily this day's issue tells of, and which the house has yet to play."""
    if (gazette.first_day(db) or day) >= day:
        return []
    return [game for game in games if not ((daily := dailies.dealt(db, game, day - DAY)) and daily.house)]


def _chosen(found: Iterable[Story], day: date) -> list[Story]:
    """Each event's greatest story, with its next in brief. A regular story is always one of the two."""

    def weight(story: Story) -> int:
        return story.weight + crc32(f"{day} {story.kind.key} {story.facts.get('game')}".encode()) % _WHIM

    by_event: dict[str, list[Story]] = {}
    for story in sorted(found, key=lambda story: (story.regular, weight(story)), reverse=True):
        by_event.setdefault(story.event, []).append(story)
    page: list[Story] = []
    for stories in by_event.values():
        told = {each.kind.key for story in page for each in (story, story.also or story)}
        fresh = [story for story in stories if story.regular or story.kind.key not in told]
        if fresh and _has_room(page, first := fresh[0]):
            second = next(
                (each for each in fresh if each.kind.briefs and each.kind.key != first.kind.key), None
            )
            if second and first.kind.briefs and weight(second) > weight(first):
                first, second = second, first
            page.append(first._replace(also=second))
    return sorted(page, key=weight, reverse=True)


def _has_room(page: Sequence[Story], story: Story) -> bool:
    if story.regular:
        return True
    if len(page) >= (_FULL_PAGE if story.weight < _FILLER else _MOST_STORIES):
        return False
    return not story.who or sum(each.who == story.who for each in page) < _MOST_OF_ONE_PLAYER
