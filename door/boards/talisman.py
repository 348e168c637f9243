"""Talisman: a menu item. It takes no arguments and passes only the node, so there is always a script."""

import json

from door.boards.launcher import Entry, Launcher
from door.errors import BAD_USAGE, Failure


def entry(launcher: Launcher) -> Entry:
    if launcher.io == ("stdio" if launcher.windows else "socket"):
        raise Failure(
            "Talisman gives a door stdio on Unix and a socket on Windows; leave out --io", BAD_USAGE
        )
    temp = _temp(launcher)
    if launcher.windows:
        arguments = f'"{temp.replace("%", "%%")}\\%1\\door32.sys" --socket %2'
    else:
        arguments = f'{launcher.quoted(temp)}/"$1"/door32.sys --stdio'
    return Entry(
        f"""\
# Double Dealer for Talisman. Add this to menus/doors.toml, with a hotkey that is free there.
# The script looks for each node's folder in {temp}: edit it if talisman.ini has another Temp Path.
[[menuitem]]
command = "RUNDOOR"
hotkey = "D"
data = {json.dumps(str(launcher.script), ensure_ascii=False)}
""",
        launcher.launch_script(arguments),
    )


def logon(launcher: Launcher) -> Entry:
    if launcher.windows:
        return Entry(
            "# Talisman on Windows does not show a program's output, so there is no line at logon.\n"
        )
    return Entry(
        f"""\
# To tell callers at logon when a table waits for them, add this to data/loginitems.toml, without the #s.
# [[loginitem]]
# command = "RUNDOOR"
# data = {json.dumps(str(launcher.script), ensure_ascii=False)}
""",
        launcher.launch_script(f'{launcher.quoted(_temp(launcher))}/"$1"/door32.sys'),
    )


def _temp(launcher: Launcher) -> str:
    """Talisman runs in its own folder, and so does the door."""
    return str(launcher.board_folder / "temp") if launcher.board_folder else "temp"
