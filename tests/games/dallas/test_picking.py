"""Over positions from seeded games: the keys reach exactly the legal moves, and the table shows them."""

from random import Random

import pytest

from ansi.frame import WIDTH
from door.games.dallas import places, story, verbs
from door.games.dallas.looks import Spot
from door.games.dallas.score_sheet import score_sheet
from door.games.dallas.tableau import Tableau
from door.games.dallas.verbs import Verb, spots_of
from door.ui.step import SCENE_HEIGHT, Step
from engine.dallas.cards import CARDS
from engine.dallas.deal import Deal
from engine.dallas.game import Game
from engine.dallas.legal import adds, legal_moves
from engine.dallas.moves import Connect, Discard, Draw, End, Swap
from tests.games.dallas.positions import NAMES, crowded, mid_game, positions, step_after
from tests.support.depth import many

FINAL = Connect | Swap | Draw | Discard | End


def scene_of(view):
    return Tableau(view, NAMES[: view.players])


def ways(scene, keys=(), step=None):
    """Each move that these keys lead on to, with its keys and whether the last of them was marked final."""
    step = step or step_after(scene, keys)
    if not isinstance(step, Step):
        return [(step, keys, True)]  # a draw with no wheel to be had
    assert len(step.prompt) < WIDTH - 1
    assert_keys_shown(step)
    kinds = Verb | Spot | bool
    choices = [each for each in step.choices if isinstance(each.result, kinds) and each.label and each.result]
    asks_needlessly = len(choices) == 1 and isinstance(choices[0].result, Spot) and not choices[0].final
    assert not asks_needlessly, "a pick with one choice was asked"
    found = []
    for choice in choices:
        onward = (*keys, choice.key)
        outcome = step_after(scene, onward)
        found += (
            ways(scene, onward, outcome) if isinstance(outcome, Step) else [(outcome, onward, choice.final)]
        )
    return found


def reachable(scene, keys=()):
    return {move for (move,), _, _ in ways(scene, keys)}


def assert_keys_shown(step):
    rows = step.scene.paint()
    assert len(rows) <= SCENE_HEIGHT
    assert all(row.inked_width <= WIDTH for row in rows)
    assert len({choice.key for choice in step.choices}) == len(step.choices)
    shown = {
        area.key
        for area in step.scene.areas()
        for row in rows[area.row : area.row + area.height]
        if area.key in row.chars[area.column : area.column + area.width]
    }
    assert shown == {choice.key for choice in step.choices if choice.in_scene}


def small_positions(seed):
    for game in positions(seed):
        view = game.view(game.turn)
        if 0 < len(moves := legal_moves(view)) < 24:
            yield game, view, moves


@pytest.mark.parametrize("seed", range(many(1, 4)))
def test_the_keys_make_exactly_the_legal_moves_whether_verb_or_card_comes_first(seed):
    tried = 0
    for _, view, moves in small_positions(seed):
        assert reachable(scene_of(view)) == set(moves)
        if moves != [Draw()]:
            keys = places.hand_keys(view)
            by_card = set().union(*(reachable(scene_of(view), [keys[card]]) for card in view.hand))
            assert by_card == set(moves) - {End()}
        tried += 1
    assert tried > 10


@pytest.mark.parametrize("seed", range(many(1, 3)))
def test_no_wheel_draw_or_discard_comes_of_a_doubled_or_early_key(seed):
    tried = 0
    for game, view, _ in small_positions(seed):
        for (move,), keys, final in ways(scene_of(view)):
            assert final or not isinstance(move, FINAL)
            if not keys:
                continue
            assert len(keys) < 2 or keys[-1] != keys[-2] or not isinstance(move, FINAL)
            after = game.copy()
            after.play(move)
            if legal_moves(after.view(after.turn)) == [Draw()]:
                after.play(Draw())
            if not after.between_rounds:
                step = step_after(scene_of(after.view(after.turn)))
                again = [choice for choice in step.choices if choice.key == keys[-1]]
                assert not any(choice.final for choice in again), (move, keys)
                tried += 1
    assert tried > 50


