"""The manual's pages, which the wheel carries. Its contents page lists them, in reading order."""

import re
from pathlib import Path

_PACKAGE = Path(__file__).parent
# The wheel has docs/ and the changelog in this package, laid out as in a checkout.
ROOT = _PACKAGE if (_PACKAGE / "docs").is_dir() else _PACKAGE.parents[1]
CONTENTS = ROOT / "docs" / "README.md"


def page_name(path: str) -> str:
    return Path(path).stem.lower()


def pages() -> dict[str, Path]:
    links = re.findall(r"\]\((\S+\.md)\)", CONTENTS.read_text("utf-8"))
    return {page_name(link): CONTENTS.parent / link for link in links}
