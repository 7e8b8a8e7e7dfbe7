"""Writes the core's share: the names of enumerators, the checks of fields, and what the state stores."""

from description import NOTICE, Description, Field, Files, Struct, pascal, snake


def source(includes: list[str], lines: list[str], namespace: str = "maniple", is_header: bool = False) -> str:
    """A C++ file, before clang-format."""
    head = [f"// {NOTICE}", "// NOLINTBEGIN", *(["#pragma once"] if is_header else []), ""]
    head += [f"#include {each}" if each[0] == "<" else f'#include "{each}"' for each in includes]
    body = [f"namespace {namespace} {{", "", *lines, "", "}"] if namespace else lines
    return "\n".join([*head, "", *body, "// NOLINTEND", ""])


def as_float(value: float) -> str:
    return f"{float(value)!r}F"


def spec(each: Field) -> str:
    """A `FieldSpec`."""
    if each.range and len(each.range) == 2:
        low, high = map(as_float, each.range)
        unit = f', " {each.unit}"' if each.unit else ""
        return f'{{"{each.name}", FieldRule::range, {low}, {high}{unit}}}'
    return f'{{"{each.name}", FieldRule::{each.base if each.base in ("point", "direction") else "none"}}}'


def spelling(name: str, words: dict[str, str]) -> list[str]:
    """A switch, so that an enumerator which only the header has is a compiler's warning."""
    cases = [f'case {name}::{word}: return "{word}";' for word in words]
    return [f"std::string_view spelling({name} value) {{ switch (value) {{", *cases, "} return {}; }", ""]


def checks_of(api: Description, struct: Struct) -> list[str]:
    checks = []
    for each in struct.fields:
        if each.checked_by_hand:
            continue
        if (inner := api.structs.get(each.type)) and (inner.check or checks_of(api, inner)):
            checks.append(f"{'check' if inner.check else 'check_fields'}(def.{each.name})")
        elif each.range or each.base in (*api.enums, "point", "direction"):
            checks.append(f"check_field({spec(each)}, def.{each.name})")
    return checks


def field_checks(api: Description) -> tuple[list[str], list[str]]:
    header, body = [], []
    is_input = {"Volume", "SlotDef", "PatrolPoint"}
    for name, struct in api.structs.items():
        if struct.layout != "definition" and not struct.check and name not in is_input:
            continue
        header += [f"Status check_fields(const {name}& def);"]
        header += [
            f"inline constexpr FieldSpec k{name}{pascal(each.name)} = {spec(each)};"
            for each in struct.fields
            if each.checked_by_hand and each.range
        ]
        members = ", ".join(each.name for each in struct.fields)
        body += [f"Status check_fields(const {name}& def) {{"]
        body += [f"[[maybe_unused]] const auto& [{members}] = def;"]
        body += [f"if (Status valid = {each}; !valid) return valid;" for each in checks_of(api, struct)]
        body += ["return Done{}; }", ""]
        if struct.check == "generated":
            given = "def" if name.endswith("Def") else snake(name)  # As world.hpp has it.
            body += [f"Status check(const {name}& {given}) {{ return check_fields({given}); }}", ""]
    return header, body


def stored_members(each: Field) -> list[tuple[str, str, str]]:
    """The type, name and value of each member that holds a field of `whole`. State has no optionals."""
    value = f"whole.{each.name}"
    if each.type == "float?":
        return [("float", each.name, f"{value}.value_or(-1)")]
    if each.type == "point?":
        flag = ("bool", f"has_{each.name}", f"{value}.has_value()")
        return [flag, ("Vec3", each.name, f"{value}.value_or(Vec3{{}})")]
    if each.type == "int" and each.range == [0, 255]:
        return [("std::uint8_t", each.name, f"static_cast<std::uint8_t>({value})")]
    return [(each.type, each.name, value)]


def stored_part(name: str, whole: str, fields: list[Field]) -> list[str]:
    """The struct in which the state keeps some fields of a public one, and the conversions both ways."""
    types, names, values = zip(*(member for each in fields for member in stored_members(each)))
    lines = [f"struct {name} {{", *(f"{kind} {member} = {{}};" for kind, member in zip(types, names))]
    lines += [f"friend bool operator==(const {name}&, const {name}&) = default; }};"]
    lines += [f"MANIPLE_FIELDS({name}, {', '.join(names)})", ""]
    lines += [
        f"constexpr {name} {snake(name)}_of(const {whole}& whole) {{ return {{{', '.join(values)}}}; }}"
    ]
    lines += [f"constexpr {whole} with({whole} whole, const {name}& part) {{"]
    for each in fields:
        lines += [f"whole.{each.name} = part.{each.name};"]
        if each.is_optional:
            is_set = f"part.{each.name} >= 0" if each.type == "float?" else f"part.has_{each.name}"
            lines += [f"if (!({is_set})) whole.{each.name}.reset();"]
    return [*lines, "return whole; }", ""]


def stored_parts(api: Description) -> list[str]:
    profile = api.structs["Profile"].fields
    lines = [
        "// The parts of a `Profile` and of `Tactics`, as the state keeps them. An unset float is negative.",
        "",
    ]
    for name, group in {"BodyParams": "Body", "CombatParams": "Combat"}.items():
        lines += stored_part(name, "Profile", [each for each in profile if each.group == group])
    lines += stored_part(
        "Conduct", "Profile", [each for each in profile if each.group not in ("Body", "Combat")]
    )
    return lines + stored_part("TacticsParams", "Tactics", api.structs["Tactics"].fields)


def files(api: Description) -> Files:
    declared = [
        '/// The enumerator\'s own name, as a view of a string literal; "" for a value that has none.'
    ]
    declared += [f"std::string_view spelling({name} value);" for name in api.public_enums]
    spelt = [line for name in api.public_enums for line in spelling(name, api.enums[name])]
    spelt += [
        f"std::string_view name({name} value) {{ return spelling(value); }}" for name in api.named_enums
    ]
    stored = [
        f"MANIPLE_FIELDS({name}, {', '.join(each.name for each in struct.fields)})"
        for name, struct in api.structs.items()
        if struct.stored
    ]
    cues = " ".join(f"case EventKind::{event.name}:" for event in api.events if event.cue)
    declared += ["", f"constexpr bool can_be_cue(EventKind kind) {{ switch (kind) {{ {cues} return true;"]
    declared += ["default: return false; } }"]
    header, body = field_checks(api)
    return {
        "src/base/enums.g.hpp": source(["<string_view>", "maniple/world.hpp"], declared, is_header=True),
        "src/base/enums.g.cpp": source(["base/enums.g.hpp"], spelt),
        "src/base/api_fields.g.hpp": source(
            ["base/fields.hpp", "maniple/defs.hpp", "maniple/events.hpp"], stored, is_header=True
        ),
        "src/base/params.g.hpp": source(
            ["base/fields.hpp", "maniple/battle.hpp", "maniple/profile.hpp"],
            stored_parts(api),
            is_header=True,
        ),
        "src/world/api/field_checks.g.hpp": source(["world/api/checks.hpp"], header, is_header=True),
        "src/world/api/field_checks.g.cpp": source(["world/api/field_checks.g.hpp"], body),
    }
