"""Our own words, where they differ by device: "[Press Enter to deal.|Ready?]" is for keys, then for touch."""

import re

_EITHER = re.compile(r"\[([^][|]*)\|([^][|]*)\]")


def worded(text: str, *, by_touch: bool) -> str:
    return _EITHER.sub(r"\2" if by_touch else r"\1", text)
