"""`doubledealer waiting`: one line for a board's logon sequence, if any table needs the caller."""

import argparse
from pathlib import Path

from door.boards.dropfile import read_drop_file
from door.commands.options import add_data, load_settings, whole_number
from door.errors import Failure
from door.log import log, start_log
from door.matches.catching_up import catch_up
from door.matches.waiting import waiting_line
from door.settings import Settings
from door.store import players
from door.store.database import opened
from door.store.tables import reading


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "path", type=Path, metavar="DROPFILE", help="the drop file, or the folder that holds it"
    )
    parser.add_argument(
        "--margin",
        type=whole_number(0, 24),
        default=0,
        metavar="N",
        help="blank lines above the line, for a board that scrolls the screen after a door",
    )
    add_data(parser)


def run(args: argparse.Namespace) -> int:
    record, settings = read_drop_file(args.path).record, load_settings(args)
    if not settings.store_path.exists():
        return 0
    start_log(settings.data)
    if catch_up(settings):
        _rewrite_bulletins(settings)
    with opened(settings.store_path) as db:
        who = (record.user_number, record.name, record.alias, record.lasting_number)
        player = players.known_caller(db, settings.board.id, *who)
        wants = [] if player is None else [want for _, want in reading.wanting(db, player)]
    if wants:
        print("\n" * args.margin + waiting_line(wants))
    return 0


def _rewrite_bulletins(settings: Settings) -> None:
    from door.commands import bulletins  # few logons finish a game

    try:
        bulletins.rewrite(settings)
    except Failure as failure:
        log.error("%s", failure)  # what is printed goes to a caller
