"""Writes the list of the exported API, and the raw layer of each binding, from the headers."""

import argparse
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import api_csharp
import api_ffi
import api_list
import api_parse

LIST = "api/c.txt"
WRITERS = {
    LIST: api_list.listing,
    "bindings/python/grue/_declarations.py": api_ffi.python_declarations,
    "bindings/python/grue/constants.py": api_ffi.python_constants,
    "bindings/lua/grue/raw.lua": api_ffi.lua,
    "bindings/csharp/Grue/Native.cs": api_csharp.csharp,
}


def _present(path: Path) -> str:
    return path.read_text("utf-8") if path.exists() else ""


def _exports(library: Path) -> set[str]:
    command = ["nm", "--dynamic", "--defined-only", "--format=posix", str(library)]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    # Names with an underscore first are the linker's and the sanitizers'.
    return {line.split()[0].partition("@")[0] for line in lines if not line.startswith("_")}


def export_faults(api: api_parse.Api, build: Path) -> Iterator[str]:
    """An addon may be left unbuilt, but the core may not."""
    built = {path.stem.removeprefix("lib"): path for path in build.glob("libgrue*.so")}
    if "grue" not in built:
        yield f"{build}/libgrue.so has not been built"
    for library, path in sorted(built.items()):
        declared = {function.name for function in api.functions.get(library, [])}
        exported = _exports(path)
        for name in sorted(declared - exported):
            yield f"{path.name} does not export {name}, which its headers declare"
        for name in sorted(exported - declared):
            yield f"{path.name} exports {name}, which none of its headers declares"


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only say what is stale")
    parser.add_argument("--force", action="store_true", help="write even if a promise is broken")
    parser.add_argument("--build", type=Path, help="also compare the shared libraries in BUILD")
    parser.add_argument("--root", type=Path, default=Path(__file__).parents[1], help="the checkout")
    return parser.parse_args()


def run(options: argparse.Namespace) -> Iterator[str]:
    """Gives what is wrong."""
    root = options.root
    api = api_parse.read(root)
    texts = {name: write(api) for name, write in WRITERS.items()}
    stale = [name for name, text in texts.items() if _present(root / name) != text]
    broken = api_list.broken_promises(_present(root / LIST), texts[LIST])
    if broken and not options.force:
        yield from broken
        yield "That breaks programs that use it. If it is meant: python3 scripts/api.py --force"
    elif options.check:
        yield from (f"{name} is stale. To refresh: python3 scripts/api.py" for name in stale)
    else:
        for name in stale:
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(texts[name], "utf-8", newline="\n")
            print(f"wrote {name}")
    if options.build:
        yield from export_faults(api, options.build)


def main() -> int:
    try:
        faults = list(run(_arguments()))
    except api_parse.HeaderError as error:
        faults = [str(error)]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
