"""Playing runs side by side, and keeping each so that a comparison can be stopped and taken up again."""

import json
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import methods
import problems
from guardtune import Experiment

OURS = "guardtune"
# For each intruder. A peer's batches have seeds above a million, so no search has played these.
VALIDATION = 4000


@dataclass(frozen=True)
class Run:
    """One search of one problem. `episodes` is a peer's noise setting: what a candidate plays for each intruder."""

    problem: problems.Problem
    method: str
    budget: int
    seed: int
    episodes: int = 0


def validated_losses(runs: Iterable[Run], folder: Path, processes: int) -> dict[Run, float]:
    """Plays those of the runs that `folder` lacks."""
    runs = list(runs)
    (folder / "runs").mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(processes, get_context("spawn")) as pool:
        list(pool.map(partial(problems.write, folder=folder), dict.fromkeys(run.problem for run in runs)))
        return dict(zip(runs, pool.map(partial(_loss, folder=folder), runs), strict=True))


def _loss(run: Run, folder: Path) -> float:
    path = folder / "runs" / f"{run.problem.name} {run.method} {run.episodes} {run.budget} {run.seed}.json"
    if not path.exists():
        experiment = Experiment.load(problems.write(run.problem, folder))
        values, spent = _search(run, experiment)
        if spent > run.budget:
            raise RuntimeError(f"{run} played {spent} episodes")
        judged = experiment.evaluate(values, episodes=VALIDATION, seed=run.seed)
        draft = path.with_suffix(".draft")
        draft.write_text(
            json.dumps({"loss": judged["loss"], "spent": spent, "values": values, "targets": judged["targets"]})
        )
        draft.rename(path)
    return float(json.loads(path.read_text())["loss"])


def _search(run: Run, experiment: Experiment) -> tuple[methods.Values, int]:
    if run.method == OURS:
        return methods.ours(experiment, run.budget, run.seed)
    objective = methods.Objective(experiment, run.budget, run.episodes, run.seed)
    return objective.rescore(methods.PEERS[run.method](objective)), objective.spent
