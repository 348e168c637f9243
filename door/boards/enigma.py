"""ENiGMA½: a menu for its abracadabra module. Arguments are a list, so no path needs a launch script."""

import json

from door.boards.launcher import Entry, Launcher

_NOTES = {
    "socket": "ENiGMA opens a random port on every interface for each call: keep those behind a firewall.",
    "stdio": "ENiGMA may not tell a stdio door of a hang-up; the door then stays until its idle limit.",
}


def entry(launcher: Launcher) -> Entry:
    io = launcher.io or "socket"
    line = ["--connect", "{srvPort}"] if io == "socket" else ["--stdio"]
    command = launcher.program[0]
    arguments = [*launcher.program[1:], "door", "{dropFilePath}", *line, *launcher.flags]
    return Entry(f"""\
// Double Dealer for ENiGMA. In config/menus/*-doors.hjson, paste this under "menus", and add
//     {{ value: {{ command: "DD" }}, action: "@menu:doorDoubleDealer" }}
// to the "submit" list of doorsMainMenu.
// {_NOTES[io]}
// Its sysops have level 100, which is the value for door.sysop_level. Every other user has 30 or less.
doorDoubleDealer: {{
    desc: "Double Dealer"
    module: "abracadabra"
    config: {{
        name: "Double Dealer"
        dropFileType: "DOOR32"
        io: "{io}"
        cmd: {json.dumps(command)}
        args: {json.dumps(arguments)}
    }}
}}
""")


def logon(launcher: Launcher) -> Entry:
    # The menu's own nextTimeout would hold every caller on a blank screen, with a line to read or none.
    arguments = [*launcher.program[1:], "waiting", "{dropFilePath}", "--hold", *launcher.flags]
    return Entry(f"""\
// To tell callers at logon when a table waits for them, paste this too. Then in *-login.hjson, change
// the "next" of fullLoginSequenceUserStats from mainMenu to doubleDealerWaiting.
doubleDealerWaiting: {{
    desc: "Logging in"
    module: "abracadabra"
    next: "mainMenu"
    config: {{
        name: "Double Dealer at logon"
        dropFileType: "DOOR32"
        io: "stdio"
        cmd: {json.dumps(launcher.program[0])}
        args: {json.dumps(arguments)}
    }}
}}
""")
