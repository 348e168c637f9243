"""A player's SSH keys and browsers, and the one-time code that adds another."""

from ansi.keys import ENTER, ESC
from door.play.session import Session, message
from door.store import linking
from door.store.linking import Key
from door.store.players import Player
from door.ui import parts, theme
from door.ui.page import Page
from door.ui.step import Choice, Step

TITLE = "Keys and browsers"

_NO_KEYS = "No SSH key is remembered."
_CODE, _BROWSERS = "C", "B"


def on_offer(session: Session) -> bool:
    settings = session.services.settings
    return bool(session.player and (settings.room.link_codes or settings.ssh.port or settings.web.port))


async def show_devices(session: Session) -> None:
    while player := session.player:
        keys = await session.read(linking.keys_of, player)
        browsers = await session.read(linking.browsers_of, player)
        choices: list[Choice[Key | str]] = [
            *(
                Choice(str(i), f"Forget {_describe(key)}", key, in_scene=True)
                for i, key in enumerate(keys[: linking.MOST_KEYS], 1)
            ),
        ]
        if session.services.settings.room.link_codes:
            choices.append(Choice(_CODE, "Get a code", _CODE))
        if browsers:
            choices.append(Choice(_BROWSERS, "Sign out all browsers", _BROWSERS))
        choices += [Choice(ENTER, "Back", ""), Choice(ESC, "", "")]
        prompt = "Press a key's number to forget it." if keys else "Press Enter to go back."
        chosen = await session.ask(Step(_page(keys, browsers), prompt, choices))
        if isinstance(chosen, Key):
            await _forget(session, player, chosen)
        elif chosen == _BROWSERS:
            await session.write(linking.forget_browsers, player)
        elif chosen == _CODE:
            await _show_code(session, player)
        else:
            return


async def _forget(session: Session, player: Player, key: Key) -> None:
    page = message(TITLE, f"The key {key.fingerprint} will no longer sign you in.")
    if await session.confirm(page, "Forget it?", "Yes", "No"):
        await session.write(linking.forget_key, player, key.fingerprint)


async def _show_code(session: Session, player: Player) -> None:
    code = await session.write(linking.issue_code, player, session.now())
    text = (
        f"Your code is *{code}*. Call by SSH or from a browser, and type all of it where you are asked "
        f"your name. It works once, within {linking.CODE_MINUTES} minutes. Whoever has it can play as you."
    )
    await session.notice("Your code", text)


def _describe(key: Key) -> str:
    return f"{key.fingerprint}, last used {key.used}"


def _page(keys: list[Key], browsers: int) -> Page:
    shown, rest = keys[: linking.MOST_KEYS], keys[linking.MOST_KEYS :]  # a merge can leave a player more
    rows = [parts.Row([key.fingerprint, f"used {key.used}"], key=str(i)) for i, key in enumerate(shown, 1)]
    return Page(
        parts.Title(TITLE),
        parts.Heading("SSH keys"),
        parts.Table([parts.Column(), parts.Column()], rows, _NO_KEYS),
        parts.Text(f"And {len(rest)} more, which move up as you forget these.") if rest else None,
        parts.Heading("Browsers"),
        parts.Text(f"Signed in: {theme.plural(browsers, 'browser')}."),
    )
