"""Calls: a caller's keys, time left, idleness and hang-up, whatever the line."""
