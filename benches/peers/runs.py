"""Playing runs side by side, and keeping each so that a comparison can be stopped and taken up again."""

import json
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import methods
from guardtune import Experiment
from objective import Objective, Values

OURS = "guardtune"
# For each intruder. A peer's batches have seeds above a million, so no search has played these.
VALIDATION = 2000


@dataclass(frozen=True)
class Run:
    """One search of one problem."""

    problem: Path
    method: str
    budget: int
    seed: int


@dataclass(frozen=True)
class Result:
    """How a run's answer fared on unseen episodes."""

    loss: float
    is_inside: bool


def results(runs: list[Run], folder: Path, processes: int) -> list[Result]:
    """Plays those of the runs that `folder` lacks."""
    folder.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(processes, get_context("spawn")) as pool:
        return list(pool.map(partial(_result, folder=folder), runs))


def _result(run: Run, folder: Path) -> Result:
    path = folder / f"{run.problem.stem} {run.method} {run.budget} {run.seed}.json"
    if not path.exists():
        experiment = Experiment.load(run.problem)
        values, spent = _search(run, experiment)
        if spent > run.budget:
            raise RuntimeError(f"{run} played {spent} episodes")
        judged = experiment.evaluate(values, episodes=VALIDATION, seed=run.seed)
        draft = path.with_suffix(".draft")
        draft.write_text(json.dumps({"loss": judged["loss"], "values": values, "targets": judged["targets"]}))
        draft.rename(path)
    stored = json.loads(path.read_text())
    is_inside = all(
        target["value"] is not None and (target["min"] or 0) <= target["value"] <= (target["max"] or float("inf"))
        for target in stored["targets"]
    )
    return Result(stored["loss"], is_inside)


def _search(run: Run, experiment: Experiment) -> tuple[Values, int]:
    if run.method == OURS:
        return methods.ours(experiment, run.budget, run.seed)
    objective = Objective(experiment, run.budget, run.seed)
    return objective.rescore(methods.PEERS[run.method](objective)), objective.spent
