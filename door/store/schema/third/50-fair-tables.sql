ALTER TABLE tables ADD COLUMN cause TEXT;  -- why it was called off
ALTER TABLE tables ADD COLUMN opened_at INTEGER;  -- its version when a seat was last opened to anyone
ALTER TABLE tables ADD COLUMN follows INTEGER;  -- the table of which it is a rematch
ALTER TABLE tables ADD COLUMN last_line_before INTEGER NOT NULL DEFAULT 0;  -- of chat, when a rematch was offered
UPDATE tables SET follows = (SELECT id FROM tables AS earlier WHERE earlier.rematch = tables.id)
WHERE stage != 'over' AND id IN (SELECT rematch FROM tables);

ALTER TABLE seats ADD COLUMN called_off INTEGER NOT NULL DEFAULT 0;  -- the game, on the day that it ended
CREATE INDEX seats_that_called_off ON seats (player, ended) WHERE called_off;
CREATE INDEX seats_placed ON seats (player, ended, game_id) WHERE place IS NOT NULL;

-- Only a duel of two is rated.
UPDATE tables SET rated = 0
WHERE duel AND NOT settled AND (SELECT count(*) FROM seats WHERE game_id = tables.id) > 2;
