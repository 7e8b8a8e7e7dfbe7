"""Writes the C API of the world: its headers, and the functions and conversions behind them."""

from description import (
    BUILT_IN,
    NOTICE,
    Call,
    Description,
    Field,
    Files,
    Struct,
    literal,
    snake,
    without_links,
)
from emit_core import source

# base.h declares the lists of these.
BASE_LISTS = {"maniple_vec3", "maniple_id", "maniple_serial"}
# C and C++ have no common form of these, so src/capi converts them by hand.
CONVERTED_BY_HAND = ("Terrain", "ParallelFor")


def c_name(name: str) -> str:
    return BUILT_IN[name][1] if name in BUILT_IN else f"maniple_{snake(name)}"


def constant(enum: str, word: str) -> str:
    return f"MANIPLE_{'event' if enum == 'EventKind' else snake(enum)}_{word}".upper()


def c_type(api: Description, each: Field) -> str:
    """Of a field or an argument."""
    name = c_name(each.base)
    if each.is_list:
        return f"maniple_{name.removeprefix('maniple_')}_list"
    if each.is_optional and name == "maniple_vec3":
        return "maniple_optional_vec3"
    is_sized = each.type in api.structs and api.structs[each.type].layout != "fixed"
    return f"const {name}*" if is_sized else name


def uses_unset(api: Description, each: Field) -> bool:
    return each.is_optional and c_type(api, each) != "maniple_optional_vec3"


def comment(text: str) -> list[str]:
    return [f"/* {without_links(text)} */"] if text else []


def summary(api: Description, each: Field) -> str:
    """The meaning with the range and the unit, as the comment on a field."""
    limits = " to ".join(map(literal, each.range or []))
    facts = [f"{limits} {each.unit}".strip(), "or MANIPLE_UNSET" * uses_unset(api, each)]
    listed = ", ".join(filter(None, facts))
    return f"{each.meaning} ({listed})".strip() if listed else each.meaning


def header(name: str, about: str, include: str, lines: list[str]) -> str:
    guard = f"MANIPLE_C_{name.upper().replace('.', '_')}"
    head = [*comment(NOTICE), *comment(about), f"#ifndef {guard}", f"#define {guard}", ""]
    return "\n".join([*head, f'#include "maniple/c/{include}"', "", *lines, "#endif", ""])


def name_function(enum: str) -> str:
    return f"const char* {c_name(enum)}_name({c_name(enum)} value)"


def enum_declaration(api: Description, enum: str) -> list[str]:
    lines = [f"typedef int32_t {c_name(enum)};", "enum {"]
    for word, meaning in api.enums[enum].items():
        lines += [*comment(meaning), f"{constant(enum, word)},"]
    return [*lines, "};", *([f"MANIPLE_API {name_function(enum)};"] if enum in api.named_enums else []), ""]


def check_parameters(struct: Struct) -> list[Field]:
    name = "def" if struct.name.endswith("Def") else snake(struct.name)
    return [*(Field(*each) for each in struct.check_takes.items()), Field(name, struct.name)]


def has_c_check(struct: Struct) -> bool:
    return bool(struct.check) and not any(each.type in CONVERTED_BY_HAND for each in struct.fields)


def check_function(api: Description, struct: Struct) -> str:
    listed = ", ".join(f"{c_type(api, each)} {each.name}" for each in check_parameters(struct))
    return f"maniple_status {c_name(struct.name)}_check({listed})"


def list_declarations(fields: list[Field], declared: set[str]) -> list[str]:
    new = sorted({c_name(each.base) for each in fields if each.is_list} - declared)
    declared.update(new)
    return [f"MANIPLE_LIST({name.removeprefix('maniple_')}, {name});" for name in new]


def struct_declaration(api: Description, struct: Struct) -> list[str]:
    name = c_name(struct.name)
    lines = [f"typedef struct {name} {{", *([] if struct.layout == "fixed" else ["size_t size;"])]
    for each in struct.fields:
        if each.padded:
            lines += [f"size_t padding_before_{each.name}; /* Unused. */"]
        if each.c:
            lines += [*comment(summary(api, each)), f"{c_type(api, each)} {each.name};"]
    lines += [f"}} {name};"]
    lines += [f"MANIPLE_DEFAULTS({snake(struct.name)});"] if struct.layout == "definition" else []
    return [*lines, *([f"MANIPLE_API {check_function(api, struct)};"] if has_c_check(struct) else []), ""]


