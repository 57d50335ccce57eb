"""Checks on what a caller passes, so that a mistake is named and never misread."""

import math
import numbers
from collections.abc import Iterable, Mapping, Sequence, Set

from ._errors import InputError

MOST_SEED = 2**64 - 1


def count(name: str, value: object, least: int, most: int) -> int:
    """A whole number within bounds. NumPy's are taken too."""
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise TypeError(f"`{name}` should be a whole number, but is {value!r}")
    if not least <= int(value) <= most:
        raise InputError(f"`{name}` cannot be {value}\nhelp: write a number from {least:,} to {most:,}")
    return int(value)


def optional_count(name: str, value: object, least: int, most: int) -> int | None:
    return None if value is None else count(name, value, least, most)


def number(key: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"`{key}` should be a number, but is {value!r}")
    try:
        converted = float(value)
    except OverflowError:
        converted = math.inf
    if not math.isfinite(converted):
        raise InputError(f"`{key}` cannot be {converted}\nhelp: give a finite number")
    return converted


def in_gene_order(keys: Sequence[str], values: object) -> list[float]:
    """One number for each gene, from a list or an array."""
    if isinstance(values, str | bytes | Set | Mapping) or not isinstance(values, Iterable):
        raise TypeError(f"expected one number for each gene, in their order, but got a {type(values).__name__}")
    given = list(values)
    if len(given) != len(keys):
        raise InputError(
            f"expected {len(keys)} values, one for each gene, but got {len(given)}\n"
            f"help: their order is {', '.join(keys)}"
        )
    return [number(key, value) for key, value in zip(keys, given, strict=True)]


def settings(keys: Sequence[str], values: object) -> list[tuple[str, float | str]]:
    """Keys of the profile with their values, from a mapping or from one number for each gene."""
    if values is None:
        return []
    if not isinstance(values, Mapping):
        return list(zip(keys, in_gene_order(keys, values), strict=True))
    for key in values:
        if not isinstance(key, str):
            raise TypeError(f"a key should be text such as 'sight.fov', but one is {key!r}")
    return [(key, value if isinstance(value, str) else number(key, value)) for key, value in values.items()]
