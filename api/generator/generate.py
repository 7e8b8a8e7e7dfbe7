"""Generates all that follows from api/*.toml, after comparing the C++ headers with it."""

import argparse
import subprocess
import sys
from collections.abc import Iterable

import emit_c
import emit_core
import emit_csharp
import emit_godot
import emit_manual
import emit_scene
import emit_schema
from check_headers import CppHeaders, faults_in_c, faults_in_description
from description import NOTICE, ROOT, Description, Files
from headers import CApi, read_c_api


def formatted(path: str, text: str) -> str:
    if not path.endswith((".h", ".hpp", ".cpp")):
        return text
    command = ["clang-format-19", f"--assume-filename={ROOT / path}"]
    return subprocess.run(command, input=text, check=True, stdout=subprocess.PIPE, text=True).stdout


def update(files: Files, is_check: bool) -> list[str]:
    """A file that is up to date is not touched, so that it is not compiled again."""
    stale = []
    for name, draft in files.items():
        path, text = ROOT / name, formatted(name, draft)
        if path.exists() and path.read_text(encoding="utf-8") == text:
            continue
        if is_check:
            stale.append(f"{name} is not what api/ gives; run scripts/generate-api")
        else:
            path.write_text(text, encoding="utf-8")
            print(f"wrote {name}")
    return stale


def stop_at(faults: Iterable[str]) -> None:
    if listed := list(faults):
        sys.exit("\n".join(listed))


def functions_to_try(c_api: CApi) -> Files:
    """Every C function that returns a status, for the test that gives each bad arguments."""
    lines = [f"TRY(maniple_{name})\n" for name, each in c_api.functions.items() if each.result == "status"]
    return {"tests/capi/functions.g.inc": f"// {NOTICE}\n" + "".join(lines)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file is stale")
    is_check = parser.parse_args().check
    api = Description()
    cpp = CppHeaders(api)
    stop_at(faults_in_description(cpp))
    files = emit_core.files(api) | emit_c.files(api) | emit_scene.files(api) | emit_godot.files(api)
    stop_at(
        update(files | emit_schema.files(api, cpp.enumerators("Bank")) | emit_manual.files(api), is_check)
    )
    # The rest is made from the C headers, which are now up to date.
    c_api = read_c_api()
    stop_at(update(emit_csharp.files(api, c_api) | functions_to_try(c_api), is_check))
    stop_at([*faults_in_c(cpp, c_api), *emit_csharp.uncalled(c_api)])


if __name__ == "__main__":
    main()
