"""Evaluating and tuning one experiment."""

import json
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from os import PathLike
from typing import Self, TypeAlias, cast

from . import _arguments, _native
from ._arguments import MOST_SEED, optional_count
from ._errors import InputError, InputWarning
from .results import Evaluation, RunResult

_Path: TypeAlias = str | PathLike[str]
_Values: TypeAlias = Mapping[str, float | str] | Iterable[float]


@dataclass(frozen=True)
class Gene:
    """A number of the profile that tuning may change."""

    key: str
    min: float
    max: float
    step: float | None
    """`None` if the experiment gives none."""
    start: float
    """Its value in the profile that tuning starts from, which may lie outside the bounds."""


class Experiment:
    """An experiment file, with its profile and levels. It never changes, so threads may share one."""

    def __init__(self, native: _native.Experiment) -> None:
        """Use `Experiment.load`."""
        if not isinstance(native, _native.Experiment):
            raise TypeError("an experiment is read with `Experiment.load(path)`")
        self._native = native
        self._genes = tuple(Gene(*row) for row in native.genes())
        self._keys = [gene.key for gene in self._genes]

    @classmethod
    def load(
        cls, path: _Path, *, profile: _Path | None = None, tier: str | None = None, threads: int | None = None
    ) -> Self:
        """Reads and checks an experiment. The options are the command's `--profile`, `--tier` and `--threads`."""
        native = _native.Experiment(path, profile, tier, optional_count("threads", threads, 1, 1024))
        for warning in native.warnings:
            warnings.warn(warning, InputWarning, stacklevel=2)
        return cls(native)

    @property
    def genes(self) -> tuple[Gene, ...]:
        """What tuning may change, with patterns expanded."""
        return self._genes

    @property
    def tiers(self) -> tuple[str, ...]:
        """The names of a ladder's tiers; none for a single profile."""
        return tuple(self._native.tiers())

    def snap(self, values: Iterable[float]) -> dict[str, float]:
        """Moves one value for each gene onto the bounds, steps and orderings, as the search does."""
        return dict(zip(self._keys, self._native.snap(_arguments.in_gene_order(self._keys, values)), strict=True))

    def evaluate(self, values: _Values | None = None, *, episodes: int = 4000, seed: int | None = None) -> Evaluation:
        """Plays `episodes` for each level and intruder, and returns what `eval --json` prints.

        `values` maps keys of the profile to values, as `--set` does, or holds one number for each gene. Other keys
        keep their values, which come from the experiment's `tuned` profile once that has been written.
        """
        played = self._native.evaluate(
            _arguments.settings(self._keys, values),
            _arguments.count("episodes", episodes, 1, 10**9),
            optional_count("seed", seed, 0, MOST_SEED),
        )
        return cast(Evaluation, json.loads(played))

    def save_profile(self, values: _Values | None, path: _Path) -> None:
        """Writes the profile that `evaluate(values)` plays, for `--profile` and `export`."""
        self._native.save_profile(_arguments.settings(self._keys, values), path)

    def tune(
        self,
        *,
        budget: int | None = None,
        seed: int | None = None,
        validation: int | None = None,
        optimizer: str | None = None,
        out: _Path | None = None,
        resume: bool = False,
    ) -> RunResult:
        """Searches as the `tune` command does with these flags, and returns what its `result.json` holds.

        Nothing is written unless `out` names a folder for the run.
        """
        if self.tiers:
            raise InputError(
                "the experiment has tiers, each with its own result\n"
                f"help: call `tune_tiers`, or load it with `tier=` one of: {', '.join(self.tiers)}"
            )
        return self._tune(budget, seed, validation, optimizer, out, resume)[0]

    def tune_tiers(
        self,
        *,
        budget: int | None = None,
        seed: int | None = None,
        validation: int | None = None,
        optimizer: str | None = None,
        out: _Path | None = None,
        resume: bool = False,
    ) -> dict[str, RunResult]:
        """Tunes a whole ladder as `tune` does one profile, and returns each tier's result."""
        if not self.tiers:
            raise InputError("the experiment has no tiers\nhelp: call `tune`")
        return dict(zip(self.tiers, self._tune(budget, seed, validation, optimizer, out, resume), strict=True))

    def _tune(
        self,
        budget: int | None,
        seed: int | None,
        validation: int | None,
        optimizer: str | None,
        out: _Path | None,
        resume: bool,
    ) -> list[RunResult]:
        if resume and out is None:
            raise InputError("there is no run to resume\nhelp: name its folder with `out=`")
        if not isinstance(optimizer, str | None):
            raise TypeError(f"`optimizer` should be a name such as 'ga', but is {optimizer!r}")
        settings = {
            "budget": optional_count("budget", budget, 1, 10**10),
            "seed": optional_count("seed", seed, 0, MOST_SEED),
            "validation": optional_count("validation", validation, 1, 10**7),
            "optimizer": optimizer,
        }
        return cast(list[RunResult], json.loads(self._native.tune(settings, out, resume)))
