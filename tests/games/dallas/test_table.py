"""The Dallas table as any seat or a watcher sees it: crowded, live, and with no turn lost."""

import asyncio
import re
from collections import Counter
from itertools import islice
from types import SimpleNamespace

import pytest

from ansi.charsets import ASCII, CP437, UTF8
from ansi.colours import BACKGROUND, GREEN, HUE
from ansi.frame import WIDTH
from door.games.dallas import places, story, turn
from door.games.dallas.characters import CHARACTERS
from door.games.dallas.emblems import Art
from door.games.dallas.ledger import show_ledger, show_missed
from door.games.dallas.looks import LOOKS, card_part
from door.games.dallas.portraits import portrait
from door.games.dallas.score_sheet import score_sheet, summary
from door.games.dallas.tableau import Tableau, art_for
from door.games.dallas.turn import Asker, Overtaken
from door.ui.parts import Chart
from door.ui.preferences import Preferences
from door.ui.spoken import paragraphs
from door.ui.step import SCENE_HEIGHT, Choice, Step
from engine.dallas.cards import CARDS, Kind
from engine.dallas.legal import endings
from engine.dallas.moves import Add, Buy, Connect, Discard, Draw, End, Form, Steal, Swap, Trade
from engine.dallas.view import WATCHER
from engine.money import dollars, short_dollars
from engine.records import from_record
from tests.games.dallas.positions import LONG_NAMES, NAMES, bot_game, crowded, positions, step_after
from tests.games.dallas.test_picking import assert_keys_shown
from tests.support import saves

CHAT = [("Clay", "first"), ("Roz", "x" * 60), ("Roz", "*nothing* personal")]


def text(scene):
    return "\n".join(row.chars for row in scene.paint())


def told_by(scene):
    return paragraphs(scene.parts())


def stacked(top, ewing="oil land", moves=(), players=2):
    return from_record({"format": 1, "target": 20_000_000} | saves.dallas(top, ewing, moves, players))


def late_in_a_round(players):
    views = (game.view(game.turn) for game in positions(players - 2))
    return next(view for view in views if len(story.turns(view)) > players and view.drawn)


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize(("row", "hand", "investments"), [(25, 14, 5), (12, 20, 4), (25, 30, 3)])
@pytest.mark.parametrize("art", [Art.NONE, Art.BLOCKS])
def test_a_crowded_table_shows_every_card_investment_and_key(players, row, hand, investments, art):
    view = crowded(late_in_a_round(players), players, row, hand, investments)
    scene = Tableau(view, LONG_NAMES[:players], remarks={0: "stand-in", 1: "away"}, chat=CHAT, art=art)
    seats, in_row, in_hand = re.split(
        "Trading row.*|(?:Your hand|Roz: \\*nothing).*", text(scene), maxsplit=2
    )

    def cards(part):
        return sum(int(size or 1) for size in re.findall(r"(?:\d00K|1\.5M|1M|Ewing|Ew\.)(?:x(\d))?", part))

    in_hand, news = re.split("(?m)^ (?:Marg|WWW|山|Roz:|Clay:)|\\Z", in_hand, maxsplit=1)
    assert (cards(in_row), cards(in_hand)) == (row, hand)
    assert seats.count("safe") == sum(each.protected for each in view.investments)
    assert seats.count("AT RISK") == sum(not each.protected for each in view.owned_by(view.seat))
    assert seats.count("CAN STEAL") == sum(
        not each.protected and each.owner != view.seat for each in view.investments
    )
    if hand <= 20:
        assert len(re.findall(r"(?m)^.*(discard|and more)", news)) == players - 1
    for keys in ("", "X", "S", "A", "B"):
        if keys in ("", *(choice.key for choice in step_after(scene).choices)):
            step = step_after(scene, keys)
            if isinstance(step, Step):
                assert_keys_shown(step)
    assert len(step_after(scene, "X").scene.areas()) >= len(endings(view))


def test_of_more_investments_than_fit_the_one_pointed_at_is_shown():
    view = crowded(late_in_a_round(2), 1, investments=12)
    scene = Tableau(view, NAMES[:2])
    targets = [choice for choice in step_after(scene, "S").choices if choice.in_scene]

    assert "and 8 more" in text(scene) and len(targets) > 4
    for presses, target in enumerate(targets, 1):
        assert f"[{target.key}]" in text(step_after(scene, ["S", *["Right"] * presses]).scene)


