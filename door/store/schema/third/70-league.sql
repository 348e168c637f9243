-- The league that this board is in: one row at most.
CREATE TABLE league (
    name      TEXT NOT NULL,
    secret    BLOB NOT NULL,
    first_day TEXT NOT NULL  -- the first whose Dailies are the league's
);

-- Made when the board first joins a league, and kept when it leaves.
CREATE TABLE league_self (board TEXT NOT NULL);

-- Each Daily that was dealt from a league's secret. Other boards may be playing it until its day has closed.
CREATE TABLE league_deals (seed TEXT PRIMARY KEY, day TEXT NOT NULL) WITHOUT ROWID;
CREATE INDEX league_deals_by_day ON league_deals (day);
CREATE INDEX games_by_daily ON games (daily) WHERE daily IS NOT NULL;

-- The last day's spells of over 12 hours with no use, which store/timekeeping.py believes. Cards wait for them.
CREATE TABLE short_gaps (ended REAL NOT NULL, seconds REAL NOT NULL);

CREATE TABLE league_boards (
    id       TEXT PRIMARY KEY,
    name     TEXT NOT NULL,
    label    TEXT NOT NULL,     -- the name, told apart from any like it
    heard    TEXT NOT NULL,     -- the latest day of its packets, which by its clock has closed
    revision INTEGER NOT NULL,  -- of that packet
    link     TEXT,              -- its name for the folder that leads here, if it is a link
    dropped  INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;

-- The latest revision of each board's day, as it came, to be passed on.
CREATE TABLE league_packets (
    day      TEXT NOT NULL,
    board    TEXT NOT NULL,
    revision INTEGER NOT NULL,
    outline  TEXT NOT NULL,  -- JSON: the board's name, and who tried what
    content  BLOB NOT NULL,
    UNIQUE (day, board)
);

-- What the tries in those packets came to when they were replayed.
CREATE TABLE league_results (
    day         TEXT NOT NULL,
    board       TEXT NOT NULL,
    player      TEXT NOT NULL,
    name        TEXT NOT NULL,
    game        TEXT NOT NULL,
    money       INTEGER NOT NULL,
    won         INTEGER NOT NULL,
    inaccuracy  REAL,
    points      INTEGER,  -- for the Week, with the house's; NULL for a try that was not finished
    house_point INTEGER NOT NULL,
    PRIMARY KEY (day, board, player, game)
) WITHOUT ROWID;

-- The tables, worked out from the results. A board's own line has no player.
CREATE TABLE league_lines (
    contest    TEXT NOT NULL,
    period     TEXT NOT NULL,
    number     INTEGER NOT NULL,
    place      INTEGER NOT NULL,
    board      TEXT NOT NULL,
    player     TEXT NOT NULL,
    name       TEXT NOT NULL,
    games      INTEGER NOT NULL,
    wins       INTEGER NOT NULL,
    points     INTEGER NOT NULL,
    money      INTEGER NOT NULL,
    inaccuracy REAL,
    since      TEXT NOT NULL,
    PRIMARY KEY (contest, period, number)
) WITHOUT ROWID;
CREATE TABLE league_stale (day TEXT PRIMARY KEY) WITHOUT ROWID;  -- days whose tables are behind their results

-- Packets that have yet to be put in a link's folder, and the day of the last note that it was sent.
CREATE TABLE league_outbox (link TEXT, day TEXT, board TEXT, PRIMARY KEY (link, day, board)) WITHOUT ROWID;
CREATE TABLE league_links (link TEXT PRIMARY KEY, told TEXT NOT NULL) WITHOUT ROWID;

-- Files in the inbound folder that are not whole yet, or are dated ahead.
CREATE TABLE league_waiting (file TEXT PRIMARY KEY, size INTEGER NOT NULL, since REAL NOT NULL, cause TEXT NOT NULL);
CREATE TABLE league_refusals (id INTEGER PRIMARY KEY, at REAL NOT NULL, file TEXT NOT NULL, cause TEXT NOT NULL);
