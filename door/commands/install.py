"""Installing: `setup`, `config`, `check` and `doctor`."""

import json
import os
import sys
import sysconfig
from argparse import ArgumentParser, Namespace
from functools import partial
from itertools import count
from pathlib import Path
from textwrap import fill

from door.admin import data_folder, doctor
from door.admin.install import Install
from door.boards import dos, enigma, mystic, synchronet, talisman, wildcat, wwiv
from door.boards.dropfile import Found, call_seconds, read_drop_file
from door.boards.launcher import SCRIPT_MARK, Entry, Launcher
from door.commands import console, options
from door.errors import BAD_INPUT, BAD_USAGE, Failure
from door.files import write_whole
from door.settings import Settings, settings_path
from door.settings.listeners import listeners
from door.settings.writer import as_toml, relative_to
from door.text import escaped
from door.version import VERSION
from dropfiles.parsing import SYSOP_LEVEL

_BOARDS = {
    "synchronet": synchronet,
    "mystic": mystic,
    "enigma": enigma,
    "wwiv": wwiv,
    "talisman": talisman,
}
_DOS_BOARDS = {"wildcat": wildcat.DOOR, "dos": dos.ANY_BOARD}
_WINDOWS = sys.platform == "win32"
_MOST_NODES = 250


def add_setup(parser: ArgumentParser) -> None:
    parser.epilog = (
        "It makes the data folder and the store. Where the board cannot take the whole command line, "
        "a launch script is written too, and for a DOS board a relay and its batch file. "
        "The board's own files are never touched."
    )
    parser.add_argument("board", type=str.lower, choices=[*_BOARDS, *_DOS_BOARDS])
    parser.add_argument(
        "--io",
        choices=("stdio", "socket"),
        help="the kind of line, where the board has both (default: socket)",
    )
    parser.add_argument(
        "--script",
        type=Path,
        metavar="FILE",
        help="use a launch script, and write it here (default: in the data folder, if one is needed)",
    )
    parser.add_argument(
        "--board-folder",
        type=Path,
        metavar="DIR",
        help="for wildcat and talisman: where the board is installed",
    )
    relay = parser.add_argument_group("for wildcat, and dos: any other DOS board that writes DOOR.SYS")
    relay.add_argument(
        "--drop-file",
        type=Path,
        metavar="PATH",
        help=f"where this machine sees DOOR.SYS, with {dos.NODE} for the node's number; dos needs it",
    )
    relay.add_argument(
        "--nodes",
        type=options.whole_number(1, _MOST_NODES),
        default=4,
        metavar="N",
        help="how many (default: 4)",
    )
    relay.add_argument(
        "--first-port",
        type=options.whole_number(1, 2**16 - _MOST_NODES, "a port"),
        default=2401,
        metavar="P",
        help="node 1's port; the others follow it (default: 2401)",
    )
    relay.add_argument(
        "--modem",
        type=options.whole_number(1, 4, "a COM port"),
        default=4,
        metavar="N",
        help="a COM port that the board does not use, for the relay (default: 4)",
    )
    relay.add_argument(
        "--relay-folder",
        type=Path,
        metavar="DIR",
        help="where to write the relay, for DOSBox to mount (default: dos, in the data folder)",
    )
    options.add_data(parser)


def run_setup(args: Namespace) -> int:
    install = console.install(args)  # a mistake in the settings shows now, and not to the first caller
    data = install.settings.data
    flags = ("--data", str(data), *(("--config", str(_absolute(args.config))) if args.config else ()))
    script = _absolute(args.script) if args.script else data / f"{args.board}.{'bat' if _WINDOWS else 'sh'}"
    folder = _absolute(args.board_folder) if args.board_folder else None
    launcher = Launcher(_program(), flags, script, _WINDOWS, bool(args.script), args.io, folder)
    for path in (*launcher.program, *flags, str(script), str(folder)):
        if not path.isprintable():
            raise Failure(f"{path!a}: no board can take a path with such a character in it")
    if args.board in _DOS_BOARDS:
        return _set_up_dos(args, install, launcher, folder)
    board = _BOARDS[args.board]
    entry: Entry = board.entry(launcher)
    if args.script and not entry.script:
        raise Failure(f"the entry for {args.board} never needs a script; leave out --script", BAD_USAGE)
    if entry.script:
        _refuse_to_replace(script)
    notes = data_folder.prepare(install, folder)
    texts = [_installed(entry, launcher)]
    try:
        texts.append(_installed(board.logon(launcher.at_logon()), launcher.at_logon()))
    except Failure as failure:  # the door does without it
        print(f"There is no entry for the line at logon: {failure}", file=sys.stderr)
    print("\n".join(texts), end="")
    if not install.settings.door.sysop_level:
        notes.append(doctor.HOW_TO_BE_SYSOP)
    print(*notes, sep="\n", file=sys.stderr)
    return 0


