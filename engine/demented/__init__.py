"""Demented Dealer: the rules, the solver and the coach."""
