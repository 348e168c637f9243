"""Looking over an install. Nothing is made, mended or upgraded, and one fault never hides the next."""

import errno
import os
import platform
import re
import shlex
import shutil
import socket
import sqlite3
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date, timedelta
from importlib import metadata
from pathlib import Path
from typing import NamedTuple, TypeVar

from door.admin import data_folder
from door.admin.install import Install
from door.admin.room import closure_text
from door.boards import dos
from door.catalog import GAMES
from door.clock import DAY, Clock
from door.errors import Failure
from door.files import owner_of
from door.league.closing import last_closed
from door.lines.certificate import expiry
from door.log import LOG_NAME
from door.play import library
from door.settings import Settings, load, settings_path
from door.settings.listeners import LOOPBACK, Listener, listeners
from door.store import (
    backup,
    database,
    errors,
    league,
    names,
    port_locks,
    room,
    schema,
    sign_ins,
    timekeeping,
)
from door.store.errors import Lost, StoreError
from door.ui import art

T = TypeVar("T")

_GUIDE = "`doubledealer manual guide` has the line."
SYSOP_BY_ACCOUNT = "run `doubledealer players sysop NAME` for an account that calls by SSH or TLS."
HOW_TO_BE_SYSOP = (
    "For the sysop's menu inside the door, set door.sysop_level to your own security level on the board, "
    f"in the file that `doubledealer config --write` makes. Or {SYSOP_BY_ACCOUNT}"
)

_HELD = "held by another program, or by your server from before an upgrade"  # 2.0.0 left no sign
_CERTIFICATE_NOTICE = timedelta(days=14)
_BACKUP_GRACE = timedelta(days=1)  # a day's calls may all have been too short to finish one
_SILENT_DAYS = 3  # after which a board of the league is missed
_USE = os.R_OK | os.W_OK


class Finding(NamedTuple):
    topic: str
    text: str
    cure: str = ""  # empty when all is well

    @property
    def ok(self) -> bool:
        return not self.cure


Findings = Iterator[tuple[str, str]]  # of one topic: the text and the cure


def examine(data: Path, config: Path | None, clock: Clock, version: str) -> Iterator[Finding]:
    """With a mistake in the settings, what depends on them is not looked at."""
    checks: dict[str, Callable[[Install], Findings]] = {"folder": _folder, "store": _store, "clock": _clock}
    yield from _under("versions", _versions(version))
    try:
        path, settings = settings_path(data, config), load(data, config)
    except Failure as mistake:
        yield Finding("settings", str(mistake), "Put that right, and run doctor again for the other checks.")
        settings = Settings(data)
    else:
        clock.timezone = settings.board.timezone
        yield from _under("settings", _settings(settings, path))
        checks |= {"backups": _backups, "space": _space, "ports": _ports, "certificate": _certificate}
        checks |= {
            "art": _art,
            "bulletins": _bulletins,
            "dos": _dos_board,
            "league": _league,
            "sysop": _sysop,
            "closing": _closing,
        }
    for topic, check in checks.items():
        yield from _under(topic, check(Install(settings, clock)))


def _under(topic: str, findings: Findings) -> Iterator[Finding]:
    try:
        for text, cure in findings:
            yield Finding(topic, text, cure)
    except OSError as error:
        yield Finding(topic, f"{error.filename}: {error.strerror}.", "Run doctor as the board's account.")


def _versions(version: str) -> Findings:
    yield f"Double Dealer {version}, Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}", ""
    with suppress(metadata.PackageNotFoundError):  # run from a checkout
        for requirement in metadata.requires("doubledealer") or ():
            least = re.match(r"([\w-]+)[^;]*>=([\d.]+)[^;]*(; *extra == .ssh.)?$", requirement)
            if least and (found := _installed(least[1])) and _numbers(found) < _numbers(least[2]):
                yield f"{least[1]} {found} is too old.", f"Install again, for {least[2]} or later: {_GUIDE}"


def _installed(package: str) -> str | None:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return None


def _numbers(version: str) -> list[int]:
    return list(map(int, re.findall(r"\d+", version)))


def _settings(settings: Settings, path: Path) -> Findings:
    yield str(path) if path.exists() else f"The defaults: there is no {path}", ""
    if settings.ssh.port and not _installed("asyncssh"):
        yield (
            "ssh.port is set, but asyncssh is not installed.",
            f"Install again, with the extra ssh: {_GUIDE}",
        )
    if (notify := settings.tables.notify) and not shutil.which(notify[0]):
        yield f"tables.notify names {notify[0]}, which cannot be run.", "Give the program's whole path."


