-- One row. A restore changes it, which is how a running process learns that its past is gone.
CREATE TABLE history (token INTEGER NOT NULL);
INSERT INTO history VALUES (random());

-- Days whose Daily Deal has been exported. They stay closed, whatever the clock says later.
CREATE TABLE revealed_days (day TEXT PRIMARY KEY) WITHOUT ROWID;

-- Season 0 is all that came before the first that the sysop named. It gets its row with that one.
CREATE TABLE seasons (id INTEGER PRIMARY KEY, name TEXT NOT NULL, ended TEXT);
ALTER TABLE results ADD COLUMN season INTEGER;  -- NULL before the first
