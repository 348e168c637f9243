-- SSH keys that sign a player in, and the one-time codes that lead a key or a browser to a player.

CREATE TABLE ssh_keys (
    fingerprint TEXT PRIMARY KEY,  -- as ssh-keygen -l prints it
    kind        TEXT NOT NULL,
    player      INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    used        TEXT NOT NULL      -- the date
) WITHOUT ROWID;
CREATE INDEX ssh_keys_by_player ON ssh_keys (player, used);

CREATE TABLE link_codes (
    player  INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    hash    BLOB NOT NULL UNIQUE,
    expires REAL NOT NULL  -- seconds since 1970
);

CREATE TRIGGER end_links AFTER UPDATE OF password, banned ON players
WHEN NEW.banned OR (NEW.password IS NOT OLD.password AND NEW.lease != OLD.lease) BEGIN
    DELETE FROM ssh_keys WHERE player = OLD.id;
    DELETE FROM link_codes WHERE player = OLD.id;
END;
