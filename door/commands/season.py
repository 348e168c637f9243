"""`doubledealer season`: crown the leaders, and begin fresh season tables."""

import argparse

from door.commands import bulletins, console, orders
from door.commands.options import add_data, load_settings
from door.rankings import score_text
from door.store import scores, seasons


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", nargs="+", help="what the season that begins now is called")
    parser.add_argument("-y", "--yes", action="store_true", help=argparse.SUPPRESS)  # it never asks
    add_data(parser)


def run(args: argparse.Namespace) -> int:
    settings = load_settings(args)
    with orders.standing_order(settings) as db:
        ended, begun = seasons.begin(db, " ".join(args.name), settings.today())
        champions = scores.champions(db, ended)
    orders.done(settings, f'The season "{begun.name}" has begun.')
    if champions:
        console.say("These go into the hall of fame:")
        console.print_columns(
            [line for honour in champions for line in score_text.hall_cells(honour)], (0, 1, 2)
        )
    bulletins.rewrite(settings)
    return 0
