"""The benchmark's command line."""

import json
import subprocess
import unittest
from pathlib import Path

from command import GRUE, CommandTest

BENCH = Path(GRUE).with_name("grue_bench")
DATA = Path("../shared/data").resolve()
needs_data = unittest.skipUnless(DATA.is_dir(), "skipped: ../shared/data is absent")


class Options(CommandTest):
    def bench(self, *words, code=0):
        done = subprocess.run(
            [BENCH, *words], cwd=self.folder, capture_output=True, text=True, check=False
        )
        self.assertEqual(done.returncode, code, f"{words}\n{done.stdout}\n{done.stderr}")
        return done

    def test_help_lists_the_options_and_suites(self):
        text = self.bench("--help").stdout
        self.assertIn("--settle TICKS", text)
        self.assertIn(" decisions ", text)

    def test_a_mistake_is_named(self):
        for words, message in {
            "nosuch": "no suite `nosuch`",
            "--fast": "no option `--fast`",
            "paths saves": "not `saves` as well",
            "--small=1": "--small takes no value",
            "--json": "--json needs a value",
            "--json no/such.json machine": "no/such.json: ",
            "--world guards --actors 0": "--actors is a whole number from 1 to",
            "--world guards --threads=300": "from 1 to 256, not `300`",
            "--world ants": "not `ants`",
            "--world guards paths": "not `paths`",
            "--world guards --small": "--small does not go with --world",
            "--world guards --write out --ticks 9": "--write times nothing",
            "decisions --threads 2": "--threads needs --world",
            "--data nowhere machine": "no folder `nowhere`",
        }.items():
            self.assertIn(message, self.bench(*words.split(), code=2).stderr)

    def test_json_goes_to_standard_output_or_replaces_a_file(self):
        done = self.bench("--small", "machine", "--json", "-")
        self.assertTrue(json.loads(done.stdout)["rows"])
        self.assertIn("plain arithmetic", done.stderr)
        self.bench("--small", "machine", f"--json={self.write('old.json', 'stale')}")
        self.assertTrue(json.loads(self.read("old.json"))["rows"])

    @needs_data
    def test_settling_moves_the_end(self):
        words = ("--data", DATA, "--world", "guards", "--actors=200", "--ticks", "18", "--settle")
        ends = {self.bench(*words, ticks).stdout.split()[-1] for ticks in ("10", "20", "50")}
        self.assertEqual(len(ends), 3)

    @needs_data
    def test_a_world_is_written_to_a_new_folder(self):
        self.bench("--data", DATA, "--world", "guards", "--actors", "50", "--write", "out")
        self.assertGreaterEqual(
            len(self.json("run", "out/world.yaml", "--until", "0s")["actors"]), 50
        )


if __name__ == "__main__":
    unittest.main()
