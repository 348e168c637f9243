-- What was remarkable in a finished game, as its own package saw it. The Gazette makes the words.
CREATE TABLE feats (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat    INTEGER NOT NULL,
    kind    TEXT NOT NULL,
    other   INTEGER,           -- a second seat
    day     TEXT NOT NULL,
    weight  INTEGER NOT NULL,
    facts   TEXT NOT NULL,     -- JSON
    PRIMARY KEY (game_id, seat, kind)
) WITHOUT ROWID;
CREATE INDEX feats_by_day ON feats (day, kind, weight DESC);

CREATE TABLE boasts (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    day    TEXT NOT NULL,  -- of the win, so it is in the next day's paper
    event  TEXT NOT NULL,  -- the story's
    text   TEXT NOT NULL
);
CREATE INDEX boasts_by_day ON boasts (day, player);
CREATE INDEX boasts_by_player ON boasts (player);

ALTER TABLE players ADD COLUMN gazette_read TEXT;  -- the day on which they were last handed it

CREATE INDEX games_by_end ON games (ended, mode) WHERE ended IS NOT NULL;
CREATE INDEX players_by_registration ON players (registered);
CREATE INDEX streaks_by_start ON streaks (first_day, last_day);
CREATE INDEX titles_by_bot ON titles (game, bot, day, game_id);
