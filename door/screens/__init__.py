"""Screens: the dialogue with a caller, written once as steps and shown full screen or as plain text."""
