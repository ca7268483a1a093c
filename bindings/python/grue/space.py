"""A game's own answers about its level."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from . import _convert
from .constants import NONE, AnswerStatus, QuestionKind
from .errors import ArgumentError
from .raw import callback, ffi
from .structs import Actor, Point, Vec3


@dataclass(frozen=True, slots=True)
class Question:
    """As in grue/space.h, where `start` is `from` and `end` is `to`."""

    kind: QuestionKind
    start: Vec3
    end: Vec3
    asker: Actor | None
    subject: Actor | None
    radius: float
    range: float
    eye: float
    height: float
    flags: int
    seed: int
    ticket: int


@dataclass(frozen=True, slots=True)
class Answer:
    """`links` is empty, or has for each corner the ladder or jump that leads to it, or None."""

    value: float = 0.0
    point: Point = (0.0, 0.0)
    path: Sequence[Point] = ()
    links: Sequence[int | None] = ()
    status: AnswerStatus = AnswerStatus.WHOLE


Space = Callable[[Question], Answer | None]  # None leaves a question to its fallback


def write_answer(answer: Any, given: Answer) -> Any:
    """Returns the path's memory, which must be kept until Grue has copied it."""
    path = ffi.new("grue_vec3[]", [_convert.vec3(corner) for corner in given.path])
    links = ffi.new("int32_t[]", [NONE if link is None else link for link in given.links])
    if len(links) not in (0, len(path)):
        raise ArgumentError("an answer's `links` must have one entry for each corner")
    answer.value, answer.point = given.value, _convert.vec3(given.point)
    answer.path, answer.path_count = path, len(path)
    answer.links = links if len(links) else ffi.NULL
    answer.status = given.status  # last, so that an answer that raised is no answer
    return path, links


class Asker:
    """Lets C call a Space. An exception cannot pass through C, so it waits for `finish`."""

    def __init__(self, space: Space) -> None:
        self._space = space
        self._paths: list[Any] = []
        self._error: BaseException | None = None
        self.callback = callback("grue_space", "ask", self._ask)

    def _ask(self, _user: Any, questions: Any, answers: Any, count: int) -> None:
        try:
            for index in range(0 if self._error else count):
                asked = questions[index]
                start, end = (_convert.read_vec3(getattr(asked, key)) for key in ("from", "to"))
                answer = self._space(_convert.read(Question, asked, start=start, end=end))
                if answer is not None:
                    self._paths.append(write_answer(answers[index], answer))
        except BaseException as error:
            self._error = error

    def finish(self) -> None:
        error, self._error = self._error, None
        self._paths.clear()
        if error:
            raise error
