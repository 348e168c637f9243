-- A seat's review of a game, kept because it is slow to make. Only the game can read its text.
CREATE TABLE reviews (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat    INTEGER NOT NULL,
    text    TEXT NOT NULL,
    PRIMARY KEY (game_id, seat)
);
