"""Writes the Godot addon's enumerations, properties, signals and plain methods."""

import json
from dataclasses import replace

from description import NUMBERS, VECTORS, Call, Description, Field, Files, Struct, literal, snake
from emit_c import c_name, constant
from emit_core import source

# Beyond this a slider is useless, so larger values are typed in.
LONGEST_SLIDER = 3600


def hint(api: Description, each: Field) -> str:
    """A `gd::Type`."""
    if each.base in api.enums:
        return f'enum_type("{each.base}")'
    if not each.range:
        return "tags_type()" if each.base == "Tags" else "gd::Type{}"
    low, high = each.range
    step = 1 if each.base == "int" else min(0.01, low) if low > 0 else 0.01
    more = ["or_greater"] * (high > LONGEST_SLIDER)
    more += ["degrees" if each.unit == "degrees" else f"suffix:{each.unit}"] * bool(each.unit)
    # As in C, -1 leaves an optional number unset.
    limits = f"{-1 if each.is_optional else low},{min(high, LONGEST_SLIDER)},{step}"
    return f'gd::range("{limits}", "{",".join(more)}")'


def is_plain(api: Description, each: Field) -> bool:
    return each.godot and not each.is_list and each.base in (*NUMBERS, *api.enums, "bool")


def properties(api: Description, struct: Struct) -> list[str]:
    """A node gives its own place and facing, so a definition's points and directions are left out."""
    c_struct, add = c_name(struct.name), "read_only" if struct.layout == "report" else "property"
    lines = ["template <class Class, class Member>"]
    lines += [f"void add_{snake(struct.name)}_properties(const Class& type, Member held) {{"]
    shown = [f for f in struct.fields if is_plain(api, f) or (f.godot and f.type in ("point?", "Vec3"))]
    for group in sorted(dict.fromkeys(each.group for each in shown), key=bool):
        lines += [f'type.group("{group}", "{struct.godot_prefix}");'] if group else []
        for each in (each for each in shown if each.group == group):
            name, path = struct.godot_prefix + each.name, f"held, &{c_struct}::{each.name}"
            if each.type == "point?":
                lines += [f'type.{add}("has_{name}", {{}}, {path}, &maniple_optional_vec3::is_set);']
                path += ", &maniple_optional_vec3::value"
            lines += [f'type.{add}("{name}", {hint(api, each)}, {path});']
    return [*lines, "}", ""]


def variant_type(api: Description, each: Field) -> str:
    if each.base in api.enums:
        return hint(api, each)
    return f"plain_type<{c_name(each.base)}>()"


def parameter(api: Description, each: Field, is_optional: bool, node: str = "Node") -> str:
    """A `gd::Parameter`. An optional number is unset at -1, and an optional vector at zero."""
    if each.type == "Id":
        return f'{{"{each.name}", gd::node("Maniple{node}"){", {}" * is_optional}}}'
    default = api.default_of(replace(each, default=each.default or None))
    if each.base in VECTORS:
        value = f"gd::Vec3{{{', '.join(f'{float(part)}F' for part in default or [])}}}"
    elif isinstance(default, str):
        value = f"static_cast<int>({constant(each.base, default)})"
    else:
        number = -1 if default is None else default
        value = literal(float(number) if each.base == "float" else number)
    return f'{{"{each.name}", {variant_type(api, each)}{f", {value}" * is_optional}}}'


def value(each: Field, place: int) -> str:
    if each.type == "Id":
        return f"call.id_of(given[{place}])"
    read = f"given[{place}].as<{c_name(each.base)}>()"
    return f"optional_vec3({read})" if each.is_optional and each.base in VECTORS else read


def options(api: Description, struct: Struct) -> tuple[list[str], list[str]]:
    """The fields that follow the handwritten arguments of a method."""
    fields, name = [each for each in struct.fields if is_plain(api, each)], snake(struct.name)
    heads = [
        f"std::vector<gd::Parameter> with_{name}_options(std::vector<gd::Parameter> parameters)",
        f"void set_options([[maybe_unused]] {c_name(struct.name)}& def, [[maybe_unused]] gd::Rest given)",
    ]
    lines = [f"{heads[0]} {{", *(f"parameters.push_back({parameter(api, each, True)});" for each in fields)]
    lines += ["return parameters; }", "", f"{heads[1]} {{"]
    lines += [
        f"if (given.size() > {at}) def.{each.name} = {value(each, at)};" for at, each in enumerate(fields)
    ]
    return [f"{head};" for head in heads], [*lines, "}", ""]


