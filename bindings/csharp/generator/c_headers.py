"""Reads the declarations of the C API. It knows the few forms that those headers use, and refuses others."""

import re
from dataclasses import dataclass, field
from pathlib import Path

# In an order in which each needs only those before it.
HEADERS = ["base", "words", "defs", "info", "terrain", "level", "world", "speech", "scene"]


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
class Api:
    """All names but those of constants are without `maniple_`."""

    aliases: dict[str, str] = field(default_factory=dict)
    enums: dict[str, list[str]] = field(default_factory=dict)
    constants: dict[str, int] = field(default_factory=dict)
    handles: list[str] = field(default_factory=list)
    structs: dict[str, list[Variable]] = field(default_factory=dict)
    lists: dict[str, str] = field(default_factory=dict)
    callbacks: dict[str, Function] = field(default_factory=dict)
    functions: dict[str, Function] = field(default_factory=dict)


def read_variable(text: str) -> Variable:
    text = text.strip()
    if match := re.fullmatch(r"(.+?) \(\*(\w+)\)\((.*)\)", text):
        return Variable("function", match[2], function=read_function(*match.groups()))
    if match := re.fullmatch(r"(@unset )?((?:const )?\w+\**) (\w+)", text):
        return Variable(match[2], match[3], bool(match[1]))
    raise SystemExit(f"c_headers.py cannot read the variable `{text}`; teach it that form")


def read_function(result: str, name: str, parameters: str) -> Function:
    listed = [] if parameters == "void" else parameters.split(",")
    return Function(result, name, [read_variable(each) for each in listed])


def statements(text: str) -> list[str]:
    text = re.sub(r"(\w+ \w+;) +/\* or MANIPLE_UNSET\b.*?\*/", r"@unset \1", text)
    text = re.sub(r"/\*.*?\*/", "", text, flags=re.S).replace("\\\n", "")
    text = re.sub(r"^#.*", "", text, flags=re.M)
    text = re.sub(r"^static inline .*?^}", "", text, flags=re.M | re.S)
    text = " ".join(text.replace("maniple_", "").split()).replace("( ", "(")
    return [each.strip() for each in re.findall(r"((?:[^;{]|\{[^}]*\})+);", text)]


def read_enum(api: Api, body: str) -> None:
    words = [word.strip() for word in body.split(",") if word.strip()]
    if all("=" in word for word in words):
        api.constants.update((name.strip(), int(value)) for name, value in (w.split("=") for w in words))
    elif api.aliases and list(api.aliases.values())[-1] == "int32_t" and "=" not in body:
        api.enums[api.aliases.popitem()[0]] = words
    else:
        raise SystemExit(f"c_headers.py cannot tell the type or the values of the enum with {words[0]}")


def read_statement(api: Api, text: str) -> None:
    if match := re.fullmatch(r"typedef struct \w+ \{(.*); \} (\w+)", text):
        api.structs[match[2]] = [read_variable(each) for each in match[1].split(";")]
    elif match := re.fullmatch(r"typedef struct \w+ (\w+)", text):
        api.handles.append(match[1])
    elif match := re.fullmatch(r"typedef (\w+) (\w+)", text):
        api.aliases[match[2]] = match[1]
    elif match := re.fullmatch(r"typedef (.+?) \(\*(\w+)\)\((.*)\)", text):
        api.callbacks[match[2]] = read_function(*match.groups())
    elif match := re.fullmatch(r"enum \{(.*)\}", text):
        read_enum(api, match[1])
    elif match := re.fullmatch(r"MANIPLE_LIST\((\w+), (.+)\)", text):
        api.lists[f"{match[1]}_list"] = match[2]
    elif match := re.fullmatch(r"MANIPLE_DEFAULTS\((\w+)\)", text):
        name = f"{match[1]}_init"
        api.functions[name] = read_function("status", name, f"{match[1]}* def, size_t size")
    elif match := re.fullmatch(r"MANIPLE_API (.+?) (\w+)\((.*)\)", text):
        api.functions[match[2]] = read_function(*match.groups())
    else:
        raise SystemExit(f"c_headers.py cannot read `{text}`; teach it that form")


def read_api(folder: Path) -> Api:
    api = Api()
    others = sorted({path.stem for path in folder.glob("*.h")} - set(HEADERS))
    for header in HEADERS + others:
        for text in statements((folder / f"{header}.h").read_text(encoding="utf-8")):
            read_statement(api, text)
    return api