def _folder(install: Install) -> Findings:
    data = install.settings.data
    if not data.is_dir():
        yield f"There is no folder {data}", "Check --data and the account, or run `doubledealer setup`."
        return
    if sys.platform == "win32":
        yield str(data), ""
    else:
        yield from _owners(install)
    if environment := data_folder.environment_around(data):
        lost = f"It is inside the Python environment {environment}, and would be deleted with it."
        yield lost, "With nobody on, move it out, and run `doubledealer setup` with the new --data."


def _owners(install: Install) -> Findings:
    data, (uid, _) = install.settings.data, owner_of(install.settings.data)
    name = data_folder.account(uid)
    yield f"{data}, which belongs to {name}", ""
    if closed := data_folder.closed_above(data, uid):
        yield f"{name} may not enter {closed}", "Move the data folder out of it."
    if not data_folder.may(uid, data, _USE | os.X_OK):
        yield f"{name} may not write in it.", f"chown {name} {_quoted(data)}; chmod u+rwx {_quoted(data)}"
    elif not os.access(data, _USE | os.X_OK):
        yield "This account may not write in it.", f"Run doubledealer as {name}."
    secret = [*data.glob("*.db*"), *data.glob(f"{LOG_NAME}*"), *data.glob("ssh_host_*_key")]
    for path in sorted(filter(Path.exists, [*secret, *data.glob("*.lock")])):
        if not data_folder.may(uid, path, _USE):
            yield (
                f"{name} may not write to {path.name}",
                f"chown {name} {_quoted(path)}; chmod u+rw {_quoted(path)}",
            )
        if path in secret and path.stat().st_mode & stat.S_IROTH and _anyone_may_enter(data):
            yield f"Any account may read {path.name}", f"chmod o-rwx {_quoted(path)}"


def _anyone_may_enter(folder: Path) -> bool:
    return all(each.stat().st_mode & stat.S_IXOTH for each in (folder, *folder.resolve().parents))


def _quoted(path: Path) -> str:
    return shlex.quote(str(path))


@contextmanager
def _reading(store: Path) -> Iterator[sqlite3.Connection]:
    """A log that a killed process has left is read where it is. Any other reader would fold it in."""
    if not os.path.exists(f"{os.path.realpath(store)}-wal"):
        with backup.reading(store) as db:
            yield db
        return
    database.must_exist(store)
    if database.has_stray_log(store):
        raise Lost(store, *errors.REPLACED)
    with database.explained(store), closing(sqlite3.connect(f"{store.as_uri()}?mode=ro", uri=True)) as db:
        db.execute("BEGIN")
        yield db


def _store(install: Install) -> Findings:
    store = install.store_path
    if not store.exists():
        cure = "Check --data and the account, or run `doubledealer setup`."
        with suppress(OSError):
            if backup.dated(install.settings.backups_folder):  # setup would begin again with nobody
                cure = "Move it back, or put a backup in its place: `doubledealer restore` lists them."
        yield f"There is no {store}", cure
        return
    try:
        with _reading(store) as db:
            backup.check(db, store)
            found = database.version(db, store)
    except StoreError as fault:
        yield f"{store}: {fault.cause}.", fault.advice
        return
    older = "" if found == len(schema.MIGRATIONS) else ", which the next use will upgrade"
    yield f"Sound: {_megabytes(store.stat().st_size)}, in format {found}{older}.", ""


def _is_current(db: sqlite3.Connection, store: Path) -> bool:
    return database.version(db, store) == len(schema.MIGRATIONS)


def _read(install: Install, query: Callable[[sqlite3.Connection], T]) -> T | None:
    """None for a store that is at fault or in an older format, which `_store` reports."""
    with suppress(StoreError), _reading(install.store_path) as db:
        if _is_current(db, install.store_path):
            return query(db)
    return None


def _clock(install: Install) -> Findings:
    if amiss := _read(install, lambda db: timekeeping.finding(db, install.clock)):
        yield amiss, "Check the system's date and time. If they are right, this passes within a day of use."
    else:
        yield f"It is {install.clock.local():%Y-%m-%d %H:%M} at the board.", ""
        # No fault, since the board may have been quiet.
        if doubt := _read(install, lambda db: timekeeping.doubt(db, install.clock)):
            yield f"{doubt} If the date is wrong, put it right within a day, and nothing is lost.", ""


