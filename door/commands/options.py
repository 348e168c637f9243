"""The flags that several commands share."""

import argparse
from collections.abc import Callable
from pathlib import Path

from door.log import set_log_style
from door.settings import Settings, load


def whole_number(low: int, high: int | None = None, what: str = "a whole number") -> Callable[[str], int]:
    """A flag's `type`."""

    def parse(text: str) -> int:
        if text.isdecimal() and int(text) >= low and (high is None or int(text) <= high):
            return int(text)
        span = f"above {low - 1}" if high is None else f"from {low} to {high}"
        raise argparse.ArgumentTypeError(f"{text!r} is not {what} {span}")

    return parse


port = whole_number(0, 65535, "a port")


def add_data(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", type=Path, metavar="DIR", help="the folder for the store and the log")
    parser.add_argument(
        "--config", type=Path, metavar="FILE", help="the settings file (default: doubledealer.toml in DIR)"
    )


def add_encoding(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--encoding",
        type=lambda name: name.lower().replace("utf8", "utf-8"),
        choices=("auto", "cp437", "utf-8", "ascii"),
        help="the character set, for callers who have not chosen one",
    )


def data_folder(args: argparse.Namespace) -> Path:
    if args.data:
        return Path(args.data).expanduser().absolute()
    from platformdirs import user_data_path

    return user_data_path("doubledealer", appauthor=False)


def load_settings(args: argparse.Namespace) -> Settings:
    settings = load(data_folder(args), args.config)._replace(config=args.config)
    set_log_style(settings.board.timezone, settings.log.kilobytes)
    args.clock.timezone = settings.board.timezone
    return settings
