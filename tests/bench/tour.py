"""The sweep's way through the screens. A stop is the screen's name, the key that opens it, and its words.

A key of several characters is a typed line, and a tuple is a form of the page.
"""

ENTER, TAB, ESC = "\r", "\t", "\x1b"
MENU = "What will it be"
_SYSOP = "What is to be done"
_DEAL, _BOX, _TURN, _OVER = "Press Enter to deal", "Which box", "Your turn", "Game over"


def _back(screen):
    return f"the menu, from {screen}", ENTER, MENU


def _ending(game):
    return [(f"{game}: leaving", "Q", "or end it"), (f"{game}: the result", "E", _OVER)]


def _sysops(key, screen, words):
    return [(f"the sysop's menu: {screen}", key, words), ("the sysop's menu, again", ENTER, _SYSOP)]


EVERY_STORE = [
    ("help", "?", "Page 1 of"),
    ("help: the next page", "N", "Page 2 of"),
    ("help: the index", "I", "Which page"),
    ("Esc", ESC, "Page 2 of"),
    _back("help"),
    ("the Gazette", "G", r"paper\."),
    _back("the Gazette"),
    ("scores", "S", "best game"),
    ("scores: the month", "M", "Scores"),
    ("scores: today", "T", ": today"),
    ("scores: all time", "A", ": all time"),
    ("scores: grades", "2", "accuracy"),
    ("scores: Dallas", "3", "rungs"),
    ("scores: Daily Demented Dealer", "4", "money first"),
    ("scores: Daily Dallas", "5", "winners first"),
    ("scores: the hall of fame", "6", "Hall of fame"),
    ("scores: ratings", "7", "Dallas: ratings"),
    ("scores: the other ratings", "G", "Dealer: ratings"),
    ("scores: the Week", "8", "The Week: "),
    ("scores: the league", "L", "Earlier"),
    ("scores: the league's second table", "2", "Back"),
    ("scores: the league's third table", "3", "Back"),
    ("scores: back from the league", ENTER, "Scores"),
    _back("the scores"),
    ("who is on", "W", r"\d caller"),
    _back("who is on"),
    ("options", "O", "change an option"),
    _back("the options"),
    ("Demented Dealer", "1", _DEAL),
    ("Demented Dealer: the deal", ENTER, _BOX),
    *(("Demented Dealer: a move", box, _BOX) for box in "12345678"),
    ("Demented Dealer: a round's end", "9", "Round over"),
    ("Demented Dealer: the next round", ENTER, _BOX),
    *_ending("Demented Dealer"),
    _back("a game"),
    ("Dallas", "2", _DEAL),
    ("Dallas: the opponents", "C", "tycoon"),
    ("Dallas: choosing one", "2", _DEAL),
    ("Dallas: the deal", ENTER, _TURN),
    ("Dallas: the ledger", "L", "The ledger"),
    ("Dallas: back from the ledger", ENTER, _TURN),
    ("Dallas: help", "?", "Next page"),
    ("Dallas: back from help", ENTER, _TURN),
    ("Dallas: asking for a hint", "H", "Show the hint"),
    ("Dallas: a hint", "Y", "hinted"),
    *_ending("Dallas"),
    ("Dallas: the review", "R", "The review is done"),
    ("Dallas: back from the review", ENTER, _OVER),
    _back("a game"),
    ("practice", "P", "which game"),
    ("practice: Demented Dealer", "1", _DEAL),
    ("practice: the deal", ENTER, _BOX),
    ("practice: a hint", "H", "Best for"),
    *_ending("practice"),
    _back("a game"),
    ("Daily Demented Dealer", "3", _DEAL),
    ("Daily Demented Dealer: the deal", ENTER, _BOX),
    ("Daily Demented Dealer: a move", "1", _BOX),
    *_ending("Daily Demented Dealer"),
    ("a Daily's result, to share", "C", "Your result"),
    ("a Daily's result: back from it", ENTER, _OVER),
    _back("a game"),
    ("Daily Dallas", "4", _DEAL),
    ("Daily Dallas: the deal", ENTER, _TURN),
    *_ending("Daily Dallas"),
    _back("a game"),
    ("your page", "Y", "Streak"),
    ("your page: ratings", "2", "Your page"),
    ("your page: the ladder", "3", "The ladder"),
    _back("your page"),
    ("tables", "T", "New table"),
    ("tables: a new one", "N", "A new table"),
    ("tables: who a seat is for", "2", "Who is it for"),
    ("Esc", ESC, "A new table"),
    ("a table that is forming", ENTER, "Waiting for players"),
    ("a table: chat", "/", "Say:"),
    ("a table: saying something", "Howdy", "Waiting for players"),
    ("a table: which bot", "B", "Which bot"),
    ("a table: the deal", ENTER, "D Draw"),
    ("a table: its page", "O", "Back"),
    ("a table: calling it off", "G", "Nobody is rated"),
    ("a table: its end", "Y", "has been called off"),
    ("tables, from a table", ENTER, "New table"),
    ("tables: a new one", "N", "A new table"),
    ("tables: a new duel", "G", "same cards"),
    ("a duel: the deal", ENTER, _BOX),
    ("a duel: a move", "1", _BOX),
    ("a duel: its page", "O", "Back"),
    ("a duel: back from its page", ENTER, _BOX),
    ("tables, from a table", "Q", "New table"),
    _back("the tables"),
]

