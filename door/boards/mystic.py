"""Mystic: a menu command."""

from door.boards.install import Entry, Install
from door.errors import BAD_USAGE, Failure

_LONGEST = 160


def entry(install: Install) -> Entry:
    if install.io == ("stdio" if install.windows else "socket"):
        raise Failure("Mystic gives a door stdio on Unix and a socket on Windows; leave out --io", BAD_USAGE)
    arguments = '"%Pdoor32.sys"' if install.windows else '"%Pdoor32.sys" --stdio'
    command, script = install.direct(arguments, _LONGEST), None
    if command is None or _has_dos_switch(command):
        path, script = str(install.script), install.launch_script()
        command = f"{install.quoted(path)} {arguments}"
        if len(command) > _LONGEST:
            raise install.unusable_script(f"Mystic keeps only {_LONGEST} characters of a command line")
        if "%" in path or _has_dos_switch(path):
            raise install.unusable_script("Mystic takes % and /DOS out of a command line")
        # cmd.exe, which runs a batch file, mangles a line that both starts and ends with a quote.
        if install.windows and not install.is_plain(path):
            raise install.unusable_script("Mystic cannot run a script with a space or sign in its path")
    return Entry(
        f"""\
Double Dealer for Mystic. In "mystic -cfg", open the Menu Editor, add an item to your doors menu,
and give it this action:

    Command   (D3) Exec DOOR32 program
    Data      {command}
""",
        script,
    )


def _has_dos_switch(text: str) -> bool:
    return "/DOS" in text.upper()
