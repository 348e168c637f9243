"""The sysop's settings: what they are, and how the optional TOML file is read."""

from door.settings.files import FILE_NAME, load, settings_path
from door.settings.model import Settings

__all__ = ["FILE_NAME", "Settings", "load", "settings_path"]
