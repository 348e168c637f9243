"""Callers playing each other: finding, opening and sitting at shared tables."""
