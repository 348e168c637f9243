"""Printing the Gazette, and looking after its boasts."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from datetime import date
from textwrap import fill

from door.admin.install import Install
from door.admin.room import every_boast, remove_boast
from door.catalog import GAMES, scorebook
from door.commands import console, options
from door.errors import Failure
from door.gazette import issue as issues
from door.gazette.front_page import front_page
from door.gazette.reporting import DAY
from door.matches.dailies import play_house
from door.store import dailies, gazette, room
from door.store.errors import StoreError
from door.ui import spoken

_WIDTH = 79


def add_gazette(parser: ArgumentParser) -> None:
    parser.add_argument("--day", type=_day, metavar="DATE", help="a back number, as in 2026-03-14")
    parser.add_argument("--json", action="store_true", help="print the stories as JSON")
    options.add_data(parser)
    parser.set_defaults(action=_print)
    actions = parser.add_subparsers(title="actions", metavar="ACTION")
    listing = console.add_action(actions, "boasts", _boasts, "list the boasts, or remove one")
    listing.add_argument(
        "--remove",
        type=options.whole_number(1, 2**63 - 1),
        default=None,
        metavar="N",
        help="as the list numbers it",
    )


def run_gazette(args: Namespace) -> int:
    args.action(args, console.install(args))
    return 0


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a date such as 2026-03-14") from None


def _print(args: Namespace, install: Install) -> None:
    with install.reading() as db:
        today = install.today()
        day, first = args.day or today, min(gazette.first_day(db) or today, today)
        if not first <= day <= today:
            raise Failure(f"There is no Gazette for {day}. Its numbers run from {first} to {today}.")
        unplayed = issues.unplayed_by_house(db, GAMES, day)
    for game in unplayed:
        with suppress(StoreError):  # a store that cannot be written may still be read
            _have_the_house_play(install, game, day - DAY)
    with install.reading() as db:
        issue = issues.for_day(db, GAMES, install.clock, day)
        notice = room.orders(db, install.now()).pinned if day == today else ""
    articles = issue.articles(install.settings.tables.chat)
    if args.json:
        stories = [
            {"kind": each.wording.kind, "players": each.wording.players, "text": each.text}
            for each in articles
        ]
        console.print_json({"day": day.isoformat(), "stories": stories})
        return
    page = front_page(issue, articles, install.settings.board.name, notice=notice)
    paragraphs = spoken.paragraphs([page])
    console.say(
        "\n\n".join("\n".join(fill(line, _WIDTH) for line in each.splitlines()) for each in paragraphs)
    )


def _have_the_house_play(install: Install, game: str, day: date) -> None:
    with install.writing() as db:
        daily = dailies.deal(db, scorebook(), game, day)
    house = play_house(GAMES[game].match, daily)
    with install.writing() as db:
        dailies.note_house(db, daily, house)


def _boasts(args: Namespace, install: Install) -> None:
    if args.remove:
        console.say(remove_boast(install, args.remove))
        console.rewrite_bulletins(install)
        return
    rows = [
        [str(each.id), str(date.fromisoformat(each.day) + DAY), f"#{each.player}", each.name, each.text]
        for each in every_boast(install)
    ]
    if rows:
        console.print_columns([["Boast", "Paper", "Player", "Name", "Said"], *rows], left=(1, 3, 4))
    else:
        console.say("There are no boasts.")
