"""Everything between the games: the way in, the menu, the options and the scores."""
