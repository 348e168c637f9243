"""Synchronet: an install-xtrn.ini."""

from door.boards.launcher import Entry, Launcher

_LONGEST = 100  # both the command line and the start-up directory


def entry(launcher: Launcher) -> Entry:
    method, settings = "Socket", ["XTRN_MULTIUSER", "XTRN_NATIVE"]
    if launcher.io == "stdio":
        method = "Standard"
        settings += ["XTRN_IO_INTS", "XTRN_NOECHO"] if launcher.windows else ["XTRN_IO_INTS"]
    keys, script = _program(launcher, settings, "%f")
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


def logon(launcher: Launcher) -> Entry:
    settings = ["XTRN_MULTIUSER", "XTRN_NATIVE", "XTRN_IO_INTS", "XTRN_EVENTONLY"]
    # The board clears the screen as soon as this ends. Its own XTRN_PAUSE would stop every caller.
    keys, script = _program(launcher, settings, "%f --hold")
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


def _program(launcher: Launcher, settings: list[str], arguments: str) -> Entry:
    # A quote would send the line through the $SHELL of the board's account, which may be nologin;
    # on Windows it would have the start-up directory put in front of it.
    command, script = launcher.direct(arguments, _LONGEST), None
    # Left blank, it would be the folder of the .ini file, which a sysop may well delete.
    folder = str(type(launcher.script)(launcher.program[0]).parent)
    if command is None:
        name, folder, script = launcher.script.name, str(launcher.script.parent), launcher.launch_script()
        command = f".\\{name} {arguments}" if launcher.windows else f"./{name} {arguments}"
        if launcher.windows:
            settings = [*settings, "XTRN_SH"]
        if max(len(folder) + 1, len(command)) > _LONGEST:
            raise launcher.unusable_script(f"Synchronet keeps only {_LONGEST} characters of a path")
        if not launcher.is_plain(name):
            raise launcher.unusable_script("Synchronet cannot run a script with a space or sign in its name")
    keys = f"cmd = {command}\nstartup_dir = {folder}\ntype = XTRN_DOOR32\nsettings = {' | '.join(settings)}"
    return Entry(keys, script)
