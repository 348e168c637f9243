"""The paper against the store, on boards that bots have played."""

import asyncio
import re
import shutil
from collections import Counter
from datetime import UTC, date, datetime, time, timedelta
from itertools import accumulate
from string import Formatter

import pytest

from ansi.frame import WIDTH
from door.catalog import GAMES
from door.games.dallas.stories import KINDS as DALLAS
from door.games.demented.stories import KINDS as DEMENTED
from door.gazette import issue, reporting, wordings
from door.gazette.front_page import front_page
from door.gazette.story import Kind, Writer
from door.labels import Label
from door.matches import records
from door.store import boasts, dailies, games, players, sysop, weeks
from door.store.errors import Refused
from door.store.games import Mode
from door.ui import paper
from door.ui.step import SCENE_HEIGHT
from engine.dallas.view import WATCHER
from engine.records import from_record
from tests.gazette.town import Town
from tests.matches.floor import DAY as SECONDS_A_DAY
from tests.support.depth import many
from tests.support.saves import BOOK

DAY = timedelta(1)
KINDS = [*(each for each in vars(wordings).values() if isinstance(each, Kind)), *DALLAS, *DEMENTED]
DAYS = many(4, 33)


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    async def play(folder):
        async with Town(folder) as town:
            await town.open(many(3, 6))
            for _ in range(DAYS):
                await town.day()
            return folder, town.now

    return asyncio.run(play(tmp_path_factory.mktemp("town")))


@pytest.fixture
async def town(played, tmp_path):
    folder, now = played
    shutil.copytree(folder, tmp_path / "town")
    async with Town(tmp_path / "town", 2) as town:
        town.now = now
        yield await town.open(0)


@pytest.fixture
async def empty(tmp_path):
    async with Town(tmp_path) as town:
        yield await town.open(0)


def back_numbers(town):
    return [town.issue(ago) for ago in range(DAYS)]


def text_of(town, name=str):
    """All that names anyone: the stories, the menu's headline and the boxes."""
    lines = []
    for one in (each._replace(name=name) for each in back_numbers(town)):
        articles = one.articles("free")
        lines += [one.headline, *(f"{each.wording.headline}: {each.text}" for each in articles)]
        lines += [" ".join(row.cells) for box in front_page(one, articles, "").boxes for row in box.rows]
    return "\n".join(lines)


def all_found(town, day):
    return list(reporting.stories(reporting.Sources(town.db, GAMES, day, True)))


def wordings_of(kind):
    return [text for texts in kind[1:6] for text in texts]


def test_the_house_style():
    for kind in KINDS:
        for text in wordings_of(kind):
            assert not re.search(r"(?i)\b(he|she|him|her|his|hers|himself|herself)\b", text), text
            assert text.isascii()
        assert len(kind.texts) > 1 or kind is wordings.FIRST_ISSUE
        for text in kind.texts:
            fields = {field for _, field, _, _ in Formatter().parse(text)}
            assert fields & {"who", "bots"} or "house" in text, text


def test_every_name_and_figure_agrees_with_the_store(town):
    checked = Counter()
    for day in (town.clock.today() - ago * DAY for ago in range(1, DAYS + 1)):
        for story in all_found(town, day):
            check(town.db, story, day)
            checked[story.kind.key] += 1
            for text in wordings_of(story.kind):  # each has the facts that it needs, and no figure of its own
                told = Writer(day).tell(story._replace(kind=story.kind._replace(texts=[text])))
                assert not re.search(r"[{}]|None", told.text) and not re.search(r"\d", text)
    assert len(checked) >= many(10, 20), checked