def _backups(install: Install) -> Findings:
    folder, today = install.settings.backups_folder, install.today()
    if not install.settings.backups.daily:
        yield "Daily backups are turned off.", ""
        return
    yield from _writable(install, folder, "backups.folder")
    if os.path.isfile(folder):
        return
    ours, last_call = None, None
    with suppress(StoreError), _reading(install.store_path) as db:
        ours = backup.install_id(db)
        if _is_current(db, install.store_path):
            today = install.clock.local(timekeeping.latest(db, install.clock)).date()
            if calls := sign_ins.last_calls(db).values():
                last_call = install.clock.local(max(call.began for call in calls)).date()
    latest = backup.latest(folder, ours, today)
    why = f"The next call or server should make one. If it does not, {LOG_NAME} says why."
    if latest is None:
        overdue = last_call is not None and last_call < today
        yield f"There is none yet in {folder}", why if overdue else ""
        return
    try:
        with closing(backup.open_backup(latest.path)) as db:
            backup.check(db, latest.path)
    except StoreError as fault:
        yield f"The latest, {latest.path}, is no use: {fault.cause}.", "Delete it, and check its disk."
        return
    if min(last_call or date.min, today) > latest.day + _BACKUP_GRACE:
        yield f"The latest is of {latest.day}, but there have been calls until {last_call}.", why
    else:
        yield f"The latest is sound: {latest.path}", ""


def _space(install: Install) -> Findings:
    """An upgrade, a restore and a backup each write a whole copy of the store."""
    settings = install.settings
    elsewhere = settings.backups.folder if settings.backups.daily else None
    for folder in filter(None, (settings.data, elsewhere)):
        needed, free = backup.space(install.store_path, folder)
        cure = f"Free some space: a copy of the store needs {_megabytes(needed)}." if free < needed else ""
        yield f"{_megabytes(free)} free for {folder}", cure


def _megabytes(size: int) -> str:
    return f"{size / 2**20:,.{0 if size > 10 * 2**20 else 1}f} MB"


def _ports(install: Install) -> Findings:
    """A board that runs only the door may well use the default port itself."""
    wanted = listeners(install.settings)
    only_a_door = wanted == listeners(Settings(install.settings.data))
    for each in wanted:
        where = f"{each.key} {each.port} on {each.host}"
        if not each.port:
            yield f"{each.key} is any free one.", ""
        elif port_locks.is_held(install.store_path, each.port):
            yield f"{where} is held by this install's server.", ""
        elif not (error := _try_port(each)):
            yield f"{where} is free.", ""
        elif only_a_door:
            yield f"{where} is in use, which matters only to `serve`.", ""
        elif error.errno == errno.EADDRINUSE:
            yield f"{where} is {_HELD}.", f"Stop that, or change {each.key}."
        elif error.errno == errno.EACCES:
            yield f"{where} is not open to this account.", "Choose a port above 1023, or grant the right."
        else:
            yield f"{where}: {error.strerror}.", "Set the host to an address of this machine."


def _dos_board(install: Install) -> Findings:
    if not os.path.lexists(install.settings.data / dos.RECORD_NAME):
        return
    again = "Run `doubledealer setup` again, as you did before."
    try:
        board = dos.load(install.settings.data)
    except Failure as fault:
        yield str(fault), again
        return
    yield f"The relay is in {board.folder}", ""
    for name, content in board.relay_files().items():
        if not (path := Path(board.folder, name)).is_file() or path.read_bytes() != content:
            yield f"{name} is missing, changed or out of date.", again
    for path in (Path(board.folder, dos.SETTINGS_NAME), install.settings.data / dos.RECORD_NAME):
        is_open = sys.platform != "win32" and path.exists() and path.stat().st_mode & stat.S_IROTH
        if is_open and _anyone_may_enter(path.parent):
            yield f"Any account may read the key in {path.name}", f"chmod o-rwx {_quoted(path)}"
    if missing := board.missing_folder():
        yield f"There is no folder {missing}", "Run setup with the right --board-folder or --drop-file."
    yield from _dos_ports(install, board.ports)


def _dos_ports(install: Install, ports: range) -> Findings:
    span = f"Ports {ports[0]} to {ports[-1]}"
    closed = [port for port in ports if not port_locks.is_held(install.store_path, port)]
    if not closed:
        yield f"{span} are held by this install's server.", ""
    elif taken := [str(port) for port in closed if _try_port(Listener("", LOOPBACK, port))]:
        yield f"Another program holds {', '.join(taken)}.", "Stop it, or run setup with another --first-port."
    elif len(closed) < len(ports) or port_locks.is_held(install.store_path, install.settings.server.port):
        yield f"The server is running without port {closed[0]}.", "Start it again, with --dos."
    else:
        yield f"{span} are free, for `serve --dos`.", ""


def _try_port(listener: Listener) -> OSError | None:
    """It binds as the server would, and never listens or calls."""
    try:
        places = socket.getaddrinfo(listener.host, listener.port, type=socket.SOCK_STREAM)
        for family, kind, _, _, address in places:
            with socket.socket(family, kind) as trial:
                if sys.platform != "win32":
                    trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                if family == socket.AF_INET6:
                    trial.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 1)
                trial.bind(address)
    except OSError as error:
        return error
    except UnicodeError:
        return OSError(errno.EINVAL, "That is no host's name")
    return None


