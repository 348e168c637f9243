"""Dallas's screens."""