def check(db, story, day):
    """By the ledger and the games' own events, which the paper does not read."""
    facts, key, who = story.facts, story.kind.key, story.who and story.who.player

    def one(sql, *values):
        return db.execute(sql, [str(each) if isinstance(each, date) else each for each in values]).fetchone()[
            0
        ]

    for name in facts.values():
        if isinstance(name, Label):
            assert name == one("SELECT name FROM players WHERE id = ?", name.player)
    ledger = "FROM results JOIN seats USING (game_id, seat) JOIN games ON games.id = game_id"
    if story.regular:
        game = next(key for key, kind in GAMES.items() if kind.scoring.daily.title == facts["game"])
        tries = db.execute(
            f"SELECT results.won, money, player {ledger} WHERE daily = ? AND game = ?", (str(day), game)
        ).fetchall()
        house = dailies.dealt(db, game, day).house.money
        assert facts["house"] == house and facts.get("field", 0) == len(tries)
        if tries:
            assert (*max(tries)[:2], who) in tries and facts["money"] == max(tries)[1]
            ahead = [player for _, money, player in tries if money > house]
            assert facts["gap"] == abs(facts["money"] - house)
            assert {
                "house-beaten": ahead == [who],
                "house-routed": len(ahead) == len(tries),
                "house-level": facts["money"] == house,
                "house-ahead": facts["money"] < house,
                "house-unbeaten": not ahead,
            }.get(key, True)
    elif story.kind in (*DALLAS, *DEMENTED):
        check_feat(db, story, int(story.event))
    elif key in ("week", "champion") or story.kind is wordings.CHAMPION_STANDS:
        last = weeks.monday(day) - DAY if key == "holder" else day
        everyone = [player for (player,) in db.execute("SELECT id FROM players")]
        tries = {player: weeks.tries(db, player, weeks.monday(last), last) for player in everyone}
        points = {player: weeks.total(its).points for player, its in tries.items() if its}
        assert facts["points"] == points[who] == max(points.values())
        assert "theirs" not in facts or facts["theirs"] == points[facts["other"].player]
    elif key in ("table", "upset", "rivalry"):
        seat = "FROM seats WHERE game_id = ? AND player = ?"
        own, other = (story.event, who), (story.event, facts["other"].player)
        assert one(f"SELECT place {seat}", *own) == 1 and one(f"SELECT score {seat}", *own) == facts["money"]
        assert not one("SELECT private FROM tables WHERE id = ?", story.event)
        if key == "upset":
            before = f"SELECT rating - rating_change {seat}"
            assert one(before, *other) - one(before, *own) == facts["gap"]
        if key == "rivalry":
            met = """SELECT count(*) FROM seats a JOIN seats b USING (game_id) JOIN tables ON id = game_id
                     WHERE a.player = ? AND b.player = ? AND a.place < b.place AND NOT private
                     AND a.ended BETWEEN ? AND ?"""
            assert facts["won"] == one(met, who, other[1], facts["since"], day)
            assert facts["lost"] == one(met, other[1], who, facts["since"], day)
    elif key == "house-score":
        tries = f"SELECT game, daily, money {ledger} WHERE player = ? AND daily BETWEEN ? AND ?"
        held = [
            money >= dailies.dealt(db, game, date.fromisoformat(daily)).house.money
            for game, daily, money in db.execute(tries, (who, str(facts["since"]), str(day)))
        ]
        assert (facts["tries"], facts["held"], facts["lost"]) == (len(held), sum(held), held.count(False))
    elif key == "first-win":
        assert one("SELECT min(ended) FROM seats WHERE player = ? AND won", who) == str(day)
        assert one("SELECT score FROM seats WHERE game_id = ? AND won", story.event) == facts["money"]
    elif key == "newcomer":
        assert one("SELECT registered FROM players WHERE id = ?", who) == str(day)
    elif key == "streak":
        played = "SELECT count(DISTINCT day) FROM days_played WHERE player = ? AND day BETWEEN ? AND ?"
        assert one(played, who, facts["since"] - DAY, day) == facts["days"] == (day - facts["since"]).days + 1
    elif "title" in facts:
        bot = next(bot for bot, title in GAMES["dallas"].scoring.titles.items() if title == facts["title"])
        beat = f"SELECT min(day) {ledger} WHERE player = ? AND results.won AND mode = 'ranked' AND ? IN "
        beat += "(SELECT bot FROM seats WHERE game_id = games.id)"
        assert one(beat, who, bot) == str(facts.get("since", day))
    elif facts["game"] == "Demented Dealer":
        first = {"best-of-day": day, "hall-of-fame": day.replace(day=1)}.get(key, date.min)
        best = (
            f"SELECT max(money) {ledger} WHERE game = 'demented' AND mode = 'ranked' AND day BETWEEN ? AND ?"
        )
        assert (
            facts["feat"]
            == f"${one(best, first, day):,}"
            == f"${one(best + ' AND player = ?', first, day, who):,}"
        )
        if key == "record":
            old = one(best, first, day - DAY)
            assert (
                one(best, day, day)
                > old
                == one(best + " AND player = ?", facts["since"], facts["since"], facts["other"].player)
            )
    elif facts["game"] == "Demented Dealer accuracy":
        first = day.replace(day=1) if key == "hall-of-fame" else date.min
        best = f"SELECT min(results.inaccuracy) {ledger} WHERE mode = 'ranked' AND day BETWEEN ? AND ?"
        assert facts["feat"].endswith(f"{one(best, first, day):.3f}")
    elif facts["game"] == "Dallas":
        first = day.replace(day=1) if key == "hall-of-fame" else day
        points = one(f"SELECT sum(points) {ledger} WHERE player = ? AND day BETWEEN ? AND ?", who, first, day)
        assert facts["feat"].startswith(f"{points} point")
    else:
        bots = dailies.of(db, BOOK, "dallas", day + DAY).terms.bots
        assert facts["bots"] == " and ".join(GAMES["dallas"].scoring.bot_names(bots))


