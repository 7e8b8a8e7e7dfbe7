"""Rewrites the manual's tables. Each stands between `<!-- generated: WHAT -->` and `<!-- end -->`."""

import json
import re
from collections.abc import Iterable

from description import ROOT, Description, Field, Files, Table

BLOCK = re.compile(r"(<!-- generated: (.*?) -->\n).*?(<!-- end -->)", re.S)


def table(heads: list[str], rows: Iterable[list[str]]) -> str:
    """A column with nothing in it is left out."""
    cells = [heads, *rows]
    kept = [column for column in zip(*cells) if any(column[1:])]
    lines = ["|" + "|".join(f" {cell} " if cell else " " for cell in row) + "|" for row in zip(*kept)]
    return "\n".join([lines[0], "|---" * len(kept) + "|", *lines[1:]]) + "\n"


def code(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def default_cell(api: Description, key: Field) -> str:
    default = api.default_of(key)
    if key.required or key.default_text:
        return "required" if key.required else str(key.default_text)
    if isinstance(default, dict):
        default = list(default)
    if default is None:
        return ""
    return f"{default:,}" if type(default) in (int, float) else f"`{json.dumps(default)}`"


def range_cell(api: Description, key: Field) -> str:
    if key.range:
        limits = " to ".join(f"{each:,}" for each in key.range) + " or more" * (len(key.range) == 1)
        return f"{limits} {key.unit}".strip()
    if key.above is not None:
        return f"above {key.above}"
    words = api.enums.get("Axis" if key.base == "Controls" else key.base, {})
    return code(words) if len(words) <= 8 else ""


def keys_table(api: Description, keys: Iterable[Field]) -> str:
    rows = ([code([key.name]), default_cell(api, key), range_cell(api, key), key.meaning] for key in keys)
    return table(["Key", "Default", "Range", "Meaning"], rows)


def order_row(order: Table) -> list[str]:
    who = next((key for key in order.keys if key.name == "who"), None)
    others = [
        f"**`{key.name}`**" if key.required else f"`{key.name}`" for key in order.keys if key is not who
    ]
    subject = ", ".join(who.names or ["a list of squads"]) if who else ""
    return [code([order.name]), subject, ", ".join(others), order.meaning]


def order_keys_table(api: Description, elsewhere: list[str]) -> str:
    """A key that several orders describe alike has one row."""
    users: dict[tuple[str, ...], list[str]] = {}
    for order in api.orders:
        for key in order.keys if order.name not in elsewhere else []:
            row = (code([key.name]), default_cell(api, key), range_cell(api, key), key.meaning)
            if key.name != "who":
                users.setdefault(row, []).append(order.name)
    rows = ([row[0], code(orders), *row[1:]] for row, orders in users.items())
    return table(["Key", "Of", "Default", "Range", "Meaning"], rows)


def block(api: Description, what: str) -> str:
    match what.split():
        case ["keys", *names]:
            keys = {key.name: key for name in names for key in api.tables[name].keys}
            return keys_table(api, (key for key in keys.values() if not key.table or names != ["scene"]))
        case ["keys-of-struct", name]:
            return keys_table(api, api.keys_of(name))
        case ["keys-of-order", name, "except", group]:
            (order,) = (each for each in api.orders if each.name == name)
            return keys_table(api, (key for key in order.keys if key.group != group))
        case ["orders"]:
            return table(["`do`", "`who`", "Other keys", "Effect"], map(order_row, api.orders))
        case ["order-keys", "except", *names]:
            return order_keys_table(api, names)
        case ["events"]:
            rows = ([code([e.name]), code(each.key for each in e.fields), e.meaning] for e in api.events)
            return table(["`event`", "Fields", "Meaning"], rows)
        case ["enumerators", key, *names]:
            rows = ([code([word]), meaning] for name in names for word, meaning in api.enums[name].items())
            return table([code([key]), "Meaning"], rows)
    raise SystemExit(f"docs: there is no generated table called {what}")


def files(api: Description) -> Files:
    pages = {f"docs/{page.name}": page.read_text(encoding="utf-8") for page in sorted(ROOT.glob("docs/*.md"))}
    return {
        path: BLOCK.sub(lambda found: f"{found[1]}\n{block(api, found[2])}\n{found[3]}", text)
        for path, text in pages.items()
        if BLOCK.search(text)
    }
