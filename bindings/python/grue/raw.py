"""The C API as cffi gives it, for what the rest of the package does not cover."""

import functools
import os
import sys
from pathlib import Path
from typing import Any

import cffi

from ._declarations import DECLARATIONS
from .constants import VERSION

ffi: Any = cffi.FFI()
ffi.cdef(DECLARATIONS)

_FOLDER = Path(os.environ.get("GRUE_LIBRARY_DIR") or Path(__file__).parent / "lib").absolute()
_PATTERN = {"win32": "{}.dll", "darwin": "lib{}.dylib"}.get(sys.platform, "lib{}.so")


def has_library(name: str) -> bool:
    return (_FOLDER / _PATTERN.format(name)).is_file()


@functools.cache
def library(name: str) -> Any:
    """One of "grue", "grue_arena", "grue_formats" and the addons."""
    path = _FOLDER / _PATTERN.format(name)
    if not path.is_file():
        raise ImportError(f"{path} is missing: install a wheel, or set GRUE_LIBRARY_DIR to a build")
    try:
        return ffi.dlopen(str(path))
    except OSError as error:
        raise ImportError(f"{path} needs a system library that is missing: {error}") from None


def encode(text: str | None) -> Any:
    """A C string, which lives as long as what is returned."""
    if text is None:
        return ffi.NULL
    if "\0" in text:
        raise ValueError(f"a zero character would cut this text short: {text[:40]!r}")
    return ffi.new("char[]", text.encode("utf-8", "surrogateescape"))


def decode(text: Any) -> str | None:
    return str(ffi.string(text), "utf-8", "surrogateescape") if text else None


def defaults(struct: str, fill: Any) -> Any:
    """A new definition, such as defaults("grue_world_def", lib.grue_world_defaults)."""
    definition = ffi.new(f"{struct} *")
    fill(definition, ffi.sizeof(struct))
    return definition


def callback(struct: str, member: str, function: Any) -> Any:
    """A C function for a struct's member. Keep it for as long as C may call it."""
    return ffi.callback(dict(ffi.typeof(struct).fields)[member].type, function)


lib = library("grue")
_found = str(decode(lib.grue_version()))
# A library serves the bindings of its own release, and of earlier ones with its major number.
_have, _need = ([int(part) for part in text.split(".")[:2]] for text in (_found, VERSION))
if _have[0] != _need[0] or _have < _need:
    raise ImportError(f"this package is for Grue {VERSION}, but {_FOLDER} holds {_found}")
