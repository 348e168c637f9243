"""`doubledealer check`: what the door would read from a drop file."""

import argparse
import json
import sys
from pathlib import Path

from door.boards.dropfile import Found, call_seconds, read_drop_file
from door.commands.options import add_data, load_settings
from door.text import escaped


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", type=Path, metavar="PATH", help="a drop file, or the folder that holds it")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    add_data(parser)


def run(args: argparse.Namespace) -> int:
    found = read_drop_file(args.path)
    if args.json:
        print(json.dumps({**found.record._asdict(), "path": str(found.path)}, indent=2))
        return 0
    for label, value in _rows(found, load_settings(args).door.unknown_time_minutes):
        if value is not None:
            print(f"{label:<13}{escaped(str(value), sys.stdout.encoding or 'ascii')}")
    return 0


def _rows(found: Found, unknown_minutes: int) -> list[tuple[str, object]]:
    record = found.record
    seconds, note = call_seconds(record, unknown_minutes)
    stream = "raw telnet" if record.raw_telnet else "clean"
    return [
        ("File", found.path),
        ("Format", record.format),
        ("Board", record.board_name),
        ("Name", record.name),
        ("Alias", record.alias),
        ("User number", record.user_number),
        ("Node", record.node),
        ("Time left", "no limit" if seconds is None else f"{seconds // 60} min {seconds % 60} s"),
        ("Note", note),
        ("ANSI", "yes" if record.ansi else "no"),
        ("Encoding", record.encoding),
        ("Columns", record.columns),
        ("Rows", record.rows),
        ("Line", "stdio" if record.socket is None else f"inherited socket {record.socket}, {stream}"),
    ]
