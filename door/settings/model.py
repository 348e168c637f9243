"""Every setting, declared once: `name: Annotated[type, check, comment] = default`.

The reader, `doubledealer config` and the tables in docs/sysops/settings.md all come from these lines; after a
change, `python -m tests.settings.manual` rewrites the last. A field with no default must be given. A
table is `Annotated[Model, comment]`, and one that may be repeated `Annotated[tuple[Model, ...], comment,
example]`. Add fields at the end of their class.
"""

from pathlib import Path
from typing import Annotated, NamedTuple

from door.files import BACKUPS_NAME, STORE_NAME
from door.settings import values
from door.settings.values import Number

_MANY = 1_000_000
_COUNT = Number(1, _MANY)
_MINUTES = Number(0, 24 * 60)
_SECONDS = Number(1, 24 * 60 * 60)
_PORT = Number(0, 65535)
_ENCODINGS = "auto, cp437, utf-8 or ascii."


class Board(NamedTuple):
    name: Annotated[str, values.text, "Shown on screens and bulletins."] = ""
    id: Annotated[
        str,
        values.name,
        "The key that door and node callers' players belong to. Changing it starts a new set of players.",
    ] = "local"
    timezone: Annotated[
        str, values.timezone, 'Decides midnight, like "America/Chicago". Empty: this system\'s zone.'
    ] = ""


class Server(NamedTuple):
    host: Annotated[
        str, values.host, 'The address to listen on. "0.0.0.0" takes calls from other machines.'
    ] = "127.0.0.1"
    port: Annotated[int, _PORT, "0: any free port."] = 2323
    encoding: Annotated[str, values.encoding, f"{_ENCODINGS} auto detects each caller's."] = "auto"


class Node(NamedTuple):
    port: Annotated[int, Number(1, 65535), "Any process on this machine can connect to it."]
    path: Annotated[Path, values.path, "The node's drop file, or the folder that holds it."]


class Gateway(NamedTuple):
    """A board that may send its callers by RLogin."""

    name: Annotated[str, values.name, "Its callers' players belong to this name."]
    addresses: Annotated[
        tuple[str, ...],
        values.addresses,
        "IP addresses or CIDR networks. They are exempt from callers_per_address.",
    ]
    user_field: Annotated[
        int,
        Number(1, 2),
        "Which RLogin field holds the user, 1 or 2. The other may be a password: never kept.",
    ] = 2
    encoding: Annotated[str, values.encoding, _ENCODINGS] = "auto"


class RLogin(NamedTuple):
    port: Annotated[int, _PORT, "0: off."] = 0
    host: Annotated[str, values.host_or_empty, "The address to listen on. Empty: server.host."] = ""
    boards: Annotated[
        tuple[Gateway, ...],
        "A board that may send its callers. Repeat the table for each.",
        Gateway("Copper Kettle", ("192.0.2.7",)),
    ] = ()


class Door(NamedTuple):
    encoding: Annotated[
        str, values.encoding, f"{_ENCODINGS} auto: the drop file's, else cp437; node ports detect it."
    ] = "auto"
    unknown_time_minutes: Annotated[
        int, _MINUTES, "The call's length when the drop file has no usable time. 0: no limit."
    ] = 60
    sysop_level: Annotated[
        int,
        Number(0, _MANY),
        "A door's caller with this security level or more gets the sysop's menu. Not on node ports. 0: off.",
    ] = 0


class Limits(NamedTuple):
    callers: Annotated[int, _COUNT, "Callers at once, in all."] = 10_000
    callers_per_address: Annotated[int, _COUNT, "Callers at once from one address."] = 64
    silent_connections: Annotated[
        int, _COUNT, "Connections not yet logged in. They take no seat; a new one pushes out an old one."
    ] = 1_000
    first_key_seconds: Annotated[int, _SECONDS, "Time for a new connection to press any key."] = 25
    login_seconds: Annotated[int, _SECONDS, "Time for a new connection to log in."] = 120
    idle_seconds: Annotated[int, _SECONDS, "Time without a key before a call is ended."] = 300
    call_minutes: Annotated[int, _MINUTES, "A call's length by telnet, SSH, web or RLogin. 0: no limit."] = 0
    input_bytes_per_second: Annotated[
        int, Number(16, _MANY), "What a caller may send. Bursts of 8 seconds' worth pass."
    ] = 1_024
    subnegotiation_bytes: Annotated[int, Number(16, 65_536), "The longest telnet subnegotiation."] = 256
    output_bytes: Annotated[
        int, Number(4_096, 64 * 2**20), "Output that may wait for a caller who does not read."
    ] = 65_536
    output_seconds: Annotated[int, _SECONDS, "How long that output may wait."] = 60
    password_tries: Annotated[int, Number(1, 100), "Password tries on one connection."] = 3
    calls_per_minute: Annotated[int, Number(0, _MANY), "How often one address may call. 0: no limit."] = 300
    registrations_per_hour: Annotated[int, Number(0, _MANY), "New players from one address. 0: no limit."] = (
        60
    )


class Games(NamedTuple):
    per_day: Annotated[
        int,
        Number(0, _MANY),
        "New games for each player each day. 0: no limit. The Daily Deal and resumed games do not count.",
    ] = 0
    animations: Annotated[bool, values.flag, "Whether animations are on for a player who has not chosen."] = (
        True
    )
    art: Annotated[
        Path | None, values.path_or_empty, "A folder of .ans files to use in place of ours. Empty: none."
    ] = None
    bulletins: Annotated[
        Path | None, values.path_or_empty, "A folder to write score bulletins in. Empty: none are written."
    ] = None
    mouse: Annotated[bool, values.flag, "Whether the mouse is on for a player who has not chosen."] = True


