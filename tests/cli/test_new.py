"""grue new."""

import json
import unittest

from command import CommandTest


class New(CommandTest):
    def test_each_genre_passes_its_cases_without_a_warning(self):
        for genre in ["stealth", "boss", "field", "tactics", "living"]:
            with self.subTest(genre=genre):
                scenario, schema = self.json("new", f"my games/{genre}", "--genre", genre)["files"]
                self.assertEqual(self.json("check", scenario)["warnings"], [])
                self.assertGreaterEqual(self.json("test", scenario)["passed"], 2)
                self.assertIn("$schema=grue.schema.json\n", self.read(scenario))
                self.assertIn("definitions", json.loads(self.read(schema)))
                self.assertNotRegex(self.read(schema), r'imum": null', "a bound must be a number")

    def test_it_overwrites_nothing(self):
        self.write("mine/main.yaml", "precious")
        self.refuses("already exists", "new", "mine")
        self.assertEqual(self.read("mine/main.yaml"), "precious")

    def test_a_misspelt_genre_makes_no_folder(self):
        self.refuses("stealth", "new", "game", "--genre", "stelth")
        self.assertFalse((self.folder / "game").exists())


if __name__ == "__main__":
    unittest.main()
