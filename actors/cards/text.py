"""Card data as people write it: YAML."""

from typing import Any

import yaml

from protocol.errors import Invalid


def parse_yaml(text: str | bytes) -> Any:
    """Plain dicts, lists, strings and numbers, or `Invalid`."""
    try:
        return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    except yaml.YAMLError as error:
        cause = " ".join(str(error).split())
        raise Invalid(f"This is not YAML: {cause}", f"不是有效的 YAML：{cause}") from None
