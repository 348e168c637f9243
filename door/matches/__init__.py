"""Matches: what is true of a game being played, whoever is looking. It knows no screen."""
