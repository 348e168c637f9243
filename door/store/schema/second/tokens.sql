-- What keeps a browser signed in. Only the SHA-256 of a token is kept.

CREATE TABLE tokens (
    hash   BLOB PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    used   REAL NOT NULL  -- seconds since 1970
) WITHOUT ROWID;
CREATE INDEX tokens_by_player ON tokens (player, used);

CREATE TRIGGER end_tokens AFTER UPDATE OF password, banned ON players
WHEN NEW.banned OR NEW.password IS NOT OLD.password BEGIN
    DELETE FROM tokens WHERE player = OLD.id;
END;
