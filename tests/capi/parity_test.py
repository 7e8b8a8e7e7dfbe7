"""Reads the C and the C++ headers side by side. Usage: parity_test.py LIBRARY"""

import re
import subprocess
import sys
import unittest
from collections.abc import Iterable
from pathlib import Path

HEADERS = Path(__file__).resolve().parents[2] / "include" / "maniple"
LIBRARY = sys.argv.pop()


def code_of(files: Iterable[Path]) -> str:
    return re.sub(r"//.*|/\*(?s:.*?)\*/", "", "".join(file.read_text() for file in sorted(files)))


CPP = code_of(file for file in HEADERS.glob("*.hpp") if file.name != "scene.hpp")
C = code_of(HEADERS.glob("c/*.h"))
FUNCTIONS = {
    *re.findall(r"^MANIPLE_API [^(]*?(maniple_\w+)\(", C, re.M),
    *(f"maniple_{name}_init" for name in re.findall(r"^MANIPLE_DEFAULTS\((\w+)\)", C, re.M)),
}


def snake(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Parity(unittest.TestCase):
    def test_each_enumerator_has_its_twin_in_the_same_place(self) -> None:
        twins = dict(re.findall(r"typedef int32_t (\w+);\s*enum \{(.*?)\}", C, re.S))
        enumerations = re.findall(r"enum class (\w+) : std::uint8_t \{(.*?)\}", CPP, re.S)
        self.assertGreater(len(enumerations), 30)
        for name, body in enumerations:
            if name == "ErrorCode":
                continue
            prefix = "EVENT" if name == "EventKind" else snake(name).upper()
            expected = [f"MANIPLE_{prefix}_{word.upper()}" for word in re.findall(r"\w+", body)]
            self.assertEqual(re.findall(r"\w+", twins[f"maniple_{snake(name)}"]), expected)

    def test_each_call_of_a_world_has_its_twin(self) -> None:
        body = CPP[CPP.index("class World {") :].split("private:")[0]
        methods = set(re.findall(r"^  [\w:<> ]+[ >]([a-z_]+)\(", body, re.M))
        self.assertGreater(len(methods), 60)
        arrays = ["ids", "positions", "facings", "velocities", "previous_positions", "previous_facings"]
        renamed = {"events": "poll_event", "answer": "answer_path", **dict.fromkeys(arrays, "bodies")}
        self.assertEqual({f"maniple_world_{renamed.get(name, name)}" for name in methods} - FUNCTIONS, set())

    def test_each_check_and_each_name_has_its_twin(self) -> None:
        checked = set(re.findall(r"Status check\([^)]*?const (\w+)&", CPP)) - {"WorldDef"}
        named = re.findall(r"std::string_view name\((\w+) ", CPP)
        wanted = {f"maniple_{snake(name)}_check" for name in checked}
        wanted |= {f"maniple_{snake(name)}_name" for name in named}
        self.assertGreater(len(wanted), 40)
        self.assertEqual(wanted - FUNCTIONS, set())

    def test_the_library_exports_just_what_the_headers_declare(self) -> None:
        listing = subprocess.run(
            ["nm", "--dynamic", "--defined-only", LIBRARY], check=True, capture_output=True, text=True
        )
        self.assertEqual({line.split()[-1] for line in listing.stdout.splitlines()}, FUNCTIONS)


unittest.main()