class Room(NamedTuple):
    registration: Annotated[bool, values.flag, "Whether a caller may make a new account."] = True
    guests: Annotated[bool, values.flag, "Whether a caller may play without one."] = True
    reserved_names: Annotated[
        tuple[str, ...], values.names, "No new account may take these, or their lookalikes. Add your own."
    ] = ("Sysop", "Co-Sysop", "Admin", "Double Dealer")
    reserve_bot_names: Annotated[bool, values.flag, "Whether the opponents' names are reserved too."] = True
    link_codes: Annotated[
        bool, values.flag, "Whether a player may get a one-time code that signs in a browser or an SSH key."
    ] = False


class Log(NamedTuple):
    kilobytes: Annotated[
        int, Number(16, _MANY), "The most that doubledealer.log and doubledealer.log.1 hold together."
    ] = 1_024


ANY_PORT = -1  # for a port where 0 in the file means off, and 0 on the command line a free one


class Web(NamedTuple):
    port: Annotated[int, _PORT, "0: off."] = 0
    public_url: Annotated[
        str, values.url_or_empty, 'Where callers find the page, like "https://cards.example.org": for links.'
    ] = ""
    certificate: Annotated[Path | None, values.path_or_empty, "A PEM file, for TLS. Empty: no TLS."] = None
    key: Annotated[Path | None, values.path_or_empty, "Its private key. Empty: in the same file."] = None
    proxies: Annotated[
        tuple[str, ...], values.addresses_or_none, "Addresses whose X-Forwarded-For is believed."
    ] = ()
    origins: Annotated[
        tuple[str, ...], values.origins, 'Sites that may open the raw WebSocket, like "https://example.org".'
    ] = ()
    host: Annotated[
        str,
        values.host_or_empty,
        "The address to listen on. Empty: server.host, or loopback if all proxies are there and no origins.",
    ] = ""


class Tables(NamedTuple):
    chat: Annotated[str, values.chat, "free, phrases (only the stock ones) or off."] = "free"
    slow_hours: Annotated[
        int,
        Number(1, 90 * 24),
        "The time for a turn at a slow table, and for a duel. Open tables keep theirs.",
    ] = 72
    per_player: Annotated[int, Number(1, 1_000), "Tables that a player may be at."] = 10
    notify: Annotated[
        tuple[str, ...],
        values.command,
        "A program and its arguments, run when a table comes to wait on a player who is not on.",
    ] = ()


class Ssh(NamedTuple):
    port: Annotated[int, _PORT, "0: off."] = 0
    host: Annotated[str, values.host_or_empty, "The address to listen on. Empty: server.host."] = ""


class Backups(NamedTuple):
    daily: Annotated[bool, values.flag, "Whether a server or door makes one each day."] = True
    folder: Annotated[
        Path | None,
        values.path_or_empty,
        "Where they go, best on another disk. Empty: backups, in the data folder.",
    ] = None


class League(NamedTuple):
    inbound: Annotated[
        Path | None, values.path_or_empty, "Where the mailer puts files. Only the league's are touched."
    ] = None
    outbound: Annotated[
        tuple[Path, ...], values.paths, "A folder for each link, whose files the mailer sends there."
    ] = ()


class Settings(NamedTuple):
    data: Path
    board: Annotated[Board, "Your board."] = Board()
    server: Annotated[Server, "The telnet server: doubledealer serve."] = Server()
    nodes: Annotated[
        tuple[Node, ...],
        "A loopback telnet port for a BBS node, whose drop file names the caller. Repeat the table for each.",
        Node(2401, Path("/bbs/node1/DOOR.SYS")),
    ] = ()
    rlogin: Annotated[RLogin, "RLogin, to be a door server for other boards."] = RLogin()
    door: Annotated[Door, "Calls that come with a drop file: doubledealer door, and node ports."] = Door()
    limits: Annotated[Limits, "What one caller, or a crowd, may use."] = Limits()
    games: Annotated[Games, "The games."] = Games()
    room: Annotated[
        Room, "Who may come in by telnet, SSH or the web. A board vouches for its own callers."
    ] = Room()
    log: Annotated[Log, "The log, in the data folder."] = Log()
    web: Annotated[Web, "The web page and the raw WebSocket."] = Web()
    tables: Annotated[Tables, "Callers playing each other."] = Tables()
    ssh: Annotated[Ssh, "SSH, which needs the extra of that name."] = Ssh()
    backups: Annotated[Backups, "Dated copies of the store: seven daily and four weekly."] = Backups()
    league: Annotated[League, "The mailer's folders, for a league between boards."] = League()
    config: Path | None = None  # the file that --config names

    @property
    def store_path(self) -> Path:
        return self.data / STORE_NAME

    @property
    def backups_folder(self) -> Path:
        return self.backups.folder or self.data / BACKUPS_NAME

    @property
    def site(self) -> str:
        """The page's address, or nothing if that is not known."""
        web, host = self.web, self.web.host or self.server.host
        site = web.public_url
        if not site and web.port > 0 and not web.proxies and host != "0.0.0.0" and ":" not in host:
            site = f"{'https' if web.certificate else 'http'}://{host}:{web.port}"
        return site
