"""Writes the public enums, structs and classes that only hold data."""

from cs_names import DEFAULTS, NESTED, OPTIONAL, Names, bare, camel, escaped
from description import pascal
from headers import Variable

NO_FAILURES = {"MANIPLE_OK", "MANIPLE_STALE_REQUEST", "MANIPLE_NO_EVENT"}


def summary(name: str) -> str:
    return f"/// <summary><c>maniple_{name}</c>. The headers give meanings, units and ranges.</summary>"


def enums(names: Names) -> list[str]:
    lines = []
    for name, words in names.api.enums.items():
        prefix = {"status": "MANIPLE_", "event_kind": "MANIPLE_EVENT_"}.get(name, f"MANIPLE_{name.upper()}_")
        lines += [summary(name), f"public enum {'ErrorCode' if name == 'status' else pascal(name)}", "{"]
        for value, word in enumerate(words):
            if word not in NO_FAILURES:
                lines += [f"{pascal(word.removeprefix(prefix))} = {value},"]
        lines += ["}", ""]
    lines += ["/// <summary>The spellings that scenes and event logs use.</summary>"]
    lines += ["public static unsafe class Words", "{"]
    for name in names.api.enums:
        if f"{name}_name" in names.api.functions:
            call = f"Api.maniple_{name}_name(value)"
            lines += [f"public static string Name(this {pascal(name)} value) => Utf8.Read({call});"]
    return lines + ["}"]


def read(names: Names, variable: Variable, raw: str) -> str:
    """The public value of a raw one."""
    if variable.may_be_unset:
        unset = f"({names.raw(variable.type)})Api.MANIPLE_UNSET"
        return f"{raw} == {unset} ? null : ({names.public(variable.type)}?){raw}"
    if names.is_class(variable.type):
        return f"new {names.public(variable.type)}({raw})"
    if names.is_array(variable.type):
        return f"{raw}.ToArray()"
    forms = {
        "bool": f"{raw} != 0",
        "size_t": f"(long){raw}",
        "const char*": f"Utf8.Read({raw})",
        "optional_vec3": f"{raw}.is_set != 0 ? {raw}.value : (Vec3?)null",
    }
    return forms.get(variable.type, raw)


def write(names: Names, variable: Variable, public: str) -> str:
    """The raw value of a public one."""
    if variable.may_be_unset:
        raw = names.raw(variable.type)
        return f'Optional.ToRaw({public}, ({raw})Api.MANIPLE_UNSET, "{variable.name}")'
    if names.is_class(variable.type):
        return f"Errors.NotNull({public}, nameof({public})).ToRaw(scratch)"
    if variable.type in names.api.lists:
        return f"new {variable.type}(scratch, {public})"
    if "*" in variable.type:
        return f"scratch.Put({public})"
    forms = {
        "bool": f"{public} ? (byte)1 : (byte)0",
        "size_t": f"checked((nuint){public})",
        "optional_vec3": f"Optional.ToRaw({public})",
    }
    return forms.get(variable.type, public)


def equality(names: Names, name: str) -> list[str]:
    own, fields = pascal(name), [escaped(each.name) for each in names.fields(name)]
    same = " && ".join(f"{each} == other.{each}" for each in fields)
    # Unlike ==, Equals must hold of a NaN and itself.
    for each in names.fields(name):
        if each.type == "float":
            same = same.replace(f"{each.name} == other.{each.name}", f"{each.name}.Equals(other.{each.name})")
    shown = ", ".join(f"{{{pascal(each.name)}}}" for each in names.fields(name))
    return [
        f"public static bool operator ==({own} left, {own} right) => left.Equals(right);",
        f"public static bool operator !=({own} left, {own} right) => !left.Equals(right);",
        f"public readonly bool Equals({own} other) => {same};",
        f"public override readonly bool Equals(object? obj) => obj is {own} other && Equals(other);",
        f"public override readonly int GetHashCode() => HashCode.Combine({', '.join(fields)});",
        f'public override readonly string ToString() => FormattableString.Invariant($"({shown})");',
    ]


def constructor(names: Names, name: str) -> list[str]:
    optional = OPTIONAL.get(name, {})
    parameters, body = [], []
    for each in names.fields(name):
        default = f" = {optional[each.name]}" if each.name in optional else ""
        parameters += [f"{names.public(each.type)} {camel(each.name)}{default}"]
        body += [f"this.{escaped(each.name)} = {write(names, each, camel(each.name))};"]
    return [f"public {pascal(name)}({', '.join(parameters)})", "{", *body, "}", ""]