def test_every_seat_and_a_watcher_can_be_the_viewer_at_any_point():
    for game in (game for seed in range(3) for game in islice(positions(seed), 0, None, 3)):
        for seat in (*range(game.players), WATCHER):
            view = game.view(seat)
            scene = Tableau(view, LONG_NAMES[: game.players], chat=CHAT)
            rows = scene.paint()
            assert len(rows) <= SCENE_HEIGHT and all(row.inked_width <= WIDTH for row in rows)
            assert Counter(filter(None, places.row_places(view))) == Counter(view.row)
            assert Counter(filter(None, places.hand_places(view))) == Counter(view.hand)
            for told in (text(scene), " ".join(told_by(scene))):
                assert "Your hand" not in told or seat != WATCHER
                assert "*nothing* personal" in told


WORDS = {Connect: "wheeled", Swap: "wheeled", Buy: "bought", Trade: "traded", Steal: "STOLE"}
WORDS |= {Form: "formed", Add: "formed|grew|made", Discard: "discarded", End: "discard"}
BARE_VERB = re.compile(r"(bought|traded|for|formed|grew|made|discarded|STOLE|YOUR)(,| \(|\s*$)")


def test_a_recap_tells_the_moves_in_order_with_their_cards_and_marks_what_it_leaves_out():
    told, whole = set(), []
    for seed in range(60):
        *_, game = positions(seed)
        view = game.view(0)
        for moves in story.turns(view):
            (line,) = story.recap(moves, view, NAMES)
            in_full = story.summary(moves, view, NAMES, 1000)
            kinds = [type(each.move) for each in moves if each.move != Draw()]
            assert line.width <= WIDTH and not BARE_VERB.search(line.chars), line.chars
            assert ("YOUR" in line.chars) == story.robs(moves, view.seat)
            assert "(and more)" in line.chars or all(re.search(WORDS[kind], line.chars) for kind in kinds)
            verbs = dict.fromkeys(WORDS[kind] for kind in kinds if kind not in (Add, Form))
            assert re.search(".*".join(verbs), in_full), in_full
            short, full = (re.findall("wheeled|bought|traded|STOLE|disc", it) for it in (line.chars, in_full))
            assert re.search(".*".join(short), " ".join(full)), line.chars
            told |= set(kinds)
            whole.append("(and more)" not in line.chars)
    assert told == set(WORDS) and sum(whole) > 0.7 * len(whole)


def test_the_longest_turn_fits_beside_the_longest_names_and_keeps_its_thefts():
    view = next(game.view(0) for game, _ in bot_game(0, "rustler", 4) if game.view(0).history)
    played = [game.view(0).history[-1] for game, _ in bot_game(1, "rustler", 4) if game.view(0).history]
    order = [Connect, Steal, Buy, Trade, Form, Add, Discard]
    turn = [
        each._replace(seat=1) for kind in order for each in [e for e in played if type(e.move) is kind][:4]
    ]

    (line,) = story.recap(turn, view, LONG_NAMES)

    assert "STOLE" in line.chars and "(and more)" in line.chars and line.width <= WIDTH


def against_bots(view, art=Art.BLOCKS):
    names, bots = ("Ace", "Roz", "Clay", "Big Hoyt"), (None, *["wildcatter"] * 3)
    return Tableau(view, names[: view.players], bots=bots[: view.players], art=art, banter=True)


@pytest.mark.parametrize(("art", "charset"), [(Art.BLOCKS, CP437), (Art.BLOCKS, UTF8), (Art.ASCII, ASCII)])
def test_each_kind_of_card_has_its_own_emblem_and_a_ewing_card_shows_its_commodity(art, charset):
    view = stacked("oil200").view(0)
    emblems = set()
    for card in CARDS.values():
        rows = against_bots(view._replace(hand=(card,), turn=1), art).paint()
        top, bottom, name, foot = (row.part(1, 7) for row in rows[16:20])
        assert charset.encode(top.chars + bottom.chars).decode(charset.codec) == top.chars + bottom.chars
        assert name.chars.strip() == LOOKS[card.kind].name and ("Ewing" in foot.chars) == card.is_ewing
        assert {each & BACKGROUND for each in top.colours} == {LOOKS[card.kind].card & BACKGROUND}
        emblems.add((top.chars + bottom.chars, card_part(card).icon))
    assert len({text for text, _ in emblems}) == len({icon for _, icon in emblems}) == len(Kind)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_large_cards_lose_nothing_that_small_ones_show(players):
    facts = r"(?<!First to )\$[\d.]+[KM]|safe|AT RISK|CAN STEAL|LEADS|NEARLY OUT|would win|Deck \d+"
    large = []
    for game, _ in islice(bot_game(players, "rustler", players), 0, 240, 5):
        view = game.view(0)._replace(history=())
        scene = against_bots(view)
        rows = scene.paint()
        assert len(rows) <= SCENE_HEIGHT and all(row.inked_width <= WIDTH for row in rows)
        assert Counter(re.findall(facts, text(scene))) == Counter(
            re.findall(facts, text(scene._replace(art=Art.NONE)))
        )
        if game.turn == 0 and isinstance(step := step_after(against_bots(game.view(0))), Step):
            assert_keys_shown(step)
        large.append(bool(re.search("╬|║|▀█|█ █|═", text(scene).partition("Your hand")[2])))
    assert sum(large) > 0.8 * len(large)


