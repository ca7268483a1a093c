"""Checks that includes point down the layers. usage: check_includes.py [CHECKOUT]"""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

CORE = ["base", "content", "state", "space", "sense", "mind", "director", "world"]
# Lowest first. Each sees its own files, and the public headers of those that come before it.
LAYERS = ["src", "addons", "formats", "arena", "cli", "studio", "bindings", "examples", "bench"]
OWNED = {"arena_save": "arena", "measures": "arena", "import": "formats"}  # public headers
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


def resolve(root: Path, source: Path, name: str) -> Path | None:
    """The project's file that an include names, or None for a system or generated one."""
    for folder in (source.parent, Path(source.parts[0]), Path("include"), Path("src"), Path()):
        if (root / folder / name).is_file() and not Path(name).is_absolute():
            return Path(os.path.normpath(folder / name))
    return None


def layer_of(root: Path, path: Path) -> str:
    """A public header belongs to the library it is named after, and otherwise to the core."""
    if path.parts[0] != "include":
        return path.parts[0]
    if path.stem in LAYERS:
        return path.stem
    if path.stem in OWNED:
        return OWNED[path.stem]
    return "addons" if any(root.glob(f"addons/{path.stem}*")) else "src"


def fault(root: Path, source: Path, target: Path) -> str | None:
    """Why `source` may not include `target`, if it may not."""
    own, other = layer_of(root, source), layer_of(root, target)
    if target.parts[0] == "include":
        return f"{other}/ is above {own}/" if LAYERS.index(other) > LAYERS.index(own) else None
    if own == "bench" and target == Path(
        "cli/pool.h"
    ):  # threads are timed as the command runs them
        return None
    if source.parts[0] != target.parts[0]:
        return f"it is private to {other}/"
    if own != "src":
        return None
    for folder in (source.parts[1], target.parts[1]):
        if folder not in CORE:
            return f"src/{folder} has no place in the order of {Path(__file__).name}"
    if CORE.index(target.parts[1]) > CORE.index(source.parts[1]):
        return f"src/{target.parts[1]}/ is above src/{source.parts[1]}/"
    return None


def faults(root: Path) -> Iterator[str]:
    for folder in ["include", *LAYERS]:
        for path in sorted((root / folder).rglob("*")):
            if path.suffix not in (".c", ".h", ".cpp", ".hpp"):
                continue
            source = path.relative_to(root)
            for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
                match = INCLUDE.match(line)
                target = resolve(root, source, match[1]) if match else None
                if target and (reason := fault(root, source, target)):
                    yield f"{source}:{number}: may not include {target}: {reason}"


def main() -> int:
    found = list(faults(Path(sys.argv[1] if len(sys.argv) > 1 else ".")))
    print("\n".join(found) or "Every include points down.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
