"""Taking calls: `serve`, `door` and `play`.

Most of a start-up is imports. Each command makes its own once signals are caught and a pty has stopped
echoing, so that a door never pays for the server's.
"""

import locale
import os
import sys
import time
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from contextlib import AbstractContextManager, ExitStack, nullcontext, suppress
from pathlib import Path
from threading import Thread

from door.boards.dropfile import Found, call_seconds, read_drop_file
from door.calls.signals import Stop
from door.commands import options
from door.errors import CRASHED, Failure
from door.lines import channels
from door.log import LOG_NAME, log, start_log
from door.settings import Settings
from door.settings.model import ANY_PORT, Node
from dropfiles import DropFile
from dropfiles.record import EitherLine

_GLANCE_SECONDS = 0.05
_CONSOLE = (
    "console"  # as a board's id, so that nobody at this keyboard is taken for one of the board's callers
)


def add_serve(parser: ArgumentParser) -> None:
    parser.add_argument("--host", metavar="H", help="the address to listen on (default: 127.0.0.1)")
    parser.add_argument(
        "--port", type=options.port, metavar="P", help="the port (default: 2323; 0 takes a free one)"
    )
    parser.add_argument(
        "--ssh-port",
        type=options.port,
        metavar="P",
        help="a port for SSH (default: none; 0 takes a free one)",
    )
    parser.add_argument(
        "--web-port",
        type=options.port,
        metavar="P",
        help="a port for the web page (default: none; 0 takes a free one)",
    )
    parser.add_argument(
        "--node",
        type=_node,
        action="append",
        default=[],
        metavar="PORT=PATH",
        help="a further port, on loopback, for the BBS node whose drop file is at PATH; may be repeated",
    )
    parser.add_argument(
        "--dos", action="store_true", help="open the node ports that `setup wildcat` or `setup dos` arranged"
    )
    options.add_encoding(parser)
    options.add_data(parser)


def _node(text: str) -> Node:
    port, _, path = text.partition("=")
    if not path:
        raise ArgumentTypeError(f"{text!r} should be PORT=PATH, such as 2401=/bbs/node1/DOOR.SYS")
    return Node(options.port(port), Path(path).expanduser().absolute())


def run_serve(args: Namespace) -> int:
    stop = Stop(unless_ignored=True)
    import asyncio

    from door.boards import dos
    from door.server.server import serve

    settings = _server_settings(args)
    board = dos.load(settings.data) if args.dos else None
    start_log(settings.data, echo=True)
    asyncio.run(serve(settings, stop, lambda: _server_settings(args), args.clock, args.shuffler, board))
    return 0


def _server_settings(args: Namespace) -> Settings:
    """The file's, with the flags laid over them."""
    settings = options.load_settings(args)
    given = {
        name: value for name in ("host", "port", "encoding") if (value := getattr(args, name)) is not None
    }
    if args.encoding:
        settings = settings._replace(door=settings.door._replace(encoding=args.encoding))  # for node ports
    if args.ssh_port is not None:
        settings = settings._replace(ssh=settings.ssh._replace(port=args.ssh_port or ANY_PORT))
    if args.web_port is not None:
        settings = settings._replace(web=settings.web._replace(port=args.web_port or ANY_PORT))
    overridden = {node.port for node in args.node}
    nodes = (*(node for node in settings.nodes if node.port not in overridden), *args.node)
    return settings._replace(server=settings.server._replace(**given), nodes=nodes)


def add_door(parser: ArgumentParser) -> None:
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
        action=BooleanOptionalAction,
        help="whether the line is the caller's raw telnet stream (default: judged by the board)",
    )
    options.add_encoding(parser)
    options.add_data(parser)


def _address(text: str) -> int | str | None:
    if text == "-1":  # ENiGMA's {srvPort}, when its entry says stdio
        return None
    return int(text) if text.isdecimal() else text


def run_door(args: Namespace) -> int:
    """Whatever goes wrong, the caller sees one polite line."""
    stop = Stop()
    start_log(options.data_folder(args))
    record = channel = None
    with ExitStack() as stack:
        stack.callback(stop.ignore)
        try:
            found = read_drop_file(args.path)
            record = found.record
            channel = stack.enter_context(_channel(args, record))
            return _take_call(args, found, channel, stop)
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


def _take_call(args: Namespace, found: Found, channel: channels.Channel, stop: Stop) -> int:
    from door.launch import Terminal, take_call
    from door.lobby.entry import Caller

    settings = options.load_settings(args)
    record = found.record
    seconds, note = call_seconds(record, settings.door.unknown_time_minutes)
    if note:
        log.info("%s", note)
    caller = Caller.of(found, settings.board.id, seconds)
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
    return take_call(
        settings,
        channel,
        caller,
        terminal,
        stop,
        lambda: options.load_settings(args),
        args.clock,
        args.shuffler,
    )


def _handle(args: Namespace, record: DropFile | None) -> int | None:
    if args.stdio or args.connect is not None:
        return None
    if isinstance(record, EitherLine) and channels.stdio_is_our_own_pty():
        return None
    # Where a board has no socket to give, its placeholder for one comes out as 0, 1 or -1.
    if args.socket is not None:
        return args.socket if args.socket > 2 or channels.is_socket(args.socket) else None
    return record.socket if record else None


def _channel(args: Namespace, record: DropFile | None) -> AbstractContextManager[channels.Channel]:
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


def add_play(parser: ArgumentParser) -> None:
    parser.add_argument("--name", help="the player (default: your login name)")
    parser.add_argument("--plain", action="store_true", help="plain scrolling text, with no escape codes")
    options.add_encoding(parser)
    options.add_data(parser)


def run_play(args: Namespace) -> int:
    stop = Stop()
    from door.launch import Terminal, take_call
    from door.lines.line import Way
    from door.lobby.entry import Caller

    settings = options.load_settings(args)
    # Nobody is waiting for this line, so there is no call to end for idleness.
    settings = settings._replace(limits=settings.limits._replace(idle_seconds=0))
    start_log(settings.data)
    caller = Caller(_CONSOLE, None, args.name or _login_name(), None, None)
    encoding = args.encoding if args.encoding not in (None, "auto") else _local_encoding()
    terminal = Terminal(encoding, ansi=not args.plain and os.environ.get("TERM") != "dumb", way=Way.CONSOLE)
    with channels.stdio() as channel:
        exit_code = take_call(
            settings,
            channel,
            caller,
            terminal,
            stop,
            lambda: options.load_settings(args),
            args.clock,
            args.shuffler,
        )
    stop.ignore()
    if exit_code:
        print(f"The log is {settings.data / LOG_NAME}", file=sys.stderr)
    return exit_code


def _login_name() -> str:
    import getpass

    try:
        return getpass.getuser()
    except (KeyError, OSError, ImportError):
        return "Player"


def _local_encoding() -> str:
    if sys.platform == "win32":
        return "utf-8"
    # Not getpreferredencoding, which says UTF-8 even under LC_ALL=C.
    return "utf-8" if locale.getencoding().lower().replace("-", "") == "utf8" else "ascii"
