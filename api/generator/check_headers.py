"""Compares the handwritten C++ headers with the description."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from description import BUILT_IN, Description, Field, literal, snake
from headers import CApi, Node, parse, parts, type_of


def cpp_type(each: Field) -> str:
    base = BUILT_IN[each.base][0] if each.base in BUILT_IN else each.base
    return f"std::optional<{base}>" if each.is_optional else f"std::vector<{base}>" if each.is_list else base


def initialiser(value: Any) -> str:
    """As `initialiser_of` gives it."""
    if isinstance(value, dict):
        value = [f".{name}={literal(part)}" for name, part in value.items()]
    if isinstance(value, list):
        return "{" + ",".join(map(literal, value)) + "}"
    return value if isinstance(value, str) else literal(value)


def initialiser_of(node: Node, source: bytes) -> str:
    """Without spaces, suffixes or the name of an enumeration."""
    start, end = node["loc"]["offset"] + node["loc"]["tokLen"], node["range"]["end"]
    text = source[start : end["offset"] + end["tokLen"]].decode()
    return "".join(text.split()).removeprefix("=").replace("F", "").replace("'", "").split("::")[-1]


class CppHeaders:
    def __init__(self, api: Description) -> None:
        self.api = api
        headers = ["maniple/world.hpp", "maniple/speech.hpp"]
        self.nodes, self.source = parse("c++", "c++20", headers, "-ast-dump-filter=maniple")
        self.types = {n["name"]: n for n in self.nodes if n.get("completeDefinition") or "scopedEnumTag" in n}

    def variable(self, each: Field, initial: str) -> str:
        is_zero = initial in ("", "{}", "nullptr", initialiser(self.api.default_of(Field("", each.type))))
        return f"{each.name}" if is_zero else f"{each.name} = {initial}"

    def described(self, each: Field, default: Any) -> str:
        return self.variable(each, "" if default is None else initialiser(default))

    def struct(self, name: str) -> tuple[list[str], list[str]]:
        fields = {each.name: each for each in self.api.structs[name].fields}
        declared = []
        for node in parts(self.types.get(name, {}), "FieldDecl"):
            each = fields.get(node["name"], Field(node["name"], ""))
            declared.append(f"{type_of(node)} {self.variable(each, initialiser_of(node, self.source))}")
        return declared, [
            f"{cpp_type(each)} {self.described(each, each.default)}" for each in fields.values()
        ]

    def enumerators(self, name: str) -> list[str]:
        return [word["name"] for word in parts(self.types.get(name, {}), "EnumConstantDecl")]

    def calls(self) -> tuple[list[str], list[str]]:
        """The types of the parameters are left to the compiler, which sees each call made from C."""
        declared, described = [], []
        for node in parts(self.types["World"], "CXXMethodDecl"):
            if node["name"] not in (*self.api.calls_by_hand, "operator="):
                given = parts(node, "ParmVarDecl")
                listed = [(each["name"], initialiser_of(each, self.source)) for each in given]
                declared.append(signature(node["name"], listed, type_of(node).endswith("const")))
        for call in self.api.calls.values():
            values = {name: initialiser(value) for name, value in call.defaults.items()}
            listed = [(each.name, values.get(each.name, "")) for each in call.takes]
            described.append(signature(call.method, listed, call.const))
        return declared, described

    def overloads(self, function: str) -> list[str]:
        """The type of the last parameter of each."""
        found = [n for n in self.nodes if n["kind"] == "FunctionDecl" and n["name"] == function]
        lasts = [type_of(list(parts(node, "ParmVarDecl"))[-1]) for node in found]
        return [each.removeprefix("const ").rstrip(" &") for each in lasts]


def signature(name: str, parameters: list[tuple[str, str]], is_const: bool) -> str:
    listed = ", ".join(f"{each} = {value}" if value else each for each, value in parameters)
    return f"{name}({listed}){' const' * is_const}"


def first_difference(what: str, declared: list[str], described: list[str]) -> Iterator[str]:
    for ours, theirs in zip_longest(declared, described, fillvalue="nothing more"):
        if ours != theirs:
            yield f"{what}: the C++ header has `{ours}` where api/ has `{theirs}`"
            return


def differences(what: str, declared: list[str], described: list[str]) -> Iterator[str]:
    yield from (f"{what}: api/ lacks `{each}`" for each in declared if each not in described)
    yield from (f"{what}: the C++ header lacks `{each}`" for each in described if each not in declared)


def faults_in_description(cpp: CppHeaders) -> Iterator[str]:
    api = cpp.api
    for name in api.structs:
        yield from first_difference(name, *cpp.struct(name))
    for name in api.public_enums:
        yield from first_difference(name, cpp.enumerators(name), list(api.enums[name]))
    yield from differences("World", *cpp.calls())
    checked = [name for name, struct in api.structs.items() if struct.check]
    yield from differences(
        "check()", [each for each in cpp.overloads("check") if each in api.structs], checked
    )
    yield from differences(
        "name()", [each for each in cpp.overloads("name") if each in api.enums], api.named_enums
    )


def faults_in_c(cpp: CppHeaders, c_api: CApi) -> Iterator[str]:
    """Covers the enumerations that are not described, whose C is handwritten."""
    for name, node in cpp.types.items():
        if "scopedEnumTag" in node and name not in (*cpp.api.enums, "ErrorCode"):
            words = [f"MANIPLE_{snake(name)}_{word}".upper() for word in cpp.enumerators(name)]
            if c_api.enums.get(snake(name)) != words:
                yield f"{name}: the C headers do not have its enumerators; add it to api/enums.toml"
