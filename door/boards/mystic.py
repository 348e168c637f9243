"""Mystic: a menu command."""

from door.boards.launcher import Entry, Launcher
from door.errors import BAD_USAGE, Failure

_LONGEST = 160


def entry(launcher: Launcher) -> Entry:
    if launcher.io == ("stdio" if launcher.windows else "socket"):
        raise Failure("Mystic gives a door stdio on Unix and a socket on Windows; leave out --io", BAD_USAGE)
    arguments = '"%Pdoor32.sys"' if launcher.windows else '"%Pdoor32.sys" --stdio'
    command, script = _command(launcher, arguments)
    return Entry(
        f"""\
Double Dealer for Mystic. In "mystic -cfg", open the Menu Editor, add an item to your doors menu,
and give it this action:

    Command   (D3) Exec DOOR32 program
    Data      {command}
""",
        script,
    )


def logon(launcher: Launcher) -> Entry:
    if launcher.windows:
        return Entry("Mystic on Windows does not show a program's output, so there is no line at logon.\n")
    command, script = _command(launcher, '"%Pdoor32.sys"')
    return Entry(
        f"""\
To tell callers at logon when a table waits for them, add this item to the Start Menu. If callers come
back to that menu, they will see the line each time.

    Hot Key   FIRSTCMD
    Command   (D3) Exec DOOR32 program
    Data      {command}
""",
        script,
    )


def _command(launcher: Launcher, arguments: str) -> Entry:
    command, script = launcher.direct(arguments, _LONGEST), None
    if command is None or _has_dos_switch(command):
        path, script = str(launcher.script), launcher.launch_script()
        command = f"{launcher.quoted(path)} {arguments}"
        if len(command) > _LONGEST:
            raise launcher.unusable_script(f"Mystic keeps only {_LONGEST} characters of a command line")
        if "%" in path or _has_dos_switch(path):
            raise launcher.unusable_script("Mystic takes % and /DOS out of a command line")
        # cmd.exe, which runs a batch file, mangles a line that both starts and ends with a quote.
        if launcher.windows and not launcher.is_plain(path):
            raise launcher.unusable_script("Mystic cannot run a script with a space or sign in its path")
    return Entry(command, script)


def _has_dos_switch(text: str) -> bool:
    return "/DOS" in text.upper()
