"""How a step is shown and answered. It knows no store and no game."""
