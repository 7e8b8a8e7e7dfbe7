"""What scripts/check-surface takes for a broken promise."""

import runpy
import unittest
from pathlib import Path

SCRIPT = runpy.run_path(str(Path(__file__).resolve().parents[2] / "scripts" / "check-surface"))
broken_promises = SCRIPT["broken_promises"]

DEFINITION = {"c size def = 16", "c offset def.size = 0", "c offset def.open = 8"}
POINT = {"c size point = 8", "c offset point.x = 0", "c offset point.y = 4"}
RECORDED = {"c symbol step", "c++ type Terrain", *DEFINITION, *POINT}


class CheckSurface(unittest.TestCase):
    def faults(self, gone: set[str], new: set[str]) -> str:
        return "\n".join(broken_promises(RECORDED, RECORDED - gone | new))

    def test_additions_break_nothing(self) -> None:
        self.assertEqual(
            self.faults(set(), {"c symbol walk", "c size other = 4", "c offset other.x = 0"}), ""
        )

    def test_nothing_may_go(self) -> None:
        self.assertIn("gone or changed: c symbol step", self.faults({"c symbol step"}, set()))

    def test_only_a_struct_with_a_size_may_grow(self) -> None:
        self.assertEqual(self.faults({"c size def = 16"}, {"c size def = 24", "c offset def.more = 16"}), "")
        self.assertIn(
            "point = 8", self.faults({"c size point = 8"}, {"c size point = 12", "c offset point.z = 8"})
        )

    def test_a_new_field_may_not_lie_in_old_padding(self) -> None:
        self.assertIn("def.more is at 12", self.faults(set(), {"c offset def.more = 12"}))

    def test_an_interface_may_gain_no_function_without_a_body(self) -> None:
        self.assertEqual(self.faults(set(), {"c++ function Terrain::noise: int (), needs 0"}), "")
        self.assertIn(
            "give it a body", self.faults(set(), {"c++ function Terrain::noise: int (), needs 0, pure"})
        )

    def test_the_keys_of_a_schema_are_found_at_any_depth(self) -> None:
        verb = {"properties": {"do": {"enum": ["move"]}}}
        schema = {
            "properties": {"order": {"items": {"$ref": "#/definitions/verb"}}},
            "definitions": {"verb": verb},
        }
        self.assertEqual(list(SCRIPT["keys_of"](schema, schema)), [".order", ".order.do", ".order.do = move"])


unittest.main()
