-- What a shared game has beside its seats and events. Times are table time: see store/tables/__init__.py.

CREATE TABLE tables (
    id      INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    code    TEXT NOT NULL UNIQUE,  -- for its link
    host    INTEGER REFERENCES players ON DELETE SET NULL,
    stage   TEXT NOT NULL,         -- forming, playing or over
    live    INTEGER NOT NULL,      -- the pace that the host chose
    slowed  INTEGER NOT NULL DEFAULT 0,
    period  REAL NOT NULL,         -- seconds for a slow turn
    private INTEGER NOT NULL,
    rated   INTEGER NOT NULL,      -- it will be, or was
    settled INTEGER NOT NULL DEFAULT 0,
    rematch INTEGER,
    due     REAL,                  -- when something next happens with no player's help; 0 for at once
    version INTEGER NOT NULL,      -- above every other table's whenever anything at this one changes
    edits   INTEGER NOT NULL DEFAULT 0  -- changes that its events do not show: seats and chat
);
CREATE UNIQUE INDEX tables_by_version ON tables (version);
CREATE INDEX tables_due ON tables (due) WHERE due IS NOT NULL;
CREATE INDEX tables_unfinished ON tables (id) WHERE stage != 'over';
CREATE INDEX tables_to_watch ON tables (id) WHERE stage = 'playing' AND NOT private;
CREATE INDEX tables_by_host ON tables (host);

CREATE INDEX seats_open ON seats (game_id) WHERE state = 'open';
CREATE INDEX seats_ahead ON seats (player) WHERE ahead;
CREATE INDEX seats_wanting ON seats (player) WHERE wants IS NOT NULL;
CREATE INDEX seats_wanted ON seats (wanted_at) WHERE wants IS NOT NULL;
CREATE INDEX seats_unnotified ON seats (game_id) WHERE unnotified;
CREATE INDEX seats_here ON seats (here_until) WHERE here_until IS NOT NULL;
CREATE INDEX callers_by_player ON callers (player);  -- for notify's user number

CREATE TABLE chat (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    player  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    text    TEXT NOT NULL,
    stock   INTEGER NOT NULL,
    at      REAL NOT NULL  -- UTC
);
CREATE INDEX chat_by_game ON chat (game_id);
CREATE INDEX chat_by_player ON chat (player, at);
CREATE INDEX chat_by_age ON chat (at);

CREATE TABLE mutes (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    muted  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (player, muted)
) WITHOUT ROWID;

CREATE TABLE ratings (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game   TEXT NOT NULL,
    mu     REAL NOT NULL,
    sigma  REAL NOT NULL,
    games  INTEGER NOT NULL,
    wins   INTEGER NOT NULL,
    PRIMARY KEY (player, game)
) WITHOUT ROWID;
CREATE INDEX ratings_in_order ON ratings (game, mu DESC);

CREATE TABLE rivalries (
    player    INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    rival     INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game      TEXT NOT NULL,
    won       INTEGER NOT NULL,
    lost      INTEGER NOT NULL,
    tied      INTEGER NOT NULL,
    last_day  TEXT NOT NULL,
    that_day  INTEGER NOT NULL,  -- games between the two on last_day
    PRIMARY KEY (player, rival, game)
) WITHOUT ROWID;
CREATE INDEX rivalries_by_rival ON rivalries (rival);