def check_feat(db, story, game_id):
    facts, key = story.facts, story.kind.key
    stored = games.select(db, "id = ?", game_id)[0]
    game = from_record(records.record(db, stored, GAMES))
    bots = iter(GAMES[stored.game].scoring.bot_names(stored.bots))
    seats = "SELECT name FROM seats LEFT JOIN players ON id = player WHERE game_id = ? ORDER BY seat"
    names = [name or next(bots) for (name,) in db.execute(seats, (game_id,))]
    seat, last = names.index(facts["who"]), game.rounds[-1]
    other = names.index(facts["other"]) if "other" in facts else None
    spoken = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
    assert facts.get("money", game.totals[seat]) == game.totals[seat]
    if key in ("theft", "robbed"):
        history = game.rounds[facts["round"] - 1].view(WATCHER).history
        thefts = [(p.seat, p.stolen.owner, p.stolen.worth, p.stolen.kind.label) for p in history if p.stolen]
        assert (seat, other, facts["worth"], facts["goods"]) in thefts
    elif key == "comeback":
        gaps = [*accumulate(row[other] - row[seat] for row in game.scores)]
        assert game.winner == seat and gaps[facts["round"] - 1] == facts["behind"]
    elif key == "close-finish":
        assert game.winner == seat and game.totals[seat] - game.totals[other] == facts["margin"]
    elif key == "near-miss":
        assert not last.melds and facts["came"] == spoken.get(last.deal.cards[-1], last.deal.cards[-1])
        wanted = {name: rank for rank, name in spoken.items()}.get(facts["wanted"], facts["wanted"])
        other_deal = type(last)(last.deal._replace(cards=(*last.deal.cards[:-1], wanted)))
        for move in last.moves:
            other_deal.play(move)
        assert len(other_deal.melds) >= 1
    else:
        ranks = [spoken.get(last.deal.blue[at], last.deal.blue[at]) for at in last.melds]
        assert ranks == [facts["rank"]] if key == "million" else len(ranks) == facts["melds"] > 1


def test_a_page_tells_nothing_twice_and_fits_the_screen_whole(town):
    for player, name in enumerate(("W" * 30, "山" * 15), 1):
        sysop.rename(town.db, player, name)
    for today in back_numbers(town):
        assert len({story.event for story in today.stories}) == len(today.stories) > 2
        assert max(Counter(story.who for story in today.stories if story.who).values()) <= 3
        articles = today.articles("free")
        leaves = paper.leaves(front_page(today, articles, "B" * 60, notice="N" * 70))
        assert {len(leaf.rows) for leaf in leaves} == {SCENE_HEIGHT}
        assert {row.width for leaf in leaves for row in leaf.rows} == {WIDTH}
        shown = Counter(word for leaf in leaves for row in leaf.rows for word in row.chars.split())
        words = Counter(word for each in articles for word in each.text.split() if word.isascii())
        assert not {word for word in words - shown if len(word) < 25}


async def test_a_back_number_reads_as_it_did_on_its_day(town):
    def read(today):
        return [each.wording for each in today.articles("off")], today.week

    before = read(town.issue())
    for name in ("Marigold", "Burdock"):
        await town.solo(town.player(name), 8, "demented", Mode.DAILY)
        await town.solo(town.player(name), 8, "demented")
    assert read(town.issue()) == before
    await town.night()
    assert read(town.issue(1)) == before


def test_a_title_goes_with_the_first_mention_and_not_into_older_numbers(town):
    def page(ago):
        return " ".join(each.text for each in town.issue(ago).articles("off"))

    award = """INSERT INTO titles (player, game, bot, day, game_id)
               SELECT id, 'dallas', ?, ?, 1 FROM players WHERE name = 'Burdock'"""
    town.db.execute("DELETE FROM titles")
    before = page(1)
    town.db.execute(award, ("miser", str(town.clock.today() - DAY)))
    assert page(1) == before and "Burdock" in before
    town.db.execute(award, ("tenderfoot", "2000-01-01"))
    town.db.execute("UPDATE titles SET day = '2000-01-01'")
    assert page(0).count("Operator Burdock") == 1 < page(0).count("Burdock")
    assert page(0).partition("Burdock")[0].endswith("Operator ") and "Operator" not in town.issue().headline


