"""Writes the tables that the scene library walks: the keys of each table, the orders and the events."""

import json

from description import Description, EventField, Field, Files, Table, literal, pascal
from emit_core import source, spec, spelling

PIECES = ("door", "obstacle", "area", "link", "zone", "charger", "marker")


def is_name(key: Field) -> bool:
    return bool(key.names or key.place) and not key.by_hand


def member_of(table: Table, key: Field) -> str:
    """Where the key's value is, within the struct that the table is read into."""
    if key.member:
        return key.member
    if is_name(key):
        return "place" if key.place else key.name
    is_held = key.path and (table.member or table.generate)
    return f"{table.member}.{key.path}".lstrip(".") if is_held else key.name


def visits(table: Table) -> list[str]:
    lines = []
    for key in table.keys:
        if key.by_hand or is_name(key):
            continue
        flags = {
            "is_required": key.required,
            "is_always_written": key.always_written or key.required,
            "is_checked_by_hand": key.checked_by_hand,
            "is_scene_only": not (key.path or key.like),
            "zero_is_unset": key.zero_is_unset,
        }
        listed = "".join(f", .{flag} = true" for flag, is_set in flags.items() if is_set)
        lines += [f"visit(Key{{.field = {spec(key)}{listed}}}, of.{member_of(table, key)}...);"]
    return lines


def key_lists(api: Description) -> list[str]:
    lines = []
    for name, table in api.tables.items():
        if table.generate and name not in PIECES:
            lines += [f"inline constexpr auto k{pascal(name)}Keys = [](const auto& visit, auto&... of) {{"]
            lines += [*visits(table), "};", ""]
    pieces = {f"kind == PieceKind::{name}": api.tables[name] for name in PIECES}
    orders = {f'kind == "{order.name}"': order for order in api.orders}
    for head, tables in (
        ("piece_keys(PieceKind kind)", pieces),
        ("order_keys(std::string_view kind)", orders),
    ):
        lines += [f"constexpr auto {head} {{ return [kind](const auto& visit, auto&... of) {{"]
        for condition, table in tables.items():
            lines += [f"if ({condition}) {{", *visits(table), "}"] if visits(table) else []
        lines += ["}; }", ""]
    return lines


def kinds(names: list[str] | None) -> str:
    if names == ["anything"]:
        return "all_entity_kinds()"
    return "{" + ", ".join(f"EntityKind::{name}" for name in names or ["marker", "unit", "player"]) + "}"


def value_of(order: Table, key: Field) -> str:
    if key.place:
        return "call.order.move.to" if key.required else "call.order.form.at"
    held = f"call.order.{member_of(order, key)}"
    return f"call.id({held})" if key.names else held


def def_function(order: Table) -> list[str]:
    """Makes the order's definition, with ids in place of names."""
    lines = [f"{order.struct} {order.name}_def(const OrderCall& call) {{"]
    lines += [f"{order.struct} def = {f'call.order.{order.member}' if order.member else '{}'};"]
    for key in order.keys:
        target, value = f"def.{key.path}", value_of(order, key)
        if not key.path or key.by_hand or value == f"call.order.{order.member}.{key.path}":
            continue
        lines += [f"assign({target}, {value});"]
    return [*lines, "return def; }", ""]


def give_function(api: Description, order: Table) -> str:
    """A parameter takes the key that `arguments` names, or the key of its own name, or else the subject."""
    keys = {key.name: key for key in order.keys if not key.path}  # The others are in the definition.
    call, arguments = api.calls[order.call], []
    for each in call.takes:
        given = order.arguments.get(each.name, each.name)
        if each.type == order.struct:
            arguments += [f"{order.name}_def(call)"]
        elif not isinstance(given, str):
            arguments += [literal(given)]
        elif given in keys or each.type != "Id":
            arguments += [value_of(order, keys[given])]
        else:
            arguments += ["call.who"]
    return (
        f"[](const OrderCall& call) {{ return status_of(call.world.{call.method}({', '.join(arguments)})); }}"
    )


