import io
import json
import sys
from pathlib import Path

import pytest

from door.cli import main
from door.errors import NO_STORE
from door.store import database, games, players, sysop
from door.store.passwords import check_password
from engine.records import from_record, to_record
from tests.store.helpers import DAY, NEXT_DAY, caller, daily_seed, dallas, demented, lines
from tests.support.clocks import held_at
from tests.support.saves import BOOK, add

RECORDS = Path(__file__).parents[1] / "engine" / "records"
LONG = "Bartholomew Featherstonehaughs"


@pytest.fixture
def run(path, commands):
    return lambda *words, today=DAY, **options: commands.said(
        *words, data=path.parent, clock=held_at(today), **options
    )


def test_scores_keep_their_order_and_columns(db, run):
    for name, money in [("Low", -5), ("山田", 0), (LONG, 32768), ("Rene\u0301", 32768), ("\x1b[2J", 1000000)]:
        demented(db, caller(db, name), money)
    assert run("scores").split("\n\n")[0].splitlines() == [
        "Demented Dealer: today",
        "#  Player                           Best game  Games",
        "1  ?[2J                            $1,000,000      1",
        "2  Bartholomew Featherstonehaughs     $32,768      1",
        "2  Rene\u0301                               $32,768      1",
        "4  山田                                    $0      1",
        "5  Low                                    -$5      1",
    ]
    table = json.loads(run("scores", "--json", "--top", 2))["tables"][0]
    assert (table["contest"], table["period"], len(table["rows"])) == ("money", "2026-03-14", 2)
    assert table["rows"][1] == {"player": 3, "place": 2, "name": LONG, "money": 32768, "games": 1}


def test_scores_show_the_hall_of_fame(db, run):
    dallas(db, caller(db, "Ann"), True)
    assert "Mar 2026  Dallas  Ann     3 points" in run("scores", today=DAY.replace(month=4))


def test_a_terminal_that_cannot_show_a_name(db, run, monkeypatch):
    caller(db, "山田", board="\x1b[2J")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True))
    run("players")
    assert b" 1  ??    ?[2J  2026-03-14" in sys.stdout.buffer.getvalue()


def test_data_may_follow_the_action(db, path, capsys):
    caller(db, "Ann")
    assert main(["players", "list", "--data", str(path.parent)]) == 0
    assert "Ann" in capsys.readouterr().out


@pytest.mark.parametrize("action", ["delete Zed", "merge Ann Zed", "ban Zed", "password Zed"])
@pytest.mark.parametrize("answer", [{"typed": "n\n"}, {"typed": "\n"}, {"typed": ""}, {"piped": "y\nword\n"}])
def test_anything_but_a_typed_yes_changes_nothing(db, run, action, answer):
    caller(db, "Ann")
    players.register(db, "Zed", "hash", DAY)
    run("players")  # any command notes the time
    before = list(db.iterdump())
    assert "othing was changed" in run("players", *action.split(), code=1, **answer)
    assert list(db.iterdump()) == before


def test_looking_after_players(db, run):
    for name, money in [("Ann", 3), ("Bob", 2), ("Cy", 1)]:
        demented(db, caller(db, name), money)
    run("players", "ban", "ann", typed="y\n")
    assert "banned" in run("players", "list").splitlines()[1]
    run("players", "rename", "#2", "Robert")
    assert lines(db, "money") == [(1, "Robert"), (2, "Cy")]
    run("players", "unban", "1")
    run("players", "merge", "Ann", "Cy", "--yes")
    run("players", "delete", "Robert", typed="YES\n")
    assert lines(db, "money", "money", "games") == [(1, "Cy", 3, 2)]


def test_a_doubtful_name_is_never_guessed(db, run):
    caller(db, "Ann", 1, "Ace")
    caller(db, "Bob", 2, "Ace")
    caller(db, "1")
    assert "Ace (#1), Ace (#2)" in run("players", "delete", "ace", "--yes", code=1)
    assert "Ace (#1), 1 (#3)" in run("players", "delete", "1", "--yes", code=1)
    assert 'No player is called "?[2J"' in run("players", "delete", "\x1b[2J", "--yes", code=1)
    assert "No player" in run("players", "delete", "9" * 30, "--yes", code=1)
    assert "belongs to player #2" in run("players", "rename", "#1", "bob", code=1)
    assert "empty" in run("players", "rename", "#1", " ", code=1)
    assert [player.name for player in sysop.everyone(db)] == ["1", "Ace", "Ace"]


def test_a_renamed_account_signs_in_by_either_name_with_a_new_password(db, run):
    players.register(db, "Zed", "old", DAY)
    caller(db, "Ann")
    run("players", "rename", "Zed", "Zachary")
    assert "No password" in run("players", "password", "Zed", "--yes", code=1)
    assert "their board" in run("players", "password", "Ann", "--yes", code=1)
    run("players", "password", "Zed", "--yes", piped="open sesame\r\n")
    assert players.look_up(db, "zed") == players.look_up(db, "zachary")
    assert check_password("open sesame", players.look_up(db, "zed").account.password_hash)


