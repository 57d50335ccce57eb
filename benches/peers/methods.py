"""Each search, as a function from a problem and a budget to the genes' values that it settles on."""

from collections.abc import Callable, Sequence

import cma
import numpy as np
import optuna
from guardtune import Experiment
from problems import INTRUDERS
from pymoo.algorithms.soo.nonconvex.ga import GA
from pymoo.core.problem import Problem
from pymoo.core.termination import NoTermination

Point = Sequence[float]
Values = dict[str, float]

# The share of a peer's budget that scores its finalists again, and how many it puts forward.
RESCORING, FINALISTS = 0.15, 6


class Objective:
    """guardtune's loss over the unit cube, which counts the episodes that it plays."""

    def __init__(self, experiment: Experiment, budget: int, episodes: int, seed: int) -> None:
        self.experiment, self.episodes, self.seed = experiment, episodes, seed
        self.budget, self.spent, self.batches = budget, 0, 0
        self.start = [min(max((gene.start - gene.min) / (gene.max - gene.min), 0), 1) for gene in experiment.genes]

    def affords(self, points: int) -> bool:
        return self.spent + points * self.episodes * len(INTRUDERS) <= self.budget * (1 - RESCORING)

    def values(self, point: Point) -> Values:
        pairs = zip(self.experiment.genes, point, strict=True)
        return self.experiment.snap([gene.min + along * (gene.max - gene.min) for gene, along in pairs])

    def losses(self, points: Sequence[Point], episodes: int | None = None) -> list[float]:
        """All points of a batch play the same episodes, and no other batch plays them."""
        self.batches += 1
        seed, episodes = self.seed * 1_000_000 + self.batches, episodes or self.episodes
        played = [self.experiment.evaluate(self.values(point), episodes=episodes, seed=seed) for point in points]
        self.spent += sum(evaluation["episodes"] for evaluation in played)
        return [evaluation["loss"] for evaluation in played]

    def rescore(self, finalists: Sequence[Point]) -> Values:
        """Spends what is left on the finalists, their average and the start, and returns the best."""
        points = [*finalists, np.mean(finalists, axis=0).tolist(), self.start]
        losses = self.losses(points, (self.budget - self.spent) // (len(points) * len(INTRUDERS)))
        return self.values(best(points, losses)[0])


def best(points: Sequence[Point], losses: Sequence[float]) -> list[Point]:
    return [points[at] for at in np.argsort(losses, kind="stable")[:FINALISTS]]


def ours(experiment: Experiment, budget: int, seed: int) -> tuple[Values, int]:
    """The default search, and the episodes that it played. Its own validation is not needed."""
    tuning = experiment.tune(budget=budget, seed=seed, validation=1)["tuning"]
    return {gene["key"]: gene["after"] for gene in tuning["genes"]}, tuning["episodes"] + tuning["analysis_episodes"]


def optuna_tpe(objective: Objective) -> list[Point]:
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=objective.seed, multivariate=True))
    keys = [gene.key for gene in objective.experiment.genes]
    study.enqueue_trial(dict(zip(keys, objective.start, strict=True)))
    points: list[Point] = []
    losses: list[float] = []
    while objective.affords(1):
        trial = study.ask()
        points.append([trial.suggest_float(key, 0, 1) for key in keys])
        losses += objective.losses(points[-1:])
        study.tell(trial, losses[-1])
    return best(points, losses)


def pycma(objective: Objective) -> list[Point]:
    strategy = cma.CMAEvolutionStrategy(objective.start, 0.2, {"bounds": [0, 1], "seed": objective.seed, "verbose": -9})
    leaders: list[Point] = []
    while objective.affords(strategy.popsize):
        points = strategy.ask()
        losses = objective.losses(points)
        strategy.tell(points, losses)
        leaders = best(points, losses)
    # Under noise, the distribution's mean is its makers' advice.
    return [strategy.result.xfavorite, *leaders[: FINALISTS - 1]]


def pymoo_ga(objective: Objective) -> list[Point]:
    size, genes = 24, len(objective.start)
    first = np.vstack([objective.start, np.random.default_rng(objective.seed).random((size - 1, genes))])
    algorithm = GA(pop_size=size, sampling=first)
    algorithm.setup(Problem(n_var=genes, n_obj=1, xl=0.0, xu=1.0), termination=NoTermination(), seed=objective.seed)
    while objective.affords(size):
        children = algorithm.ask()
        children.set("F", np.array(objective.losses(children.get("X")))[:, None])
        algorithm.tell(infills=children)
    return best(algorithm.pop.get("X"), algorithm.pop.get("F")[:, 0])


def random_search(objective: Objective) -> list[Point]:
    count = 0
    while objective.affords(count + 1):
        count += 1
    points = np.random.default_rng(objective.seed).random((count, len(objective.start))).tolist()
    return best(points, objective.losses(points))


PEERS: dict[str, Callable[[Objective], list[Point]]] = {
    "Optuna TPE": optuna_tpe,
    "pycma": pycma,
    "pymoo GA": pymoo_ga,
    "random": random_search,
}
