from pathlib import Path

import pytest

SAMPLES = Path(__file__).parent / "samples"
BBSDEV = (
    "1.0|socket|7|Zoë|k-41f2|132|37|Y|N||2026-08-29T19:30:00Z|UTF-8|en-US"
    "|Synchronet 3.23|Marsh Landing|Marsh Wren|50|3|Y|"
).replace("|", "\r\n")


@pytest.fixture(scope="session")
def sample():
    """sample("doorsys-wildcat3", {18: "0"}) is that file's bytes, with line 18 changed, and its name."""

    def load(folder, changes=None):
        if folder == "bbsdev":
            data, name = BBSDEV.encode(), "BBSDEV.DRP"
        else:
            (path,) = (path for path in (SAMPLES / folder).iterdir() if path.suffix != ".json")
            data, name = path.read_bytes(), path.name
        rows = data.split(b"\n")
        for line, text in (changes or {}).items():
            rows[line - 1] = text if isinstance(text, bytes) else text.encode()
        return b"\n".join(rows), name

    return load