def order_type(api: Description, order: Table) -> str:
    names = [
        f'{{"{key.name}", &Order::{member_of(order, key)}, {kinds(key.names)}, '
        f"{literal(key.required)}, {literal(key.declares)}}}"
        for key in order.keys
        if is_name(key)
    ]
    members = {"name": f'"{order.name}"', "name_keys": f"{{{', '.join(names)}}}"}
    members["give"] = f"give_{order.name}" if "give" in order.by_hand else give_function(api, order)
    members |= {f"{step}_more": f"{step}_{order.name}" for step in ("read", "write") if step in order.by_hand}
    members |= {"instead_of_who": json.dumps(order.instead_of_who)} if order.instead_of_who else {}
    members |= {"refusal": f"Rejection::{order.refusal}"} if order.refusal else {}
    return "{" + ", ".join(f".{name} = {value}" for name, value in members.items()) + "},"


def order_declarations(api: Description) -> list[str]:
    forms = {
        "give": "Status give_{}(const OrderCall& call);",
        "read": "void read_{}(Table& table, Order& order);",
        "write": "void write_{}(Writer& out, const Order& order);",
    }
    lines = ["// The definition that an order stands for."]
    lines += [f"{each.struct} {each.name}_def(const OrderCall& call);" for each in api.orders if each.struct]
    lines += ["", "// The handwritten parts of orders."]
    return lines + [forms[step].format(order.name) for order in api.orders for step in order.by_hand]


def event_field(api: Description, shown: EventField) -> str:
    if shown.member == "slots":
        return '{"slots", EventField::Slots{}}'
    words = list(map(json.dumps, api.words_of(shown)))
    if not words:
        return f'{{"{shown.key}", &Event::{shown.member}, {kinds(shown.names) if shown.names else "{}"}}}'
    held = f"event.{shown.member}"
    word = f"{held} ? {words[0]} : {words[1]}" if shown.words else f"spelling({held})"
    getter = f"+[](const Event& event) -> std::string_view {{ return {word}; }}"
    return f'{{"{shown.key}", {getter}, {{}}, {{{", ".join(words)}}}}}'


def files(api: Description) -> Files:
    private = api.enum_options["scene_only"]
    enums = [f"enum class {name} : std::uint8_t {{ {', '.join(api.enums[name])} }};" for name in private]
    enums += ["", "using maniple::spelling;"]
    enums += [line for name in private for line in ("inline", *spelling(name, api.enums[name]))]
    orders = [line for order in api.orders if order.struct for line in def_function(order)]
    orders += ["std::span<const OrderType> order_types() { static const std::vector<OrderType> kTypes = {"]
    orders += [*(order_type(api, order) for order in api.orders), "}; return kTypes; }"]
    # Events share most of their fields, so each is made once.
    fields = list(dict.fromkeys(event_field(api, each) for event in api.events for each in event.fields))
    events = ["std::vector<EventType> world_event_types() { const std::vector<EventField> fields = {"]
    events += [
        *(f"{each}," for each in fields),
        "};",
        "const auto pick = [&](std::initializer_list<int> places) {",
    ]
    events += [
        "std::vector<EventField> picked; for (const int place : places) picked.push_back(fields[place]);"
    ]
    events += ["return picked; };", "return {"]
    for event in api.events:
        places = ", ".join(str(fields.index(event_field(api, each))) for each in event.fields)
        events += [f'{{"{event.name}", pick({{{places}}})}},']
    scene = "maniple::scene"
    return {
        "src/scene/enums.g.hpp": source(["base/enums.g.hpp"], enums, scene, is_header=True),
        "src/scene/keys.g.hpp": source(
            ["maniple/scene.hpp", "scene/key.hpp"], key_lists(api), scene, is_header=True
        ),
        "src/scene/orders/orders.g.hpp": source(
            ["scene/orders/order_type.hpp"], order_declarations(api), scene, is_header=True
        ),
        "src/scene/orders/orders.g.cpp": source(["scene/orders/orders.g.hpp"], orders, scene),
        "src/scene/events.g.cpp": source(["scene/events.hpp"], [*events, "}; }"], scene),
    }
