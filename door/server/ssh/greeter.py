"""SSH's own authentication. Everybody passes; what they showed on the way decides who they are."""

import re
from collections.abc import Callable

import asyncssh

from door.lines.ssh import Shell, SshLine
from door.lobby.by_ssh import Credentials
from door.store import linking, names, players
from door.store.threads import Store

# These would stop to ask a person for a password, which the title does better.
_ASK_A_PERSON = re.compile(r"openssh|putty|dropbear", re.IGNORECASE)
# These have a stored password, and try a key of their own first.
_BBS_TERMINALS = re.compile(r"syncterm|cryptlib|deucessh", re.IGNORECASE)


class Greeter(asyncssh.SSHServer):
    """A key is shown to us before its signature is checked, and even if it is only on offer.

    So each attempt replaces what the last one showed, and that counts only when a shell has been granted.
    """

    def __init__(self, line: SshLine, store: Store, ready: Callable[[Credentials], object]) -> None:
        self._line = line
        self._store = store
        self._ready = ready
        self._shown = Credentials()
        self._has_session = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn

    def begin_auth(self, username: str) -> bool:
        """Only `guest` is let off: a client that need not authenticate never offers its key."""
        self._shown = Credentials(username)
        return names.key(username) != "guest"

    def public_key_auth_supported(self) -> bool:
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def password_auth_supported(self) -> bool:
        return True

    async def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        fingerprint = key.get_fingerprint()
        has_better = self._client_is(_BBS_TERMINALS) and await self._is_account(username)
        if has_better and await self._store.read(linking.key_holder, fingerprint) is None:
            return False
        self._shown = Credentials(username, fingerprint=fingerprint, kind=key.get_algorithm())
        return True

    async def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """No questions, for a client with no key. One that may hold this account's password goes on to it."""
        if not self._client_is(_ASK_A_PERSON) and await self._is_account(username):
            return False
        self._shown = Credentials(username)
        return True

    def validate_password(self, username: str, password: str) -> bool:
        """It is checked at the title, with the same tries and waits as one that is typed there."""
        self._shown = Credentials(username, password)
        return True

    def session_requested(self) -> Shell | bool:
        first, self._has_session, shown = not self._has_session, True, self._shown
        self._line.user = shown.name
        return first and Shell(self._line, lambda: self._ready(shown))

    def _client_is(self, kinds: re.Pattern[str]) -> bool:
        return bool(kinds.search(self._connection.get_extra_info("client_version", "")))

    async def _is_account(self, name: str) -> bool:
        return (await self._store.read(players.look_up, name)).account is not None
