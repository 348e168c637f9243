"""Dallas: cards, moves, the rules of a round and of a game, and the bots."""
