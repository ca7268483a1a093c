"""Ownership of C objects."""

import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from .errors import ArgumentError, BusyError


def _release(destroy: Callable[[Any], None], pointer: Any, needs: list["Handle"]) -> None:
    destroy(pointer)
    needs.clear()


class Handle:
    """Destroys its object once, and always before the objects in `needs`.

    The finalizer holds those from outside any cycle, so the collector cannot reverse the order.
    """

    def __init__(self, pointer: Any, destroy: Callable[[Any], None], *needs: "Handle") -> None:
        self._pointer = pointer
        self._busy = False
        self.needs = list(needs)
        self._finalizer = weakref.finalize(self, _release, destroy, pointer, self.needs)
        self._finalizer.atexit = False  # the program's own exit handlers may still use it

    @property
    def pointer(self) -> Any:
        if not self._finalizer.alive:
            raise ArgumentError("it has been closed")
        if self._busy:
            raise BusyError("it cannot be used during its own step")
        return self._pointer

    @contextmanager
    def busy(self) -> Iterator[Any]:
        """Keeps callbacks out of the object while a call is in it."""
        pointer = self.pointer
        self._busy = True
        try:
            yield pointer
        finally:
            self._busy = False

    def close(self) -> None:
        if self._busy:
            raise BusyError("it cannot be closed during its own step")
        self._finalizer()
