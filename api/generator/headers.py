"""Asks clang what the public headers declare."""

import json
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from description import ROOT

Node = dict[str, Any]


def parse(language: str, standard: str, headers: list[str], *options: str) -> tuple[list[Node], bytes]:
    """The top-level declarations, and the preprocessed text that their offsets refer to."""

    def clang(source: str, *flags: str) -> str:
        command = ["clang-19", "-x", language, f"-std={standard}", "-w", *flags, "-"]
        return subprocess.run(command, input=source, check=True, stdout=subprocess.PIPE, text=True).stdout

    source = clang("".join(f"#include <{each}>\n" for each in headers), f"-I{ROOT / 'include'}", "-E", "-P")
    dump = clang(source, "-fsyntax-only", *(f"-Xclang={each}" for each in ("-ast-dump=json", *options)))
    roots = json.loads("[" + re.sub(r"^\}\s*^\{", "},{", dump, flags=re.M) + "]")
    scopes = [root for root in roots if root["kind"] in ("NamespaceDecl", "TranslationUnitDecl")]
    return [node for scope in scopes for node in scope.get("inner", [])], source.encode()


def parts(node: Node, kind: str) -> Iterator[Node]:
    return (part for part in node.get("inner", []) if part["kind"] == kind and not part.get("isImplicit"))


def type_of(node: Node) -> str:
    return str(node["type"]["qualType"]).replace(" *", "*")


@dataclass
class Variable:
    type: str
    name: str
    may_be_unset: bool = False
    function: "Function | None" = None  # If it points to one.


@dataclass
class Function:
    result: str
    name: str
    parameters: list[Variable]


@dataclass
class CApi:
    """All names but those of constants are without `maniple_`."""

    aliases: dict[str, str] = field(default_factory=dict)
    enums: dict[str, list[str]] = field(default_factory=dict)
    constants: dict[str, int] = field(default_factory=dict)
    handles: list[str] = field(default_factory=list)
    structs: dict[str, list[Variable]] = field(default_factory=dict)
    lists: dict[str, str] = field(default_factory=dict)
    callbacks: dict[str, Function] = field(default_factory=dict)
    functions: dict[str, Function] = field(default_factory=dict)


def c_variable(node: Node) -> Variable:
    name = node["name"].removeprefix("maniple_")
    c_type = type_of(node).replace("maniple_", "").replace("_Bool", "bool")
    result, is_callback, listed = c_type.partition("(*)(")
    if not is_callback:
        return Variable(c_type, name)
    parameters = [Variable(each, f"arg{place}") for place, each in enumerate(listed[:-1].split(", "))]
    return Variable("function", name, function=Function(result.strip(), name, parameters))


def add_typedef(api: CApi, alias: Variable) -> None:
    if alias.function:
        api.callbacks[alias.name] = alias.function
    elif not alias.type.startswith("struct "):
        api.aliases[alias.name] = alias.type
    elif alias.name not in api.structs | api.lists:
        api.handles.append(alias.name)


def add_struct(api: CApi, name: str, fields: list[Variable]) -> None:
    if name.endswith("_list"):
        pointer = fields[0].type
        api.lists[name] = (
            pointer.removesuffix("const*") if "*const" in pointer else pointer[len("const ") : -1]
        )
    else:
        api.structs[name] = fields


def add_enum(api: CApi, words: list[Node]) -> None:
    """A list of plain enumerators belongs to the typedef before it. Those that have values are constants."""
    if "inner" in words[0]:
        api.constants |= {word["name"]: int(word["inner"][0]["value"]) for word in words}
    else:
        api.enums[api.aliases.popitem()[0]] = [word["name"] for word in words]


def read_c_api() -> CApi:
    api = CApi()
    for node in parse("c", "c99", ["maniple/maniple.h"])[0]:
        name, words = node.get("name", ""), list(parts(node, "EnumConstantDecl"))
        if words and words[0]["name"].startswith("MANIPLE_"):
            add_enum(api, words)
        elif not name.startswith("maniple_"):
            continue
        elif node["kind"] == "TypedefDecl":
            add_typedef(api, c_variable(node))
        elif node.get("completeDefinition"):
            add_struct(api, name.removeprefix("maniple_"), list(map(c_variable, parts(node, "FieldDecl"))))
        elif node["kind"] == "FunctionDecl" and node.get("storageClass") == "extern":
            whole = c_variable(node)
            parameters = list(map(c_variable, parts(node, "ParmVarDecl")))
            api.functions[whole.name] = Function(whole.type.split("(")[0].strip(), whole.name, parameters)
    return api
