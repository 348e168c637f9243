"""The SSH port: its host keys and authentication. It needs asyncssh, which is an extra."""

import asyncio
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import asyncssh

from door.calls import journal
from door.calls.call import Call
from door.errors import NO_LINE, Failure
from door.files import write_whole
from door.lines.endings import Ending
from door.lines.line import Line
from door.lines.ssh import SOFTWARE, Hello, Shell, SshLine
from door.lobby.login import SshCredentials
from door.play.services import Services
from door.server.admission import Admission
from door.server.entrances import Entrances
from door.store import linking, names, players
from door.store.threads import Store
from door.text import printable

# The large groups take long enough to hold up every other caller.
_KEY_EXCHANGES = "-gss-*,rsa*,diffie-hellman-group-exchange-*,diffie-hellman-group1?-sha512"
# ChaCha20 costs asyncssh several times as much a packet, and every client that has it has these.
_CIPHERS = ("aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr", "aes256-ctr")
# The client chooses, and some would choose these weaker ones. So only one that has no other hears of them.
_OLD_CIPHERS = ("aes128-cbc", "aes256-cbc")
_MOST_TRIES = 64  # each key in a caller's agent is one
_LONGEST_CAUSE = 500
# On the wire, cryptlib pads a password to 128 bytes before its MAC of 20 or more, and a key is longer.
_SHORTEST_CREDENTIAL = 148
_WINDOW = 2**20
# RSA is for older BBS terminals, which have nothing else. The oldest of them know it only as ssh-rsa.
_HOST_KEYS: dict[str, dict[str, Any]] = {"ed25519": {}, "rsa": {"key_size": 3072}}
_HOST_KEY_SIGNATURES = "ssh-ed25519,rsa-sha2-256,rsa-sha2-512,ssh-rsa"
# These have no stored password left to try by the time that they ask for questions.
_ASK_A_PERSON = re.compile(r"openssh|putty|dropbear|syncterm", re.IGNORECASE)
# These have a stored password, and try a key of their own first.
_BBS_TERMINALS = re.compile(r"syncterm|cryptlib|deucessh", re.IGNORECASE)


class SshPort:
    def __init__(self, services: Services, admission: Admission, entrances: Entrances) -> None:
        self._services = services
        self._admission = admission
        self._entrances = entrances
        keys = _host_keys(services.settings.data)
        self.fingerprints = [f"{key.get_algorithm()} {key.get_fingerprint()}" for key in keys]
        self._options = asyncssh.SSHServerConnectionOptions(
            server_version=SOFTWARE,
            server_host_keys=asyncssh.load_keypairs(keys),
            server_host_key_algs=_HOST_KEY_SIGNATURES,
            kex_algs=_KEY_EXCHANGES,
            encryption_algs=_CIPHERS,
            compression_algs=["none"],
            gss_host=None,
            x509_trusted_certs=None,
            login_timeout=0,  # `Admission` limits the time to log in, and how many may be doing so
            max_startups=None,
            max_auth_tries=_MOST_TRIES,
            rekey_seconds=None,  # cryptlib hangs up if we start one
            agent_forwarding=False,
            line_editor=False,
            encoding=None,
            window=_WINDOW,
        )

        self._old_options = asyncssh.SSHServerConnectionOptions(
            self._options, encryption_algs=_CIPHERS + _OLD_CIPHERS
        )

    def _options_for(self, hello: Hello, algorithms: set[str]) -> asyncssh.SSHServerConnectionOptions:
        if algorithms:
            needs_old = algorithms.isdisjoint(_CIPHERS)
        else:
            needs_old = not hello.software.startswith("cryptlib(SBBS)")  # it has CTR, but prefers CBC
        return self._old_options if needs_old else self._options

    def line(self) -> Line:
        return SshLine(self._services.settings.limits, self._opened)

    def _opened(self, line: Line) -> None:
        assert isinstance(line, SshLine)
        limits = self._services.settings.limits
        if not self._admission.may_call(line):
            return
        # A person may be reading our fingerprint, or typing a passphrase. Only silence is cut short.
        self._admission.admit(line, seconds=limits.login_seconds)
        silence = asyncio.get_running_loop().call_later(
            limits.first_key_seconds, lambda: None if line.heard else line.end(Ending.IDLE)
        )
        line.closed.add_done_callback(lambda _: silence.cancel())

        def ready(shown: SshCredentials) -> None:
            self._admission.answer(line, partial(self._call, shown), counted=True)

        authentication = _Authentication(line, self._services.store, ready)
        line.closed.add_done_callback(lambda _: authentication.log_failure())
        line.shake_hands(self._options_for, authentication)

    async def _call(self, shown: SshCredentials, call: Call) -> None:
        session = await self._entrances.session(call, self._services.settings.server.encoding)
        log_in = partial(self._entrances.login.log_in_by_ssh, shown)
        await self._entrances.log_in_and_play(session, log_in)


