"""Writes the internal layer: structs with C's layout, delegates and imports. Names are C's."""

from headers import Function, Variable
from cs_names import Names, bare, escaped


def raw_struct(names: Names, name: str) -> list[str]:
    lines = [f"internal unsafe struct {name}", "{"]
    lines += [f"internal {names.raw(each.type)} {escaped(each.name)};" for each in names.api.structs[name]]
    if names.is_sized(name):
        lines += ["", f"internal static {name} Sized => new {name} {{ size = (nuint)sizeof({name}) }};"]
    if names.has_defaults(name):
        lines += ["", f"internal static {name} Default", "{", "get", "{", "var raw = Sized;"]
        lines += [f"Errors.Check(Api.maniple_{name}_init(ref raw, raw.size));", "return raw;", "}", "}"]
    for each in names.api.structs[name]:
        if each.function:
            lines += ["", *delegate(names, each.function, f"{each.name}_function")]
    return lines + ["}", ""]


def raw_list(names: Names, name: str) -> list[str]:
    item = names.api.lists[name]
    raw, public = names.raw(item), names.public(item)
    read, write = "data[i]", "items[i]"
    if item == "const char*":
        read, write = "Utf8.Read(data[i])", "scratch.Put(items[i])"
    elif names.is_class(item):
        read, write = f"new {public}(data[i])", f"Errors.NotNull(items[i], nameof({public})).ToRaw(scratch)"
    lines = [f"internal unsafe struct {name}", "{", f"internal {raw}* data;", "internal nuint count;", ""]
    lines += [f"internal {name}({raw}* data, int count)", "{", "this.data = data;"]
    lines += ["this.count = (nuint)count;", "}", ""]
    if not names.is_report(item):
        lines += [f"internal {name}(Scratch scratch, IReadOnlyList<{public}>? items)", "{"]
        lines += ["int length = items?.Count ?? 0;", "count = (nuint)length;"]
        lines += [f"data = ({raw}*)scratch.Allocate(length, sizeof({raw}));"]
        lines += [
            f"for (int i = 0; i < length; i++) data[i] = {write.replace('items[', 'items![')};",
            "}",
            "",
        ]
    lines += [f"internal readonly void CopyTo(List<{public}> items)", "{", "items.Clear();"]
    lines += [f"for (nuint i = 0; i < count; i++) items.Add({read});", "}", ""]
    lines += [
        f"internal readonly {public}[] ToArray()",
        "{",
        f"if (count == 0) return Array.Empty<{public}>();",
    ]
    lines += [f"var items = new {public}[checked((int)count)];"]
    lines += [f"for (int i = 0; i < items.Length; i++) items[i] = {read};", "return items;", "}"]
    return lines + ["}", ""]


def delegate(names: Names, function: Function, name: str) -> list[str]:
    parameters = ", ".join(f"{names.raw(each.type)} {escaped(each.name)}" for each in function.parameters)
    return [
        "[UnmanagedFunctionPointer(CallingConvention.Cdecl)]",
        f"internal delegate {names.raw(function.result)} {name}({parameters});",
    ]


def parameter(names: Names, function: Function, variable: Variable) -> str:
    name, stars = bare(variable.type), variable.type.count("*")
    is_output = stars == 2 or (stars == 1 and not variable.type.startswith("const "))
    if name in names.api.handles and stars == 1:
        # What frees a handle is called by the SafeHandle itself.
        cs_type = "IntPtr" if function.name.endswith(("_destroy", "_close")) else "Handle"
    elif name == "bool":
        cs_type = "[MarshalAs(UnmanagedType.U1)] " + ("out bool" if is_output else "bool")
    elif is_output:
        cs_type = ("ref " if names.is_sized(name) and stars == 1 else "out ") + names.raw(variable.type[:-1])
    else:
        cs_type = names.raw(variable.type)
    return f"{cs_type} {escaped(variable.name)}"


def imports(names: Names) -> list[str]:
    lines = ["internal static unsafe partial class Api", "{"]
    statuses = {word: value for value, word in enumerate(names.api.enums["status"])}
    for word, value in (statuses | names.api.constants).items():
        lines += [f"internal const int {word} = {value};"]
    for name, function in names.api.callbacks.items():
        lines += ["", *delegate(names, function, f"{name}_function")]
    for function in names.api.functions.values():
        parameters = ", ".join(parameter(names, function, each) for each in function.parameters)
        lines += [
            "",
            "[DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]",
        ]
        lines += [
            f"internal static extern {names.raw(function.result)} maniple_{function.name}({parameters});"
        ]
    return lines + ["}"]


def raw_structs(names: Names) -> list[str]:
    structs = [name for name in names.api.structs if not names.is_value(name)]
    return [line for name in structs for line in raw_struct(names, name)]


def raw_lists(names: Names) -> list[str]:
    return [line for name in names.api.lists for line in raw_list(names, name)]
