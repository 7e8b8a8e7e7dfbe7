"""Writes the methods of `World` that only pass their arguments on."""

import html
import re

from cs_names import Names, camel
from description import Call, Description, Field, literal, pascal, without_links
from emit_c import c_name, c_type

REFILLS = 'Pass an earlier answer as <paramref name="into"/> to have it filled again, without garbage.'


def documentation(text: str) -> list[str]:
    marked = re.sub(r"`(.*?)`", r"<c>\1</c>", html.escape(without_links(text), quote=False))
    return [f"/// <summary>{marked}</summary>"] if text else []


class Method:
    def __init__(self, api: Description, names: Names, call: Call) -> None:
        self.api, self.names, self.call = api, names, call
        self.parameters: list[str] = []
        self.arguments = ["handle"]
        self.before: list[str] = []
        self.after: list[str] = []
        self.pinned: list[str] = []
        self.result = "bool" if call.false_is_stale else "void"
        for each in call.takes:
            self.take(each)
        if call.gives:
            self.give(call.gives)

    def use(self, statement: str) -> None:
        self.before += [statement] * (statement not in self.before)

    def take(self, each: Field) -> None:
        name, raw = camel(each.name), c_type(self.api, each).replace("maniple_", "")
        public, default = self.names.public(raw), self.call.defaults.get(each.name)
        if each.is_list:
            item = self.names.public(self.names.api.lists[raw])
            self.parameters += [f"ReadOnlySpan<{item}> {name}"]
            self.pinned += [f"fixed ({item}* {name}Data = &MemoryMarshal.GetReference({name}))"]
            self.arguments += [f"new {raw}({name}Data, {name}.Length)"]
        elif "*" in raw:
            self.use("using var scratch = Scratch.Take();")
            self.parameters += [f"{public} {name}" if default is None else f"{public}? {name} = null"]
            self.arguments += [f"scratch.Put({name if default is None else f'{name} ?? new {public}()'})"]
        else:
            value = "default" if default == {} else literal(default) + "f" * (each.type == "float")
            self.parameters += [f"{public} {name}" + ("" if default is None else f" = {value}")]
            self.arguments += [name]

    def give(self, each: Field) -> None:
        names = self.names
        raw = (c_name(each.type) if each.type in self.api.structs else c_type(self.api, each)).replace(
            "maniple_", ""
        )
        self.result = public = names.public(raw)
        is_report = names.is_class(raw) and names.is_report(raw)
        if each.is_list or each.type == "string" or is_report:
            # The answer is in the handle's memory until it has been copied.
            self.before.insert(0, "using var hold = new Hold(handle);")
        if names.is_sized(raw):
            self.before += [f"var raw = Maniple.{'Interop.' * names.is_class(raw)}{names.raw(raw)}.Sized;"]
            self.arguments += ["ref raw"]
        else:
            self.arguments += [f"out {'bool' if raw == 'bool' else names.raw(raw)} raw"]
        if is_report or (each.is_list and self.call.const):
            self.parameters += [f"{public}? into = null"]
            refill = [f"if (into is null) return new {public}(raw);", "into.Read(raw);"]
            self.after = [*(refill if is_report else ["raw.CopyTo(into ??= new());"]), "return into;"]
        elif each.is_list:
            self.result = f"{names.public(names.api.lists[raw])}[]"
            self.after = ["return raw.ToArray();"]
        else:
            plain = "Utf8.Read(raw)" if each.type == "string" else "raw"
            self.after = [f"return {f'new {public}(raw)' if names.is_class(raw) else plain};"]

    def lines(self) -> list[str]:
        call = self.call
        made = f"Api.maniple_world_{call.name}({', '.join(self.arguments)})"
        stale = f"return Errors.CheckUnless(Api.MANIPLE_STALE_REQUEST, {made});"
        body = [stale if call.false_is_stale else f"Errors.Check({made});", *self.after]
        body = [*self.before, *([*self.pinned, "{", *body, "}"] if self.pinned else body)]
        lines = documentation(f"{call.meaning}{' False if that is over.' * call.false_is_stale}")
        lines += [f"/// <remarks>{REFILLS}</remarks>"] * ("return into;" in self.after)
        head = f"public {self.result} {pascal(call.method)}"
        if call.csharp_property:
            return [*lines, head, "{", "get", "{", *body, "}", "}", ""]
        return [*lines, f"{head}({', '.join(self.parameters)})", "{", *body, "}", ""]


def world(api: Description, names: Names) -> list[str]:
    methods = [line for call in api.calls.values() for line in Method(api, names, call).lines()]
    return ["public sealed unsafe partial class World", "{", *methods[:-1], "}"]
