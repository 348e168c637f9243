"""Demented Dealer's screens."""