def value(names: Names, name: str) -> list[str]:
    own, is_report = pascal(name), names.is_report(name)
    lines = [
        summary(name),
        f"public partial struct {own}" + ("" if is_report else f" : IEquatable<{own}>"),
        "{",
    ]
    lines += [f"internal {names.raw(each.type)} {escaped(each.name)};" for each in names.api.structs[name]]
    lines += [""]
    if names.is_sized(name):
        lines += [f"internal static unsafe {own} Sized => new {own} {{ size = (nuint)sizeof({own}) }};", ""]
    if not is_report:
        lines += constructor(names, name)
    for each in names.fields(name):
        raw, head = escaped(each.name), f"{names.public(each.type)} {pascal(each.name)}"
        if is_report:
            lines += [f"public readonly {head} => {read(names, each, raw)};"]
        else:
            setter = f"{raw} = {write(names, each, 'value')}"
            lines += [f"public {head} {{ readonly get => {read(names, each, raw)}; set => {setter}; }}"]
    return lines + ([] if is_report else ["", *equality(names, name)]) + ["}", ""]


def members(names: Names, name: str) -> tuple[list[str], list[str]]:
    """A class's properties, and the statements that fill them from `raw`."""
    properties, reads = [], []
    setter = "private set;" if names.is_report(name) else "set;"
    for each in names.fields(name):
        own, raw = pascal(each.name), f"raw.{escaped(each.name)}"
        cs_type = names.public(each.type) + ("?" if each.may_be_unset else "")
        if cs_type.startswith("List<"):
            properties += [f"public {cs_type} {own} {{ get; }} = new();"]
            reads += [f"{raw}.CopyTo({own});"]
        elif "*" in each.type and names.is_class(bare(each.type)):
            default = NESTED.get((name, each.name), "new()")
            properties += [f"public {cs_type} {own} {{ get; {setter} }} = {default};"]
            reads += [f"if ({raw} != null) {own}.Read(*{raw});"]
        else:
            is_reference = cs_type == "string" or names.is_class(each.type) or names.is_array(each.type)
            properties += [
                f"public {cs_type} {own} {{ get; {setter} }}" + (" = null!;" if is_reference else "")
            ]
            reads += [f"{own} = {read(names, each, raw)};"]
    return properties, reads


def record(names: Names, name: str) -> list[str]:
    own = pascal(name)
    properties, reads = members(names, name)
    defaults = f"{name}.Default" if names.has_defaults(name) else DEFAULTS.get(name, f"default({name})")
    lines = [summary(name), f"public sealed unsafe partial class {own}", "{"]
    lines += [f"public {own}() => Read({defaults});", "", f"internal {own}(in {name} raw) => Read(raw);", ""]
    lines += [*properties, ""]
    check = names.api.functions.get(f"{name}_check")
    if check and len(check.parameters) == 1:
        argument = "scratch.Put(this)" if "*" in check.parameters[0].type else "ToRaw(scratch)"
        lines += [
            '/// <summary>Throws a <see cref="ManipleException"/> if anything in it is wrong.</summary>'
        ]
        lines += ["public void Check()", "{", "using var scratch = Scratch.Take();"]
        lines += [f"Errors.Check(Api.maniple_{name}_check({argument}));", "}", ""]
    lines += [f"internal void Read(in {name} raw)", "{", *reads, "}"]
    if not names.is_report(name):
        start = f"{name}.Sized" if names.is_sized(name) else f"default({name})"
        lines += ["", f"internal {name} ToRaw(Scratch scratch)", "{", f"var raw = {start};"]
        for each in names.fields(name):
            lines += [f"raw.{escaped(each.name)} = {write(names, each, pascal(each.name))};"]
        lines += ["return raw;", "}"]
    return lines + ["}", ""]


def values(names: Names) -> list[str]:
    return [line for name in names.api.structs if names.is_value(name) for line in value(names, name)]


def classes(names: Names, reports: bool) -> list[str]:
    chosen = [name for name in names.api.structs if names.is_class(name) and names.is_report(name) == reports]
    return [line for name in chosen for line in record(names, name)]


def puts(names: Names) -> list[str]:
    lines = ["internal sealed unsafe partial class Scratch", "{"]
    for name in names.api.structs:
        if names.is_class(name) and not names.is_report(name):
            body = "from is null ? null : Keep(from.ToRaw(this))"
            lines += [f"internal {name}* Put({pascal(name)}? from) => {body};"]
    return lines + ["}"]