class _Authentication(asyncssh.SSHServer):
    """Everybody passes; what they showed on the way decides who they are.

    A key is shown to us before its signature is checked, and even if it is only on offer.
    So each attempt replaces what the last one showed, and that counts only when a shell has been granted.

    A client stops at the first key that is accepted. So a strange one is declined if a remembered one is
    likely to follow, or a stored password.
    """

    def __init__(self, line: SshLine, store: Store, ready: Callable[[SshCredentials], object]) -> None:
        self._line = line
        self._store = store
        self._ready = ready
        self._shown = SshCredentials()
        self._declined: SshCredentials | None = None  # the first key that could yet be remembered
        self._has_session = False
        self._failure = "it left during the key exchange"  # why there is no call, so far

    def connection_lost(self, exc: Exception | None) -> None:
        if self._failure and isinstance(exc, asyncssh.Error) and not isinstance(exc, asyncssh.ConnectionLost):
            self._failure = exc.reason

    def log_failure(self) -> None:
        if self._failure and self._line.heard:
            self._log_refusal(self._failure)

    def _log_refusal(self, cause: str) -> None:
        self._failure = ""
        software = self._line.hello.software or "not an SSH client"
        journal.refused(self._line, journal.Who(), printable(f"{software[:60]}: {cause}")[:_LONGEST_CAUSE])

    def begin_auth(self, username: str) -> bool:
        """Few are let off: a client that need not authenticate never offers its key or its password.

        SyncTERM's "SSH (no auth)" must be. asyncssh does not say which method is asked for, but cryptlib asks
        for `none` only when it has nothing else, and no other request of its is so short.
        """
        self._shown, self._declined = SshCredentials(username), None
        self._failure = "it left without a key that we could take, a password or keyboard-interactive login"
        has_nothing = self._line.hello.is_cryptlib and self._line.unanswered < _SHORTEST_CREDENTIAL
        return names.key(username) != "guest" and not has_nothing

    def auth_completed(self) -> None:
        self._failure = "it asked for no shell"

    def public_key_auth_supported(self) -> bool:
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def password_auth_supported(self) -> bool:
        return True

    async def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        shown = SshCredentials(username, fingerprint=key.get_fingerprint(), kind=key.get_algorithm())
        call = linking.KeyCall(username, self._line.origin)
        if await self._store.read(linking.key_holder, shown.fingerprint, call) is None and (
            await self._store.read(linking.expects_key, call)
            or (self._client_is(_BBS_TERMINALS) and await self._is_account(username))
        ):
            if not await self._store.read(linking.is_proved, shown.fingerprint):
                self._declined = self._declined or shown
            return False
        self._shown = shown._replace(proved=True)
        return True

    async def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """No questions, for a client with no key. One that may hold this account's password goes on to it."""
        if not self._client_is(_ASK_A_PERSON) and await self._is_account(username):
            return False
        self._shown = self._declined or SshCredentials(username)
        return True

    def validate_password(self, username: str, password: str) -> bool:
        """It is checked at the title, with the same tries and waits as one that is typed there."""
        self._shown = SshCredentials(username, password)
        return True

    def session_requested(self) -> Shell | bool:
        first, self._has_session, shown = not self._has_session, True, self._shown
        self._line.user = shown.name

        def ready() -> None:
            self._failure = ""
            self._ready(shown)

        return first and Shell(self._line, ready, self._log_refusal)

    def _client_is(self, kinds: re.Pattern[str]) -> bool:
        return bool(kinds.search(self._line.hello.software))

    async def _is_account(self, name: str) -> bool:
        return (await self._store.read(players.look_up, name)).account is not None


def _host_keys(data: Path) -> list[asyncssh.SSHKey]:
    """The keys by which callers know this server. They are made once."""
    return [_host_key(data / f"ssh_host_{kind}_key", kind) for kind in _HOST_KEYS]


def _host_key(path: Path, kind: str) -> asyncssh.SSHKey:
    try:
        if not path.exists():
            made = asyncssh.generate_private_key(f"ssh-{kind}", **_HOST_KEYS[kind])
            write_whole(path, made.export_private_key(), 0o600)
        return asyncssh.read_private_key(path)
    except (OSError, asyncssh.KeyImportError) as error:
        # Never replaced unasked: every caller's client would warn of an impostor.
        raise Failure(f"cannot use the host key {path}: {error}", NO_LINE) from None
