"""An SSH caller's way in: a remembered key, a stored password, or the title like anybody else."""

from typing import NamedTuple

from door.lobby.login import log_in
from door.lobby.password_checker import PasswordChecker
from door.play.session import Session, message
from door.store import linking


class Credentials(NamedTuple):
    name: str = ""
    password: str = ""  # not yet checked
    fingerprint: str = ""  # of a key that the caller has proved to be theirs
    kind: str = ""


async def log_in_by_ssh(shown: Credentials, session: Session, checker: PasswordChecker) -> None:
    if shown.fingerprint:
        player = await session.write(linking.sign_in_by_key, shown.fingerprint, shown.name, session.today())
        if player:
            await session.sign_in(player)
            return
    await log_in(session, checker, shown.name, shown.password)
    if session.player and shown.fingerprint and await _wants_it_remembered(session, shown):
        await session.write(
            linking.remember_key, session.player, shown.fingerprint, shown.kind, session.today()
        )


async def _wants_it_remembered(session: Session, shown: Credentials) -> bool:
    text = (
        f"You called with the key {shown.fingerprint}. If it is remembered, whoever has it comes straight in "
        "as you. You can forget it again in the options."
    )
    return await session.confirm(message("Your SSH key", text), "Remember this key?", "Yes", "No")
