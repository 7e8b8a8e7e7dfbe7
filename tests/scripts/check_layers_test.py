"""A check that cannot fail proves nothing, so each rule is broken here in a tree made for the purpose."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CHECK = Path(__file__).resolve().parents[2] / "scripts" / "check-layers"

ALLOWED = [
    ("src/crowd/a.cpp", '"base/vec.hpp"'),
    ("src/crowd/a.cpp", '"crowd/proximity_grid.hpp"'),
    ("src/crowd/a.cpp", "<hwy/highway.h>"),
    ("src/base/a.hpp", '"maniple/types.hpp"'),
    ("src/level/import/a.cpp", "<fstream>"),
    ("apps/maniple/a.cpp", '"files/atomic_file.hpp"'),
    ("include/maniple/level.hpp", '"maniple/mesh.hpp"'),
    ("apps/maniple/a.cpp", '"maniple/scene.hpp"'),
    ("apps/maniple/a.cpp", '"io/json.hpp"'),
]

BREACHES = [
    ("src/base/a.hpp", '"crowd/proximity_grid.hpp"', "crowd comes after base"),
    ("src/base/a.hpp", "<crowd/grid.hpp>", "crowd comes after base"),
    ("src/base/a.hpp", '"../crowd/grid.hpp"', "plain path"),
    ("src/base/a.hpp", '"base/../crowd/grid.hpp"', "plain path"),
    ("src/world/a.cpp", '"scene/scene.hpp"', "scene comes after world"),
    ("src/world/a.cpp", '"maniple/level.hpp"', "level comes after world"),
    ("src/units/a.cpp", "<cstdio>", "no I/O"),
    ("src/world/a.cpp", '"files/input_file.hpp"', "no I/O"),
    ("include/maniple/level.hpp", '"files/input_file.hpp"', "only public headers"),
    ("support/files/a.cpp", '"base/vec.hpp"', "only the core's public headers"),
    ("src/terrain/a.cpp", "<DetourNavMesh.h>", "outer libraries"),
    ("src/speech/a.cpp", '"maniple/world.hpp"', "cannot name a World"),
    ("include/maniple/world.hpp", "<iostream>", "no I/O"),
    ("include/maniple/world.hpp", '"base/vec.hpp"', "only public headers"),
    ("apps/maniple/a.cpp", '"crowd/proximity_grid.hpp"', "only the public API"),
    ("apps/maniple/commands/check/a.cpp", '"scene/messages.hpp"', "only the public API"),
]


def check(file: str, header: str) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as root:
        path = Path(root, file)
        path.parent.mkdir(parents=True)
        path.write_text(f"#include <vector>\n#include {header}\n")
        return subprocess.run([sys.executable, CHECK, root], capture_output=True, text=True)


class CheckLayers(unittest.TestCase):
    def test_includes_of_earlier_layers_pass(self) -> None:
        for file, header in ALLOWED:
            with self.subTest(file=file, header=header):
                done = check(file, header)
                self.assertEqual(done.returncode, 0, done.stderr)

    def test_breach_fails_with_its_line_and_cause(self) -> None:
        for file, header, cause in BREACHES:
            with self.subTest(file=file, header=header):
                done = check(file, header)
                self.assertEqual(done.returncode, 1)
                self.assertIn(f"{file}:2: ", done.stderr)
                self.assertIn(cause, done.stderr)

    def test_folder_without_a_layer_fails(self) -> None:
        self.assertIn("in no layer", check("src/extras/a.cpp", "<array>").stderr)

    def test_tree_without_sources_fails(self) -> None:
        self.assertEqual(check("docs/a.md", "<array>").returncode, 1)


if __name__ == "__main__":
    unittest.main()
