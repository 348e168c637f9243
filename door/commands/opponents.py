"""`doubledealer opponents`: list the Dallas ladder, weakest first."""

import argparse
import json

from engine.dallas.ladder import LADDER

_KEYS = ("bot", "name", "rating", "points", "style")
_LINE = "{:10}  {:8}  {:>6}  {:>6}  {}"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the list as JSON")


def run(args: argparse.Namespace) -> int:
    rungs = [{key: getattr(rung, key) for key in _KEYS} for rung in LADDER]
    if args.json:
        print(json.dumps(rungs))
    else:
        print(_LINE.format(*_KEYS), *(_LINE.format(*rung.values()) for rung in rungs), sep="\n")
    return 0
