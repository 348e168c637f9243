"""Draws random Dallas positions, and the answers that a newcomer should read from each at a glance.

    python -m tests.glance FOLDER [--count 10] [--seed 0] [--charset ascii] [--crowded]

It needs ansilove. Give a reader the pictures and questions.txt, and keep answers.txt back.
"""

import argparse
import subprocess
from pathlib import Path

from ansi.charsets import CHARSETS
from ansi.painter import Painter
from door.games.dallas import seats, story
from door.games.dallas.looks import named, takes, who, whose
from door.games.dallas.tableau import Tableau
from door.ui.full import frame_of
from door.ui.step import Showing, Status
from tests.games.dallas.positions import LONG_NAMES, NAMES, crowded, mid_game, step_after

QUESTIONS = (
    "Who leads, and who is close to going out?",
    "What can you steal?",
    "What of yours can be stolen?",
    "Which of your Investments take more cards?",
    "What is in the Trading row?",
    "What did each opponent just do?",
)


def answers(view, names):
    leader, mine = seats.leader(view), view.owned_by(view.seat)
    close = [who(view, names, seat) for seat in range(view.players) if seats.is_nearly_out(view, seat)]
    prizes = [each for each in view.investments if seats.can_steal(view, each)]
    latest = {turn[0].seat: turn for turn in story.turns(view) if turn[0].seat != view.seat}
    first = "a tie" if leader is None else who(view, names, leader)
    return [
        f"leads: {first}; close: {', '.join(close) or 'nobody'}",
        ", ".join(f"{whose(view, names, each.owner)} {named(each)}" for each in prizes),
        ", ".join(named(each) for each in mine if not each.protected),
        ", ".join(named(each) for each in mine if takes(each)),
        story.by_commodity(view.row),
        " ".join(story.tell_turn(turn, view, names) for turn in latest.values()),
    ]


def draw(step, charset, path):
    frame = frame_of(Showing(step), Status("Newcomer", 41, ""))
    source = path.with_suffix(".ans")
    source.write_bytes(Painter(CHARSETS[charset]).paint(frame))
    subprocess.run(["ansilove", "-q", "-o", path, source], check=True)
    source.unlink()


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.glance")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=10)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--charset", choices=("cp437", "ascii"), default="cp437")
    parser.add_argument("--crowded", action="store_true", help="25 in the row, 14 in the hand, long names")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    key = []
    for number in range(1, args.count + 1):
        view, names = mid_game(f"{args.seed} {number}"), LONG_NAMES if args.crowded else NAMES
        view = crowded(view, f"{args.seed} {number}") if args.crowded else view
        draw(step_after(Tableau(view, names[: view.players])), args.charset, args.folder / f"{number}.png")
        key += [
            f"{number}.png",
            *(f"  {i}. {text or 'nothing'}" for i, text in enumerate(answers(view, names), 1)),
        ]
    (args.folder / "questions.txt").write_text(
        "".join(f"{i}. {text}\n" for i, text in enumerate(QUESTIONS, 1))
    )
    (args.folder / "answers.txt").write_text("\n".join(key) + "\n")


if __name__ == "__main__":
    main()
