"""grue check, test, path and stock."""

import math
import unittest

from command import YARD, CommandTest

MAP = "type octile\nheight 3\nwidth 5\nmap\n...@.\n.@.@.\n...@.\n"
ALERTED = "{actor: walt, event: state, to: alerted}"
CASES = f"""\
cases:
  seen:
    expect:
      - see: {ALERTED}
      - {{at: 0s, actor: bea, is: self.hp == 40}}
  unseen:
    expect:
      - never: {ALERTED}
"""


def queries(*rows: str, size: str = "5 3") -> str:
    return "version 1\n" + "".join(f"0 a.map {size} {row}\n" for row in rows)


class Check(CommandTest):
    def test_counts_content(self) -> None:
        found = self.json("check", self.write("yard.yaml", YARD))
        self.assertEqual((found["creatures"], found["skills"]), (2, 0))
        self.assertEqual(found["level"], {"width": 14, "height": 5, "solid": YARD.count("#")})

    def test_counts_inherited_and_appended_skills(self) -> None:
        text = """\
grue: 1
actions:
  spit: {range: 5m}
creatures:
  toad: {skills: [{use: spit}, {use: spit}]}
  big_toad: {extends: toad, skills+: [{use: spit}]}
"""
        self.assertEqual(self.json("check", self.write("a.yaml", text))["skills"], 5)

    def test_solid_means_unwalkable(self) -> None:
        legend = "{p: {pit: true}, c: {cover: 1m}, d: {door: true}, b: {opaque: true}"
        legend += ", a: {door: true, open: true}}"
        self.write("a.yaml", f"grue: 1\nlevel:\n  legend: {legend}\n  grid: '#pcdba.'\n")
        self.assertEqual(self.json("check", "a.yaml")["level"]["solid"], 4)

    def test_reads_a_map(self) -> None:
        level = self.json("check", self.write("a b.map", MAP))["level"]
        self.assertEqual(level, {"width": 5, "height": 3, "solid": 4})

    def test_checks_every_case_and_reports_each_fault_once(self) -> None:
        cases = "cases:\n  a: &a {duration: 3m}\n  b: *a\n  c: {tick: soon}\n  d: {tick: 1s}\n"
        errors = self.grue("check", self.write("a.yaml", YARD + cases), code=2).stderr
        first = YARD.count("\n") + 2
        self.assertEqual(errors.count(f"a.yaml:{first}:"), 1, errors)
        self.assertEqual(errors.count(f"a.yaml:{first + 2}:"), 1, errors)
        self.grue("check", "a.yaml", "--case", "d")

    def test_a_missing_file_is_named(self) -> None:
        self.refuses("nowhere.yaml", "check", "nowhere.yaml")


class Test(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("yard.yaml", YARD + CASES)

    def test_counts_cases_and_explains_failures(self) -> None:
        text = self.grue("test", "yard.yaml", code=1).stdout
        self.assertRegex(text, r"ok +yard.yaml seen\nFAIL +yard.yaml unseen\n +yard.yaml:\d+:\d+: ")
        self.assertTrue(text.endswith("\n1 passed, 1 failed\n"), text)
        found = self.json("test", "yard.yaml", "yard.yaml", code=1)
        self.assertEqual((found["passed"], found["failed"]), (2, 2))
        self.assertIn("alerted", found["cases"][1]["checks"][0]["message"])

    def test_case_and_set_apply(self) -> None:
        self.assertEqual(self.json("test", "yard.yaml", "--case", "seen")["passed"], 1)
        self.grue("test", "yard.yaml", "--case=unseen", "--set", "actors.bea.at=[11.5, 2.5]")
        self.refuses("unseen", "test", "yard.yaml", "--case", "unsen")

    def test_without_cases_it_checks_the_base(self) -> None:
        self.write("a.yaml", f"{YARD}expect:\n  - see: {ALERTED}\n")
        self.assertEqual(self.json("test", "a.yaml")["passed"], 1)

    def test_nothing_to_check_is_not_a_pass(self) -> None:
        text = self.grue("test", self.write("a.yaml", YARD)).stdout
        self.assertIn("nothing to check", text)
        self.assertIn("0 passed, 0 failed", text)

    def test_a_broken_file_does_not_hide_the_others(self) -> None:
        found = self.json("test", self.write("bad.yaml", "grue: ["), "yard.yaml", code=2)
        self.assertEqual((found["passed"], found["errors"][0]["file"]), (1, "bad.yaml"))


class Paths(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("a.map", MAP)

    def test_lengths_cut_no_corners(self) -> None:
        rows = ["0 0 2 2 4", "0 0 4 0 0", "0 0 1 1 0", "2 2 2 2 0"]
        found = self.json("path", "a.map", "--scen", self.write("a.scen", queries(*rows)))
        self.assertEqual(found["lengths"], [4, None, None, 0])
        self.assertIsInstance(found["query_us"], int | float)

    def test_lengths_are_unsmoothed_and_in_cells(self) -> None:
        self.write("a.yaml", "grue: 1\nlevel:\n  cell: 2m\n  grid: |\n" + "    .....\n" * 3)
        found = self.json("path", "a.yaml", "--scen", self.write("s", queries("0 0 4 1 4.414")))
        self.assertAlmostEqual(found["lengths"][0], 3 + math.sqrt(2), places=4)

    def test_differences_are_listed(self) -> None:
        self.write("a.scen", queries("0 0 2 2 4", "0 0 2 0 3", "0 0 4 0 4"))
        text = self.grue("path", "a.map", "--scen", "a.scen", code=1).stdout
        self.assertRegex(text, r"^a.scen:3: .* is 2\na.scen:4: .* no path\n.* 2 differ ")

    def test_bad_queries_are_refused(self) -> None:
        words = ["path", "a.map", "--scen", "a.scen"]
        self.refuses("--scen FILE", "path", "a.map")
        self.refuses("a.scen", *words)
        self.write("a.scen", queries("0 0 5 0 5"))
        self.refuses("a.scen:2:", *words)
        self.write("a.scen", queries("0 0 1 0 1", size="9 9"))
        self.refuses("the map is 5 x 3", *words)
        self.refuses("no level", "path", self.write("a.yaml", "grue: 1\n"), "--scen", "a.scen")


class Stock(CommandTest):
    def test_lists_and_prints(self) -> None:
        self.assertIn("guard", self.json("stock")["stock"]["guard"])
        self.assertRegex(self.grue("stock").stdout, r"\nguard +A stealth guard.*\n +brains: guard")
        text = self.grue("stock", "guard").stdout
        self.assertIn("alerted:", text)
        self.assertEqual(self.json("stock", "guard")["text"], text)
        self.grue("check", self.write("mine.yaml", text))


if __name__ == "__main__":
    unittest.main()
