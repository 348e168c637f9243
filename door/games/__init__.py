"""One package for each game: all that door/ knows of it."""