def _set_up_dos(args: Namespace, install: Install, launcher: Launcher, board_folder: Path | None) -> int:
    data, door = install.settings.data, _DOS_BOARDS[args.board]
    if args.io or args.script:
        raise Failure("a DOS board reaches the game by its relay; leave out --io and --script", BAD_USAGE)
    folder = _absolute(args.relay_folder) if args.relay_folder else data / "dos"
    if '"' in str(folder) or not str(folder).isprintable():
        raise Failure(f"{str(folder)!a}: DOSBox cannot mount such a path; see --relay-folder")
    drop_file = _dos_drop_file(args, board_folder)
    board = dos.DosBoard(
        str(folder), str(drop_file), args.nodes, args.first_port, args.modem, dos.key_for(data)
    )
    for each in listeners(install.settings):
        if each.port in board.ports:
            cure = "take it out of the settings, or choose another --first-port"
            raise Failure(f"{each.key} is {each.port}, which a node needs; {cure}", BAD_USAGE)
    _refuse_to_replace(folder / dos.BATCH_NAME, "--relay-folder")
    notes = data_folder.prepare(install, board_folder)
    dos.write(board, door.arguments, data)
    print(dos.instructions(board, door, launcher), end="")
    notes.insert(
        0, f"Wrote the relay and its batch file in {folder}, which DOSBox's account must be able to read"
    )
    if missing := board.missing_folder():
        notes.append(f"Warning: there is no folder {missing}. Check --board-folder or --drop-file.")
    notes.append(f"No security level counts on a node port. For the sysop's menu, {doctor.SYSOP_BY_ACCOUNT}")
    print(*notes, sep="\n", file=sys.stderr)
    return 0


def _dos_drop_file(args: Namespace, board_folder: Path | None) -> Path:
    example = f"such as --drop-file '/dos/bbs/node{dos.NODE}/DOOR.SYS'"
    if not args.drop_file:
        if args.board == "wildcat":
            return wildcat.drop_file(board_folder)
        raise Failure(f"say where this machine sees the board's DOOR.SYS, {example}", BAD_USAGE)
    if args.nodes > 1 and dos.NODE not in str(args.drop_file):  # or callers could get each other's games
        raise Failure(f"each node needs a drop file of its own, {example}; or give --nodes 1", BAD_USAGE)
    return _absolute(args.drop_file)


def _installed(entry: Entry, launcher: Launcher) -> str:
    if entry.script:
        _write_script(Path(launcher.script), entry.script)
        print(f"Wrote the launch script {launcher.script}", file=sys.stderr)
    return entry.text


def _absolute(path: Path) -> Path:
    return path.expanduser().absolute()


def _program() -> tuple[str, ...]:
    """Links are not followed: pipx's is the short, lasting name, and a venv's Python is one."""
    name = "doubledealer.exe" if _WINDOWS else "doubledealer"
    called = Path(sys.argv[0]).absolute()
    folders = [called.parent] if called.stem.lower() == "doubledealer" else []
    for folder in (*folders, Path(sysconfig.get_path("scripts"))):
        if (folder / name).is_file():
            return (str(folder / name),)
    return (sys.executable, "-P", "-m", "door")  # -P: a board's own folder may well hold a "door"


def _refuse_to_replace(path: Path, flag: str = "--script") -> None:
    """Unless it is a script of ours."""
    try:
        if path.exists() and not (path.is_file() and SCRIPT_MARK.encode() in path.read_bytes()):
            raise Failure(f"{path}: something else is there, so nothing was written; see {flag}")
    except OSError as error:
        raise Failure(f"{path}: cannot be written: {error.strerror}") from None


def _write_script(path: Path, text: str) -> None:
    _refuse_to_replace(path)
    try:
        # cmd.exe reads a batch file in the console's code page.
        content = text.replace("\n", "\r\n").encode("oem") if _WINDOWS else text.encode()
        write_whole(path, content)
        path.chmod(0o755)
    except OSError as error:
        raise Failure(f"{path}: cannot be written: {error.strerror}") from None
    except UnicodeError:
        raise Failure(f"{path}: a batch file cannot hold these paths; use plain letters in them") from None


def add_config(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--write", action="store_true", help="write the file where it belongs, keeping the values that it has"
    )
    options.add_data(parser)


