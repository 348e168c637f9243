"""Loading all that a door's first screen does without, so that no key has to wait for it."""

from importlib import import_module

from door.matches.kind import load
from door.play.services import Services
from door.ui import art, help

_MODULES = ("door.lobby.menu", "door.matches.tables", "door.matches.house", "door.lobby.bulletin_writer")


def preload(services: Services) -> None:
    """In the order in which a caller needs them."""
    for name in _MODULES:
        import_module(name)
    for picture in services.pictures.values():
        art.picture(picture, services.settings.games.art)
    for kind in services.games.values():
        for reference in filter(None, (kind.screens, kind.stories)):
            load(reference)
    help.help_pages(services.help_books, "general")
    import_module("door.lobby.sysop")
