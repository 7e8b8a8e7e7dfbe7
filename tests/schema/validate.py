#!/usr/bin/env python3
"""Holds scene.schema.json, under a real validator, to the readers. Usage: validate.py SCENE_SURVEY"""

import importlib
import json
import re
import subprocess
import sys
import tomllib
import unittest
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
SCHEMA = json.loads((ROOT / "schema/scene.schema.json").read_text(encoding="utf-8"))
# The library has no type annotations.
VALIDATOR = importlib.import_module("jsonschema").Draft7Validator(SCHEMA)
OPENING = """level.boxes = [{ min = [-9, -1, -9], max = [9, 0, 9] }]
player = [{ name = "hero", at = [0, 0, 5] }]
squad = [{ name = "red", count = 2.0, at = [3, 0, 0], team = "west" }]
"""


def scenes() -> Iterator[tuple[Path, dict[str, Any]]]:
    for folder in ("scenes", "tests", "examples", "bench", "bindings"):
        for file in sorted((ROOT / folder).rglob("*.toml")):
            # A fuzzer's finds are not meant to be scenes.
            if "fuzz" not in file.relative_to(ROOT).parts:
                document = tomllib.loads(file.read_text(encoding="utf-8"))
                if "level" in document:
                    yield file, document


def misspellings(value: Any) -> Iterator[Any]:
    """Copies of it with one key misspelt, each with just one entry of any list on the way there."""
    if isinstance(value, list):
        for item in value:
            yield from ([wrong] for wrong in misspellings(item))
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield value | {key + "x": inner}
            yield from (value | {key: wrong} for wrong in misspellings(inner))


def reader_takes(text: str) -> bool:
    reply = subprocess.run([sys.argv[1]], input=text, capture_output=True, text=True, check=True)
    return not json.loads(reply.stdout)["mistakes"]


class Schema(unittest.TestCase):
    def test_it_is_a_sound_schema(self) -> None:
        VALIDATOR.check_schema(SCHEMA)

    def test_every_scene_of_the_project_passes(self) -> None:
        found = list(scenes())
        self.assertGreater(len(found), 30)
        for file, document in found:
            with self.subTest(file=file):
                VALIDATOR.validate(document)

    def test_every_example_in_the_manual_passes(self) -> None:
        blocks = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/scenes.md").read_text(encoding="utf-8"), re.S)
        examples = [block for block in blocks if "[[rule]]" not in block]
        self.assertGreater(len(examples), 3)
        for example in examples:
            VALIDATOR.validate(tomllib.loads(example))

    def test_any_misspelt_key_fails(self) -> None:
        document = tomllib.loads((ROOT / "scenes/encounter.toml").read_text(encoding="utf-8"))
        profiles = document.pop("profile", {})
        wrong = [each for key, value in document.items() for each in misspellings({key: value})]
        wrong += [{"profile": {"p": each}} for keys in profiles.values() for each in misspellings(keys)]
        self.assertGreater(len(wrong), 100)
        for scene in wrong:
            self.assertFalse(VALIDATOR.is_valid(scene), scene)

    def test_it_agrees_with_the_readers(self) -> None:
        cases = {
            'order = [{ do = "MOVE", who = "red", to = "hero", formation = "Wedge" }]': True,
            'order = [{ do = "move", who = "red", to = [1, 0, 1], formation = "wege" }]': False,
            'order = [{ do = "move", who = "red", to = [1, 0] }]': False,
            'order = [{ do = "move", who = "red" }]': False,
            'order = [{ do = "stop", who = "red", to = [1, 0, 1] }]': False,
            'order = [{ who = "red" }]': False,
            'order = [{ do = "tactics", who = "red", team = false }]': True,
            'order = [{ do = "move_together", who = "red", to = [1, 0, 1] }]': True,
            'order = [{ do = "form", name = "f", around = "hero", slots = [{forward=1, right=0}] }]': True,
            'order = [{ do = "form", name = "f", around = "hero", slots = [{ forward = 1 }] }]': False,
            'on = [{ event = "move_ended", order = [{ do = "stop", who = "$who", delay = 1 }] }]': True,
            'on = [{ event = "move_ended", order = [{ do = "stop", who = "$who", time = 1 }] }]': False,
            'expect = [{ event = "Move_Ended", result = "ARRIVED", count = 0 }]': True,
            'expect = [{ event = "move_started", result = "arrived" }]': False,
            'expect = [{ who = "red", at = [0, 0, 0], within = -1 }]': False,
            'unit = [{ name = "a", at = [0, 0, 0], team = "west" }]': False,
            'unit = [{ name = "", at = [0, 0, 0] }]': False,
            "profile.p = { radius = 0.05, slope = 85 }": True,
            "profile.p = { radius = 0.049 }": False,
            "profile.p = { slope = 85.1 }": False,
            "tick_rate = 29.97": False,
            "format = 2": False,
        }
        for rest, is_right in cases.items():
            with self.subTest(rest=rest):
                self.assertEqual(reader_takes(OPENING + rest), is_right)
                self.assertEqual(VALIDATOR.is_valid(tomllib.loads(OPENING + rest)), is_right)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
