"""Tunes stealth-game guards by evolution until a level plays the way its designer asked."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Any

from . import _native

__all__ = ["Experiment", "Gene"]


@dataclass(frozen=True)
class Gene:
    """A number of the profile that tuning may change."""

    key: str
    min: float
    max: float
    step: float | None
    start: float


class Experiment:
    """An experiment file, with its profile and levels."""

    def __init__(self, native: _native.Experiment) -> None:
        self._native = native
        self.genes = tuple(Gene(*row) for row in native.genes())

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Experiment":
        """Reads and checks an experiment."""
        return cls(_native.Experiment(path))

    def snap(self, values: Sequence[float]) -> dict[str, float]:
        """Moves one value for each gene onto the bounds, steps and orderings, as the search does."""
        return dict(zip((gene.key for gene in self.genes), self._native.snap(list(values)), strict=True))

    def evaluate(self, values: Mapping[str, float], *, episodes: int = 4000, seed: int | None = None) -> Any:
        """Plays the profile with these values, and returns what `eval --json` prints."""
        return json.loads(self._native.evaluate(list(values.items()), episodes, seed))

    def tune(self, *, budget: int | None = None, seed: int | None = None, validation: int | None = None) -> Any:
        """Searches, and returns what `result.json` holds."""
        return json.loads(self._native.tune(budget, seed, validation))
