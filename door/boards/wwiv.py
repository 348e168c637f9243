"""WWIV: a chain."""

from door.boards.install import Entry, Install
from door.errors import BAD_USAGE, Failure

_LONGEST = 79  # what the chain editor lets a sysop type


def entry(install: Install) -> Entry:
    stdio = install.io == "stdio"
    if stdio and install.windows:
        raise Failure("WWIV on Windows has no STDIO mode; leave out --io", BAD_USAGE)
    # On Unix its DOOR32.SYS says "local" even when there is a socket, so the handle goes on the line.
    arguments = '"%E" --stdio' if stdio else '"%E" --socket %H'
    command, script = install.direct(arguments, _LONGEST), None
    if command is None:
        path, script = str(install.script), install.launch_script()
        command = f"{install.quoted(path).replace('%', '%%')} {arguments}"
        if len(command) > _LONGEST:
            raise install.unusable_script(f"WWIV takes only {_LONGEST} characters of a command line")
        if install.windows and not install.is_plain(path):
            raise install.unusable_script("WWIV cannot run a script with a space or sign in its path")
    return Entry(
        f"""\
Double Dealer for WWIV. As the sysop, press * at the list of chains, and insert one:

    Description   Double Dealer
    Filename      {command}
    ANSI          Optional
    Exec Mode     {"STDIO" if stdio else "DOOR32 (Socket)"}
    Local only    No
    Multi user    Yes
""",
        script,
    )