def run_config(args: Namespace) -> int:
    data = options.data_folder(args)
    path = settings_path(data, args.config)
    if args.write:
        settings = options.load_settings(args) if os.path.lexists(path) else Settings(data)
        _write_settings(path, as_toml(relative_to(path.parent, settings)).encode())
        if not args.config and not settings.store_path.exists():
            print(f"There is no store in {data}: check --data, or run `doubledealer setup`.", file=sys.stderr)
        return 0
    if _is_stdout(path):
        if path.stat().st_size:
            raise Failure(f"{path}: appending would give every table twice; use --write", BAD_USAGE)
        # The shell emptied it before we started, so the loss can only be owned up to.
        note = f"{path} now holds the defaults: `>` empties a file before it can be read. --write does not."
    elif path.exists():
        note = f"Settings are read from {path}"
    else:
        note = f"These are the defaults. To change them, add --write and edit {path}"
    # The file must be UTF-8 whatever the console is, and ASCII is both.
    ascii_only = (sys.stdout.encoding or "").lower() != "utf-8"
    print(as_toml(options.load_settings(args), ascii_only), end="", flush=True)
    print(note, file=sys.stderr)
    return 0


def _write_settings(path: Path, content: bytes) -> None:
    """The file that was there is kept, for the sysop's own comments."""
    real = path.resolve()
    try:
        if not real.exists():
            write_whole(real, content)
        elif (before := real.read_bytes()) != content:
            names = (path.with_name(f"{path.name}.old{n if n > 1 else ''}") for n in count(1))
            kept, mode = (
                next(name for name in names if not os.path.lexists(name)),
                real.stat().st_mode & 0o777,
            )
            write_whole(kept, before, mode)
            write_whole(real, content, mode)
            real.chmod(mode)  # whatever the umask
            console.say(f"The file as it was is {kept}")
    except OSError as error:
        raise Failure(f"{path}: cannot be written: {error.strerror}") from None
    console.say(f"The settings are in {path}")


def _is_stdout(path: Path) -> bool:
    try:
        return path.is_file() and os.path.samestat(path.stat(), os.fstat(sys.stdout.fileno()))
    except OSError:
        return False


def add_check(parser: ArgumentParser) -> None:
    parser.add_argument("path", type=Path, metavar="PATH", help="a drop file, or the folder that holds it")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    options.add_data(parser)


def run_check(args: Namespace) -> int:
    found = read_drop_file(args.path)
    if args.json:
        print(
            json.dumps({**found.record._asdict(), "level": _level(found), "path": str(found.path)}, indent=2)
        )
        return 0
    for label, value in _rows(found, options.load_settings(args).door.unknown_time_minutes):
        if value is not None:
            print(f"{label:<13}{escaped(str(value), sys.stdout.encoding or 'ascii')}")
    return 0


def _level(found: Found) -> int | str:
    return "sysop" if found.level == SYSOP_LEVEL else found.level


def _rows(found: Found, unknown_minutes: int) -> list[tuple[str, object]]:
    record = found.record
    seconds, note = call_seconds(record, unknown_minutes)
    stream = "raw telnet" if record.raw_telnet else "clean"
    return [
        ("File", found.path),
        ("Format", record.format),
        ("Board", record.board_name),
        ("Name", record.name),
        ("Alias", record.alias),
        ("User number", record.user_number),
        ("Node", record.node),
        ("Level", _level(found)),
        ("Time left", "no limit" if seconds is None else f"{seconds // 60} min {seconds % 60} s"),
        ("Note", note),
        ("ANSI", "yes" if record.ansi else "no"),
        ("Encoding", record.encoding),
        ("Columns", record.columns),
        ("Rows", record.rows),
        ("Line", "stdio" if record.socket is None else f"inherited socket {record.socket}, {stream}"),
    ]


def add_doctor(parser: ArgumentParser) -> None:
    parser.epilog = "It exits 0 when all is well, and otherwise 1."
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    options.add_data(parser)


def run_doctor(args: Namespace) -> int:
    findings = []
    for finding in doctor.examine(options.data_folder(args), args.config, args.clock, VERSION):
        findings.append(finding)
        if not args.json:
            _print_finding(finding)
    faults = sum(not finding.ok for finding in findings)
    if args.json:
        console.print_json(
            {"ok": not faults, "findings": [each._asdict() | {"ok": each.ok} for each in findings]}
        )
    else:
        print(f"\n{faults} to put right." if faults else "\nAll is well.")
    return BAD_INPUT if faults else 0


def _print_finding(finding: doctor.Finding) -> None:
    label = f"{'ok' if finding.ok else 'FAULT':<7}{finding.topic:<13}"
    layout = partial(
        fill, width=79, subsequent_indent=" " * len(label), break_long_words=False, break_on_hyphens=False
    )
    console.say(layout(escaped(finding.text), initial_indent=label))
    if finding.cure:
        console.say(layout(escaped(finding.cure), initial_indent="Cure: ".rjust(len(label))))
    sys.stdout.flush()  # a large store's check takes a while
