"""Dataclasses to and from the JSON columns."""

from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

T = TypeVar("T")


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def dump(value: object, kind: Any = None) -> str:
    """Defaults are left out, so changing a stored class's default needs a migration."""
    kind = kind or type(value)
    return _adapter(kind).dump_json(value, exclude_defaults=True).decode()


def load(kind: type[T], text: str) -> T:
    value: T = _adapter(kind).validate_json(text)  # type: ignore[arg-type]
    return value
