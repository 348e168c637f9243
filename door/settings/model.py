"""Every setting, with its default."""

from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple


class Board(NamedTuple):
    name: str = ""
    id: str = "local"
    timezone: str = ""


class Server(NamedTuple):
    host: str = "127.0.0.1"
    port: int = 2323
    encoding: str = "auto"


class Node(NamedTuple):
    port: int
    path: Path


class Gateway(NamedTuple):
    """A board that may send its callers by RLogin."""

    name: str
    addresses: tuple[str, ...]
    user_field: int = 2
    encoding: str = "auto"


class RLogin(NamedTuple):
    port: int = 0
    host: str = ""
    boards: tuple[Gateway, ...] = ()


class Door(NamedTuple):
    encoding: str = "auto"
    unknown_time_minutes: int = 60


class Limits(NamedTuple):
    callers: int = 10_000
    callers_per_address: int = 64
    silent_connections: int = 1_000
    first_key_seconds: int = 25
    login_seconds: int = 120
    idle_seconds: int = 300
    call_minutes: int = 0
    input_bytes_per_second: int = 1_024
    subnegotiation_bytes: int = 256
    output_bytes: int = 65_536
    output_seconds: int = 60
    password_tries: int = 3


class Games(NamedTuple):
    per_day: int = 0
    animations: bool = True
    art: Path | None = None
    bulletins: Path | None = None


class Settings(NamedTuple):
    data: Path
    board: Board = Board()
    server: Server = Server()
    nodes: tuple[Node, ...] = ()
    rlogin: RLogin = RLogin()
    door: Door = Door()
    limits: Limits = Limits()
    games: Games = Games()

    @property
    def store_path(self) -> Path:
        return self.data / "doubledealer.db"

    def today(self) -> date:
        """The date at the board."""
        if not self.board.timezone:
            return date.today()
        from zoneinfo import ZoneInfo

        return datetime.now(ZoneInfo(self.board.timezone)).date()
