"""Slow work, off the event loop: on a thread, or in a process."""
