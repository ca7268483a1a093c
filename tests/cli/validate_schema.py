"""Holds `grue schema` against an independent validator. Needs jsonschema and PyYAML."""

import re
import unittest
from pathlib import Path

import jsonschema
import yaml
from command import CommandTest


class Loader(yaml.SafeLoader):
    """Reads as editors do, by YAML 1.2: `on` and `08:30` are text."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[str, object]:
        """In JSON's model every key is text, `1:` too."""
        return {key.value: self.construct_object(value, deep) for key, value in node.value}


Loader.yaml_implicit_resolvers = {}
for tag, pattern in {
    "null": r"~|null|",
    "bool": r"true|false",
    "int": r"[-+]?(0|[1-9][0-9]*)",
    "float": r"[-+]?[0-9]*\.[0-9]+",
}.items():
    Loader.add_implicit_resolver(f"tag:yaml.org,2002:{tag}", re.compile(f"^({pattern})$"), None)


class Schema(CommandTest):
    def setUp(self):
        super().setUp()
        schema = self.json("schema")
        jsonschema.Draft7Validator.check_schema(schema)
        self.validator = jsonschema.Draft7Validator(schema)

    def errors(self, text):
        found = self.validator.iter_errors(yaml.load(text, Loader))
        return [f"{list(error.absolute_path)}: {error.message[:200]}" for error in found]

    def test_it_accepts_all_our_content(self):
        folders = ["examples", "tests/scenarios", "src/content/stock", "cli", "../shared/scenarios"]
        paths = [path for folder in folders for path in Path(folder).glob("**/*.yaml")]
        self.assertGreater(len(paths), 10)
        for path in paths:
            with self.subTest(path=path):
                self.assertEqual(self.errors(path.read_text("utf-8")), [])

    def test_it_refuses_mistakes(self):
        for text in [
            "creaturs: {}",
            "creatures: {a: {hitpoints: 3}}",
            "creatures: {a: {hp: -1}}",
            "creatures: {a: {radius: 3s}}",
            "creatures: {a: {sight: {cones: {b: {ark: 3}}}}}",
            "actions: {a: {aim: sky}}",
            "actors: {a: {at: [1]}}",
            "goals: {a: {wheel: {table: {0: {wen: x}}}}}",
            "cases: {a: {tick: soon}}",
        ]:
            with self.subTest(text=text):
                self.assertNotEqual(self.errors(text), [])

    def test_a_files_own_settings_are_completed(self):
        schema = self.json("schema", self.write("a.yaml", "grue: 1\nsettings: {greed: 3}\n"))
        creature = schema["definitions"]["file"]["properties"]["creatures"]["additionalProperties"]
        self.assertIn("greed", creature["properties"])


if __name__ == "__main__":
    unittest.main()
