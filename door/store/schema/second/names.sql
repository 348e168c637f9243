-- How each name looks, as door.labels.looks has it; names.note_looks fills them in.

ALTER TABLE players ADD COLUMN plain TEXT;
ALTER TABLE players ADD COLUMN glyphs TEXT;
CREATE INDEX players_by_plain ON players (plain);
CREATE INDEX players_by_glyphs ON players (glyphs);
