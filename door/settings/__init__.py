"""The sysop's settings: what they are, and how the optional TOML file is read."""
