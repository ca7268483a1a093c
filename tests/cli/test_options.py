"""What every verb shares: help, options, exit codes and failed writes."""

import json
import os
import unittest
from pathlib import Path

from command import YARD, CommandTest


class Options(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("yard.yaml", YARD)

    def test_every_verb_has_help_and_json(self) -> None:
        verbs = self.json("--help")["verbs"]
        self.assertLessEqual({"check", "path", "run", "stock", "test"}, set(verbs))
        for verb in verbs:
            text = self.grue(verb, "--help").stdout
            self.assertTrue(text.startswith(f"usage: grue {verb}"), text)
            self.assertEqual(self.grue("help", verb).stdout, text)
            self.assertIn("--json", self.json(verb, "--help")["options"])

    def test_the_manual_names_every_verb_and_option(self) -> None:
        manual = "".join(page.read_text("utf-8") for page in Path("docs").glob("*.md"))
        for verb in self.json("--help")["verbs"]:
            self.assertTrue(f"grue {verb}" in manual, f"docs/ never says `grue {verb}`")
            for option in self.json(verb, "--help")["options"]:
                self.assertTrue(option in manual, f"docs/ never names {option} of {verb}")

    def test_version(self) -> None:
        self.assertRegex(self.grue("--version").stdout, r"^grue \d+\.\d+\.\d+\n$")

    def test_slips_get_a_suggestion(self) -> None:
        self.refuses("did you mean 'check'?", "chekc", "yard.yaml")
        self.refuses("did you mean '--seed'?", "run", "yard.yaml", "--sede=1")
        self.refuses("did you mean '--seed'?", "run", "yard.yaml", "-seed", "1")
        self.refuses("did you mean '--threads'?", "run", "yard.yaml", "--thr", "1")
        self.refuses("see grue --help", "xyzzy")
        self.refuses("did you mean 'guard'?", "stock", "gaurd")

    def test_malformed_arguments_are_named(self) -> None:
        self.refuses("usage: grue VERB")
        self.refuses("usage: grue run FILE", "run")
        self.refuses("unexpected 'more.yaml'", "run", "yard.yaml", "more.yaml")
        for words, message in [
            (["--seed"], "--seed needs a value"),
            (["--case", "--json"], "--case needs a value"),
            (["--watch=yes"], "--watch takes no value"),
            (["--seed", "-1"], "whole number"),
            (["--seed", "18446744073709551616"], "whole number"),
            (["--threads", "0"], "from 1 to 256"),
            (["--until", "1,5s"], "with a point"),
            (["--until", "3m"], "takes a time"),
            (["--tick", "0"], "longer than 0"),
            (["--jitter", "95%"], "from 0 to 0.9"),
            (["--speed", "2"], "--speed is for --watch"),
            (["--watch", "--json"], "standard output to itself"),
            (["--svg", "a", "--events", "a"], "cannot both"),
        ]:
            self.refuses(message, "run", "yard.yaml", *words)

    def test_values_follow_a_space_or_an_equals_sign(self) -> None:
        spaced = self.json("run", "--until", "1s", "yard.yaml", "--set", "creatures.burglar.hp=7")
        joined = self.json("run", "yard.yaml", "--until=1s", "--set=creatures.burglar.hp=7")
        self.assertEqual(spaced, joined)
        self.assertEqual((joined["time"], joined["actors"]["bea"]["hp"]), (1000, 7))

    def test_two_dashes_end_the_options(self) -> None:
        self.assertIn("--json: ok", self.grue("check", "--", self.write("--json", YARD)).stdout)

    def test_json_is_one_value_after_an_error_too(self) -> None:
        self.write("bad.yaml", "grue: 1\ncreatures:\n  rat: {hpp: 1}\n")
        done = self.grue("check", "bad.yaml", "--json", code=2)
        (error,) = json.loads(done.stdout)["errors"]
        self.assertEqual((error["file"], error["line"], error["column"]), ("bad.yaml", 3, 9))
        self.assertTrue(done.stderr.startswith("bad.yaml:3:9: "), done.stderr)
        self.assertIn("--oops", self.json("run", "--oops", code=2)["errors"][0]["message"])

    def test_a_path_that_is_not_utf8_is_reported(self) -> None:
        self.assertIn("caf\ufffd", self.json("check", b"caf\xe9.yaml", code=2)["errors"][0]["file"])

    def test_control_characters_are_spelled_out(self) -> None:
        self.refuses(r"'a\x1b[2J\x0a\x9b'", "a\x1b[2J\n\x9b")

    def test_a_closed_pipe_is_reported(self) -> None:
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        self.refuses("Broken pipe", "run", "yard.yaml", "--events", "-", stdout=writer)

    @unittest.skipUnless(Path("/dev/full").exists(), "there is no /dev/full")
    def test_a_full_disk_is_reported(self) -> None:
        with open("/dev/full", "w") as full:
            self.refuses("No space left", "stock", "guard", stdout=full)


if __name__ == "__main__":
    unittest.main()
