"""Every link in the manual, and every pointer to it, leads somewhere."""

import re

import pytest
from markdown_it import MarkdownIt

from door.manual import CONTENTS, ROOT, pages

DOCUMENTS = [*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")]
SOURCES = [
    path for top in ("ansi", "door", "dropfiles", "engine", "tests") for path in (ROOT / top).rglob("*.py")
]


def links(path):
    tokens = MarkdownIt().enable("table").parse(path.read_text("utf-8"))
    attributes = [child.attrs for token in tokens for child in token.children or ()]
    found = [each[key] for each in attributes for key in ("href", "src") if key in each]
    return [link for link in found + re.findall('src="(.*?)"', path.read_text("utf-8")) if "://" not in link]


def anchors(path):
    headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("document", DOCUMENTS, ids=lambda path: str(path.relative_to(ROOT)))
def test_every_link_resolves(document):
    broken = []
    for link in links(document):
        name, _, anchor = link.partition("#")
        target = document.parent / name if name else document
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


def test_the_contents_and_the_readme_list_every_page():
    every = {path.resolve() for path in DOCUMENTS} - {CONTENTS, ROOT / "README.md"}
    assert {path.resolve() for path in pages().values()} == every
    assert {(ROOT / link).resolve() for link in links(ROOT / "README.md")} >= every


def test_every_pointer_to_a_page_resolves():
    broken = []
    for source in {*SOURCES, *DOCUMENTS} - set((ROOT / "tests" / "manual").iterdir()):
        text = source.read_text("utf-8")
        broken += [(source, p) for p in re.findall(r"docs/[\w/-]+\.md", text) if not (ROOT / p).exists()]
        broken += [
            (source, p) for p in re.findall(r"doubledealer manual ([a-z-]+)", text) if p not in pages()
        ]
    assert broken == []


def test_every_file_of_code_that_the_manual_names_exists():
    named = {
        path
        for document in DOCUMENTS
        for path in re.findall(
            r"`((?:ansi|door|dropfiles|engine|tests)/[\w/.]*)`", document.read_text("utf-8")
        )
    }
    assert named and [path for path in named if not (ROOT / path).exists()] == []
