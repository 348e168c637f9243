"""`doubledealer door`: one call, launched by a BBS. Whatever goes wrong, the caller sees one polite line."""

import argparse
import os
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path
from threading import Thread
from typing import Any, cast

from door.boards.dropfile import call_seconds, read_drop_file
from door.calls.signals import Stop
from door.commands import options
from door.errors import CRASHED, Failure
from door.lines import channels
from door.log import log, start_log
from dropfiles import DropFile

_GLANCE_SECONDS = 0.05
# asyncio and colorama take these if they can, for TLS and the Windows console: a tenth of the start-up.
_NO_USE_TO_A_DOOR = ("ssl",) if sys.platform == "win32" else ("ssl", "ctypes")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "path",
        type=Path,
        metavar="PATH",
        nargs="?" if os.environ.get("BBSDEV_DRP") else None,
        default=os.environ.get("BBSDEV_DRP"),
        help="the drop file, or the folder that holds it (default: $BBSDEV_DRP)",
    )
    way = parser.add_argument_group(
        "the line (by default, what the drop file says)"
    ).add_mutually_exclusive_group()
    way.add_argument("--stdio", action="store_true", help="standard input and output")
    way.add_argument("--socket", type=int, metavar="N", help="a socket inherited from the board")
    way.add_argument(
        "--connect", type=_address, metavar="PORT|PATH", help="dial this loopback port or Unix socket"
    )
    parser.add_argument(
        "--telnet",
        action=argparse.BooleanOptionalAction,
        help="whether the line is the caller's raw telnet stream (default: judged by the board)",
    )
    options.add_encoding(parser)
    options.add_data(parser)


def _address(text: str) -> int | str | None:
    if text == "-1":  # ENiGMA's {srvPort}, when its entry says stdio
        return None
    return int(text) if text.isdecimal() else text


def run(args: argparse.Namespace) -> int:
    stop = Stop()
    start_log(options.data_folder(args))
    record = channel = None
    with ExitStack() as stack:
        stack.callback(stop.ignore)
        try:
            record = read_drop_file(args.path).record
            channel = stack.enter_context(_channel(args, record))
            return _take_call(args, record, channel, stop)
        except Failure as failure:
            with suppress(Failure):
                options.load_settings(args)  # for the log's time zone and size
            log.error("%s%s", failure, _whose_call(record))
            exit_code = failure.exit_code
        except Exception:
            log.exception("the door crashed%s", _whose_call(record))
            exit_code = CRASHED
        if record is None:  # the flags alone may still say where the caller is
            with suppress(Failure):
                channel = stack.enter_context(_channel(args, None))
        _apologise(channel or channels.Stdio(), stop)
    return exit_code


def _whose_call(record: DropFile | None) -> str:
    if record is None:
        return ""
    node = "" if record.node is None else f" from node {record.node}"
    return f" ({record.alias or record.name} was turned away{node})"


def _take_call(args: argparse.Namespace, record: DropFile, channel: channels.Channel, stop: Stop) -> int:
    # Most of the start-up is these imports. By now signals are caught, and a pty has stopped echoing.
    with _withheld(_NO_USE_TO_A_DOOR):
        from door.launch import Terminal, take_call
        from door.lobby.entry import Caller

    settings = options.load_settings(args)
    seconds, note = call_seconds(record, settings.door.unknown_time_minutes)
    if note:
        log.info("%s", note)
    caller = Caller.of(record, settings.board.id, seconds)
    encoding = args.encoding or settings.door.encoding
    if encoding == "auto":
        encoding = record.encoding or "cp437"
    inherited = _handle(args, record) is not None
    raw_telnet = (inherited and record.raw_telnet) if args.telnet is None else args.telnet
    terminal = Terminal(encoding, record.ansi, (record.columns or 0, record.rows or 0), raw_telnet)
    if not isinstance(channel, channels.Socket):
        if record.format == "DOOR32.SYS" and not args.stdio:
            log.info("DOOR32.SYS offers no socket to use, so the call is on standard input and output")
        if channels.stdio_is_null():
            log.warning("standard input and output lead nowhere: a socket door needs DOOR32.SYS or --socket")
    return take_call(settings, channel, caller, terminal, stop, lambda: options.load_settings(args))


@contextmanager
def _withheld(modules: Sequence[str]) -> Iterator[None]:
    """Meanwhile these cannot be imported, as in a Python built without them."""
    absent = [name for name in modules if sys.modules.setdefault(name, cast(Any, None)) is None]
    try:
        yield
    finally:
        for name in absent:
            del sys.modules[name]


def _handle(args: argparse.Namespace, record: DropFile | None) -> int | None:
    if args.stdio or args.connect is not None:
        return None
    # Where a board has no socket to give, its placeholder for one comes out as 0, 1 or -1.
    if args.socket is not None:
        return args.socket if args.socket > 2 or channels.is_socket(args.socket) else None
    return record.socket if record else None


def _channel(args: argparse.Namespace, record: DropFile | None) -> AbstractContextManager[channels.Channel]:
    if args.connect is not None:
        return nullcontext(channels.dial(args.connect))
    handle = _handle(args, record)
    return channels.stdio() if handle is None else nullcontext(channels.inherit(handle))


def _apologise(channel: channels.Channel, stop: Stop) -> None:
    from door.calls.call import SORRY, parting_line
    from door.calls.parting import MOST_SECONDS, asking_for_a_key

    def write_and_wait() -> None:
        with suppress(OSError):
            channel.write(parting_line(asking_for_a_key(SORRY)))
            channel.read()

    # On a thread, since neither a board that has stopped reading nor a silent caller may hold us for long.
    waiter, until = Thread(target=write_and_wait, daemon=True), time.monotonic() + MOST_SECONDS
    waiter.start()
    while waiter.is_alive() and not stop.asked and time.monotonic() < until:
        waiter.join(_GLANCE_SECONDS)