def method(api: Description, call: Call, owner: str) -> list[str]:
    """Except on the world, the node stands for the first id. A definition's fields become arguments."""
    parameters: list[str] = []
    body, arguments = [], [] if owner == "World" else ["call.id()"]

    def take(each: Field, is_optional: bool) -> str:
        parameters.append(parameter(api, each, is_optional, call.godot_nodes.get(each.name, "Node")))
        return value(each, len(parameters) - 1)

    for each in call.takes[len(arguments) :]:
        if struct := api.structs.get(each.type):
            fields = sorted((f for f in struct.fields if f.godot), key=lambda f: not f.required)
            body += [f"auto {each.name} = maniple_default_{snake(struct.name)}();"]
            body += [f"{each.name}.{f.name} = {take(f, not f.required)};" for f in fields]
        else:
            given = replace(each, default=call.defaults.get(each.name))
            body += [f"const auto {each.name} = {take(given, each.name in call.defaults)};"]
        arguments += [f"&{each.name}" if struct else each.name]
    run = (
        f"call.run({', '.join([f'maniple_world_{call.name}', *arguments, *['&result'] * bool(call.gives)])})"
    )
    if call.gives:
        body += [f"{c_name(call.gives.type)} result = {{}}; {run}; return result;"]
    result = variant_type(api, call.gives or Field("", "bool"))
    lines = [f'type.add({{"{call.name}", {{{", ".join(parameters)}}}, {result},']
    lines += ["[](gd::Instance* self, [[maybe_unused]] gd::Rest given) -> gd::Variant {"]
    return [
        *lines,
        f'ScriptCall call(*self, "{call.name}");',
        *(body if call.gives else [*body, f"return {run};"]),
        "}});",
    ]


def members(api: Description) -> list[str]:
    owners = {"World", *(o for event in api.events for o in event.godot)}
    owners |= {owner for call in api.calls.values() for owner in call.godot}
    lines = ["void add_generated_members(const gd::AnyClass& type) {"]
    for owner in sorted(owners):
        signals = [constant("EventKind", e.name) for e in api.events if owner in (*e.godot, "World")]
        lines += [f'if (type.name() == "Maniple{owner}") {{', f"add_signals(type, {{{', '.join(signals)}}});"]
        lines += [
            line for call in api.calls.values() if owner in call.godot for line in method(api, call, owner)
        ]
        lines += ["}"]
    lines += ["}", "", "gd::Variant Event::other_party() const { switch (data.kind) {"]
    for event in (event for event in api.events if event.godot_also):
        lines += [f"case {constant('EventKind', event.name)}: return {event.godot_also}.get();"]
    return [*lines, "default: return {}; } }", ""]


def event_nodes(api: Description) -> list[str]:
    ids = [each.name for each in api.structs["Event"].fields if each.type == "Id"]
    lines = ["/// The nodes that an event's ids stand for.", "struct EventNodes {"]
    lines += [*(f"gd::NodeLink {name};" for name in ids), ""]
    lines += ["void link_nodes(const maniple_event& data, const auto& node_of) {"]
    lines += [*(f"{name} = gd::NodeLink(node_of(data.{name}));" for name in ids), "}", ""]
    lines += ["static void add_properties(const auto& type) {"]
    lines += [f'type.read_only("{name}", gd::node("ManipleNode"), &EventNodes::{name});' for name in ids]
    return [*lines, "} };", ""]


def files(api: Description) -> Files:
    header = ["/// Adds the signals and the methods that the description gives to the class of that name."]
    header += ["void add_generated_members(const gd::AnyClass& type);", "", *event_nodes(api)]
    body = ["std::vector<Enumeration> library_enumerations() { return {"]
    for name in sorted(set(api.public_enums) - set(api.enum_options["not_in_godot"])):
        body += [f'{{"{name}", {{{", ".join(map(json.dumps, api.enums[name]))}}}}},']
    body += ["}; }", "", *members(api)]
    for struct in api.structs.values():
        if struct.godot == "properties":
            header += properties(api, struct)
        elif struct.godot == "arguments":
            declared, defined = options(api, struct)
            header += [*declared, ""]
            body += defined
    folder = "bindings/godot/src"
    return {
        f"{folder}/api.g.hpp": source(
            ["<maniple/maniple.h>", "enums.hpp", "godot/class.hpp"], header, "binding", is_header=True
        ),
        f"{folder}/api.g.cpp": source(["api.g.hpp", "event.hpp", "script_call.hpp"], body, "binding"),
    }
