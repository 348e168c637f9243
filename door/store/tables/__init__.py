"""Shared games: tables played by turns, and duels.

Their clocks run on table time: UTC in seconds, less the time for which the sysop has had the door closed.
"""
