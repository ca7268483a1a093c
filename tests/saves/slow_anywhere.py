"""Each case, saved at 20 random times and resumed in a new process; and every damaged save."""

import json
import random
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from command import GRUE, CommandTest

CAMP = str(Path("tests/saves/camp.yaml").resolve())


def cases(pattern: str) -> list[list[str]]:
    """The words that run each case of each scenario."""
    found = []
    for path in sorted(Path().glob(pattern)):
        file = str(path.resolve())
        tested = subprocess.run([GRUE, "test", file, "--json"], capture_output=True, check=False)
        names = [result["case"] for result in json.loads(tested.stdout)["cases"]]
        found += [[file, "--case", name] if name else [file] for name in names or [None]]
    return found


class Anywhere(CommandTest):
    def resume(self, number: int, words: list[str]) -> None:
        save, log = f"{number}.save", f"{number}.jsonl"
        whole = self.json("run", *words, "--events", log)
        events = [(json.loads(line)["t"], line) for line in self.read(log).splitlines()]
        chance = random.Random(number)
        source: list[str] = []
        for time in sorted(chance.randint(0, int(whole["time"])) for _ in range(20)):
            saved = self.json("run", *words, *source, "--until", f"{time}ms", "--save", save)
            source = ["--load", save]
            rest = self.json("run", *words, *source, "--events", log)
            self.assertEqual(rest["hash"], whole["hash"], f"{words} at {time}ms")
            later = [line for at, line in events if at > saved["time"]]
            self.assertEqual(self.read(log).splitlines(), later, f"{words} at {time}ms")

    def resume_all(self, runs: list[list[str]]) -> None:
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(self.resume, range(len(runs)), runs))

    def test_the_examples(self) -> None:
        runs = cases("examples/*/*.yaml")
        self.assertTrue(runs)
        self.resume_all(runs)

    def test_the_reference_scenarios(self) -> None:
        runs = cases("../shared/scenarios/*.yaml")
        if not runs:
            self.skipTest("../shared/scenarios is absent")
        self.resume_all(runs)

    def test_cuts_and_flips_exit_2(self) -> None:
        """Every other length is refused in test_saves.c, by the check that gives these messages."""
        self.grue("run", CAMP, "--until", "3s", "--save", "a.save")
        save = (self.folder / "a.save").read_bytes()
        sizes = [*range(40), *range(40, len(save), 97), *range(len(save) - 20, len(save))]
        damaged = [save[:size] for size in sizes]
        for bit in random.Random(1).sample(range(len(save) * 8), 1000):
            flipped = bytearray(save)
            flipped[bit // 8] ^= 1 << bit % 8
            damaged.append(bytes(flipped))

        def refuse(number: int, data: bytes) -> None:
            (self.folder / f"{number}.bad").write_bytes(data)
            message = self.grue("run", CAMP, "--load", f"{number}.bad", code=2).stderr
            self.assertRegex(message, r"\.bad: .*(empty|cut short|damaged|not a Grue save)")

        with ThreadPoolExecutor(2) as pool:
            list(pool.map(refuse, range(len(damaged)), damaged))


if __name__ == "__main__":
    unittest.main()
