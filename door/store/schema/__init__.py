"""The tables, and the steps that bring an older store up to date.

To change them, append a step to MIGRATIONS. tests/released/ holds a store from each release, and every later
format must read the same from it. A new table must also be fitted to three jobs:

- A merge finds it by its reference to `players`.
- A restore winds it back, unless store/carry_over.py keeps it.
- Its dates belong in the lists in store/timekeeping.py, which mends them after a wrong clock. Whatever
  deletes by age goes by `timekeeping.trusted`.

Where an index is partial on a column's value, write `column = +?`, or SQLite compiles the query at each use.
"""

import os
from collections.abc import Callable
from pathlib import Path
from sqlite3 import Connection, complete_statement

from door.store import names

APPLICATION_ID = int.from_bytes(b"DDlr")

_HERE = Path(__file__).parent


def _run(db: Connection, script: Path) -> None:
    """A statement at a time, since executescript would commit halfway."""
    statement = ""
    for line in script.read_text(encoding="utf-8").splitlines(keepends=True):
        statement += line
        if complete_statement(statement):
            db.execute(statement)
            statement = ""


def _first(db: Connection) -> None:
    _run(db, _HERE / "first.sql")
    db.execute("INSERT INTO install VALUES (?)", (os.urandom(32),))
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")


def _run_all(db: Connection, folder: str) -> None:
    """A script for each subject, in the order of their names."""
    for script in sorted((_HERE / folder).glob("*.sql")):
        _run(db, script)


def _second(db: Connection) -> None:
    _run_all(db, "second")
    for player, name in db.execute("SELECT id, name FROM players").fetchall():
        names.note_looks(db, player, name)


def _third(db: Connection) -> None:
    _run_all(db, "third")


# A store at version N has had the first N steps. Append steps; never change a released one.
MIGRATIONS: list[Callable[[Connection], None]] = [_first, _second, _third]


def migrate(db: Connection, version: int) -> None:
    """Take the steps that a store at `version` lacks, inside the caller's transaction."""
    for step in MIGRATIONS[version:]:
        step(db)
    db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
