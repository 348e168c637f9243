"""A DOS board under DOSBox. It cannot launch a native door, so a relay dials a port for each node."""

import json
import os
import secrets
from pathlib import Path
from typing import NamedTuple

from door.boards.dropfile import as_on_disk
from door.boards.launcher import SCRIPT_MARK, Launcher
from door.errors import BAD_SETTINGS, Failure
from door.files import STORE_NAME, write_whole

KEY_LENGTH = 32  # as in ddrelay.asm
NODE = "{node}"  # in a drop file's path
RECORD_NAME = "dos-board.json"  # in the data folder
BATCH_NAME, RELAY_NAME, SETTINGS_NAME = "DEALER.BAT", "DDRELAY.COM", "DDRELAY.CFG"
DRIVE = "Y"  # the last that DOSBox leaves free


class DosBoard(NamedTuple):
    """What `setup` has arranged, for `serve --dos` and `doctor` to read."""

    folder: str  # the relay's
    drop_file: str
    nodes: int
    first_port: int
    modem: int  # its COM port
    key: str

    @property
    def ports(self) -> range:
        return range(self.first_port, self.first_port + self.nodes)

    @property
    def drop_files(self) -> dict[int, Path]:
        """By port."""
        return {port: Path(self.drop_file.replace(NODE, str(n))) for n, port in enumerate(self.ports, 1)}

    def missing_folder(self) -> Path | None:
        """The one that all the drop files are under, unless it is there. A node's own may be made later."""
        folder = next(each for each in Path(self.drop_file).parents if NODE not in str(each))
        return None if os.path.isdir(as_on_disk(folder)) else folder

    def record(self) -> bytes:
        return json.dumps(self._asdict(), indent=2).encode() + b"\n"

    def relay_files(self) -> dict[str, bytes]:
        return {
            RELAY_NAME: Path(__file__).with_name(RELAY_NAME).read_bytes(),
            SETTINGS_NAME: f"{self.modem} {self.first_port} {self.nodes} {self.key}\r\n".encode(),
        }


def load(data: Path) -> DosBoard:
    """Raises Failure, which never quotes the file."""
    path = data / RECORD_NAME
    try:
        board = DosBoard(**json.loads(path.read_bytes()))
        if tuple(map(type, board)) != tuple(DosBoard.__annotations__.values()):
            raise ValueError
        if len(board.key.encode("ascii")) != KEY_LENGTH or not 0 < board.ports[0] <= board.ports[-1] < 2**16:
            raise ValueError
    except FileNotFoundError:
        cause = "no DOS board has been set up; run `doubledealer setup wildcat`, or `setup dos`"
    except OSError as error:
        cause = f"cannot be read: {error.strerror}"
    except (ValueError, TypeError, IndexError):
        cause = "damaged; run `doubledealer setup` again"
    else:
        return board
    raise Failure(f"{path}: {cause}", BAD_SETTINGS)


def key_for(data: Path) -> str:
    """The one in use, if there is one, so that a running server still knows the relay."""
    try:
        return load(data).key
    except Failure:
        return new_key()


def new_key() -> str:
    return secrets.token_hex(KEY_LENGTH // 2)


def renew_key(board: DosBoard, data: Path) -> str:
    """The relay gives its key to whatever holds a port, so a server that has taken them all changes it.

    Raises OSError, if either file may not be written.
    """
    renewed, path = board._replace(key=new_key()), Path(board.folder, SETTINGS_NAME)
    # In place, so that it keeps whatever lets DOSBox's account read it.
    with open(os.open(path, os.O_WRONLY | getattr(os, "O_NOFOLLOW", 0)), "wb") as file:
        write_whole(data / RECORD_NAME, renewed.record(), store=data / STORE_NAME)
        file.truncate(file.write(renewed.relay_files()[SETTINGS_NAME]))
    return renewed.key


def write(board: DosBoard, arguments: str, data: Path) -> None:
    """The batch file gives the relay these arguments. Only those who may read the store may read the key."""
    batch = (
        f"@ECHO OFF\r\nREM {SCRIPT_MARK}\r\n{DRIVE}:\\{RELAY_NAME} {DRIVE}:\\{SETTINGS_NAME} {arguments}\r\n"
    )
    files = {Path(board.folder, name): content for name, content in board.relay_files().items()}
    files[Path(board.folder, BATCH_NAME)] = batch.encode()
    files[data / RECORD_NAME] = board.record()
    for path, content in files.items():
        try:
            write_whole(path, content, store=data / STORE_NAME)
        except OSError as error:
            raise Failure(f"{path}: cannot be written: {error.strerror}") from None


class Door(NamedTuple):
    """What is particular to one make of board."""

    arguments: str  # the relay's, in the batch file
    steps: str  # for adding the door


ANY_BOARD = Door(
    "%1 %2",
    f"""\
Add a multi-node door that writes DOOR.SYS, and runs this in the folder where it does:

       {DRIVE}:\\{BATCH_NAME}

   From any other folder, add DOOR.SYS's full DOS name, or else the caller's COM port and the node.
   If the board can run only programs, put COMMAND /C in front.""",
)


def instructions(board: DosBoard, door: Door, launcher: Launcher) -> str:
    last = board.ports[-1]
    return f"""\
Double Dealer for a DOS board under DOSBox, with nodes 1 to {board.nodes} (--nodes changes that).

1. Keep this running on this machine:

       {launcher.quoted(*launcher.program, "serve", "--dos", *launcher.flags)}

   It takes ports {board.first_port} to {last} on 127.0.0.1, from the relay alone. For node 1 it reads
   {board.drop_files[board.first_port]}
   Like any server, it also takes telnet calls on server.port, by default 2323 on 127.0.0.1.

2. Add these lines to each node's DOSBox settings, with the mount before the board starts, and restart it:

       [serial]
       serial{board.modem}=modem listenport:0

       [autoexec]
       mount {DRIVE} "{board.folder}"

   Leave the caller's own serial line as it is. If that is a modem, add S2=255 to the board's modem
   string, or it will swallow each + on the screen. If it is a nullmodem, txdelay:1 makes keys quicker.

3. {door.steps}

{SETTINGS_NAME} holds the ports' key, which the server changes at each start, so do not copy it.
Keep drive {DRIVE}: out of the board's file areas.
"""
