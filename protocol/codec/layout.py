"""What a client needs of a view's type in order to draw it: titles, order, and kinds of thing."""

from typing import Any

from protocol.codec.schema import json_schema
from protocol.ids import Json

# Nobody could read a view that is nested deeper, and a type may contain itself.
_DEEPEST = 6


def view_layouts(public: Any, private: Any) -> Json | None:
    """Trees of `title`, `help`, `draw`, `fields` by key, and `each` for a collection's members."""
    schemas = {"public": json_schema(public, "view"), "private": json_schema(private, "view")}
    trees = {part: _node(each, each.get("$defs", {}), _DEEPEST) for part, each in schemas.items()}
    return trees if any(trees.values()) else None


def _node(schema: Json, definitions: Json, depth: int) -> Json:
    members = [member for member in schema.get("anyOf", ()) if member.get("type") != "null"]
    shape = members[0] if len(members) == 1 else schema
    if "$ref" in shape:
        shape = definitions[shape["$ref"].rpartition("/")[2]]
    node = {
        "title": schema.get("title"),
        # A description with no title is a class's docstring, which is for programmers.
        "help": schema.get("title") and schema.get("description"),
        "draw": schema.get("x-draw") or shape.get("x-draw"),
    }
    if depth and node["draw"] not in ("card", "grid"):
        fields = shape.get("properties", {})
        node["fields"] = {key: _node(each, definitions, depth - 1) for key, each in fields.items()}
        if each := shape.get("items") or shape.get("additionalProperties"):
            node["each"] = _node(each, definitions, depth - 1)
    return {key: value for key, value in node.items() if value}
