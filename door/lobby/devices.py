"""A player's SSH keys and browsers, and the one-time code that adds another."""

from ansi.keys import ENTER, ESC
from door.lines.endings import Ending
from door.play.session import Session, message
from door.store import linking, players, port_locks
from door.store.linking import Key
from door.store.players import Player
from door.text import plural
from door.ui import parts
from door.ui.page import Page
from door.ui.step import Choice, Step

TITLE = "Keys and browsers"
_NO_KEYS = "No SSH key is remembered."
_CODE, _BROWSERS = "C", "B"


def on_offer(session: Session) -> bool:
    return bool(session.player and (session.services.settings.room.link_codes or any(_ports(session))))


def _ports(session: Session) -> tuple[int, int]:
    """The web page's and SSH's, whether the settings give them or a running server's flags."""
    settings = session.services.settings
    return (
        settings.web.port or port_locks.port_of(settings.store_path, "web"),
        settings.ssh.port or port_locks.port_of(settings.store_path, "ssh"),
    )


def title(session: Session) -> str:
    """In words that a board's caller would look for."""
    return TITLE if session.account_screens else "Play by phone or SSH"


async def show_devices(session: Session) -> None:
    while player := session.player:
        advice = _advice(session, has_password=bool(await session.read(players.account_of, player)))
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
        prompt = session.worded("Press Enter to go back.")
        if keys:
            prompt = session.worded("Press a key's number to forget it.", "Touch a key to forget it.")
        chosen = await session.ask(Step(_page(keys, browsers, advice), prompt, choices))
        if isinstance(chosen, Key):
            await _forget(session, player, chosen)
        elif chosen == _BROWSERS:
            await _sign_out_browsers(session, player)
        elif chosen == _CODE:
            await _show_code(session, player)
        else:
            return


async def _forget(session: Session, player: Player, key: Key) -> None:
    page = message(TITLE, f"The key {key.fingerprint} will no longer sign you in.")
    if await session.confirm(page, "Forget it?", "Yes", "No"):
        await session.write(linking.forget_key, player, key.fingerprint)


async def _sign_out_browsers(session: Session, player: Player) -> None:
    page = message(
        TITLE, f"Every browser{', this one too,' if session.browser else ''} will have to sign in again."
    )
    choices = [
        Choice("Y", "Yes, sign out", True, final=True),
        Choice("N", "No", False),
        Choice(ESC, "", False),
    ]
    if await session.ask(Step(page, "Sign them all out?", choices)):
        await session.write(linking.forget_browsers, player)
        if session.browser:
            session.browser.sign_out()
            await session.end(Ending.QUIT)


def _advice(session: Session, *, has_password: bool) -> str:
    """How to be the same player by another way in."""
    settings, (web_port, ssh_port) = session.services.settings, _ports(session)
    site = session.services.site
    web = f"the web page{f' at {site}' if site else ''}" if web_port else ""
    ways = " or ".join(filter(None, [web, f"SSH on port {ssh_port}" if ssh_port > 0 else ""]))
    opening = f"You can play as yourself on a phone or a computer, through {ways or 'the web page or SSH'}."
    if has_password:
        return f"{opening} Sign in with the same name and password."
    if settings.room.link_codes:
        return f"{opening} Get a code here, and give it there when you sign in."
    return (
        "Playing as yourself on the web page or by SSH takes a link code. The sysop has not turned those on."
    )


async def _show_code(session: Session, player: Player) -> None:
    code = await session.write(linking.issue_code, player, session.now())
    text = (
        f"Your code is *{code}*. On the web page choose Sign in, then Use a code. By SSH, type all of it "
        f"as your name. It works once, within {linking.CODE_MINUTES} minutes. Whoever has it can play as you."
    )
    await session.notice("Your code", text)


def _describe(key: Key) -> str:
    return f"{key.fingerprint}, last used {key.used}"


def _page(keys: list[Key], browsers: int, advice: str) -> Page:
    shown, rest = keys[: linking.MOST_KEYS], keys[linking.MOST_KEYS :]  # a merge can leave a player more
    rows = [parts.Row([key.fingerprint, f"used {key.used}"], key=str(i)) for i, key in enumerate(shown, 1)]
    return Page(
        parts.Title(TITLE),
        parts.Text(advice),
        parts.Heading("SSH keys"),
        parts.Table([parts.Column(), parts.Column()], rows, _NO_KEYS),
        parts.Text(f"And {len(rest)} more, which move up as you forget these.") if rest else None,
        parts.Heading("Browsers"),
        parts.Text(f"Signed in: {plural(browsers, 'browser')}."),
    )