def test_a_card_keeps_its_key_for_the_whole_turn():
    for seed in range(20):
        known, seat = {}, None
        for game in positions(seed):
            known, seat = known if game.turn == seat else {}, game.turn
            view = game.view(seat)
            keys = places.hand_keys(view)
            assert all(known.setdefault(card, keys[card]) == keys[card] for card in view.hand)
            assert len(set(known.values())) == len(known)


@pytest.mark.parametrize("seed", range(many(1, 6)))
def test_each_pick_changes_the_screen_even_from_a_stack_of_equal_cards(seed):
    scene, rng, picks = scene_of(crowded(mid_game(seed), seed, hand=20)), Random(seed), 0
    for verb in [each.key for each in verbs.open_verbs(scene.view)] * 10:
        keys, before = [verb], None
        while isinstance(step := step_after(scene, keys), Step):
            assert before != (before := (step.prompt, step.scene.paint())), keys
            assert len(step.prompt) < WIDTH - 1
            if not (offered := [each.key for each in step.choices if isinstance(each.result, Spot)]):
                break
            keys.append(rng.choice(offered))
            picks += 1
    assert picks > 20


def test_one_key_adds_all_that_fits():
    several = 0
    for game in (game for seed in range(20) for game in positions(seed)):
        view = game.view(game.turn)
        if not view.over and view.drawn and adds(view):
            moves, after = step_after(scene_of(view), verbs.ADD_ALL_KEY + "Y"), game.copy()
            for move in moves:
                after.play(move)
            assert not adds(after.view(view.seat))
            several += len(moves) > 2
    assert several


def test_every_purchase_of_a_long_row_can_be_picked_and_nothing_else():
    game = Game(2)
    game.deal(Deal.shuffled(1, Random(1)))
    game.play("draw")
    row = "oil200 oil200 oil300 land200 land500 cattle300 cash200 cash300 cash500"
    hand, row = ([CARDS[name] for name in names.split()] for names in ("cash500 cash1000", row))
    view = game.view(0)._replace(row=tuple(row), hand=tuple(hand))

    assert reachable(scene_of(view)) == set(legal_moves(view))


def test_the_warning_comes_exactly_when_a_move_goes_out_behind():
    warned = 0
    for game in (game for seed in range(40) for game in positions(seed)):
        view = game.view(game.turn)
        for move in legal_moves(view) if len(view.hand) <= 3 else ():
            after = game.copy()
            after.play(move)
            out = not after.view(view.seat).hand
            behind = out and after.totals[view.seat] < max(after.totals)
            assert (verbs.going_out_warning(view, [move], NAMES) is not None) == behind
            warned += behind
    assert warned


def test_every_sentence_and_score_sheet_fits():
    for seed in range(30):
        for game in positions(seed):
            view = game.view(game.turn)
            for move in legal_moves(view)[:20]:
                assert len(story.advise(move, view, NAMES)) < 2 * WIDTH - 20
        rows = score_sheet(view, NAMES[: view.players], "A remark.").paint()
        assert len(rows) <= SCENE_HEIGHT
        assert all(row.inked_width <= WIDTH for row in rows)
        assert [view.standing(seat) for seat in range(view.players)] == game.scores[0]


@pytest.mark.parametrize("seed", range(6))
def test_a_finger_can_start_any_deal_from_the_table_or_end_it_there(seed):
    """Whatever is touched after that, the move is legal and takes in both spots."""
    view, rng, made = crowded(mid_game(seed), seed, row=9, hand=10, investments=2), Random(seed), 0
    scene = Tableau(view, NAMES)

    def after(keys):
        return step_after(scene, keys, by_touch=True)

    marks = after([]).scene.marks
    for first, key in (marks.keys | marks.usable).items():
        for second, target in after([key]).scene.marks.targets.items():
            keys = [key, target]
            while isinstance(step := after(keys), Step):
                keys.append(rng.choice([*step.scene.marks.keys.values()] or ["Y"]))
            assert step[0] in legal_moves(view) and {first, second} <= set(spots_of(step[0]))
            made += 1
    assert made
