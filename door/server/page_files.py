"""The page's files as sent. Each costs a round trip, so the modules are joined, and so are the styles."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "web"

_SCRIPT, _STYLE = "page.js", "page.css"
_STYLES = (_STYLE, "parts.css", "cards.css")  # a later one outweighs an earlier
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+\.js)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def read_files() -> dict[str, bytes]:
    """By name."""
    texts = {path.name: path.read_text(encoding="utf-8") for path in FOLDER.glob("*.js")}
    imports = {name: _IMPORT.findall(text) for name, text in sorted(texts.items())}
    imported = {name for names in imports.values() for name in names}
    modules = [name for name in TopologicalSorter(imports).static_order() if name in {*imported, _SCRIPT}]
    # The modules then share one scope, so a browser refuses the script if two of them declare one name.
    script = "".join(_EXPORT.sub("", _IMPORT.sub("", texts[name])) for name in modules)
    others = [path for path in FOLDER.glob("*.*") if path.name not in (*modules, *_STYLES)]
    return {path.name: path.read_bytes() for path in others} | {
        _SCRIPT: script.encode(),
        _STYLE: b"".join((FOLDER / name).read_bytes() for name in _STYLES),
    }
