-- An account that has the sysop's menu. A column, so that a merge does not carry it.
ALTER TABLE players ADD COLUMN sysop INTEGER NOT NULL DEFAULT 0;
CREATE INDEX sysops ON players (id) WHERE sysop;

-- A browser or key that came by a link code or a merge, and not by the account's own password.
ALTER TABLE tokens ADD COLUMN linked INTEGER NOT NULL DEFAULT 0;
ALTER TABLE ssh_keys ADD COLUMN linked INTEGER NOT NULL DEFAULT 0;
UPDATE tokens SET linked = player IN (SELECT player FROM callers);
UPDATE ssh_keys SET linked = player IN (SELECT player FROM callers);
