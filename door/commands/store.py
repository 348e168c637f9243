"""Copies of the store: `backup` and `restore`."""

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import Connection, DatabaseError

from door.admin.install import Install
from door.catalog import scorebook
from door.commands import console, options
from door.errors import Failure
from door.log import LOG_NAME
from door.settings import FILE_NAME
from door.store import backup
from door.store.errors import StoreError
from door.store.restore import restore


def add_backup(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=_file, metavar="FILE", help="the copy to write")
    console.add_yes(parser)
    options.add_data(parser)


def _file(text: str) -> Path:
    if not os.path.basename(text):  # Path would drop the last slash
        raise ArgumentTypeError(f"{text} is a folder. Name a file for the copy.")
    return Path(text)


def run_backup(args: Namespace) -> int:
    install = console.install_in_any_case(args)
    if os.path.exists(args.file):
        if not os.path.isfile(args.file):
            raise Failure(f"{args.file} is a folder or a device. Name a file for the copy.")
        _refuse_own_file(args, install)
    question = f"{args.file} exists. Replace it?"
    backup.back_up(install.store_path, args.file, lambda: console.confirm(args, question))
    console.say(install.done(f"Copied {install.store_path} to {args.file}"))
    return 0


def _refuse_own_file(args: Namespace, install: Install) -> None:
    backup.refuse_itself(install.store_path, args.file)
    data = install.settings.data
    for what, own in (("settings file", args.config or data / FILE_NAME), ("log", data / LOG_NAME)):
        if os.path.realpath(args.file) == os.path.realpath(own):
            raise Failure(f"{args.file} is the {what}. Name another file.")


def add_restore(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", nargs="?", help="a backup; without one, the daily ones are listed"
    )
    console.add_yes(parser)
    options.add_data(parser)


def run_restore(args: Namespace) -> int:
    install = console.install_in_any_case(args)
    store = install.store_path
    if not args.file:
        _list_backups(install)
        return 0

    def agree(db: Connection) -> None:
        (last,) = db.execute("SELECT max(ended) FROM games").fetchone()
        holds = _counts(db) + (f", the last ended on {last}" if last else "")
        question = (
            f"Replace {store}, and end every call?"
            if store.exists()
            else f"There is no store in {store.parent}: check --data. Make one there from this backup?"
        )
        if _own_id(install) not in (None, backup.install_id(db)):
            warning = f"{args.file} is a backup of another install than {store}: check --data."
            print(warning, file=sys.stderr)  # with --yes too
        console.confirm(args, f"{args.file} is sound ({holds}).\n{question}")

    kept, report = restore(store, args.file, scorebook(), install.clock, agree)
    aside = f" What it replaced is in {kept}" if kept else " There was no store there before."
    console.say(install.done(f"Restored {store} from {args.file}.{aside}"))
    for line in report:
        console.say(install.done(line))
    console.rewrite_bulletins(install)
    return 0


def _counts(db: Connection) -> str:
    players, games = db.execute("SELECT (SELECT count(*) FROM players), count(*) FROM games").fetchone()
    return f"players: {players}, games: {games}"


def _counts_in(path: Path) -> str:
    with suppress(OSError, DatabaseError), closing(backup.open_backup(path)) as db:
        return _counts(db)
    return "cannot be read"


def _own_id(install: Install) -> str | None:
    with suppress(StoreError), backup.reading(install.store_path) as db:
        return backup.install_id(db)
    return None


def _list_backups(install: Install) -> None:
    """Every install's, since the store that would say which is ours may be lost."""
    folder, ours = install.settings.backups_folder, _own_id(install)

    def remark(dated: backup.Dated) -> str:
        if ours not in (None, dated.install):
            return "another install's"
        return "dated in the future" if dated.day > install.today() else ""

    try:
        rows = [
            (
                str(each.day),
                f"{each.path.stat().st_size / 2**20:.1f} MB",
                str(each.path),
                _counts_in(each.path),
                remark(each),
            )
            for each in backup.dated(folder)
        ]
    except OSError as error:
        raise Failure(f"{folder}: this user cannot read it: {error.strerror}.") from error
    if not rows:
        raise Failure(f"There are no daily backups in {folder}. Check --data, or name a file.")
    console.print_columns(rows, left=(0, 2, 3, 4))
    console.say("To put one back, or a copy that you made with `backup`: doubledealer restore FILE")
