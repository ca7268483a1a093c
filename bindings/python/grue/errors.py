"""Each failed status of the C API becomes one of these."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from .constants import Status
from .raw import decode, lib

if TYPE_CHECKING:
    from .structs import Diagnostic


class Error(Exception):
    """Any failure in Grue."""


class ArgumentError(Error, ValueError):
    """A value is out of range or not finite, or an object has been closed."""


class NotFoundError(Error, LookupError):
    """Nothing has that name."""


class StaleError(Error, LookupError):
    """The actor is gone."""


class BusyError(Error, RuntimeError):
    """The world is in a step."""


class DataError(Error, ValueError):
    """A save is damaged."""


class LimitError(Error):
    """It is past a stated limit."""


class OutOfMemoryError(Error, MemoryError):
    """An allocation failed. The object is still usable."""


class ContentError(Error):
    """Content could not be read or used. The message is ready to print."""

    def __init__(self, message: str, diagnostics: "Sequence[Diagnostic]" = ()) -> None:
        super().__init__(message)
        self.diagnostics = tuple(diagnostics)


_ERRORS: dict[int, type[Error]] = {
    Status.ERROR_ARGUMENT: ArgumentError,
    Status.ERROR_NOT_FOUND: NotFoundError,
    Status.ERROR_STALE: StaleError,
    Status.ERROR_BUSY: BusyError,
    Status.ERROR_DATA: DataError,
    Status.ERROR_LIMIT: LimitError,
    Status.ERROR_MEMORY: OutOfMemoryError,
    Status.ERROR_CONTENT: ContentError,
}


def check(status: int, doing: str, detail: str | None = None) -> None:
    if status != Status.OK:
        cause = detail or decode(lib.grue_status_text(status))
        raise _ERRORS.get(status, Error)(f"{doing}: {cause}")
