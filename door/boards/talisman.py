"""Talisman: a menu item. It takes no arguments and passes only the node, so there is always a script."""

import json

from door.boards.install import Entry, Install
from door.errors import BAD_USAGE, Failure


def entry(install: Install) -> Entry:
    if install.io == ("stdio" if install.windows else "socket"):
        raise Failure(
            "Talisman gives a door stdio on Unix and a socket on Windows; leave out --io", BAD_USAGE
        )
    temp = _temp(install)
    if install.windows:
        arguments = f'"{temp.replace("%", "%%")}\\%1\\door32.sys" --socket %2'
    else:
        arguments = f'{install.quoted(temp)}/"$1"/door32.sys --stdio'
    return Entry(
        f"""\
# Double Dealer for Talisman. Add this to menus/doors.toml, with a hotkey that is free there.
# The script looks for each node's folder in {temp}: edit it if talisman.ini has another Temp Path.
[[menuitem]]
command = "RUNDOOR"
hotkey = "D"
data = {json.dumps(str(install.script), ensure_ascii=False)}
""",
        install.launch_script(arguments),
    )


def logon(install: Install) -> Entry:
    if install.windows:
        return Entry(
            "# Talisman on Windows does not show a program's output, so there is no line at logon.\n"
        )
    return Entry(
        f"""\
# To tell callers at logon when a table waits for them, add this to data/loginitems.toml, without the #s.
# [[loginitem]]
# command = "RUNDOOR"
# data = {json.dumps(str(install.script), ensure_ascii=False)}
""",
        install.launch_script(f'{install.quoted(_temp(install))}/"$1"/door32.sys'),
    )


def _temp(install: Install) -> str:
    """Talisman runs in its own folder, and so does the door."""
    return str(install.board_folder / "temp") if install.board_folder else "temp"
