"""`doubledealer serve`: the telnet server."""

import argparse
import asyncio
from pathlib import Path

from door.calls.signals import Stop
from door.commands import options
from door.log import start_log
from door.settings import Settings
from door.settings.model import ANY_PORT, Node


def add_arguments(parser: argparse.ArgumentParser) -> None:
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
    options.add_encoding(parser)
    options.add_data(parser)


def _node(text: str) -> Node:
    port, _, path = text.partition("=")
    if not path:
        raise argparse.ArgumentTypeError(f"{text!r} should be PORT=PATH, such as 2401=/bbs/node1/DOOR.SYS")
    return Node(options.port(port), Path(path).expanduser().absolute())


def run(args: argparse.Namespace) -> int:
    stop = Stop(unless_ignored=True)
    from door.server.server import serve  # slow, and --help has no need of it

    settings = _settings(args)
    start_log(settings.data, echo=True)
    asyncio.run(serve(settings, stop, lambda: _settings(args)))
    return 0


def _settings(args: argparse.Namespace) -> Settings:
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
