"""The library's results as the JSON that the command and the web page give."""

from dataclasses import fields, is_dataclass
from typing import Any


def to_json(value: Any) -> Any:
    """The value with its dataclasses and named tuples as dicts, and other tuples as lists."""
    if is_dataclass(value):
        return {field.name: to_json(getattr(value, field.name)) for field in fields(value)}
    if hasattr(value, "_asdict"):
        return {name: to_json(item) for name, item in value._asdict().items()}
    return [to_json(item) for item in value] if isinstance(value, list | tuple) else value
