-- A player's results in one game, added up for their own page. store/careers.py keeps it from here on.
CREATE TABLE careers (
    player         INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game           TEXT NOT NULL,
    games          INTEGER NOT NULL,
    wins           INTEGER NOT NULL,
    points         INTEGER NOT NULL,
    best_money     INTEGER,
    given_up_melds REAL,
    streak         INTEGER NOT NULL,
    best_streak    INTEGER NOT NULL,
    day            TEXT NOT NULL,
    open_try       INTEGER,
    PRIMARY KEY (player, game)
) WITHOUT ROWID;

-- A run is a loss and the wins that follow it.
WITH booked AS (
    SELECT player, game, day, money, results.won, points, results.given_up_melds,
           pending AND day = max(day) OVER (PARTITION BY player, game) AS open,
           sum(NOT results.won) OVER (PARTITION BY player, game ORDER BY day, pending, results.id) AS run
    FROM results JOIN seats USING (game_id, seat) JOIN games ON games.id = game_id
), runs AS (
    SELECT player, game, open, count(*) AS games, sum(won) AS wins, sum(points) AS points, max(money) AS money,
           min(given_up_melds) AS given_up_melds, max(day) AS day,
           run = max(run - open) OVER (PARTITION BY player, game) AS latest
    FROM booked GROUP BY player, game, run, open
)
INSERT INTO careers
SELECT player, game, sum(games - open), sum(wins), sum(points), max(CASE WHEN NOT open THEN money END),
       min(given_up_melds), sum(wins * latest), max(wins), max(day), max(CASE WHEN open THEN money END)
FROM runs GROUP BY player, game;
