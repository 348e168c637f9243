"""The page's files, read once. No path from a request ever reaches the disk."""

from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parents[2] / "web"

_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",  # or an upgraded server would meet an old page
}


class File(NamedTuple):
    body: bytes
    headers: dict[str, str]


def page_files() -> dict[str, File]:
    """By their paths in a request."""
    files = {
        f"/{path.name}": File(path.read_bytes(), {"Content-Type": f"{kind}; charset=utf-8", **_HEADERS})
        for path in FOLDER.iterdir()
        if (kind := _TYPES.get(path.suffix))
    }
    return files | {"/": files["/index.html"]}
