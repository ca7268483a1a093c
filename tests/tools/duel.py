"""A test of the command with duel.yaml in its folder."""

from pathlib import Path

from command import CommandTest

DUEL = Path(__file__).with_name("duel.yaml").read_text("utf-8")


def line_of(words: str) -> int:
    return DUEL[: DUEL.index(words)].count("\n") + 1


class DuelTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("duel.yaml", DUEL)