def call_function(api: Description, call: Call) -> str:
    listed = ["maniple_world* world", *(f"{c_type(api, each)} {each.name}" for each in call.takes)]
    if gives := call.gives:
        listed += [f"{c_name(gives.type) if gives.type in api.structs else c_type(api, gives)}* {gives.name}"]
    return f"maniple_status maniple_world_{call.name}({', '.join(listed)})"


def call_declaration(api: Description, call: Call) -> list[str]:
    notes = [call.meaning, "It gives MANIPLE_STALE_REQUEST if that is over." * call.false_is_stale]
    notes += [f"`{call.gives.name}` may be null."] if call.gives and not call.const else []
    return [*comment(" ".join(filter(None, notes))), f"MANIPLE_API {call_function(api, call)};", ""]


def argument(each: Field) -> str:
    base = BUILT_IN[each.base][0] if each.base in BUILT_IN else each.base
    return f'from_c<{f"std::vector<{base}>" if each.is_list else base}>({each.name}, "{each.name}")'


def call_definition(api: Description, call: Call) -> list[str]:
    made = f"own.{call.method}({', '.join(map(argument, call.takes))})"
    if call.gives:
        function, world = ("query<WorldHandle>", "const World") if call.const else ("change", "World")
        body = f'{function}(__func__, world, {call.gives.name}, "{call.gives.name}", [&]({world}& own)'
        body += f" {{ return take({made}); }})"
    else:
        judge = "fail_if_stale" if call.false_is_stale else "take"
        body = f"change(__func__, world, [&](World& own) {{ {judge}({made}); }})"
    return [f"{call_function(api, call)} {{ return {body}; }}", ""]


def struct_definitions(api: Description, struct: Struct) -> list[str]:
    name, lines = c_name(struct.name), []
    if struct.layout == "definition":
        lines += [f"maniple_status {name}_init({name}* def, size_t size) {{"]
        lines += [f"return init_def<{struct.name}>(__func__, def, size); }}", ""]
    if has_c_check(struct):
        given = ", ".join(map(argument, check_parameters(struct)))
        lines += [f"{check_function(api, struct)} {{"]
        lines += [f"return guarded(__func__, [&] {{ take(check({given})); }}); }}", ""]
    return lines


def struct_mapping(struct: Struct) -> str:
    shared = [each.name for each in struct.fields if each.c and each.type not in CONVERTED_BY_HAND]
    others = "".join(f"{each.name}, " for each in struct.fields if each.name not in shared)
    return f"MANIPLE_C_STRUCT_EXCEPT({struct.name}, {c_name(struct.name)}, ({others}), {', '.join(shared)})"


def files(api: Description) -> Files:
    lists = set(BASE_LISTS)
    enums, structs, calls, mappings, functions = [], [], [], [], []
    for enum in api.public_enums:
        last = list(api.enums[enum])[-1]
        enums += enum_declaration(api, enum)
        mappings += [f"MANIPLE_C_ENUM({enum}, {c_name(enum)}, {last}, {constant(enum, last)})"]
    for enum in api.named_enums:
        functions += [f"{name_function(enum)} {{ return enumerator_name<{enum}>(value); }}", ""]
    for struct in api.structs.values():
        structs += list_declarations(struct.fields, lists) + struct_declaration(api, struct)
        mappings += [struct_mapping(struct)]
        functions += struct_definitions(api, struct)
    for call in api.calls.values():
        calls += list_declarations([*call.takes, *filter(None, [call.gives])], lists)
        calls += call_declaration(api, call)
        functions += call_definition(api, call)
    about_enums = (
        "The enumerations. Each is 32 bits wide, and later releases may add enumerators at its end. "
        'A `_name` function gives the spelling that scenes and event logs use, or "" for a value that '
        "does not exist."
    )
    about_structs = "The definitions and reports of a world. defs.h and info.h have the rules for them."
    usings = ["using namespace maniple;", "using namespace maniple::capi;", ""]
    return {
        "include/maniple/c/words.h": header("words.h", about_enums, "base.h", enums),
        "include/maniple/c/structs.g.h": header("structs.g.h", about_structs, "words.h", structs),
        "include/maniple/c/calls.g.h": header("calls.g.h", "Most calls of a world.", "structs.g.h", calls),
        "src/capi/mappings.g.hpp": source(
            ["capi/bridge/convert.hpp", "maniple/c/world.h", "maniple/world.hpp"], mappings, is_header=True
        ),
        "src/capi/functions.g.cpp": source(["capi/world_calls.hpp"], usings + functions, namespace=""),
    }
