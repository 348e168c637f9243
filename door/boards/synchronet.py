"""Synchronet: an install-xtrn.ini."""

from door.boards.install import Entry, Install

_LONGEST = 100  # both the command line and the start-up directory


def entry(install: Install) -> Entry:
    method, settings = "Socket", ["XTRN_MULTIUSER", "XTRN_NATIVE"]
    if install.io == "stdio":
        method = "Standard"
        settings += ["XTRN_IO_INTS", *["XTRN_NOECHO"] * install.windows]
    keys, script = _program(install, settings, "%f")
    return Entry(
        f"""\
; Double Dealer for Synchronet. Save this as install-xtrn.ini, in any folder, and run
;     jsexec install-xtrn FOLDER
; Or enter it in SCFG, under External Programs, Online Programs: the command line and start-up
; directory below, native, multiple users, I/O method {method}, drop file DOOR32.SYS.

Name: Double Dealer
Desc: Card games, alone or against other callers
Cats: Games
Subs: Cards

[prog:DDEALER]
name = Double Dealer
{keys}
required = true
""",
        script,
    )


def logon(install: Install) -> Entry:
    settings = ["XTRN_MULTIUSER", "XTRN_NATIVE", "XTRN_IO_INTS", "XTRN_EVENTONLY"]
    # The board clears the screen as soon as this ends. Its own XTRN_PAUSE would stop every caller.
    keys, script = _program(install, settings, "%f --hold")
    return Entry(
        f"""\
; This tells callers at logon when a table waits for them. In SCFG: Execute on Event Logon, event only.
[prog:DDWAIT]
name = Double Dealer at logon
{keys}
event = EVENT_LOGON
""",
        script,
    )


def _program(install: Install, settings: list[str], arguments: str) -> Entry:
    # A quote would send the line through the $SHELL of the board's account, which may be nologin;
    # on Windows it would have the start-up directory put in front of it.
    command, script = install.direct(arguments, _LONGEST), None
    # Left blank, it would be the folder of the .ini file, which a sysop may well delete.
    folder = str(type(install.script)(install.program[0]).parent)
    if command is None:
        name, folder, script = install.script.name, str(install.script.parent), install.launch_script()
        command = f".\\{name} {arguments}" if install.windows else f"./{name} {arguments}"
        settings = [*settings, *["XTRN_SH"] * install.windows]
        if max(len(folder) + 1, len(command)) > _LONGEST:
            raise install.unusable_script(f"Synchronet keeps only {_LONGEST} characters of a path")
        if not install.is_plain(name):
            raise install.unusable_script("Synchronet cannot run a script with a space or sign in its name")
    keys = f"cmd = {command}\nstartup_dir = {folder}\ntype = XTRN_DOOR32\nsettings = {' | '.join(settings)}"
    return Entry(keys, script)
