-- Who is on, and what the sysop has ordered. Moments are seconds since 1970.

ALTER TABLE players ADD COLUMN ban_reason TEXT NOT NULL DEFAULT '';
ALTER TABLE players ADD COLUMN silenced INTEGER NOT NULL DEFAULT 0;
-- The lease that the last sign-in took. If `lease` has moved on from it, the sysop has stepped in.
ALTER TABLE players ADD COLUMN call_lease INTEGER NOT NULL DEFAULT 0;

CREATE TABLE last_calls (
    player INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    began  REAL NOT NULL,
    way    TEXT NOT NULL
);
CREATE INDEX last_calls_in_order ON last_calls (began);

-- A door or a server that has callers. Its id is random, so that a restored store cannot reuse one.
CREATE TABLE processes (
    id        INTEGER PRIMARY KEY,
    seen      REAL NOT NULL,
    roll_call REAL NOT NULL  -- the last that it has answered
);

CREATE TABLE presence (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    process  INTEGER NOT NULL REFERENCES processes ON DELETE CASCADE,
    number   INTEGER NOT NULL,  -- the process's own, for this call
    player   INTEGER,           -- no reference: a deleted player's call has yet to be ended
    lease    INTEGER,
    name     TEXT NOT NULL,
    way      TEXT NOT NULL,
    board    TEXT NOT NULL,
    node     TEXT NOT NULL,
    address  TEXT NOT NULL,
    began    REAL NOT NULL,
    last_key REAL NOT NULL,
    doing    TEXT NOT NULL,
    ousted   INTEGER NOT NULL DEFAULT 0,  -- its process is to end it
    kick     TEXT,                        -- the sysop's reason, if it is for a kick
    UNIQUE (process, number)
);
CREATE INDEX presence_by_player ON presence (player);
CREATE INDEX presence_ousted ON presence (process) WHERE ousted;

-- Whatever ends a player's lease also ends their call, in whichever process it is.
CREATE TRIGGER oust_on_new_lease AFTER UPDATE OF lease ON players WHEN NEW.lease != OLD.lease BEGIN
    UPDATE presence SET ousted = 1 WHERE player = OLD.id;
END;
CREATE TRIGGER oust_on_delete AFTER DELETE ON players BEGIN
    UPDATE presence SET ousted = 1 WHERE player = OLD.id;
END;

-- One row. `edition` changes with every order, so that it is all that a process need watch.
CREATE TABLE room (
    edition   INTEGER NOT NULL,
    pinned    TEXT NOT NULL,
    reloaded  REAL NOT NULL,
    roll_call REAL NOT NULL
);
INSERT INTO room VALUES (0, '', 0, 0);

CREATE TABLE announcements (made REAL NOT NULL, words TEXT NOT NULL);

-- `ended` is null for the one that is in force, or is about to be.
CREATE TABLE closures (began REAL NOT NULL, ended REAL, message TEXT NOT NULL);

CREATE TABLE address_bans (
    network TEXT PRIMARY KEY,
    expires REAL,
    reason  TEXT NOT NULL
) WITHOUT ROWID;