def test_one_opponent_shows_their_own_face_and_last_remark():
    hands = "oil200 oil300 oil500 land200 land300 land500 cattle200 cattle300 cattle500 estate200"
    moves = ["draw", "form oil200 oil300 oil500", "discard land200", "draw", "steal oil 1"]
    before, after = (
        against_bots(stacked(hands, "land oil", played).view(0)) for played in (moves[:3], moves)
    )

    assert [row.part(66, WIDTH) for row in after.paint()[2:7]] == [*portrait("Roz")]
    assert CHARACTERS["Roz"].hello in text(before) and CHARACTERS["Roz"].stealing in text(after)
    assert '"' not in text(after._replace(banter=False))


@pytest.mark.parametrize(
    ("cards", "slow", "charset", "art"),
    [
        ("auto", False, UTF8, Art.BLOCKS),
        ("auto", False, ASCII, Art.ASCII),
        ("auto", True, CP437, Art.NONE),
        ("large", True, CP437, Art.BLOCKS),
        ("small", False, CP437, Art.NONE),
    ],
)
def test_a_slow_line_keeps_the_small_cards_unless_the_caller_chooses(cards, slow, charset, art):
    call, display = SimpleNamespace(is_slow=slow), SimpleNamespace(charset=charset)

    assert art_for(SimpleNamespace(preferences=Preferences(cards=cards), call=call, display=display)) is art


def test_the_hands_keys_run_in_order_and_the_row_has_no_gap():
    for game in (game for seed in range(6) for game in positions(seed)):
        view = game.view(game.turn)
        if not view.over and isinstance(step := step_after(Tableau(view, NAMES)), Step):
            keys = [places.HAND_KEYS.index(area.key) for area in step.scene.areas()]
            assert keys == sorted(keys) and all(places.row_places(view))


def test_a_score_past_the_target_or_below_nothing_is_explained():
    view = stacked("oil200 oil300 oil500 land200 land300 land500 cattle200").view(0)

    assert "8 cards (1 Ewing: -$1M)" in text(Tableau(view, NAMES))
    assert "would win" not in text(Tableau(view._replace(totals=(0, 20_900_000)), NAMES))
    assert "Clay would win the game" in text(Tableau(view._replace(totals=(0, 21_000_000)), NAMES))


def test_a_debt_is_not_green_and_no_wheel_is_offered_without_a_card_for_it():
    game = stacked("oil200 oil300 oil500 land200 land300 land500 cattle200")
    scene = Tableau(game.view(0), NAMES[:2])
    row = next(row for row in scene.paint() if "-$1M" in row.chars)

    assert row.colours[row.chars.index("-$1M")] & HUE != GREEN
    assert "Cash" not in step_after(scene).prompt and "swap" in step_after(scene).prompt
    assert step_after(scene._replace(view=scene.view._replace(hand=scene.view.hand[:3]))) == (Draw(),)


def is_told(played, view, words, full_screen):
    """Whether these words tell of a move that changed the viewer's score."""
    kind = (played.stolen or played.laid_on or CARDS["jr"]).kind
    name = re.escape(kind.label) + f"|{re.escape(LOOKS[kind].name)}" * full_screen
    if isinstance(played.move, Connect):
        return re.search("You got|You spent|wheeled", words)
    if played.seat != view.seat:
        return re.search(rf"(?i)stole (your [^\n]*)?\b({name})", words) and re.search("(?i)stole your", words)
    return re.search(rf"You\b[^\n]*({name})", words)