# By telnet, last of all.
PLAIN = [
    ("options", "O", "change an option"),
    ("options: another kind of screen", "S", "change an option"),
    ("plain text: the menu", ENTER, MENU),
    ("plain text: the Gazette", "G", r"paper\."),
    ("plain text: the menu", ENTER, MENU),
    ("plain text: scores", "S", "best game"),
    ("plain text: the menu", ENTER, MENU),
    ("plain text: tables", "T", "New table"),
    ("plain text: the menu", ENTER, MENU),
    ("plain text: Dallas", "2", _DEAL),
    ("plain text: the deal", ENTER, _TURN),
]

# By door and SSH: it needs a board's word, or an encrypted line.
SYSOP = [
    ("the sysop's menu", "X", _SYSOP),
    *_sysops("W", "who is on", "Way in"),
    *_sysops("B", "boasts", "Boasts"),
    *_sysops("H", "chat", "newest first"),
    *_sysops("T", "tables", "Stage|No table"),
    *_sysops("L", "the league", "this board is"),
    *_sysops("D", "the doctor", "put right|All is well"),
    ("the sysop's menu: closing", "C", "Close when"),
    ("Esc", ESC, _SYSOP),
    ("the sysop's menu: pinning", "P", "Pin:"),
    ("Esc", ESC, _SYSOP),
    ("the sysop's menu: saying", "S", "Say:"),
    ("Esc", ESC, _SYSOP),
    ("the sysop's menu: finding a player", "F", "Name:"),
    ("the sysop's menu: a player", "Telnet", "A player"),
]

BUSY_STORE = [
    ("a table that waits", ">", _OVER),
    ("a table: leaving it", "Q", f"Tables|{MENU}"),
    ("the Gazette", "G", r"paper\."),
    ("the Gazette: a back number", "B", "A back number"),
    ("the Gazette: an older one", "B", "A back number"),
    _back("the Gazette"),
    ("scores", "S", "best game"),
    ("scores: the next page", "N", "Previous"),
    _back("the scores"),
    ("tables", "T", "New table"),
    ("tables: those that have ended", "E", "All tables"),
    ("a table: the result", "1", "Rematch"),
    ("tables, from a table", ENTER, "Menu"),
    ("tables: all", "T", "New table"),
    ("tables: more", "M", "Previous"),
    ("tables: those to watch", "W", "All tables"),
    ("a table: watching", "1", "Round|While you were away"),
    ("tables, from a table", "Q", "Tables"),
    _back("the tables"),
]

_ACCOUNT = [
    ("options", "O", "change an option"),
    ("options: other devices", "K", "Back"),
    ("options", ENTER, "change an option"),
    _back("the options"),
]
_GUIDED = [("Dallas", "2", _DEAL), ("Dallas: the guided round", "G", "Round 1|[Gg]uide")]

# For a caller whom no board vouches for.
GUEST_BY_TERMINAL = [
    ("the menu, as a guest", ENTER, MENU),
    ("registering", "R", "Your name"),
    ("registering: the name", "Newcomer", "Choose a password"),
    ("registering: the password again", "tumbleweed", "again"),
    ("registering: done", "tumbleweed", MENU),
    *_ACCOUNT,
    *_GUIDED,
]
GUEST_BY_PAGE = [
    ("the menu, as a guest", "G", MENU),
    ("registering", "R", r"Register\."),
    ("registering: done", ("Browser", "tumbleweed", "tumbleweed"), MENU),
    *_ACCOUNT,
    *_GUIDED,
]
