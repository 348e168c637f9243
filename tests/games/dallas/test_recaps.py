"""A long turn takes another line of the table sooner than lose a move."""

import pytest

from door.games.dallas import story
from door.games.dallas.emblems import Art
from door.games.dallas.score_sheet import score_sheet
from door.games.dallas.tableau import Tableau
from door.ui.step import SCENE_HEIGHT
from tests.games.dallas.positions import NAMES, bot_game


@pytest.mark.parametrize("art", [Art.BLOCKS, Art.NONE])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_caller_is_told_every_move_of_the_turns_before_theirs(players, art):
    long_turns = 0
    for seed in range(4):
        for game, _ in bot_game(seed, "rustler", players):
            view = game.view(0)
            if view.turn == 0 and not view.drawn and view.history:
                rows = Tableau(view, NAMES[:players], art=art).paint()
                assert len(rows) <= SCENE_HEIGHT and not any("(and more)" in row.chars for row in rows)
                for turn in story.turns(view)[1 - players :]:
                    long_turns += "(and more)" in story.recap(turn, view, NAMES)[0].chars
    assert long_turns


def test_a_summary_leaves_no_move_out_and_the_score_sheet_has_room_for_it():
    broken = 0
    for seed in range(2):
        for game, _ in bot_game(seed, "rustler", 4):
            view = game.view(0)
            if view.history and not view.drawn:
                told = story.summary(story.turns(view)[-1], view, NAMES, 50, "\n")
                assert "more)" not in told and "several" not in told
                assert max(map(len, told.splitlines())) <= 50
                broken += "\n" in told
        for ended in (each.view(0) for each in game.rounds):
            sheet = " ".join(row.chars for row in score_sheet(ended, NAMES, "A remark").paint())
            assert "more)" not in sheet and "A remark" in sheet
    assert broken