@pytest.mark.parametrize("seed", range(9))
def test_every_move_that_changes_the_players_score_is_told_in_both_displays(seed):
    """With no animations, a player sees only their own questions and the score sheets."""
    me, untold, thefts = seed % 2, [], 0
    said = set()  # plain text leaves out what the step before it had

    def show(view, scene, prompt, plain_scene):
        nonlocal said
        news, said = [each for each in told_by(plain_scene) if each not in said], set(told_by(plain_scene))
        for played in untold:
            assert is_told(played, view, f"{text(scene)}\n{prompt}", True), (played, text(scene), prompt)
            assert is_told(played, view, "\n".join(news), False), (played, news)
        untold.clear()

    for game, move in bot_game(seed, "rustler"):
        view, names = game.view(me), LONG_NAMES[: game.players]
        if game.turn == me and isinstance(step := step_after(Tableau(view, names)), Step):
            show(view, step.scene, step.prompt, step.scene)
        after = game.copy()
        after.play(move)
        later = after.view(me)
        if later.standing(me) != view.standing(me):
            untold.append(later.history[-1])
            thefts += later.history[-1].seat != me
        if later.over:
            sheet = score_sheet(later, names)
            show(later, sheet, "", sheet)
            assert dollars(later.standing(me)) in text(sheet)
    assert thefts


class Reader:
    """Turns every page."""

    def __init__(self):
        self.told = []

    async def ask(self, step):
        self.told += told_by(step.scene)
        return next((choice.result for choice in step.choices if choice.key == "N"), None)


def test_the_ledger_and_a_returning_player_have_every_turn_across_rounds():
    game = next(game for game, _ in bot_game(3, "rustler", 3) if len(game.rounds) == 3 and game.view(0).drawn)
    views = [round.view(0) for round in game.rounds]
    scene = Tableau(views[-1], NAMES[:3], earlier=lambda: views[:-1])
    turns = [story.tell_turn(each, view, NAMES) for view in views for each in story.turns(view)]
    ledger, missed = Reader(), Reader()

    asyncio.run(show_ledger(ledger, scene))
    asyncio.run(show_missed(missed, scene, (1, len(story.turns(views[0])[0]))))

    def turns_in(reader):
        return [found[1] for each in reader.told if (found := re.match(r"Turn \d+: (?:ROBBED! )?(.*)", each))]

    assert turns_in(ledger) == turns[::-1]
    assert turns_in(missed) == turns[1:]
    assert missed.told[1].startswith("You were ROBBED")
    assert any(f"Round 2 ended: You {short_dollars(game.scores[1][0])}" in each for each in missed.told)


class Interrupted:
    """Answers with keys; what is not a key is something that happens while the question waits."""

    is_plain = by_touch = False

    def __init__(self, *script):
        self.script = iter(script)

    async def ask(self, live):
        while callable(key := next(self.script)):
            live()
            key()
        self.step = live()
        return next(choice.result for choice in self.step.choices if choice.key == key)


FOUR_OIL = "oil200 oil300 oil500 oil800 land200 land300 cattle200"


def test_chat_the_clock_and_a_side_key_lose_no_half_made_move():
    game, chat, opened = stacked(FOUR_OIL, moves=["draw"]), [], []

    async def say():
        opened.append(True)

    session = Interrupted("F", "1", lambda: chat.append(("Clay", "hurry")), "/", "2", "4")
    scene = lambda: Tableau(game.view(0), NAMES[:2], chat=tuple(chat))  # noqa: E731
    asker = Asker(
        session, scene, lambda: [Choice("/", "Say", say)], lambda: (f"Your turn 0:4{len(chat)}", 1.0)
    )

    assert [str(move) for move in asyncio.run(turn.choose(asker, hints=False))] == [
        "form oil200 oil300 oil800"
    ]
    assert "Clay: hurry" in text(session.step.scene) and opened
    assert (session.step.clock, session.step.stale_in) == ("Your turn 0:41", 1.0)


def test_a_turn_lost_to_a_stand_in_ends_the_picking():
    game = stacked(FOUR_OIL, moves=["draw"])
    session = Interrupted("F", "1", lambda: game.play(Discard(CARDS["oil200"])), "2")

    with pytest.raises(Overtaken):
        asyncio.run(turn.choose(Asker(session, lambda: Tableau(game.view(0), NAMES[:2])), hints=False))


def test_the_winners_bar_is_the_longest_when_two_have_passed_the_target():
    view = next(positions(0)).view(0)
    page = summary((), view, NAMES[:2], [[2 * view.target, view.target]], 0, ())
    (chart,) = (part for part in page.parts() if isinstance(part, Chart))
    assert [bar.share for bar in chart.bars] == [1, 0.5]
