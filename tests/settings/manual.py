"""Rewrites the tables in docs/sysops/settings.md from the declarations: `python -m tests.settings.manual`.

The prose around them is kept. A section that has no heading yet gets one at the end.
"""

import re
from pathlib import Path

from door.settings.keys import TABLES, Key, Section
from door.settings.values import Number
from door.settings.writer import toml_value

MANUAL = Path(__file__).parents[2] / "docs/sysops/settings.md"


def tables(keys=TABLES):
    for name, table in keys.items():
        if isinstance(table, Section):
            yield name, table
            yield from ((f"{name}.{inner}", found) for inner, found in tables(table.keys))


def rows(table):
    yield "| Key | Default | Range | Meaning |\n|---|---|---|---|\n"
    defaults = table.model._field_defaults
    for name, key in table.keys.items():
        if isinstance(key, Key):
            default = f"`{toml_value(defaults[name])}`" if name in defaults else "needed"
            span = f"{key.check.low} to {key.check.high}" if isinstance(key.check, Number) else ""
            yield f"| `{name}` | {default} | {span} | {key.comment} |\n"


def rewritten(manual):
    sections = {f"## `[[{n}]]`\n" if table.example else f"## `[{n}]`\n": table for n, table in tables()}
    for heading in re.findall(r"^## `\[.*\n", manual, re.M):
        assert heading in sections, f"{heading.strip()} is not declared"
    for heading, table in sections.items():
        if heading not in manual:
            manual += f"\n{heading}\n{table.comment}\n\n|\n"
        old = re.compile(r"(^\|.*\n)+", re.M).search(manual, manual.index(heading))
        manual = manual[: old.start()] + "".join(rows(table)) + manual[old.end() :]
    return manual


if __name__ == "__main__":
    MANUAL.write_text(rewritten(MANUAL.read_text("utf-8")), "utf-8")
