-- One row: the time as the board last knew it. store/timekeeping.py explains the columns.
CREATE TABLE clock (
    seen       REAL,
    jumped     REAL NOT NULL,
    lead       REAL NOT NULL,
    lead_since REAL NOT NULL,
    gap        REAL NOT NULL,
    gap_ended  REAL NOT NULL,
    held       INTEGER NOT NULL,
    owed       REAL NOT NULL,
    counted    REAL NOT NULL
);
INSERT INTO clock VALUES (NULL, 0, 0, 0, 0, 0, 0, 0, 0);

ALTER TABLE tables ADD COLUMN events_at_gap INTEGER;  -- NULL if it was opened since the last gap
ALTER TABLE address_bans ADD COLUMN made REAL;

-- Days whose Daily Deal was seen early, under a wrong clock. Each time, the day gets other cards.
CREATE TABLE redealt_days (day TEXT PRIMARY KEY, times INTEGER NOT NULL) WITHOUT ROWID;
