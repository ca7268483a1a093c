"""Running scenarios in the arena, Grue's reference game."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from . import _convert
from ._handle import Handle
from .constants import ArenaRecordType, TraceLevel, Verdict
from .errors import ArgumentError, check
from .pack import Pack
from .raw import callback, decode, defaults, ffi, lib, library
from .structs import Check, Note, Record
from .view import View


@dataclass(frozen=True)
class Outcome:
    time: float
    hash: int
    checks: list[Check]
    records: list[Record]

    @property
    def passed(self) -> bool:
        return all(each.verdict == Verdict.PASSED for each in self.checks)


def _field(field: Any) -> str | float | bool:
    if field.type == ArenaRecordType.TEXT:
        return str(decode(field.text))
    return bool(field.number) if field.type == ArenaRecordType.BOOL else float(field.number)


def _record(record: Any) -> Record:
    fields = (record.fields[index] for index in range(record.field_count))
    return _convert.read(Record, record, fields={decode(f.key): _field(f) for f in fields})


def _feeder(why: Handle, failures: list[int]) -> Any:
    def feed(_user: Any, _world: Any, trace: Any, count: int) -> None:
        if status := lib.grue_why_feed(why.pointer, trace, count):
            failures[:] = [status]

    return callback("grue_arena_def", "on_trace", feed)


class Arena(View):
    """A scenario in progress, from a Pack loaded with arena=True."""

    def __init__(self, pack: Pack, *, seed: int | None = None, why: bool = False) -> None:
        if not pack.arena:
            raise ArgumentError("a scenario's Pack must be loaded with arena=True")
        super().__init__(pack, why)
        self._lib = library("grue_arena")
        arena = defaults("grue_arena_def", self._lib.grue_arena_defaults)
        arena.pack, arena.seed, arena.has_seed = pack.pointer, seed or 0, seed is not None
        self._failures: list[int] = []
        if self._why:
            arena.on_trace = self._feed = _feeder(self._why, self._failures)
            arena.trace = TraceLevel.DECISIONS
        out = ffi.new("grue_arena **")
        check(self._lib.grue_arena_create(arena, out), "grue_arena_create")
        self._handle = Handle(out[0], self._lib.grue_arena_destroy, pack._handle)

    def __enter__(self) -> "Arena":
        return self

    @property
    def pointer(self) -> Any:
        return self._lib.grue_arena_world(self._handle.pointer)

    @property
    def ended(self) -> bool:
        return bool(self._lib.grue_arena_ended(self._handle.pointer))

    @property
    def hash(self) -> int:
        """The one that `grue run` prints: it covers the arena's own state too."""
        return int(self._lib.grue_arena_hash(self._handle.pointer))

    def tick(self) -> list[Record]:
        """Runs one tick, and gives what happened in it. After the end it does nothing."""
        if self.ended:
            return []
        with self._handle.busy() as arena:
            check(self._lib.grue_arena_tick(arena), "grue_arena_tick")
        if self._failures:
            check(self._failures.pop(), "grue_why_feed")
        count = ffi.new("int32_t *")
        records = self._lib.grue_arena_records(arena, count)
        return [_record(records[i]) for i in range(count[0]) if not records[i].detail]

    def run(self, until: float | None = None) -> Outcome:
        """Ticks to the end, or as far as a time in seconds."""
        last = _convert.microseconds(float("inf") if until is None else until)
        records: list[Record] = []
        while not self.ended and self._lib.grue_arena_next_time(self._handle.pointer) <= last:
            records += self.tick()
        return Outcome(self.time, self.hash, self.checks(), records)

    def checks(self) -> list[Check]:
        get, arena = self._lib.grue_arena_check_get, self._handle.pointer
        return [_convert.read(Check, c) for c in _convert.listed("grue_arena_check", get, arena)]

    def save(self) -> bytes:
        return _convert.saved(self._lib.grue_arena_save, self._handle.pointer)

    def load(self, save: bytes) -> list[Note]:
        data, arena = ffi.from_buffer(save), self._handle.pointer
        notes = _convert.with_notes("loading", self._lib.grue_arena_load, arena, data, len(data))
        self._changed(self._pack)
        return notes


def run(
    path: str | os.PathLike[str],
    *,
    case: str | None = None,
    seed: int | None = None,
    sets: Sequence[str] = (),
) -> Outcome:
    """Plays a scenario to its end, as `grue run` does."""
    with Arena(Pack(path, case=case, sets=sets, arena=True), seed=seed) as arena:
        return arena.run()
