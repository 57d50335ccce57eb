"""Each search, as a function from a problem and a budget to the genes' values that it settles on."""

from collections.abc import Callable

import cma
import numpy as np
import optuna
from composite import botorch_composite
from guardtune import Experiment
from objective import EPISODES, FINALISTS, Objective, Point, Values, best
from pymoo.algorithms.soo.nonconvex.ga import GA
from pymoo.core.problem import Problem
from pymoo.core.termination import NoTermination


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
    """Its noise handler scores some points twice, and averages more evaluations when their ranks change."""
    strategy = cma.CMAEvolutionStrategy(objective.start, 0.2, {"bounds": [0, 1], "seed": objective.seed, "verbose": -9})
    handler, episodes = cma.NoiseHandler(len(objective.start), maxevals=[1, 1, 8]), EPISODES // 2

    def loss(point: Point) -> float:
        return objective.losses([point], episodes)[0]

    leaders: list[Point] = []
    while objective.affords((strategy.popsize + 4) * (int(handler.evaluations) + 1), episodes):
        points, losses = strategy.ask_and_eval(loss, evaluations=handler.evaluations)
        strategy.tell(points, losses)
        strategy.sigma *= handler(points, losses, loss, strategy.ask)
        leaders = best(points, losses)
    # Under noise, the distribution's mean is its makers' advice.
    return [strategy.result.xfavorite, *leaders[: FINALISTS - 1]]


def pymoo_ga(objective: Objective) -> list[Point]:
    size, genes = 12, len(objective.start)
    first = np.vstack([objective.start, np.random.default_rng(objective.seed).random((size - 1, genes))])
    algorithm = GA(pop_size=size, sampling=first)
    algorithm.setup(Problem(n_var=genes, n_obj=1, xl=0.0, xu=1.0), termination=NoTermination(), seed=objective.seed)
    while objective.affords(2 * size):
        children = algorithm.ask()
        # A survivor that kept one lucky score would never be beaten, so it plays its children's episodes too.
        everyone = [*children, *(algorithm.pop if algorithm.is_initialized else [])]
        for individual, loss in zip(everyone, objective.losses([one.X for one in everyone]), strict=True):
            individual.set("F", np.array([loss]))
        algorithm.tell(infills=children)
    return best(algorithm.pop.get("X"), algorithm.pop.get("F")[:, 0])


PEERS: dict[str, Callable[[Objective], list[Point]]] = {
    "BoTorch": botorch_composite,
    "Optuna TPE": optuna_tpe,
    "pycma": pycma,
    "pymoo GA": pymoo_ga,
}
