"""Writes schema/scene.schema.json."""

import json
from typing import Any

from description import INTEGERS, NOTICE, NUMBERS, VECTORS, Description, Event, Field, Files, without_links

Json = dict[str, Any]
POINT = {"type": "array", "items": {"type": "number"}, "minItems": 3, "maxItems": 3}
TEXT = {"type": "string", "minLength": 1}
WHO = "The name of what it acts on. In a reaction, $who and the like stand for the event's fields."
# The one event that is not the world's. It can be expected, but not reacted to.
SPEECH = "A machine has begun a line."


def one_of(words: list[str]) -> Json:
    """Editors complete from the list, and the pattern lets any case pass."""
    spelt = ("".join(f"[{c}{c.upper()}]" if c.isalpha() else c for c in word) for word in words)
    return {"anyOf": [{"enum": words}, {"type": "string", "pattern": f"^({'|'.join(spelt)})$"}]}


def number(key: Field) -> Json:
    schema: Json = {"type": "integer" if key.base in INTEGERS else "number"}
    if key.values:
        return schema | {"enum": key.values}
    if key.above is not None:
        return schema | {"exclusiveMinimum": key.above}
    if not key.range:
        raise SystemExit(f"api: the scene's key {key.name} needs a range")
    return schema | dict(zip(("minimum", "maximum"), key.range))


def description_of(key: Field) -> str:
    if not key.meaning and key.name != "who":
        raise SystemExit(f"api: the scene's key {key.name} needs a meaning")
    notes = [key.meaning or WHO, f"In {key.unit}." * bool(key.unit)]
    notes += [f"By default: {key.default_text}." * bool(key.default_text)]
    return without_links(" ".join(filter(None, notes)))


class Schema:
    def __init__(self, api: Description, banks: list[str]) -> None:
        self.api = api
        self.banks = banks
        self.definitions: Json = {}

    def shared(self, name: str, schema: Json) -> Json:
        """A reference to it, so that what many tables take is written once."""
        unique, count = name, 1
        while self.definitions.setdefault(unique, schema) != schema:
            count += 1
            unique = f"{name}-{count}"
        return {"$ref": f"#/definitions/{unique}"}

    def single(self, key: Field) -> Json:
        if key.base in NUMBERS:
            return number(key)
        if key.base in VECTORS:
            return {"anyOf": [POINT, TEXT]} if key.place else POINT
        if key.base == "EventKind":
            return one_of([event.name for event in self.api.events if event.cue])
        if words := self.api.enums.get("Axis" if key.base == "Controls" else key.base):
            return one_of(list(words))
        if key.base == "bool":
            return {"type": "boolean"}
        return {"anyOf": [TEXT, {"enum": [False]}]} if key.or_false else TEXT

    def value(self, key: Field) -> Json:
        if key.table:
            table = self.shared(f"table.{key.table}", self.table(key.table))
            tables = {"type": "array", "items": {"anyOf": [table, POINT]} if key.or_point else table}
            forms = {"table": table, "named_tables": {"type": "object", "additionalProperties": table}}
            return forms.get(key.type, {"anyOf": [tables, TEXT]} if key.or_file else tables)
        one = self.single(key)
        if key.is_list and key.base in VECTORS:
            return {"type": "array", "items": one}
        return (
            {"anyOf": [{"type": "array", "items": one}, one]}
            if key.is_list or key.base == "Controls"
            else one
        )

    def key(self, key: Field) -> Json:
        schema = {"description": description_of(key)} | self.value(key)
        default = self.api.default_of(key)
        if default is not None and not (key.required or key.zero_is_unset or key.base == "Controls"):
            schema["default"] = default
        return self.shared(key.name, schema)

    def keys(self, keys: list[Field], chosen: Json | None = None, more: Json | None = None) -> Json:
        """`chosen` is the key that decides which others the table takes."""
        properties = (chosen or {}) | (more or {}) | {key.name: self.key(key) for key in keys}
        schema = {"type": "object", "properties": properties, "additionalProperties": False}
        required = [*(key.name for key in keys if key.required), *(chosen or {})]
        return schema | ({"required": required} if required else {})

    def choice(self, key: str, word: str, meaning: str) -> Json:
        return {key: self.shared(word, {"description": without_links(meaning)} | one_of([word]))}

    def filters(self, words_by_key: dict[str, list[str]]) -> Json:
        return {
            key: self.shared(key, {"description": self.api.filters[key]} | (one_of(words) if words else TEXT))
            for key, words in words_by_key.items()
        }

    def event(self, event: Event, keys: list[Field]) -> Json:
        asked = {each.key: words for each in event.fields if (words := self.api.words_of(each)) or each.names}
        return self.keys(keys, self.choice("event", event.name, event.meaning), self.filters(asked))

    def table(self, name: str) -> Json:
        api = self.api
        keys = api.tables["event_filter" if name == "expect" else name].all_keys
        if name in ("order", "reaction_order"):
            choices = [
                (keys + each.all_keys, self.choice("do", each.name, each.meaning)) for each in api.orders
            ]
            return {"anyOf": [self.keys(*each) for each in choices]}
        if name not in ("on", "expect"):
            return self.keys(keys)
        variants = [self.event(event, keys) for event in api.events]
        if name == "expect":
            asked = self.filters({"who": [], "bank": self.banks})
            variants += [self.keys(keys, self.choice("event", "speech", SPEECH), asked)]
            variants += [self.table("expected_place")]
        return {"anyOf": variants}


def layout(schema: Json, definitions: Json) -> str:
    """A line for each definition, and for each of its choices, so that a change shows in a diff."""

    def entry(name: str, value: Json) -> str:
        if list(value) != ["anyOf"]:
            return f'"{name}": {json.dumps(value)}'
        return f'"{name}": {{"anyOf": [\n  ' + ",\n  ".join(map(json.dumps, value["anyOf"])) + "]}"

    head = ",\n".join(f'"{key}": {json.dumps(value)}' for key, value in schema.items())
    body = ",\n".join(entry(name, definitions[name]) for name in sorted(definitions))
    return f'{{\n{head},\n"definitions": {{\n{body}\n}}}}\n'


def files(api: Description, banks: list[str]) -> Files:
    schema = Schema(api, banks)
    head = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "$comment": NOTICE,
        "title": "A Maniple scene",
    }
    return {"schema/scene.schema.json": layout(head | schema.table("scene"), schema.definitions)}
