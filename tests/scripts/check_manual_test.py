"""scripts/check-manual passes true blocks, and names the page and the line of a stale one."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "scripts" / "check-manual"


def check(page: str) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "page.md").write_text(page)
        return subprocess.run([sys.executable, SCRIPT, "page.md"], cwd=folder, capture_output=True, text=True)


class CheckManual(unittest.TestCase):
    def test_each_stale_cpp_block_is_named_and_no_other(self) -> None:
        done = check(
            "```cpp\nworld.step();\n```\n"
            "```cpp\nworld.leap();\n```\n"
            "```C++\n#include <map>\nvoid tick() {\n  world.step(1);\n}\n```\n"
        )
        self.assertEqual(done.returncode, 1)
        self.assertNotIn("page.md:2:", done.stderr)
        self.assertRegex(done.stderr, r"page\.md:5:\d+: error")
        self.assertRegex(done.stderr, r"page\.md:10:\d+: error")

    def test_a_stale_c_block_is_named(self) -> None:
        done = check("Text.\n\n  ```c\n  maniple_world_leap(world);\n  ```\n")
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, r"page\.md:4:\d+: error")

    def test_statements_and_functions_pass_and_other_languages_are_left(self) -> None:
        done = check(
            "```c\nif (maniple_world_step(world)) return 1;\n```\n"
            "```c\nstatic void tick(void) {\n  maniple_world_step(world);\n}\n```\n"
            "```csharp\nworld.Step();\n```\n"
        )
        self.assertEqual((done.returncode, done.stdout), (0, "check-manual: 2 blocks compile\n"), done.stderr)

    def test_a_whole_c_file_gets_nothing_for_granted(self) -> None:
        done = check('```c\n#include <maniple/maniple.h>\nint main(void) {\n  return puts("");\n}\n```\n')
        self.assertRegex(done.stderr, r"page\.md:4:\d+: error")

    def test_a_page_without_blocks_does_not_pass(self) -> None:
        self.assertEqual(check("Only text.\n").returncode, 2)


if __name__ == "__main__":
    unittest.main()