def _certificate(install: Install) -> Findings:
    renew = "Renew it. A running server takes up the new one."
    try:
        ends = expiry(install.settings.web)
    except Failure as fault:
        yield str(fault), "Renew it, or put web.certificate and web.key right."
        return
    if ends is None:
        yield "None is set, so the web port has no TLS of its own.", ""
    else:
        soon = ends.timestamp() - install.now() < _CERTIFICATE_NOTICE.total_seconds()
        yield f"{install.settings.web.certificate} runs out on {ends:%Y-%m-%d}.", renew if soon else ""


def _art(install: Install) -> Findings:
    if not (folder := install.settings.games.art):
        yield "Built in.", ""
        return
    try:
        cuts = list(art.cuts(library.pictures(GAMES).values(), folder))
    except Failure as fault:
        yield str(fault), "Mend or remove that, or change games.art."
        return
    for text in (f"The pictures in {folder} can be shown.", *cuts):  # a cut may be meant, so it is no fault
        yield text, ""


def _bulletins(install: Install) -> Findings:
    if not (folder := install.settings.games.bulletins):
        yield "None are written.", ""
    else:
        yield from list(_writable(install, folder, "games.bulletins")) or [
            (f"They are written in {folder}", "")
        ]


def _league(install: Install) -> Findings:
    if not (member := _read(install, league.membership)):
        yield "This board is in none.", ""
        return
    boards, refused = _read(install, league.boards) or [], _read(install, league.refusals) or []
    others = [board for board in boards if board.id != member.board and not board.dropped]
    yield f"In {member.name}. Other boards heard from: {len(others)}.", ""
    if not install.settings.board.name:
        yield "board.name is empty, so nothing is sent.", "Set it: the other boards know yours by it."
    yield from _mailers_folders(install)
    overdue = last_closed(install.now()) - timedelta(days=_SILENT_DAYS)
    check_mailer = "Run `doubledealer league sync`, and look at the mailer's log."
    if not others and member.first_day <= overdue:
        yield f"No board has been heard from since this one joined, for {member.first_day}.", check_mailer
    for board in others:
        if board.heard <= overdue:
            # A link sends a note every day. Any other board is heard only when somebody plays there.
            cure = f"{check_mailer} If it has left: `doubledealer league drop {board.id}`."
            yield f"{board.label} has not been heard from since {board.heard}.", cure if board.link else ""
    if lately := [each for each in refused if each.at > install.now() - _SILENT_DAYS * DAY]:
        yield f"Refused lately: {len(lately)}. `doubledealer league` says why.", ""


def _mailers_folders(install: Install) -> Findings:
    """They are the mailer's, so they are never made."""
    inbound, outbound = install.settings.league
    for key, folders in (("league.inbound", [inbound] if inbound else []), ("league.outbound", outbound)):
        if not folders:
            yield f"{key} is not set.", "Set it to the mailer's folder."
        for folder in folders:
            if os.path.exists(folder):
                yield from _writable(install, folder, key)
            else:
                yield f"There is no folder {folder}", f"Make it, or change {key}."


def _sysop(install: Install) -> Findings:
    level = install.settings.door.sysop_level
    accounts = _read(install, lambda db: [f"{names.label(db, id)} (#{id})" for id in sorted(room.sysops(db))])
    if level:
        yield f"A door's caller of level {level} or more has the sysop's menu.", ""
    if accounts:
        yield f"Over SSH or TLS, the sysop's menu is open to {', '.join(accounts)}.", ""
    if not (level or accounts):
        yield HOW_TO_BE_SYSOP, ""


def _closing(install: Install) -> Findings:
    """No fault, since the sysop ordered it, but it is easily forgotten."""
    if closure := _read(install, room.closure):
        yield f"{closure_text(closure, install.now())} (`doubledealer open` ends this.)", ""


def _writable(install: Install, folder: Path, key: str) -> Findings:
    """A folder that is missing is made when it is first needed."""
    there = next(each for each in (folder, *folder.parents) if os.path.exists(each))
    data, wanted = install.settings.data, os.W_OK | os.X_OK
    if not there.is_dir():
        yield f"{there} is not a folder.", f"Move it, or change {key}."
    elif not os.access(there, wanted) or (
        data.is_dir() and not data_folder.may(owner_of(data)[0], there, wanted)
    ):
        yield f"The board's account may not write in {there}", f"Let it, or change {key}."