def test_a_rename_merge_ban_or_deletion_reaches_every_back_number(town):
    db, before = town.db, text_of(town)
    assert "Marigold" in before and "Burdock" in before
    sysop.rename(db, 1, "Goldie")
    assert text_of(town) == before.replace("Marigold", "Goldie")
    sysop.set_banned(db, BOOK, 1, True, town.clock)
    assert "Goldie" not in text_of(town)
    sysop.set_banned(db, BOOK, 1, False, town.clock)
    assert text_of(town) == before.replace("Marigold", "Goldie")
    sysop.merge(db, BOOK, sysop.find(db, "Burdock").id, 1, town.clock)
    assert "Burdock" not in text_of(town)
    for story in (
        story for each in back_numbers(town) for story in each.stories if story.kind.key != "record"
    ):
        assert not story.who or story.facts.get("other") != story.who
    sysop.delete(db, 1, town.clock)
    assert "Goldie" not in text_of(town) and all(each.stories for each in back_numbers(town))


def test_whoever_shows_it_says_how_a_name_looks(town):
    hidden = text_of(town, name=lambda label: f"P{label.player}")
    assert re.search(r"\bP1\b", hidden) and "Marigold" not in hidden


async def test_nothing_is_told_of_a_private_table_or_of_practice(empty):
    ann, bob = empty.player("Ann"), empty.player("Bob")
    await empty.night()
    await empty.share((ann, 8), (bob, 8), private=True)
    await empty.solo(ann, 8, "dallas", Mode.PRACTICE, ["tenderfoot"])
    await empty.night()
    today = empty.issue()
    assert (today.players, today.games) == (0, 0) and not empty.db.execute("SELECT 1 FROM feats").fetchone()
    assert [story.kind.key for story in today.stories] == ["house", "house", "forecast"]
    await empty.share((ann, 8), (bob, 8))
    await empty.night()
    assert empty.issue().games == 1 and re.search("Ann|Bob", empty.issue().headline)


async def test_a_dailys_cards_wait_until_nobody_can_still_play_them(empty):
    ann = empty.player("Ann")
    match = await empty.solo(ann, 8, "demented", Mode.DAILY)
    empty.db.execute("DELETE FROM feats")
    facts = '{"wanted": "queen", "came": "4"}'
    feat = (match.saved.id, str(empty.clock.today()), facts)
    empty.db.execute("INSERT INTO feats VALUES (?, 0, 'near-miss', NULL, ?, 99, ?)", feat)
    empty.note_time()
    empty.error = SECONDS_A_DAY  # the clock jumps, and may yet come back
    empty.note_time()
    held = " ".join(each.text for each in empty.issue().articles("free"))
    assert "Ann" in held and "queen" not in held
    empty.pass_time(SECONDS_A_DAY + 1, [])
    empty.note_time()
    assert "queen" in empty.issue(1).articles("free")[0].text


def test_in_a_league_they_wait_for_the_last_time_zone(empty):
    day = empty.clock.today()
    empty.db.execute("INSERT INTO league_deals (seed, day) VALUES ('shared', ?)", (str(day),))
    everywhere = datetime.combine(day + DAY, time(12), UTC).timestamp()
    for empty.now in (everywhere - 1, everywhere):
        empty.note_time()
        assert issue.cards_are_out(empty.db, empty.clock, day) == (empty.now == everywhere)


def test_a_boast_is_chat(town):
    db, today = town.db, town.issue()
    db.execute("DELETE FROM boasts")
    story = next(story for story in today.stories if story.winner)
    winner, day = town.player(story.winner), today.day - DAY

    def quotes(chat="free", muted=()):
        return [each.boast for each in town.issue().articles(chat, muted) if each.boast]

    boasts.add(db, winner, day, story.event, boasts.PHRASES[0])
    assert quotes() == quotes("phrases") == [f'"{boasts.PHRASES[0]}" - {winner.name}']
    boasts.add(db, winner, day, story.event, "{who} \x1b[2J *won*")
    (quote,) = quotes()
    assert "{who}" in quote and "\x1b" not in quote
    assert quotes("phrases") == quotes("off") == quotes(muted={winner.id}) == []
    with pytest.raises(Refused, match="1 to 60"):
        boasts.add(db, winner, day, story.event, "x" * 61)
    db.execute("UPDATE players SET silenced = 1 WHERE id = ?", (winner.id,))
    assert players.is_silenced(db, winner.id) and quotes() == []
    with pytest.raises(Refused, match="turned off"):
        boasts.add(db, winner, day, story.event, "Hello")


def test_a_new_board_has_a_first_issue(empty):
    today = empty.issue()
    assert today.number == 1 and today.headline == "The Gazette opens for business"
    assert issue.unplayed_by_house(empty.db, GAMES, today.day) == []
