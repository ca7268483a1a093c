"""Loading content."""

import functools
import os
from collections.abc import Sequence
from typing import Any

from . import _convert
from ._handle import Handle
from .constants import Status
from .errors import ContentError, check
from .raw import decode, defaults, encode, ffi, has_library, lib, library
from .structs import Diagnostic

_PARTS = "grue_formats", "grue_lua", "grue_detour"  # each is registered if the package has it


@functools.cache
def _schema(arena: bool) -> Handle:
    out = ffi.new("grue_schema **")
    check(lib.grue_schema_create(ffi.NULL, out), "making a schema")
    schema = Handle(out[0], lib.grue_schema_destroy)
    parts = [name for name in _PARTS if has_library(name)]
    for name in [*parts, "grue_arena"] if arena else parts:
        check(getattr(library(name), f"{name}_register")(schema.pointer), f"registering {name}")
    return schema


def _take(diagnostics: Any) -> tuple[Diagnostic, ...]:
    try:
        count = lib.grue_diagnostics_count(diagnostics)
        items = (lib.grue_diagnostics_get(diagnostics, index) for index in range(count))
        return tuple(_convert.read(Diagnostic, item) for item in items)
    finally:
        lib.grue_diagnostics_destroy(diagnostics)


class Pack:
    """Compiled content. It never changes, and lives as long as anything uses it.

    `text` stands in for the file at `path`. `sets` are overrides such as "creatures.dog.hp=50".
    `arena` lets it be a scenario. Raises ContentError, and keeps any `warnings`.
    """

    def __init__(
        self,
        path: str | os.PathLike[str] = "content.yaml",
        *,
        text: str | None = None,
        case: str | None = None,
        sets: Sequence[str] = (),
        arena: bool = False,
        lint: bool = False,
    ) -> None:
        if isinstance(sets, str):
            raise TypeError("`sets` is a list of overrides")
        schema = _schema(arena)
        strings = [encode(each) for each in (os.fspath(path), text, case, *sets)]
        overrides = ffi.new("const char *[]", strings[3:])
        load = defaults("grue_load_def", lib.grue_load_defaults)
        load.schema, load.lint = schema.pointer, lint
        load.path, load.text, load.case_name = strings[:3]
        load.sets, load.set_count = overrides, len(sets)
        out, diagnostics = ffi.new("grue_pack **"), ffi.new("grue_diagnostics **")
        status = lib.grue_pack_load(load, out, diagnostics)
        self.warnings = _take(diagnostics[0])
        if status in (Status.ERROR_CONTENT, Status.ERROR_FILE) and self.warnings:
            raise ContentError("\n".join(each.text for each in self.warnings), self.warnings)
        check(status, f"loading {path}", self.warnings[-1].text if self.warnings else None)
        self.arena = arena
        self._handle = Handle(out[0], lib.grue_pack_destroy, schema)

    @property
    def pointer(self) -> Any:
        """The `grue_pack *`, for grue.raw."""
        return self._handle.pointer

    def find(self, kind: str, name: str) -> int:
        """A name's id within its kind, such as "creatures"."""
        return _convert.find(self.pointer, kind, name)

    def names(self, kind: str) -> list[str]:
        """In the order of their ids."""
        ids = range(lib.grue_pack_count(self.pointer, encode(kind)))
        return [str(decode(lib.grue_pack_name(self.pointer, encode(kind), each))) for each in ids]
