"""`doubledealer check`, on every sample."""

import io
import json
import re
from pathlib import Path

import pytest

from door.cli import main

HERE = Path(__file__).parent
FIELDS = ("format", "name", "alias", "node", "seconds_left", "ansi")


def folders(name):
    return pytest.mark.parametrize("folder", sorted((HERE / name).iterdir()), ids=lambda path: path.name)


@folders("samples")
def test_every_sample_reads_right(folder, capsys):
    assert main(["check", str(folder), "--json"]) == 0
    read = json.loads(capsys.readouterr().out)
    expected = json.loads((folder / "expected.json").read_bytes())
    assert {field: read[field] for field in FIELDS} == {field: expected[field] for field in FIELDS}


@folders("samples-bad")
def test_every_bad_sample_is_refused(folder, capsys):
    assert main(["check", str(folder)]) == 1
    out, err = capsys.readouterr()
    assert re.fullmatch(rf"{re.escape(str(folder))}.(?i:door(32)?\.sys): line \d+: .+\n", err)
    assert "TEAKETTLE" not in out + err


@pytest.fixture
def check(sample, tmp_path, monkeypatch):
    def run(changes, *flags, encoding="utf-8"):
        data, name = sample("doorsys-wildcat3", changes)
        (tmp_path / name).write_bytes(data)
        out = io.TextIOWrapper(io.BytesIO(), encoding, newline="\n", write_through=True)
        monkeypatch.setattr("sys.stdout", out)
        assert main(["check", str(tmp_path), "--data", str(tmp_path), *flags]) == 0
        return out.buffer.getvalue().decode(encoding)

    return run


def test_the_report_has_the_caller_and_nothing_private(check):
    report = check({})
    assert "Alias        QUEEN OF CLUBS\n" in report
    assert "Time left    45 min 0 s\n" in report
    assert not re.search("TEAKETTLE|805-555|Dunmore|04/17/58", report + check({}, "--json"))


@pytest.mark.parametrize(("line", "level"), [("90", 90), ("NEWUSER", 0)])
def test_both_reports_give_the_security_level(check, line, level):
    assert f"Level        {level}\n" in check({15: line})
    assert json.loads(check({15: line}, "--json"))["level"] == level


def test_the_report_follows_the_sysops_rule_for_unknown_time(check, tmp_path):
    (tmp_path / "doubledealer.toml").write_text("[door]\nunknown_time_minutes = 20\n")
    assert "Time left    20 min 0 s\nNote " in check({18: "0", 19: "0"})


@pytest.mark.parametrize(
    ("encoding", "shown"), [("utf-8", "Zoë 李"), ("cp437", r"Zoë \u674e"), ("ascii", r"Zo\xeb \u674e")]
)
def test_any_name_prints_on_any_console(check, encoding, shown):
    assert shown in check({10: "Zoë 李"}, encoding=encoding)
    assert json.loads(check({10: "Zoë 李"}, "--json", encoding=encoding))["name"] == "Zoë 李"


@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_control_characters_in_a_name_are_inert(check, flags):
    report = check({10: "Al\x1b[2J\x07\r\x7f\x9b\u202eice"}, *flags)
    assert "ice" in report
    assert report.replace("\n", "").isprintable()
