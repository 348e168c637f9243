-- A table says what it is like, and a seat what its bot is called, so that reading one needs no game's rules.

ALTER TABLE tables ADD COLUMN duel INTEGER NOT NULL DEFAULT 0;
UPDATE tables SET duel = 1 WHERE (SELECT game FROM games WHERE games.id = tables.id) = 'demented';

ALTER TABLE seats ADD COLUMN bot_name TEXT;  -- in a shared game
WITH names (bot, first, second, third) AS (VALUES
    ('tenderfoot', 'Wendell', 'Birdie', 'Otis'),
    ('greenhorn', 'Skeeter', 'Lula Mae', 'Dewey'),
    ('spender', 'Dixie', 'Chip', 'Tammy Jo'),
    ('yardstick', 'Mabel', 'Orville', 'Prudence'),
    ('sooner', 'Dash', 'Pepper', 'Jackrabbit'),
    ('rustler', 'Slim', 'Jolene', 'Coyote'),
    ('gambler', 'Faro Joe', 'Ruby Keno', 'Snake Eyes'),
    ('miser', 'Old Eben', 'Aunt Vi', 'Silas'),
    ('wildcatter', 'Clay', 'Roz', 'Big Hoyt'),
    ('tycoon', 'Augusta', 'Colonel', 'Mr. Vane')
)
UPDATE seats SET bot_name = (
    SELECT CASE (SELECT count(*) FROM seats AS earlier
                 WHERE earlier.game_id = seats.game_id AND earlier.seat < seats.seat AND earlier.bot = seats.bot)
           WHEN 0 THEN first WHEN 1 THEN second ELSE third END
    FROM names WHERE names.bot = seats.bot
) WHERE bot IS NOT NULL AND game_id IN (SELECT id FROM tables);
