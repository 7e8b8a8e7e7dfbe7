"""What each type of the C API is in C#. A struct that no table names gets its form from its fields."""

from description import pascal
from headers import CApi, Variable

# Only the code that is written by hand sees these. So it is with any struct that holds a function.
PRIVATE = {"optional_vec3", "bodies"}
# Classes, though they hold no pointer: a struct in C# cannot have defaults. Each has its source of them.
DEFAULTS = {
    "space": "world_def.Default.space",
    "volume": "zone_def.Default.volume",
    "slot_def": "new slot_def { heading = 180, duty = Duty.Containment, required = 1 }",
    "speaker": "new speaker { speaks = 1 }",
}
# The library fills these in, and never reads them. So it is with any that has a size and no defaults.
REPORTS = {"sighting", "containment", "gap", "slot_info", "scene_field", "scene_event", "verdict", "named_id"}
# What a constructor of a value lets its caller leave out.
OPTIONAL = {
    "box": {"blocks": "Blocks.Both"},
    "build": {"avoids": "0", "ignores": "0"},
    "colour": {"alpha": "255"},
    "ground": {"flat": "0", "open": "0"},
    "search": {"crossing": "default"},
    "selection": {"zone": "default", "group": "default"},
    "trace": {"cheapest": "true"},
}
# The definitions that a null pointer stands for, where that is not the type's own default.
NESTED = {("player_def", "profile"): "Profile.Player()"}

SCALARS = {
    "void": "void",
    "bool": "byte",
    "char": "byte",
    "float": "float",
    "double": "double",
    "size_t": "nuint",
    "uint8_t": "byte",
    "int16_t": "short",
    "int32_t": "int",
    "uint32_t": "uint",
    "int64_t": "long",
    "uint64_t": "ulong",
    "status": "int",
}
KEYWORDS = {"event", "lock", "object", "out", "ref", "in", "is", "base", "fixed", "params", "string"}


def camel(name: str) -> str:
    return escaped(name[0] + pascal(name)[1:])


def escaped(name: str) -> str:
    return f"@{name}" if name in KEYWORDS else name


def bare(c_type: str) -> str:
    return c_type.removeprefix("const ").rstrip("*")


class Names:
    def __init__(self, api: CApi) -> None:
        self.api = api

    def is_sized(self, name: str) -> bool:
        return name in self.api.structs and self.api.structs[name][0].name == "size"

    def has_defaults(self, name: str) -> bool:
        return f"{name}_init" in self.api.functions

    def is_report(self, name: str) -> bool:
        return name in REPORTS or (self.is_sized(name) and not self.has_defaults(name))

    def is_private(self, name: str) -> bool:
        return name in PRIVATE or any(each.function for each in self.api.structs.get(name, []))

    def is_class(self, name: str) -> bool:
        """Whether it is copied to and from a public class."""
        if name not in self.api.structs or self.is_private(name):
            return False
        if name in DEFAULTS or self.has_defaults(name):
            return True
        types = [each.type for each in self.api.structs[name]]
        return any("*" in each or each in self.api.lists or self.is_class(each) for each in types)

    def is_value(self, name: str) -> bool:
        """Whether the public struct is the very one that the library reads and writes."""
        return name in self.api.structs and not self.is_private(name) and not self.is_class(name)

    def fields(self, name: str) -> list[Variable]:
        """Those that become properties. Callbacks and handles are added by hand."""
        return [
            each
            for each in self.api.structs[name]
            if each.name != "size"
            and not each.name.startswith("padding_before_")
            and bare(each.type) not in self.api.handles
            and (each.type == "optional_vec3" or not self.is_private(each.type))
        ]

    def raw(self, c_type: str) -> str:
        """The type with the same bytes."""
        name, stars = bare(c_type), c_type.count("*")
        if c_type == "function" or name in self.api.callbacks:
            return "IntPtr"
        if stars and (name == "void" or name in self.api.handles):
            return "IntPtr" + "*" * (stars - 1)
        name = self.api.aliases.get(name, name)
        if name in SCALARS:
            return SCALARS[name] + "*" * stars
        return (pascal(name) if name in self.api.enums or self.is_value(name) else name) + "*" * stars

    def public(self, c_type: str) -> str:
        special = {"bool": "bool", "size_t": "long", "const char*": "string", "optional_vec3": "Vec3?"}
        if c_type in special:
            return special[c_type]
        if c_type in self.api.lists:
            item = self.public(self.api.lists[c_type])
            return f"{item}[]" if self.is_array(c_type) else f"List<{item}>"
        return pascal(bare(c_type)) if self.is_class(bare(c_type)) else self.raw(c_type)

    def is_array(self, c_type: str) -> bool:
        return self.api.lists.get(c_type) in ("uint8_t", "int16_t", "float")
