"""A story is a kind and some facts. It has no words, and a player in it no name, until it is shown.

A kind's wordings are format strings over the facts, with these specs of their own:

    {money:$} $1,250,000    {money:short} $1.25M    {count:words} five    {count:Words} Five
    {points:point} 1 point, 2 points    {card:a} an 8    {day:day} Tuesday    {day:date} 9 February

No wording gives a caller a pronoun, or a loser an adjective. Each text stands without its headline.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from string import Formatter
from typing import Any, NamedTuple
from zlib import crc32

from door.labels import Label
from door.text import plural
from engine.money import dollars, short_dollars

Namer = Callable[[Label], str]

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SPECS: dict[str, Callable[[Any], str]] = {
    "$": dollars,
    "short": short_dollars,
    "words": lambda count: _NUMBERS[count] if count < len(_NUMBERS) else f"{count:,}",
    "Words": lambda count: _SPECS["words"](count).capitalize(),
    "point": lambda count: plural(count, "point"),
    "a": lambda word: f"{'an' if word[0] in 'AEIOUaeiou8' else 'a'} {word}",
    "A": lambda word: "A" + _SPECS["a"](word)[1:],
    "day": lambda day: f"{day:%A}",
    "date": lambda day: f"{day.day} {day:%B}",
}


class Visitor(str):
    """A player as the league knows them, with their board; or a board."""


class Kind(NamedTuple):
    key: str  # printed in JSON, and stored with a game's feats, so it never changes
    heads: Sequence[str]  # over a column, so 24 letters at most, and with no name
    headlines: Sequence[str]  # for the lead, and the menu
    texts: Sequence[str]
    asides: Sequence[str] = ()  # the paper's own remark, which only the lead has room for
    briefs: Sequence[str] = ()  # to follow a greater story of the same game
    win: bool = True  # its player may boast


class Story(NamedTuple):
    kind: Kind
    weight: int  # 100 is the most remarkable. Below 35 it only fills a quiet page.
    event: str  # such as a game's id. A page has one story of each.
    facts: Mapping[str, object]  # `who` is its subject, and `game` a game's title
    regular: bool = False  # every issue has room for it
    also: "Story | None" = None  # told after it, in brief

    @property
    def who(self) -> Label | None:
        who = self.facts.get("who")
        return who if isinstance(who, Label) else None

    @property
    def winner(self) -> Label | None:
        """Whoever may boast of it."""
        return self.who if self.kind.win else self.also.winner if self.also else None


class Wording(NamedTuple):
    kind: str
    head: str
    headline: str
    text: str
    players: list[str]  # those in the text


class Writer(Formatter):
    """Words the stories of one page, from the top.

    A kind's wordings take turns, by the day and down the page. A player's title goes before their name
    the first time that a text has it.
    """

    def __init__(self, day: date, name: Namer = str, titles: Mapping[int, str] = {}) -> None:
        self._day, self._name, self._titles = day, name, dict(titles)
        self._written = Counter[str]()  # by kind
        self._named: list[str] = []
        self._in_text = False

    def tell(self, story: Story) -> Wording:
        step = self._day.toordinal() + self._written[story.kind.key]

        def say(wordings: Sequence[str], of: Story = story) -> str:
            return self.vformat(wordings[(step + crc32(of.kind.key.encode())) % len(wordings)], (), of.facts)

        self._in_text = False
        head, headline = say(story.kind.heads), say(story.kind.headlines)
        self._in_text, self._named = True, []
        sentences = [say(story.kind.texts)]
        if story.also:
            sentences.append(say(story.also.kind.briefs, story.also))
        last = story.also or story  # a remark follows what it remarks on
        if not self._written and last.kind.asides:
            sentences.append(say(last.kind.asides, last))
        self._written[story.kind.key] += 1
        return Wording(story.kind.key, head, headline, " ".join(sentences), [*dict.fromkeys(self._named)])

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Label):
            self._named.append(name := self._name(value))
            title = self._titles.pop(value.player, "") if self._in_text else ""
            return f"{title} {name}" if title else name
        if isinstance(value, Visitor):
            self._named.append(str(value))
        return _SPECS[format_spec](value) if format_spec else str(value)
