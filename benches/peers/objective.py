"""guardtune's simulator as the peers see it: a noisy function on the unit cube, with a budget."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from guardtune import Experiment

Point = Sequence[float]
Values = dict[str, float]

INTRUDERS = 3
# For each intruder, what a candidate plays.
EPISODES = 20
# The share of a peer's budget that scores its finalists again, and how many it puts forward.
RESCORING, FINALISTS = 0.15, 6


class Objective:
    """It counts the episodes that it plays."""

    def __init__(self, experiment: Experiment, budget: int, seed: int) -> None:
        self.experiment, self.seed = experiment, seed
        self.budget, self.spent, self.batches = budget, 0, 0
        self.start = [min(max((gene.start - gene.min) / (gene.max - gene.min), 0), 1) for gene in experiment.genes]

    def affords(self, points: int, episodes: int = EPISODES) -> bool:
        return self.spent + points * episodes * INTRUDERS <= self.budget * (1 - RESCORING)

    def values(self, point: Point) -> Values:
        pairs = zip(self.experiment.genes, point, strict=True)
        return self.experiment.snap([gene.min + along * (gene.max - gene.min) for gene, along in pairs])

    def evaluations(self, points: Sequence[Point], episodes: int = EPISODES) -> list[Any]:
        """All points of a batch play the same episodes, and no other batch plays them."""
        self.batches += 1
        seed = self.seed * 1_000_000 + self.batches
        played = [self.experiment.evaluate(self.values(point), episodes=episodes, seed=seed) for point in points]
        self.spent += sum(evaluation["episodes"] for evaluation in played)
        return played

    def losses(self, points: Sequence[Point], episodes: int = EPISODES) -> list[float]:
        return [evaluation["loss"] for evaluation in self.evaluations(points, episodes)]

    def rescore(self, finalists: Sequence[Point]) -> Values:
        """Spends what is left on the finalists, their average and the start, and returns the best."""
        points = [*finalists, np.mean(finalists, axis=0).tolist(), self.start]
        losses = self.losses(points, (self.budget - self.spent) // (len(points) * INTRUDERS))
        return self.values(best(points, losses)[0])


def best(points: Sequence[Point], losses: Sequence[float]) -> list[Point]:
    return [points[at] for at in np.argsort(losses, kind="stable")[:FINALISTS]]
