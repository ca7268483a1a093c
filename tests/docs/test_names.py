"""Checks that what README.md and docs/*.md name exists: links, anchors, files and public names."""

import re
import unittest
from functools import cache
from pathlib import Path

PAGES = [Path("README.md"), *sorted(Path("docs").glob("*.md"))]
FENCED = re.compile(r"^ *```.*\n(?:.*\n)*? *```$", re.MULTILINE)
LINK = re.compile(r"\]\((?!\w+:)([^)#\s]*)(?:#([^)\s]+))?\)")
NAME = re.compile(r"(?:(?<=-D)|\b)(?:grue|GRUE)_\w+")
FOLDERS = (
    r"\.ci|addons|api|arena|bench|bindings|cli|cmake|examples|formats|scripts|src|studio|tests"
)
FILE = re.compile(rf"`((?:{FOLDERS}|grue)/[\w./-]*)`")
# Where names besides the C API's are defined: settings, targets and environment variables.
SETTINGS = [
    "CMakeLists.txt",
    "*/CMakeLists.txt",
    "addons/*/CMakeLists.txt",
    "cmake/*",
    "bench/*.cmake",
    "cli/**/*.cmake",
    "bindings/python/**/*.py",
    "tests/hard/*",
]


@cache
def known_names() -> set[str]:
    """Headers count without their comments, which can be as stale as a page."""
    texts = [path.read_text("utf-8") for pattern in SETTINGS for path in Path().glob(pattern)]
    for header in Path("include/grue").glob("*.h"):
        texts.append(re.sub(r"/\*.*?\*/", "", header.read_text("utf-8"), flags=re.DOTALL))
    libraries = ["formats", "arena", "static", *(addon.name for addon in Path("addons").iterdir())]
    return set(NAME.findall("\n".join(texts))) | {f"grue_{name}" for name in libraries}


def unknown_names(text: str) -> list[str]:
    """A name that ends in `_` is a prefix, and one with NAME in it a pattern."""
    return [
        name
        for name in NAME.findall(text)
        if name not in known_names()
        and "_NAME" not in name
        and not (name.endswith("_") and any(known.startswith(name) for known in known_names()))
    ]


def missing_files(text: str) -> list[str]:
    return [
        name
        for name in FILE.findall(text)
        if not re.search("NAME|TARGET", name)
        and not (Path(name).exists() or Path("include", name).exists())
    ]


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page: Path, text: str) -> list[str]:
    broken = []
    for file, anchor in LINK.findall(FENCED.sub("", text)):
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{file}#{anchor}")
    return broken


class Pages(unittest.TestCase):
    def test_what_they_name_exists(self) -> None:
        found = []
        for page in PAGES:
            text = page.read_text("utf-8")
            wrong = unknown_names(text) + missing_files(text) + broken_links(page, text)
            found += [f"{page}: {name}" for name in wrong]
        self.assertFalse(bool(found), "\n" + "\n".join(found))

    def test_the_readme_lists_every_page(self) -> None:
        table = PAGES[0].read_text("utf-8").partition("## Documentation")[2]
        listed = {Path(file) for file, _ in LINK.findall(table)}
        self.assertEqual(set(PAGES[1:]) - listed, set())


class Checker(unittest.TestCase):
    def test_names(self) -> None:
        text = "`grue_world_step`, grue_world_leap(), -DGRUE_TESTS -DGRUE_NO GRUE_ASK_ GRUE_BEG_"
        self.assertEqual(unknown_names(text), ["grue_world_leap", "GRUE_NO", "GRUE_BEG_"])

    def test_files(self) -> None:
        text = "`grue/world.h`, `grue/moon.h`, `src/base/`, `src/attic/`"
        self.assertEqual(missing_files(text), ["grue/moon.h", "src/attic/"])

    def test_links(self) -> None:
        text = "[a](#limits) [b](#nil) [c](docs/content.md#--set) [d](docs/lua.md#nil) [e](nil.md)"
        self.assertEqual(broken_links(PAGES[0], text), ["#nil", "docs/lua.md#nil", "nil.md#"])


if __name__ == "__main__":
    unittest.main()
