"""ENiGMA½: a menu for its abracadabra module. Arguments are a list, so no path needs a launch script."""

import json

from door.boards.install import Entry, Install

_NOTES = {
    "socket": "ENiGMA opens a random port on every interface for each call: keep those behind a firewall.",
    "stdio": "ENiGMA may not tell a stdio door of a hang-up; the door then stays until its idle limit.",
}


def entry(install: Install) -> Entry:
    io = install.io or "socket"
    line = ["--connect", "{srvPort}"] if io == "socket" else ["--stdio"]
    command = install.program[0]
    arguments = [*install.program[1:], "door", "{dropFilePath}", *line, *install.flags]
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


def logon(install: Install) -> Entry:
    # The menu's own nextTimeout would hold every caller on a blank screen, with a line to read or none.
    arguments = [*install.program[1:], "waiting", "{dropFilePath}", "--hold", *install.flags]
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
        cmd: {json.dumps(install.program[0])}
        args: {json.dumps(arguments)}
    }}
}}
""")
