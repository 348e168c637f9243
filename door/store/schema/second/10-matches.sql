-- A game has seats and events, where format 1 gave it one player and a string of moves for each round.

ALTER TABLE results RENAME TO results_1;
ALTER TABLE games RENAME TO games_1;

CREATE TABLE games (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    game    TEXT NOT NULL,
    mode    TEXT NOT NULL,  -- solo, practice or shared
    daily   TEXT,
    seed    TEXT NOT NULL,
    target  INTEGER,        -- NULL for the game's usual one
    round   INTEGER NOT NULL DEFAULT 0,
    ended   TEXT
);

CREATE TABLE seats (
    game_id        INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat           INTEGER NOT NULL,
    player         INTEGER REFERENCES players ON DELETE SET NULL,
    bot            TEXT,
    started        TEXT,
    ended          TEXT,
    hinted         INTEGER NOT NULL DEFAULT 0,
    score          INTEGER NOT NULL DEFAULT 0,
    won            INTEGER NOT NULL DEFAULT 0,
    given_up       INTEGER NOT NULL DEFAULT 0,
    melds          INTEGER,
    given_up_melds REAL,
    -- The rest is for shared games.
    state          TEXT NOT NULL DEFAULT 'taken',  -- or open, invited, declined
    place          INTEGER,
    rating         INTEGER,  -- after this game, if it was rated
    rating_change  INTEGER,
    sheets_seen    INTEGER NOT NULL DEFAULT 0,
    ahead          INTEGER NOT NULL DEFAULT 0,  -- through a duel that others are still playing
    wants          TEXT,     -- why the table needs its player: turn, invited, declined or result
    wanted_at      INTEGER,  -- the table's version when it came to
    unnotified     INTEGER NOT NULL DEFAULT 0,
    here_until     REAL,     -- while a call has the seat open
    here_lease     INTEGER,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;

-- Only ever added to. store/events.py has the kinds.
CREATE TABLE events (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number  INTEGER NOT NULL,
    kind    TEXT NOT NULL,
    seat    INTEGER NOT NULL,
    text    TEXT NOT NULL,
    at      REAL,  -- only in shared games
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;

-- What counts in the solo score tables.
CREATE TABLE results (
    id             INTEGER PRIMARY KEY,
    game_id        INTEGER NOT NULL,
    seat           INTEGER NOT NULL DEFAULT 0,
    day            TEXT NOT NULL,
    money          INTEGER NOT NULL,
    won            INTEGER NOT NULL,
    points         INTEGER NOT NULL,
    given_up_melds REAL,
    pending        INTEGER NOT NULL,
    UNIQUE (game_id, seat),
    FOREIGN KEY (game_id, seat) REFERENCES seats ON DELETE CASCADE
);

INSERT INTO games (id, game, mode, daily, seed, round, ended)
SELECT id, game, 'solo', daily, seed, (SELECT count(*) FROM rounds WHERE game_id = id), ended FROM games_1;
DELETE FROM sqlite_sequence WHERE name = 'games';
UPDATE sqlite_sequence SET name = 'games' WHERE name = 'games_1';

INSERT INTO seats (game_id, seat, player, started, ended, hinted, score, won, given_up, melds)
SELECT id, 0, player, started, ended, hinted, score, won, given_up, melds FROM games_1;
INSERT INTO seats (game_id, seat, bot)
SELECT id, column1, level FROM games_1 CROSS JOIN (VALUES (1), (2), (3)) WHERE column1 <= opponents;

-- A round becomes its deal, and one event with all its moves, whoever made them.
INSERT INTO events (game_id, number, kind, seat, text)
SELECT game_id, 2 * number - column1, column2, 0, CASE column2 WHEN 'deal' THEN deal ELSE moves END
FROM rounds CROSS JOIN (VALUES (1, 'deal'), (0, 'moves')) WHERE column2 = 'deal' OR moves != '';

INSERT INTO results (id, game_id, day, money, won, points, given_up_melds, pending)
SELECT results_1.id, game_id, day, money, results_1.won,
       CASE WHEN game != 'dallas' OR daily IS NOT NULL THEN 0
            WHEN NOT results_1.won THEN -1
            ELSE opponents * CASE level WHEN 'greenhorn' THEN 1 WHEN 'wildcatter' THEN 3 ELSE 6 END END,
       given_up_melds, pending
FROM results_1 JOIN games_1 ON games_1.id = game_id;

DROP TABLE results_1;
DROP TABLE rounds;
DROP TABLE games_1;

CREATE INDEX seats_by_player ON seats (player, started) WHERE player IS NOT NULL;
CREATE INDEX seats_by_end ON seats (player, ended) WHERE player IS NOT NULL;
