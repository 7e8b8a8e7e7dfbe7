#!/usr/bin/env python3
"""Holds scene.schema.json, under a real validator, to the readers. Usage: validate.py ECHO_SCENE"""

import importlib
import itertools
import json
import re
import subprocess
import sys
import tomllib
import unittest
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
SCHEMA = json.loads((ROOT / "schema/scene.schema.json").read_text(encoding="utf-8"))
# The library has no type annotations.
VALIDATOR = importlib.import_module("jsonschema").Draft7Validator(SCHEMA)
READER = subprocess.Popen([sys.argv[1]], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
Json = dict[str, Any]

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


def read(text: str) -> Json:
    assert READER.stdin and READER.stdout
    print(json.dumps(text), file=READER.stdin, flush=True)
    return dict(json.loads(READER.stdout.readline()))


def reader_takes(text: str) -> bool:
    return not read(text)["mistakes"]


BOXES = [{"min": [-9, -1, -9], "max": [9, 0, 9]}]
# A scene with something of each kind for a table to name.
BASE: Json = {
    "level": {"boxes": BOXES},
    "player": [{"name": "hero", "at": [0, 0, 5]}],
    "squad": [{"name": "red", "count": 2, "at": [3, 0, 0]}],
    "unit": [{"name": "scout", "at": [5, 0, 0]}, {"name": "warden", "at": [7, 0, 0]}],
    "door": [{"name": "gate", "at": [0, 0, 0]}],
    "marker": [{"name": "bed", "at": [0, 0, 0], "wake": True}],
    "group": [{"name": "band"}],
    "order": [
        {"do": "form", "name": "cage", "around": "hero", "pattern": "escort_cage", "escape": "conditional"}
    ],
}
NAMES = ["new", "hero", "red", "scout", "warden", "gate", "band", "cage"]
# Some tables are valid only with one of these, though none of them is required.
EXTRAS: list[Json] = [
    {},
    {"boxes": BOXES},
    {"around": "hero"},
    {"profile": "soldier"},
    {"brain": True},
    {"order": [{"do": "stop", "who": "hero"}]},
]
# Puts a table into a whole scene.
Placer = Callable[[Json], Json]


def as_toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {as_toml(part)}" for key, part in value.items()) + "}"
    return "[" + ", ".join(map(as_toml, value)) + "]" if isinstance(value, list) else json.dumps(value)


def read_document(document: Json) -> Json:
    return read("\n".join(f"{key} = {as_toml(value)}" for key, value in document.items()))


def resolved(schema: Json) -> Json:
    return resolved(SCHEMA["definitions"][schema["$ref"].split("/")[-1]]) if "$ref" in schema else schema


def choices(schema: Json) -> list[Json]:
    return [resolved(each) for each in resolved(schema).get("anyOf", [schema])]


def samples(key: str, schema: Json) -> list[Any]:
    first = choices(schema)[0]
    if "enum" in first:
        return list(first["enum"][:1])
    if first["type"] in ("number", "integer"):
        return [1]
    if first.get("minItems") == 3:
        return [[2, 1, 2] if key in ("to", "max") else [1, 0, 1]]
    if key == "points":
        return [[[1, 0, 1]]]
    return [[]] if key == "enabled" else NAMES


def valid_table(schema: Json, place: Placer) -> Json:
    required = schema.get("required", [])
    for extra in (each for each in EXTRAS if each.keys() <= schema["properties"].keys()):
        for values in itertools.product(*(samples(key, schema["properties"][key]) for key in required)):
            table = dict(zip(required, values)) | extra
            if not read_document(place(table))["mistakes"]:
                return table
    raise AssertionError(f"the reader takes no table with the keys {list(schema['properties'])}")


def tables(schema: Json, place: Placer, path: str) -> Iterator[tuple[str, Json, Json, Placer]]:
    """Each table of the schema: its path, its keys, a valid sample, and how that goes into a scene."""
    table = valid_table(schema, place)
    path += str(table.get("do", table.get("event", "")))
    yield path, {key: resolved(part) for key, part in schema["properties"].items()}, table, place
    # Every reaction takes the same orders.
    if path.startswith("on.") and not path.startswith("on.move_started"):
        return
    for key, part in schema["properties"].items():
        form = choices(part)[0]
        is_list, is_named = "items" in form, isinstance(form.get("additionalProperties"), dict)

        def inside(inner: Json, key: str = key, is_list: bool = is_list, is_named: bool = is_named) -> Json:
            earlier = BASE.get(key, []) if not path else []
            return place(table | {key: [*earlier, inner] if is_list else {"p": inner} if is_named else inner})

        for inner in choices(
            form["items"] if is_list else form["additionalProperties"] if is_named else form
        ):
            if "properties" in inner:
                yield from tables(inner, inside, f"{path}{key}.")


class EveryKey(unittest.TestCase):
    """The schema is made from api/, and some readers are handwritten, so each key is tried on the reader."""

    found = list(tables(SCHEMA, lambda table: BASE | table, ""))

    def test_all_tables_are_found(self) -> None:
        self.assertGreater(len(self.found), 170)

    def test_the_reader_knows_the_same_keys(self) -> None:
        for path, keys, table, place in self.found:
            (mistake,) = read_document(place(table | {"qqqqqqqqqq": 1}))["mistakes"]
            self.assertCountEqual(re.split(", | and ", mistake.partition("which takes ")[2]), keys, path)

    def test_the_reader_has_the_same_words(self) -> None:
        for path, keys, table, place in self.found:
            for key, schema in keys.items():
                words = choices(schema)[0].get("enum", [])
                if len(words) > 1:
                    mistake = read_document(place(table | {key: "qqqqqqqqqq"}))["mistakes"][0]
                    self.assertEqual(re.split(", | or ", mistake.partition("; use ")[2]), words, path + key)

    def test_the_reader_has_the_same_ranges(self) -> None:
        for path, keys, table, place in self.found:
            for key, (bound, sign) in itertools.product(keys, (("minimum", -1), ("maximum", 1))):
                if (limit := keys[key].get(bound)) is None:
                    continue
                beyond = limit + sign * (1 if keys[key]["type"] == "integer" else abs(limit) / 100 or 0.01)
                self.assertTrue(read_document(place(table | {key: beyond}))["mistakes"], path + key)
                # A squad's least spacing depends on its radius, and a patrol's last start on its points.
                is_last_start = key in ("start", "patrol_start") and bound == "maximum"
                if (path, key, bound) != ("squad.", "spacing", "minimum") and not is_last_start:
                    mistakes = read_document(place(table | {key: limit}))["mistakes"]
                    own = [each for each in mistakes if each.startswith(f"{key} ")]
                    self.assertNotIn("must be from", str(own), path + key)

    def test_a_key_with_its_default_changes_nothing(self) -> None:
        # A named profile keeps every key that it is given, and `escape_time` needs an `escape`.
        for path, keys, table, place in (each for each in self.found if each[0] != "profile."):
            plain = read_document(place(table))
            for key in (key for key in keys.keys() - {"escape_time"} if "default" in keys[key]):
                self.assertEqual(read_document(place(table | {key: keys[key]["default"]})), plain, path + key)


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