@pytest.mark.parametrize("name", ["demented", "dallas-two"])
def test_an_export_is_the_record_that_was_played(db, run, tmp_path, capsys, name):
    record = as_played(name)
    deals = [json.dumps({key: each[key] for key in each if key != "moves"}) for each in record["rounds"]]
    ann = caller(db, "../Ann")
    game = games.start(db, BOOK, ann, record["game"], deals[0], DAY, bots=["tycoon"] * (name != "demented"))
    for number, each in enumerate(record["rounds"], 1):
        then = {"deal": deals[number]} if number < len(deals) else {"result": games.Result(0)}
        add(db, ann, game.id, DAY, moves=each["moves"], **then)
    for _ in range(2):
        assert "Exported 1 game of" in run("export", "../Ann", "--out", tmp_path / "out")
    (file,) = (tmp_path / "out").iterdir()
    assert json.loads(file.read_text()) == record
    assert main(["replay", str(file)]) == 0

    file.write_text("notes")
    assert "left alone" in run("export", "1", "--out", tmp_path / "out", code=1)
    assert "cannot write" in run("export", "1", "--out", file, code=1)
    assert file.read_text() == "notes"


def as_played(name):
    """A sample record, with its moves spelt as a match stores them."""
    return to_record(from_record(json.loads((RECORDS / f"{name}.json").read_text())))


def dealt_game(db, player, name, mode=games.Mode.RANKED, over=True):
    """One with real cards, since an export replays it."""
    record = as_played(name)
    deal = json.dumps({key: value for key, value in record["rounds"][0].items() if key != "moves"})
    bots = ["tycoon"] * (record.get("players", 1) - 1)
    game = games.start(db, BOOK, player, record["game"], deal, DAY, bots=bots, mode=mode)
    if over:
        add(db, player, game.id, DAY, moves=["quit"], result=games.Result(0))


@pytest.mark.parametrize("damage", ["text = '{'", "text = '[]'", "kind = 'no such'", "kind = 'take back'"])
def test_a_damaged_game_is_named_and_the_rest_are_exported(db, run, tmp_path, damage):
    ann = caller(db, "Ann")
    for _ in range(2):
        dealt_game(db, ann, "demented")
    db.execute(f"UPDATE events SET {damage} WHERE game_id = 1")
    db.commit()
    said = run("export", "Ann", "--out", tmp_path / "out", code=NO_STORE)
    assert "damaged, and left out: game 1." in said
    assert [file.name for file in (tmp_path / "out").iterdir()] == ["2026-03-14-demented-2.json"]


def test_cards_to_come_are_never_exported(db, run, tmp_path):
    ann = caller(db, "Ann")
    dealt_game(db, ann, "demented", over=False)
    dealt_game(db, ann, "demented", games.Mode.DAILY)
    dealt_game(db, ann, "dallas-two", games.Mode.DAILY, over=False)
    assert "Exported 0" in run("export", "Ann", "--out", tmp_path / "out")
    run("export", "Ann", "--out", tmp_path / "out", today=NEXT_DAY)
    written = sorted(file.name for file in (tmp_path / "out").iterdir())
    assert written == ["2026-03-14-dallas-3.json", "2026-03-14-demented-2.json"]


def test_a_backup_in_mid_write_is_a_whole_store(db, path, run, tmp_path):
    demented(db, caller(db, "Ann"), 5)
    db.execute("BEGIN IMMEDIATE")
    demented(db, caller(db, "Bob"), 9)
    copy = tmp_path / "copy.db"
    run("backup", copy)
    assert sorted(file.name for file in tmp_path.iterdir()) == ["copy.db", "data"]
    assert copy.stat().st_mode == path.stat().st_mode
    with database.opened(copy, write=True) as restored:
        assert lines(restored, "money") == [(1, "Ann")]
        assert daily_seed(restored, "dallas", DAY) == daily_seed(db, "dallas", DAY)


def test_a_backup_overwrites_only_when_told_and_never_the_store(db, path, run, tmp_path):
    copy = tmp_path / "copy.db"
    copy.write_text("precious")
    assert "exists" in run("backup", copy, code=1)
    assert copy.read_text() == "precious"
    run("backup", copy, "--yes")
    assert copy.read_bytes().startswith(b"SQLite")
    assert "the store itself" in run("backup", path, code=1)
    for name, what in (("doubledealer.toml", "is the settings file"), ("doubledealer.log", "is the log")):
        path.with_name(name).write_text("# mine")
        assert what in run("backup", path.with_name(name), "--yes", code=1)
        assert path.with_name(name).read_text() == "# mine"
    assert "folder" in run("backup", tmp_path, "--yes", code=1)
    with pytest.raises(SystemExit, match="2"):
        run("backup", f"{tmp_path}/new/")
    assert not (tmp_path / "new").exists()
    assert "cannot write" in run("backup", tmp_path / "missing" / "copy.db", code=1)


def test_damage_deep_in_the_store_is_reported_and_never_replaces_a_good_backup(db, path, run, tmp_path):
    demented(db, caller(db, "Ann"), 5)
    (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'standings_in_order'").fetchone()
    db.close()
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    copy = tmp_path / "copy.db"
    copy.write_text("good")
    assert "damaged" in run("scores", code=NO_STORE)
    assert "damaged" in run("backup", copy, "--yes", code=NO_STORE)
    assert copy.read_text() == "good"
