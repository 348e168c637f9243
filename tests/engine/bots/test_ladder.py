"""The ladder, its characters, and `doubledealer opponents`."""

import json
import subprocess
import sys
from itertools import pairwise

import pytest

from door import main
from door.games.dallas import portraits
from door.games.dallas.characters import CHARACTERS, cast
from engine.dallas.ladder import LADDER, RUNGS, above


def test_ratings_rise_and_points_never_fall():
    assert len(LADDER) >= 8 and LADDER[-1].bot == "tycoon"
    for lower, higher in pairwise(LADDER):
        assert lower.rating < higher.rating and 1 <= lower.points <= higher.points
        assert above(lower.bot) == higher
    assert above("tycoon") is None
    assert [RUNGS[bot].points for bot in ("greenhorn", "wildcatter", "tycoon")] == [1, 3, 6]


def test_every_name_is_one_character_and_fits_a_seat():
    names = [name for rung in LADDER for name in rung.names]
    assert sorted(names) == sorted(CHARACTERS) and max(map(len, names)) <= 10
    said = [words for *lines, gaining in CHARACTERS.values() for words in (*lines, *gaining)]
    assert max(map(len, said)) <= 40 and len(set(said)) == len(said) == 8 * len(CHARACTERS)


@pytest.mark.parametrize(
    ("bots", "names"),
    [
        (["greenhorn"] * 3, ["Skeeter", "Lula Mae", "Dewey"]),
        (["wildcatter"] * 3, ["Clay", "Roz", "Big Hoyt"]),
        (["tycoon"] * 3, ["Augusta", "Colonel", "Mr. Vane"]),
        (["tycoon", "greenhorn", "tycoon"], ["Augusta", "Skeeter", "Colonel"]),
    ],
)
def test_saved_games_keep_their_opponents_and_rungs_mix(bots, names):
    assert [character.name for character in cast(bots)] == names


def test_each_character_has_a_face_of_their_own():
    faces = {portraits.portrait(name) for rung in LADDER for name in rung.names}
    assert len(faces) == 3 * len(LADDER)
    assert all([row.width for row in face] == [portraits.WIDTH] * portraits.HEIGHT for face in faces)


def test_the_ladder_loads_no_rules(pytestconfig):
    program = "import sys, engine.dallas.ladder; print(*(m for m in sys.modules if 'dallas.' in m))"
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=pytestconfig.rootpath, text=True)
    assert loaded.split() == ["engine.dallas.ladder"]


def test_opponents_are_listed_weakest_first(capsys):
    assert main(["opponents", "--json"]) == 0
    listed = json.loads(capsys.readouterr().out)
    assert [it["bot"] for it in listed] == [rung.bot for rung in LADDER]
    assert listed[-1].keys() == {"bot", "name", "rating", "points", "style"}
    assert main(["opponents"]) == 0
    _, *lines = capsys.readouterr().out.splitlines()
    for line, it in zip(lines, listed, strict=True):
        assert len(line) < 80 and all(str(value) in line for value in it.values())
