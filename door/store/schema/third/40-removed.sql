-- Players whom the sysop has deleted, or merged into another, so that a restore does not bring them back.
CREATE TABLE removed_players (id INTEGER PRIMARY KEY, registered TEXT NOT NULL, merged_into INTEGER);
CREATE TRIGGER note_removal AFTER DELETE ON players BEGIN
    INSERT OR IGNORE INTO removed_players VALUES (OLD.id, OLD.registered, NULL);
END;
