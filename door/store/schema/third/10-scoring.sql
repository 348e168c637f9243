-- Names that are no one game's.
ALTER TABLE seats RENAME COLUMN given_up_melds TO inaccuracy;
ALTER TABLE results RENAME COLUMN given_up_melds TO inaccuracy;
ALTER TABLE standings RENAME COLUMN given_up_melds TO inaccuracy;
ALTER TABLE careers RENAME COLUMN given_up_melds TO inaccuracy;
ALTER TABLE seats RENAME COLUMN melds TO tally;
ALTER TABLE bouts RENAME TO bot_records;

-- Each run of days on which a player started or ended a game that they made a move in.
-- A day from a wrong clock is a run apart.
CREATE TABLE streaks (
    player    INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    first_day TEXT NOT NULL,
    last_day  TEXT NOT NULL,
    PRIMARY KEY (player, first_day)
) WITHOUT ROWID;

CREATE VIEW seats_played AS
SELECT game_id, seat, player, started, ended FROM seats WHERE player IS NOT NULL AND EXISTS (
    SELECT 1 FROM events WHERE game_id = seats.game_id AND seat = seats.seat AND kind = 'moves' AND text != 'quit'
);
CREATE VIEW days_played (player, day) AS
SELECT player, started FROM seats_played WHERE started IS NOT NULL
UNION ALL SELECT player, ended FROM seats_played WHERE ended IS NOT NULL;

INSERT INTO streaks
SELECT player, min(day), max(day) FROM (
    SELECT player, day, julianday(day) - row_number() OVER (PARTITION BY player ORDER BY day) AS run
    FROM (SELECT DISTINCT player, day FROM days_played)
) GROUP BY player, run;

-- A new day joins the run that ends the day before it, and the one that begins the day after.
CREATE TRIGGER extend_streak INSTEAD OF INSERT ON days_played
WHEN NEW.player IS NOT NULL AND NEW.day > coalesce((
    SELECT last_day FROM streaks WHERE player = NEW.player AND first_day <= NEW.day ORDER BY first_day DESC
), '') BEGIN
    INSERT INTO streaks VALUES (
        NEW.player,
        coalesce((SELECT CASE last_day WHEN date(NEW.day, '-1 day') THEN first_day END FROM streaks
                  WHERE player = NEW.player AND first_day < NEW.day ORDER BY first_day DESC), NEW.day),
        coalesce((SELECT last_day FROM streaks
                  WHERE player = NEW.player AND first_day = date(NEW.day, '+1 day')), NEW.day)
    ) ON CONFLICT (player, first_day) DO UPDATE SET last_day = excluded.last_day;
    DELETE FROM streaks WHERE player = NEW.player AND first_day = date(NEW.day, '+1 day');
END;
CREATE TRIGGER streak_on_first_move BEFORE INSERT ON events
WHEN NEW.kind = 'moves' AND NEW.text != 'quit'
AND NOT EXISTS (SELECT 1 FROM seats_played WHERE game_id = NEW.game_id AND seat = NEW.seat) BEGIN
    INSERT INTO days_played SELECT player, started FROM seats WHERE game_id = NEW.game_id AND seat = NEW.seat;
END;
CREATE TRIGGER streak_on_seat AFTER UPDATE OF started, ended ON seats
WHEN EXISTS (SELECT 1 FROM seats_played WHERE game_id = NEW.game_id AND seat = NEW.seat) BEGIN
    INSERT INTO days_played VALUES (NEW.player, NEW.started), (NEW.player, NEW.ended);
END;

-- A first password, which a merge can bring, replaces none, and so ends no key and no browser's sign-in.
DROP TRIGGER end_links;
CREATE TRIGGER end_links AFTER UPDATE OF password, banned ON players
WHEN NEW.banned OR (NEW.password != OLD.password AND NEW.lease != OLD.lease) BEGIN
    DELETE FROM ssh_keys WHERE player = OLD.id;
    DELETE FROM link_codes WHERE player = OLD.id;
END;
DROP TRIGGER end_tokens;
CREATE TRIGGER end_tokens AFTER UPDATE OF password, banned ON players
WHEN NEW.banned OR NEW.password != OLD.password BEGIN
    DELETE FROM tokens WHERE player = OLD.id;
END;
