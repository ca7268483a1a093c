"""grue run: its JSON, events, story and picture."""

import json
import re
import resource
import unittest
from xml.etree import ElementTree

from command import YARD, CommandTest

CROWD = YARD + "".join(
    f"  n{n}: {{creature: {'watchman' if n % 11 else 'burglar'}, "
    f"at: [{n % 20 * 3 + 10}, {n // 20 * 3 + 10}]}}\n"
    for n in range(220)
)
OPEN_FIELD = ["--set", "level.grid=null", "--set", "level.size=[80, 80]"]
AWKWARD = "<b>&'é\\e[31m門"
SVG = "{http://www.w3.org/2000/svg}"


class Run(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("yard.yaml", YARD)

    def test_json_describes_the_end(self) -> None:
        found = self.json("run", "yard.yaml")
        self.assertEqual(found["time"], 3000)
        self.assertRegex(found["hash"], r"^[0-9a-f]{16}$")
        expected = {"creature": "burglar", "state": None, "x": 6.5, "y": 2.5, "alive": True}
        self.assertEqual({key: found["actors"]["bea"][key] for key in expected}, expected)
        self.assertEqual(found["actors"]["walt"]["state"], "alerted")

    def test_until_stops_early_or_late(self) -> None:
        for until, time in [("0", 0), ("500ms", 500), ("1.52 s", 1500), ("1turn", 6000)]:
            self.assertEqual(self.json("run", "yard.yaml", "--until", until)["time"], time)
        self.assertEqual(self.json("run", "yard.yaml", "--until=1s", "--tick=300ms")["time"], 900)

    def test_the_seed_changes_the_hash_and_nothing_else_does(self) -> None:
        words = ["run", self.write("crowd.yaml", CROWD), *OPEN_FIELD, "--until", "1s"]
        first = self.json(*words, "--seed", "1")
        self.assertEqual(self.json(*words, "--seed=1", "--threads=3", "--svg=a.svg"), first)
        self.assertNotEqual(self.json(*words, "--seed", "2")["hash"], first["hash"])

    def test_events_are_json_lines_and_alone_on_standard_output(self) -> None:
        text = self.grue("run", "yard.yaml", "--events", "-").stdout
        events = [json.loads(line) for line in text.splitlines()]
        self.assertTrue(all({"t", "event", "actor"} <= set(event) for event in events))
        spawn = {"t": 0, "event": "spawn", "actor": "bea", "creature": "burglar", "x": 6.5}
        self.assertTrue(any(spawn.items() <= event.items() for event in events), events)
        (alerted,) = [event for event in events if event.get("to") == "alerted"]
        self.assertAlmostEqual(alerted["t"], 1000, delta=150)
        self.assertEqual(self.grue("run", "yard.yaml", "--events=-", "--json").stdout, text)
        self.grue("run", "yard.yaml", "--events", "log.jsonl")
        self.assertEqual(self.read("log.jsonl"), text)

    def test_the_story_is_told_and_names_the_cases(self) -> None:
        self.write("yard.yaml", YARD + "cases:\n  dusk: {level: {light: 0.5}}\n")
        text = self.grue("run", "yard.yaml").stdout
        self.assertIn("walt goes from confused to alerted", text)
        self.assertIn("--case picks one of: dusk", text)
        self.assertNotIn("picks", self.grue("run", "yard.yaml", "--case", "dusk").stdout)

    def test_a_crowd_is_summarised(self) -> None:
        text = self.grue("run", self.write("crowd.yaml", CROWD), *OPEN_FIELD).stdout
        self.assertLess(text.count("\n"), 60)
        self.assertRegex(text, r"201 watchman: .*\d+ normal")
        self.assertRegex(text, r"States entered: .*\d+ confused")

    def test_a_multitude_is_traced_only_when_asked(self) -> None:
        content = "grue: 1\nduration: 0.1s\ncreatures: {ant: {}}\nlevel: {size: [200, 200]}\n"
        path = self.write("ants.yaml", content + "spawns: [{creature: ant, count: 10000}]\n")
        plain = self.grue("run", path).stdout
        asked = self.grue("run", path, "--events", "events.jsonl").stdout
        self.assertIn("are not told", plain)
        self.assertNotIn("are not told", asked)
        self.assertEqual(plain.split("After")[1], asked.split("After")[1])
        self.assertEqual(len(self.json("run", path)["actors"]), 10000)

    def test_names_stay_text(self) -> None:
        self.write("odd.yaml", YARD.replace("walt:", f'"{AWKWARD}":'))
        text = self.grue("run", "odd.yaml", "--watch", "--svg", "a.svg").stdout
        self.assertNotIn("\x1b", text)
        self.assertIn("<b>&'é\\x1b[31m門", text)
        labels = [label.text for label in self.picture("a.svg").iter(f"{SVG}text")]
        self.assertIn("<b>&'é\ufffd[31m門", labels)

    def test_an_output_that_cannot_be_written_is_reported(self) -> None:
        self.refuses("no/such.svg: cannot write", "run", "yard.yaml", "--svg", "no/such.svg")
        self.refuses("Is a directory", "run", "yard.yaml", "--events", ".")

    def test_a_failed_write_keeps_the_old_file(self) -> None:
        def cramp() -> None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        for option in ("--events", "--svg"):
            self.write("old", "precious")
            self.refuses("old: cannot write", "run", "yard.yaml", option, "old", preexec_fn=cramp)
            self.assertEqual(self.read("old"), "precious")
        self.assertEqual({path.name for path in self.folder.iterdir()}, {"yard.yaml", "old"})

    def test_content_is_never_overwritten(self) -> None:
        self.write("main.yaml", "grue: 1\ninclude: [yard.yaml]\n")
        self.refuses("part of the content", "run", "main.yaml", "--events", "./yard.yaml")
        self.assertEqual(self.read("yard.yaml"), YARD)

    def picture(self, name: str) -> ElementTree.Element:
        return ElementTree.fromstring(self.read(name))

    def outline(self, name: str, kind: str) -> list[float]:
        """The x, in metres of the yard, of each point of the paths of one class."""
        level = self.picture(name).find(f"{SVG}svg")
        paths = [path.get("d") for path in level.iter(f"{SVG}path") if path.get("class") == kind]
        scale = float(level.get("width")) / 14
        return [float(x) / scale for x in re.findall(r"[ML](\S+) ", "".join(paths))]

    def test_the_picture_clips_cones_and_draws_trails(self) -> None:
        walt = self.json("run", "yard.yaml", "--svg", "a.svg")["actors"]["walt"]
        self.assertAlmostEqual(max(self.outline("a.svg", "cone")), 9, delta=0.01)
        trail = self.outline("a.svg", "trail")
        self.assertAlmostEqual(trail[0], 1.5, delta=0.01)
        self.assertAlmostEqual(trail[-1], walt["x"], delta=0.01)
        labels = {label.text for label in self.picture("a.svg").iter(f"{SVG}text")}
        self.assertLessEqual({"walt", "alerted", "player", "sight", "wall"}, labels)

    def test_the_picture_of_a_big_level_is_small(self) -> None:
        rows = ["#" * 512 if y % 16 == 0 else "#..............." * 32 for y in range(512)]
        self.write("big.yaml", "grue: 1\nlevel:\n  grid: |\n    " + "\n    ".join(rows) + "\n")
        self.grue("run", "big.yaml", "--until", "0", "--svg", "a.svg")
        self.assertLess(len(self.read("a.svg")), 30_000)

    def test_a_world_without_a_level_can_be_drawn(self) -> None:
        text = self.grue("run", "yard.yaml", "--set", "level=null", "--watch", "--svg=a.svg").stdout
        self.assertIn("@>", text)
        self.assertEqual(self.read("a.svg").count("class='actor'"), 2)


if __name__ == "__main__":
    unittest.main()
