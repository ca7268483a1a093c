"""Nothing that api/command.txt or api/content.txt promises has changed or gone."""

import json
import sys
import unittest
from pathlib import Path

from command import GRUE, CommandTest

sys.path.insert(0, "scripts")
import surface

ADVICE = "that breaks users; if it is meant: python3 scripts/surface.py --force"


class Surface(CommandTest):
    maxDiff = None

    def test_the_command_keeps_its_promises(self) -> None:
        gone = surface.listed("command") - surface.current("command", Path(GRUE))
        self.assertEqual(sorted(gone), [], ADVICE)

    def test_content_keeps_its_promises(self) -> None:
        gone = surface.listed("content") - surface.current("content", Path(GRUE))
        self.assertEqual(sorted(gone), [], ADVICE)

    def test_every_verb_has_its_json_listed(self) -> None:
        sampled = {line.split()[0] for line in surface.RUNS.splitlines()}
        self.assertEqual(set(self.json("--help")["verbs"]) - sampled, {"schema"})

    def test_keys_show_a_rename_and_a_change_of_type(self) -> None:
        value = json.loads('{"actors": {"bea": {"hp": 1.5, "state": null}}, "files": ["a"]}')
        wanted = ["actors: object", "actors.NAME: object", "actors.NAME.hp: number"]
        self.assertEqual(list(surface.keys(value)), [*wanted, "files: list", "files[]: text"])

    def test_only_the_stock_goals_of_the_manual_are_promised(self) -> None:
        lines = ["stock goal peer", "stock goal peer_on takes at: point", "stock brain sentry"]
        kept = [line for line in lines if surface.is_promised(line, "Replace `peer`.")]
        self.assertEqual(kept, ["stock goal peer", "stock brain sentry"])

    def test_all_help_is_written_alike(self) -> None:
        for verb, summary in self.json("--help")["verbs"].items():
            self.assertRegex(summary, r"^[A-Z].*\.$")
            for name, option in self.json(verb, "--help")["options"].items():
                self.assertRegex(name, r"^--[a-z]+(-[a-z]+)*$")
                self.assertRegex(option["help"], r"^[a-z0-9].*[^.]$")


if __name__ == "__main__":
    unittest.main()
