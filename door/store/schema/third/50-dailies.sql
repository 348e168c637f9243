-- A date's Daily, as it was first dealt.
CREATE TABLE dailies (
    day    TEXT NOT NULL,
    game   TEXT NOT NULL,
    seed   TEXT NOT NULL,
    bots   TEXT NOT NULL,  -- in the order of their seats
    target INTEGER,        -- NULL for the game's usual one
    house  TEXT,           -- JSON, once the house has played
    PRIMARY KEY (day, game)
) WITHOUT ROWID;

INSERT INTO dailies (day, game, seed, bots)
SELECT daily, game, seed, coalesce((SELECT group_concat(bot, ' ') FROM seats WHERE game_id = games.id), '')
FROM games WHERE id IN (SELECT max(id) FROM games WHERE daily IS NOT NULL GROUP BY daily, game);

-- For a Daily played to its end: its points for the Week, and one more if it made the house's money.
ALTER TABLE results ADD COLUMN week_points INTEGER;
ALTER TABLE results ADD COLUMN house_point INTEGER;  -- NULL until the house has played
CREATE INDEX results_awaiting_house ON results (game_id) WHERE week_points IS NOT NULL AND house_point IS NULL;
CREATE INDEX best_weeks ON standings (player, score) WHERE contest = 'week';

-- Each bot that a player has beaten in a ranked game of the usual length, and the first game in which they did.
CREATE TABLE titles (
    player  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game    TEXT NOT NULL,
    bot     TEXT NOT NULL,
    day     TEXT NOT NULL,
    game_id INTEGER NOT NULL,
    PRIMARY KEY (player, game, bot)
) WITHOUT ROWID;
CREATE INDEX titles_by_day ON titles (day);

CREATE VIEW title_wins (player, game, bot, day, game_id) AS
SELECT own.player, game, other.bot, day, own.game_id
FROM seats AS own JOIN results USING (game_id, seat) JOIN games ON games.id = own.game_id
JOIN seats AS other ON other.game_id = own.game_id
WHERE results.won AND mode = 'ranked' AND target IS NULL AND other.bot IS NOT NULL AND own.player IS NOT NULL;

INSERT INTO titles SELECT player, game, bot, min(day), game_id FROM title_wins GROUP BY player, game, bot;
