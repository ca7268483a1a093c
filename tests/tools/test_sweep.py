"""grue sweep, against the same runs counted one by one."""

import csv
import io
import json
import statistics
import unittest
from xml.etree import ElementTree

from duel import DUEL, DuelTest

WEIGHT = "goals.rampage.wheel.options.gore.weight"


class Sweep(DuelTest):
    def test_measures_agree_with_single_runs(self) -> None:
        hits = []
        for seed in range(1, 11):
            log = self.grue("run", "duel.yaml", "--seed", str(seed), "--events", "-").stdout
            hits += [e for e in map(json.loads, log.splitlines()) if e["event"] == "hit"]
        found = self.json("sweep", "duel.yaml", "--seeds", "10")["points"][0]["measures"]
        gored = sum(hit["action"] == "gore" for hit in hits)
        self.assertTrue(0 < gored < 10)
        wanted = {"gored": gored / 10, "mix.gore": gored / 10, "hale": 1 - gored / 10, "blows": 1}
        wanted["left"] = statistics.mean(hit["hp"] for hit in hits)
        for name, value in wanted.items():
            self.assertAlmostEqual(found[name]["value"], value, msg=name)
        times = [hit["t"] for hit in hits]
        half = 2.2622 * statistics.stdev(times) / 10**0.5  # Student's t for 9 degrees of freedom
        self.assertAlmostEqual(found["first_blow"]["high"], statistics.mean(times) + half, 0)

    def test_a_rate_of_none_has_wilsons_interval(self) -> None:
        found = self.json("sweep", "duel.yaml", "--seeds", "10", "--set", f"{WEIGHT}=0")
        self.assertAlmostEqual(found["points"][0]["measures"]["gored"]["high"], 3.8415 / 13.8415, 4)

    def test_a_quoted_step_may_hold_an_equals_sign(self) -> None:
        self.write("odd.yaml", DUEL.replace("hunter", '"=1.5"'))
        over = ("--over", 'creatures."=1.5".hp=50,70')
        found = self.json("sweep", "odd.yaml", "--seeds", "2", *over)
        low, high = (point["measures"]["left"]["value"] for point in found["points"])
        self.assertEqual(high - low, 20)

    def test_a_setting_is_swept_once(self) -> None:
        self.refuses("twice", "sweep", "duel.yaml", *["--over", f"{WEIGHT}=1,2"] * 2)

    def test_shards_merge_to_the_unsplit_result(self) -> None:
        words = ("sweep", "duel.yaml", "--seeds", "7", "--over", f"{WEIGHT}=1..3:3")
        words += ("--heat", "heat.svg")
        whole = self.grue(*words, "--json", "--threads", "1").stdout
        heat = self.read("heat.svg")
        self.assertIn("12, 5: seen in 21 of 21", heat)
        for part in "123":
            self.write(part, self.grue(*words, "--shard", f"{part}/3").stdout)
        merged = self.grue("sweep", "--merge", "3", "1", "2", "--json", "--heat", "merged.svg")
        self.assertEqual((merged.stdout, self.read("merged.svg")), (whole, heat))
        self.refuses("a shard is missing", "sweep", "--merge", "1", "2")
        self.refuses("repeats", "sweep", "--merge", "1", "2", "2")
        self.write("other", self.grue(*words, "--shard", "3/3", "--seed", "9").stdout)
        self.refuses("another sweep", "sweep", "--merge", "1", "2", "other")
        self.write("3", self.read("3").replace("gore", "gorf"))
        self.refuses("damaged", "sweep", "--merge", "1", "2", "3")

    def test_find(self) -> None:
        words = ("sweep", "duel.yaml", "--seeds", "200", "--over", f"{WEIGHT}=0..10", "--find")
        self.assertAlmostEqual(float(self.json(*words, "gored=40%")["value"]), 2, delta=0.7)
        self.assertFalse(self.json(*words, "gored=99%", "--seeds", "50", code=1)["found"])
        self.refuses("did you mean 'gored'", *words, "gorred=40%", "--seeds", "1")

    def test_whole_fields_get_whole_values(self) -> None:
        found = self.json("sweep", "duel.yaml", "--seeds=1", "--over", "actions.gore.hits=1..3")
        self.assertEqual([p["settings"]["actions.gore.hits"] for p in found["points"]], list("123"))

    def test_names_stay_text(self) -> None:
        name = '=1+<b>&"x",y'
        self.write("odd.yaml", DUEL.replace("gored:", f"'{name}':"))
        table = self.grue("sweep", "odd.yaml", "--seeds=2", "--csv=-", "--svg=odd.svg").stdout
        self.assertEqual(list(csv.reader(io.StringIO(table)))[1][0], "'" + name)
        self.assertIn(name, ElementTree.fromstring(self.read("odd.svg")).itertext())

    def test_measures_on_the_command_line(self) -> None:
        words = ("sweep", "duel.yaml", "--seeds=2", "--measure")
        found = self.json(*words, "uses={count: {event: use}}")["points"][0]["measures"]
        self.assertEqual({name: one["value"] for name, one in found.items()}, {"uses": 1})
        found = self.json(*words, "half={value: hugh.hp / 2}", "--set", f"{WEIGHT}=0")
        self.assertEqual(found["points"][0]["measures"]["half"]["value"], 48)
        self.refuses("did you mean", *words, "uses={count: {event: uze}}")
        self.refuses("exactly one of", *words, "uses={by: action}")


class Test(DuelTest):
    def test_bounds(self) -> None:
        def bounded(measure: str, code: int) -> str:
            return self.grue("test", "duel.yaml", "--set", f"measures.{measure}", code=code).stdout

        self.assertIn("1 passed", bounded("gored={at_least: 15%, at_most: 35%}", 0))
        self.assertIn("at least 50% over 40 seeds", bounded("gored={at_least: 50%, seeds: 40}", 1))
        bounded("gored={at_least: 10%, at_most: 90%, seeds: 1}", 1)
        bounded("first_blow={at_most: 600ms}", 1)
        bounded("mix={option: stamp, at_least: 60%}", 0)
        bounded("gored={at_least: 40}", 2)

    def test_expectations_over_seeds(self) -> None:
        self.write("rate.yaml", DUEL + "expect: [{see: {event: use, action: stamp}}]\n")
        self.grue("test", "rate.yaml", "--seeds", "60", "--rate", "55%")
        told = self.grue("test", "rate.yaml", "--seeds", "60", code=1).stdout
        seed = told.split("--seed ")[1].split(":")[0]
        self.grue("test", "rate.yaml", "--seed", seed, code=1)

    def test_junit(self) -> None:
        cases = "cases:\n  '<a>&': {expect: [{see: {event: die}}]}\n  idle: {}\n"
        self.write("cases.yaml", DUEL + cases + "  good: {expect: [{see: {event: hit}}]}\n")
        self.grue("test", "cases.yaml", "absent.yaml", "--junit", "out.xml", code=2)
        root = ElementTree.parse(self.folder / "out.xml").getroot()
        self.assertEqual(
            root.attrib, {"tests": "4", "failures": "1", "errors": "1", "skipped": "1"}
        )
        self.assertIn("saw none", root.findtext(".//testcase[@name='<a>&']/failure", ""))
        self.refuses("named as content", "test", "--junit", "duel.yaml", "cases.yaml")


if __name__ == "__main__":
    unittest.main()
