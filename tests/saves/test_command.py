"""Saves, recordings and live reload through the real command."""

import os
import pty
import resource
import select
import signal
import subprocess
import time
import unittest
from pathlib import Path

from command import GRUE, CommandTest

CAMP = Path("tests/saves/camp.yaml").read_text("utf-8")


class Camp(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("camp.yaml", CAMP)

    def start(self, *words: str, stdout: int) -> subprocess.Popen[bytes]:
        process = subprocess.Popen(
            [GRUE, *words], cwd=self.folder, stdin=subprocess.DEVNULL, stdout=stdout
        )
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process


class Saves(Camp):
    def setUp(self) -> None:
        super().setUp()
        self.grue("run", "camp.yaml", "--until", "3s", "--save", "a.save")

    def test_a_patch_is_reported(self) -> None:
        self.write("camp.yaml", CAMP.replace("working", "toiling"))
        result = self.json("run", "camp.yaml", "--load", "a.save")
        self.assertEqual(result["actors"]["cora"]["state"], "toiling")
        self.assertIn("cora: its state is gone", str(result["warnings"]))

    def test_a_save_from_the_end_goes_on_with_until(self) -> None:
        self.grue("run", "camp.yaml", "--load", "a.save", "--save", "a.save")
        resumed = self.json("run", "camp.yaml", "--load", "a.save", "--until", "40s")
        self.assertEqual(resumed["hash"], self.json("run", "camp.yaml", "--until", "40s")["hash"])

    def test_a_save_knows_its_case(self) -> None:
        base = "grue: 1\nduration: 2s\nlevel: {size: [4, 4]}\ncreatures: {cat: {}}\n"
        base += "actors: {tom: {creature: cat, at: [1, 1]}}\n"
        cases = "cases: {pair: {actors: {tib: {creature: cat, at: [3, 3]}}}, lone: {seed: 2}}\n"
        run = ("run", self.write("cats.yaml", base + cases))
        self.grue(*run, "--case", "pair", "--until", "1s", "--save", "b.save")
        self.assertEqual(self.json(*run, "--load", "b.save"), self.json(*run, "--case", "pair"))
        self.assertEqual(self.json(*run, "--load", "b.save", "--case", "lone")["case"], "lone")
        self.write("cats.yaml", base)
        result = self.json(*run, "--load", "b.save")
        self.assertEqual(list(result["actors"]), ["tom"])
        self.assertIn("the case that it was saved in is gone", str(result["warnings"]))

    def test_mistakes(self) -> None:
        run = ("run", "camp.yaml")
        self.refuses("gone.save: cannot read the save", *run, "--load", "gone.save")
        self.refuses("not a Grue save", *run, "--load", "camp.yaml")
        self.refuses("saved at 3s", *run, "--load", "a.save", "--until", "1s")
        self.refuses("will not be overwritten", *run, "--save", "camp.yaml")
        self.refuses("would overwrite", *run, "--load", "a.save", "--record", "a.save")
        self.refuses("not a Grue recording", "replay", "a.save")
        self.refuses("empty", "replay", self.write("empty", ""))

    def test_a_full_disk_keeps_the_last_save(self) -> None:
        def fill_disk() -> None:
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

        before = (self.folder / "a.save").read_bytes()
        (self.folder / "link").symlink_to("a.save")
        for name in ("a.save", "link"):
            self.refuses("cannot write", "run", "camp.yaml", "--save", name, preexec_fn=fill_disk)
        self.assertEqual((self.folder / "a.save").read_bytes(), before)
        self.assertEqual(sorted(os.listdir(self.folder)), ["a.save", "camp.yaml", "link"])


class Recordings(Camp):
    def setUp(self) -> None:
        super().setUp()
        self.write("main.yaml", "grue: 1\ninclude: camp.yaml\n")
        self.grue("run", "main.yaml", "--set", "creatures.cutter.hp=7", "--record", "a.rec")
        self.bytes = (self.folder / "a.rec").read_bytes()

    def test_it_needs_no_files(self) -> None:
        (self.folder / "camp.yaml").unlink()
        (self.folder / "main.yaml").unlink()
        result = self.json("replay", "a.rec")
        self.assertEqual(
            (result["steps"], result["time"], result["truncated"]), (401, 20000, False)
        )
        self.assertEqual(self.json("replay", "a.rec", "--until", "1s")["time"], 1000)

    def test_it_names_the_version_that_made_it(self) -> None:
        made_by = self.json("replay", "a.rec")["made_by"]
        self.assertEqual(made_by, self.grue("--version").stdout.split()[-1])

    def test_a_difference_exits_1(self) -> None:
        slower = ("--set", "brains.worker.states.resting.goal=wait(2s)")
        self.assertEqual(self.json("replay", "a.rec", *slower, code=1)["first"]["step"], 1)
        self.assertIsNone(self.json("replay", "a.rec", "--set", "answer_timeout=3s")["first"])

    def test_a_cut_plays_and_damage_is_refused(self) -> None:
        (self.folder / "cut.rec").write_bytes(self.bytes[:-3000])
        self.assertIn("cut short", self.grue("replay", "cut.rec").stdout)
        (self.folder / "bad.rec").write_bytes(self.bytes[:-3000] + b"?" * 9 + self.bytes[-2991:])
        self.refuses("damaged", "replay", "bad.rec")

    def test_following(self) -> None:
        with (self.folder / "live.rec").open("wb", buffering=0) as file:
            file.write(self.bytes[:-3000])
            process = self.start("replay", "live.rec", "--follow", stdout=subprocess.PIPE)
            time.sleep(0.2)
            file.write(self.bytes[-3000:])
        self.assertIn(b"401 steps", process.communicate(timeout=60)[0])


class Watching(Camp):
    def test_included_files_reload_however_they_are_saved(self) -> None:
        self.write("main.yaml", "grue: 1\ninclude: camp.yaml\nduration: 10min\n")
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        os.environ["TERM"] = "xterm"
        self.start("run", "main.yaml", "--watch", stdout=theirs)
        os.close(theirs)

        def wait_for(text: str) -> None:
            seen, deadline = b"", time.monotonic() + 30
            while text.encode() not in seen:
                self.assertLess(time.monotonic(), deadline, text)
                if select.select([ours], [], [], 1)[0]:
                    seen = seen[-1000:] + os.read(ours, 1 << 16)

        wait_for("cora")
        self.write("camp.yaml", CAMP.replace("hp: 50", "hp: lots"))
        wait_for("camp.yaml:27:")
        self.write("draft", CAMP.replace("working", "toiling"))
        (self.folder / "draft").replace(self.folder / "camp.yaml")
        wait_for("cora toiling")


if __name__ == "__main__":
    unittest.main()
