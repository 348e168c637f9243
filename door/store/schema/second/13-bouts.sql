-- A player's record against each bot, in ranked solo games but the Daily Deal. store/bouts.py keeps it.
CREATE TABLE bouts (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    bot    TEXT NOT NULL,
    won    INTEGER NOT NULL,
    lost   INTEGER NOT NULL,
    PRIMARY KEY (player, bot)
) WITHOUT ROWID;

-- Until this format, all the bots of a game were alike.
INSERT INTO bouts
SELECT own.player, other.bot, sum(results.won), sum(NOT results.won)
FROM results JOIN seats AS own USING (game_id, seat) JOIN games ON games.id = results.game_id
JOIN seats AS other ON other.game_id = results.game_id AND other.seat = 1
WHERE daily IS NULL
GROUP BY own.player, other.bot;
