"""The server: its ports, who may come in, and its upkeep."""
