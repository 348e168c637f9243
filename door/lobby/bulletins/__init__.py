"""The bulletins, for a board to show in its own menus."""
