"""A JSON Schema of scenario files, made from the rule sets' own models, for editors to complete from."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from engine.rulesets import NAMES, rule_set
from scenarios.options import FIXED_KEYS, MAX_OPTIONS
from scenarios.tree import ID_TABLES

Schema = dict[str, Any]


class _AsWritten(GenerateJsonSchema):
    """Describes one file, where the models describe the battle that all the files add up to."""

    def tuple_schema(self, schema: core_schema.TupleSchema) -> JsonSchemaValue:
        several = super().tuple_schema(schema)
        return {"anyOf": [several, several["items"]]} if "items" in several else several

    def str_schema(self, schema: core_schema.StringSchema) -> JsonSchemaValue:
        # A pattern is for text that has been tidied, and in an editor its \w would know only ASCII.
        return {key: value for key, value in super().str_schema(schema).items() if key != "pattern"}

    def field_is_required(self, field: Any, total: bool) -> bool:
        return False  # Any key may come from the base, or be left as it is by an option.

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        described = super().default_schema(schema)
        return {key: value for key, value in described.items() if (key, value) != ("default", None)}

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])  # TOML has no null.


def json_schema() -> Schema:
    definitions: Schema = {}
    for name in NAMES:
        definitions |= _definitions(name)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Hexarch scenario",
        "description": "Keys and ids in their tidy form. `hexarch check` has the last word on a file.",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name in NAMES],
        "$defs": definitions,
    }


def _definitions(name: str) -> Schema:
    model = rule_set(name).scenario
    battle = model.model_json_schema(ref_template=f"#/$defs/{name}.{{model}}", schema_generator=_AsWritten)
    parts = {f"{name}.{part}": schema for part, schema in battle.pop("$defs", {}).items()}
    keys = battle["properties"]
    for table in keys.keys() & ID_TABLES:
        _allow_dropping(keys[table])
    option = {
        "type": "object",
        "required": ["description"],
        "additionalProperties": False,
        "properties": {
            "description": {"type": "string", "description": "What the players are told of this option."},
            **{key: {"$ref": f"#/$defs/{name}/properties/{key}"} for key in keys if key not in FIXED_KEYS},
        },
    }
    keys["rules"] = {"const": name, "description": "The rule set."}
    keys["extends"] = {
        "type": "string",
        "description": "The scenario that gives whatever this one leaves out.",
    }
    keys["options"] = {
        "type": "object",
        "description": "Variants that players may switch on. Each adds its keys to the battle's.",
        "maxProperties": MAX_OPTIONS,
        "additionalProperties": option,
    }
    _allow_dropping(keys["options"])
    needed = [field.alias for field in model.model_fields.values() if field.is_required()]
    return {name: battle | {"anyOf": [{"required": ["extends"]}, {"required": needed}]}, **parts}


def _allow_dropping(table: Schema) -> None:
    table["additionalProperties"] = {"anyOf": [table["additionalProperties"], {"const": False}]}
