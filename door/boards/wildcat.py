"""Wildcat!: a DOS board cannot launch a native door, so each node telnets to a port of its own."""

from pathlib import PurePosixPath, PureWindowsPath

from door.boards.install import Entry, Install
from door.errors import BAD_USAGE, Failure

_PORT_BASE = 2400


def entry(install: Install) -> Entry:
    if install.io:
        raise Failure("Wildcat! reaches the game by telnet; leave out --io", BAD_USAGE)
    folder = install.board_folder or (
        PureWindowsPath("C:\\WILDCAT") if install.windows else PurePosixPath("/wildcat")
    )
    numbers = range(1, install.nodes + 1)
    ports = [f"{_PORT_BASE + n}={folder / 'WCWORK' / f'NODE{n}' / 'DOOR.SYS'}" for n in numbers]
    words = [
        *install.program,
        "serve",
        *(word for port in ports for word in ("--node", port)),
        *install.flags,
    ]
    routes = "\n".join(f"       node {n}: 127.0.0.1 port {_PORT_BASE + n}" for n in numbers)
    return Entry(f"""\
Double Dealer for Wildcat!, which this machine sees in {folder} (--board-folder changes that).

1. Keep this running on this machine:

       {install.quoted(*words)}

2. In MAKEWILD, add a multi-user door. Its batch file must run a telnet-out program of your own,
   which joins the caller to the port for %WCNODEID%:

{routes}

Each port reads its node's DOOR.SYS, so callers come in under their own names. Any process on this
machine can connect to these ports.
""")


def logon(install: Install) -> Entry:
    return Entry(
        "Wildcat! cannot run `doubledealer waiting` at logon. Callers learn of their turns in the door.\n"
    )
