"""`doubledealer review`: the turns in a game record that cost one seat most."""

import argparse
import json
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from tqdm import tqdm

from door.commands.options import whole_number
from door.commands.record_file import add_record, reading
from door.errors import BAD_USAGE, Failure
from engine.dallas import game as dallas
from engine.dallas import review as dallas_review
from engine.dallas.view import Investment, View
from engine.demented import review as demented_review
from engine.demented.solver import solve
from engine.money import dollars, short_dollars
from engine.records import from_record, stand_ins


class Turn(NamedTuple):
    """One costly turn, for each kind of output."""

    figures: dict[str, object]
    lines: list[str]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_record(parser)
    seats = whole_number(0, max(dallas.PLAYERS) - 1)
    parser.add_argument(
        "--seat", type=seats, metavar="N", help="whose turns (default: the record's own, or 0)"
    )
    parser.add_argument("--json", action="store_true", help="print the review as JSON")


def run(args: argparse.Namespace) -> int:
    with reading(args.file) as record:
        game, stood_in = from_record(record), stand_ins(record)
    if args.seat is None:
        own = record.get("seat")  # in a duel's record it is the duel's, and the game has only seat 0
        args.seat = own if type(own) is int and 0 <= own < len(game.totals) else 0
    if args.seat >= (seats := len(game.totals)):
        has = f"seats 0 to {seats - 1}" if seats > 1 else "only seat 0"
        raise Failure(f"--seat: there is no seat {args.seat}; this game has {has}", BAD_USAGE)
    if isinstance(game, dallas.Game):
        decisions = tqdm(
            dallas_review.decisions(game, args.seat, stood_in), unit="choice", leave=False, disable=None
        )
        name, title = "dallas", f"Dallas, seat {args.seat}"
        turns = list(map(_dallas_turn, dallas_review.costliest(map(dallas_review.judge, decisions))))
    else:
        name, title = "demented", "Demented Dealer"
        turns = list(map(_demented_turn, demented_review.costliest(game, cache(solve))))
    if args.json:
        print(json.dumps({"game": name, "seat": args.seat, "turns": [turn.figures for turn in turns]}))
        return 0
    print(f"{title}: {'what cost most' if turns else 'nothing was clearly wrong.'}")
    for turn in turns:
        print("", *turn.lines, sep="\n")
    return 0


def _dallas_turn(mistake: dallas_review.Mistake) -> Turn:
    place, turn, view, played, _ = mistake.decision
    figures = {
        "round": place.round + 1,
        "turn": turn,
        "move": place.move + 1,
        "view": _dallas_view(view),
        "played": _words(played),
        "better": _words(mistake.better),
        "why": mistake.why,
        "chance": round(mistake.chance, 4),
        "better_chance": round(mistake.better_chance, 4),
        "cost": round(mistake.cost, 4),
    }
    lines = [
        f"Round {place.round + 1}, turn {turn} (move {place.move + 1}): "
        f"the chance to win was {mistake.chance:.0%}, and could have been {mistake.better_chance:.0%}",
        *(f"  seat {seat}  {_seat(view, seat)}" for seat in range(view.players)),
        f"  row     {' '.join(_words(view.row)) or 'empty'}",
        f"  hand    {' '.join(_words(view.hand))}",
        f"  played  {'; '.join(_words(played))}",
        f"  tycoon  {'; '.join(_words(mistake.better))}",
        f"  why     {mistake.why}",
    ]
    return Turn(figures, lines)


def _dallas_view(view: View) -> dict[str, object]:
    investments = [
        it._asdict() | {"kind": it.kind.name.lower(), "cards": _words(it.cards)} for it in view.investments
    ]
    counts = ("hand_sizes", "ewing_counts", "deck_size", "ewing_deck_size", "totals", "target")
    cards = {"hand": _words(view.hand), "row": _words(view.row), "investments": investments}
    return cards | {key: getattr(view, key) for key in counts}


def _seat(view: View, seat: int) -> str:
    summary = f"{short_dollars(view.totals[seat])} banked, {view.hand_sizes[seat]} in hand"
    return "; ".join([summary, *map(_investment, view.owned_by(seat))])


def _investment(it: Investment) -> str:
    return f"#{it.number} {it.kind.label} {short_dollars(it.worth)}{' protected' * it.protected}"


def _demented_turn(slip: demented_review.Misplacement) -> Turn:
    view = slip.view
    why = (
        f"Box {slip.better} expects {slip.better_melds:.3f} melds, and box {slip.box} only {slip.melds:.3f}."
    )
    figures = {
        "round": view.number,
        "turn": slip.turn,
        "move": slip.turn,
        "view": {"blue": view.blue, "green": view.green, "red": view.red},
        "played": [slip.box],
        "better": [slip.better],
        "why": why,
        "melds": slip.melds,
        "better_melds": slip.better_melds,
        "cost": round(slip.cost, 2),
    }
    boxes = [f"[{card or '':>2}]" for card in view.green]
    lines = [
        f"Round {view.number}, card {slip.turn}: it gave up {dollars(round(slip.cost))} on average",
        *(
            f"  {view.blue[2 * y]:>2} {''.join(boxes[3 * y : 3 * y + 3])} {view.blue[2 * y + 1]}"
            for y in range(3)
        ),
        f"  played  {view.red} in box {slip.box}",
        f"  why     {why}",
    ]
    return Turn(figures, lines)


def _words(things: Iterable[object]) -> list[str]:
    return list(map(str, things))
