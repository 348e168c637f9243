"""`league`: a league between boards. Run as a module, it is the sync that a door or a server starts."""

import os
import pickle
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tqdm import tqdm

from door.admin import league
from door.admin.install import Install
from door.admin.league import State
from door.clock import Clock
from door.commands import console, options
from door.errors import Failure
from door.league.sync import Busy
from door.log import log, set_log_style, start_log
from door.store.league import Trouble, membership

_REFUSALS_SHOWN = 10


def add_league(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="with no action: print one JSON object")
    options.add_data(parser)
    parser.set_defaults(action=_show)
    actions = parser.add_subparsers(metavar="ACTION", help="with none, the league's state is shown")
    create = console.add_action(actions, "create", _create, "found a league, and write its file")
    create.add_argument("name", metavar="NAME", nargs="+", help="the league's name")
    create.add_argument(
        "--out", type=Path, metavar="FILE", required=True, help="it holds the secret, for the other sysops"
    )
    join = console.add_action(actions, "join", _join, "join the league whose file you were sent")
    join.add_argument("file", type=Path, metavar="FILE", help="the file, or the mail that holds it")
    console.add_action(actions, "sync", _sync, "read and write packets now")
    drop = console.add_action(actions, "drop", _drop, "hide a board from this board's tables")
    drop.add_argument("board", metavar="BOARD", nargs="+", help="its name or id")
    drop.add_argument("--undo", action="store_true", default=False, help="show it again")
    console.add_action(actions, "leave", _leave, "leave the league, keeping this board's results")


def run_league(args: Namespace) -> int:
    args.action(args, console.install(args))
    return 0


def _create(args: Namespace, install: Install) -> None:
    console.say(league.create(install, " ".join(args.name), args.out))
    console.say(f"Send {args.out} to the other sysops, privately: it holds the league's secret.")
    _ask_for_folders(install)


def _join(args: Namespace, install: Install) -> None:
    console.say(league.join(install, args.file))
    _ask_for_folders(install)


def _ask_for_folders(install: Install) -> None:
    if unset := [f"league.{key}" for key, value in install.settings.league._asdict().items() if not value]:
        folders = "folders" if len(unset) > 1 else "folder"
        console.say(
            f"Now set {' and '.join(unset)} to your mailer's {folders}, and run `doubledealer doctor`."
        )


def _sync(args: Namespace, install: Install) -> None:
    def progress(paths: list[Path]) -> Iterator[Path]:
        return iter(tqdm(paths, unit=" packets", delay=1, leave=False, disable=None))

    report = league.sync(install, progress)
    console.say(
        f"Packets taken in: {report.taken}, written: {report.written}, waiting: {report.waiting}. "
        f"Files read: {report.received}, put out: {report.sent}."
    )
    for trouble in report.refused:
        console.say(f"Refused: {trouble.file}: {trouble.cause}.")
    if report.held_back:
        console.say("In case the clock is wrong, the latest days wait a day, or until another board agrees.")
    _ask_for_folders(install)
    console.rewrite_bulletins(install)
    if report.faults:
        raise Failure("\n".join(report.faults))


def _drop(args: Namespace, install: Install) -> None:
    console.say(league.drop(install, " ".join(args.board), dropped=not args.undo))
    console.rewrite_bulletins(install)


def _leave(args: Namespace, install: Install) -> None:
    console.say(league.leave(install))
    console.rewrite_bulletins(install)


def _show(args: Namespace, install: Install) -> None:
    with install.reading() as db:
        state = league.state(db, install.today())
    if args.json:
        console.print_json(_facts(install, state))
    elif not state:
        console.say("This board is in no league.")
    else:
        _print_state(install, state)
        _ask_for_folders(install)


def _facts(install: Install, state: State | None) -> dict[str, object]:
    def trouble(each: Trouble) -> dict[str, str]:
        return each._asdict() | {"at": install.clock.local(each.at).isoformat(timespec="seconds")}

    if not state:
        return {"league": None}
    return {
        "league": state.name,
        "id": state.id,
        "first_day": str(state.first_day),
        "board": state.board,
        "boards": [
            {"id": each.id, "name": each.label, "heard": str(each.heard), "dropped": each.dropped}
            for each in state.boards
        ],
        "waiting": list(map(trouble, state.waiting)),
        "refused": list(map(trouble, state.refused)),
        "sat_out": list(map(str, state.sat_out)),
    }


def _print_state(install: Install, state: State) -> None:
    console.say(
        f"{state.name}: this board is {state.board}, and plays the league's Dailies from {state.first_day}."
    )
    console.say()
    if state.boards:
        rows = [
            (each.label, each.id, str(each.heard), "dropped" if each.dropped else "") for each in state.boards
        ]
        console.print_columns([("Board", "Id", "Last day heard", ""), *rows], left=range(4))
    else:
        console.say("No other board has been heard from yet.")
    if state.sat_out:
        console.say(f"\nSat out, since the date was in doubt: {', '.join(map(str, state.sat_out))}.")
        console.say("If the clock was right, run `doubledealer league sync` hourly.")
    for heading, troubles in (("Waiting", state.waiting), ("Refused", state.refused[:_REFUSALS_SHOWN])):
        if troubles:
            console.say(f"\n{heading}:")
            rows = [
                (f"{install.clock.local(at):%Y-%m-%d %H:%M}", file, cause, "") for at, file, cause in troubles
            ]
            console.print_columns(rows, left=range(4))


def main() -> None:
    """See league/background.py."""
    if sys.platform != "win32":
        os.nice(10)
    settings, lead = pickle.load(sys.stdin.buffer)
    install = Install(settings, Clock(settings.board.timezone, lambda: time.time() + lead))
    set_log_style(settings.board.timezone, settings.log.kilobytes)
    start_log(settings.data)
    try:
        with install.reading() as db:
            if not membership(db):
                return
        with suppress(Busy):
            for fault in league.sync(install, patience=0).faults:
                log.warning("league: %s", fault)
            console.rewrite_bulletins(install, "league: the")
    except Failure as failure:
        log.warning("league: %s", failure)
    except Exception:
        log.exception("league: the sync failed")


if __name__ == "__main__":
    main()
