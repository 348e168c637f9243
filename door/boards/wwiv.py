"""WWIV: a chain."""

from door.boards.launcher import Entry, Launcher

_LONGEST = 78  # the chain editor asks for 79, but its input routine stops at 78
_LONGEST_IN_INI = 200


def entry(launcher: Launcher) -> Entry:
    stdio = launcher.io == "stdio"
    # On Unix its DOOR32.SYS says "local" even when there is a socket, so the handle goes on the line.
    arguments = '"%E" --stdio' if stdio else '"%E" --socket %H'
    command, script = launcher.direct(arguments, _LONGEST), None
    if command is None:
        path, script = str(launcher.script), launcher.launch_script()
        command = f"{launcher.quoted(path).replace('%', '%%')} {arguments}"
        if len(command) > _LONGEST:
            raise launcher.unusable_script(f"WWIV takes only {_LONGEST} characters of a command line")
        if launcher.windows and not launcher.is_plain(path):
            raise launcher.unusable_script("WWIV cannot run a script with a space or sign in its path")
    return Entry(
        f"""\
Double Dealer for WWIV. As the sysop, type //CE at the main menu, and insert a chain:

    Description   Double Dealer
    Filename      {command}
    ANSI          Optional
    Exec Mode     {"STDIO" if stdio else "DOOR32 (Socket)"}
    Local only    No
    Multi user    Yes
    Pause after   Yes
""",
        script,
    )


def logon(launcher: Launcher) -> Entry:
    command, script = launcher.direct('"%E"', _LONGEST_IN_INI), None
    if command is None:
        path, script = str(launcher.script), launcher.launch_script()
        command = f"{launcher.quoted(path).replace('%', '%%')} %E"
        if ";" in path:
            raise launcher.unusable_script("a semicolon starts a comment in wwiv.ini")
    return Entry(
        f"""\
To tell callers at logon when a table waits for them, set these under [WWIV] in wwiv.ini:

    LOGON_CMD = {command}
    SPAWNOPT[LOGON] = STDIO
""",
        script,
    )
