-- Days are ISO dates at the board, and a `_key` is a name as names.key folds it.
-- AUTOINCREMENT keeps an orphaned call's ids from ever meaning another player or game.

CREATE TABLE install (secret BLOB NOT NULL);

CREATE TABLE players (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    name        TEXT NOT NULL,
    name_key    TEXT NOT NULL,
    renamed     INTEGER NOT NULL DEFAULT 0,
    board       TEXT,
    password    TEXT,
    banned      INTEGER NOT NULL DEFAULT 0,
    registered  TEXT NOT NULL,
    preferences TEXT NOT NULL DEFAULT '{}',
    lease       INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX players_by_name ON players (name_key);

CREATE TABLE accounts (
    name_key TEXT PRIMARY KEY,
    player   INTEGER NOT NULL REFERENCES players ON DELETE CASCADE
) WITHOUT ROWID;

CREATE TABLE callers (
    id        INTEGER PRIMARY KEY,
    player    INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    board     TEXT NOT NULL,
    number    TEXT,
    name_key  TEXT NOT NULL,
    alias_key TEXT
);
CREATE INDEX callers_by_number ON callers (number, board);
CREATE INDEX callers_by_name ON callers (name_key, board);
CREATE INDEX callers_by_alias ON callers (alias_key);

CREATE TABLE games (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    player    INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game      TEXT NOT NULL CHECK (game IN ('demented', 'dallas')),
    level     TEXT,
    opponents INTEGER NOT NULL,
    hinted    INTEGER NOT NULL,
    daily     TEXT,
    seed      TEXT NOT NULL,
    score     INTEGER NOT NULL DEFAULT 0,
    started   TEXT NOT NULL,
    ended     TEXT,
    won       INTEGER NOT NULL DEFAULT 0,
    given_up  INTEGER NOT NULL DEFAULT 0,
    melds     INTEGER
);
CREATE INDEX games_by_player ON games (player, started);
CREATE UNIQUE INDEX one_saved_game ON games (player, game) WHERE ended IS NULL AND daily IS NULL;
CREATE UNIQUE INDEX one_daily_try ON games (player, daily, game) WHERE daily IS NOT NULL;

CREATE TABLE rounds (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number  INTEGER NOT NULL,
    deal    TEXT NOT NULL,
    moves   TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (game_id, number)
);

CREATE TABLE results (
    id             INTEGER PRIMARY KEY,
    game_id        INTEGER NOT NULL UNIQUE REFERENCES games ON DELETE CASCADE,
    day            TEXT NOT NULL,
    money          INTEGER NOT NULL,
    won            INTEGER NOT NULL,
    given_up_melds REAL,
    pending        INTEGER NOT NULL
);

CREATE TABLE standings (
    player         INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    contest        TEXT NOT NULL,
    period         TEXT NOT NULL,
    score          INTEGER NOT NULL,
    tiebreak       INTEGER NOT NULL,
    since          TEXT NOT NULL,
    pending        INTEGER NOT NULL,
    games          INTEGER NOT NULL,
    wins           INTEGER NOT NULL,
    points         INTEGER NOT NULL,
    money          INTEGER NOT NULL,
    given_up_melds REAL,
    PRIMARY KEY (player, contest, period)
) WITHOUT ROWID;
CREATE INDEX standings_in_order ON standings (contest, period, score DESC, tiebreak DESC, since, pending);
