"""The peer that models each target: Bayesian optimisation of a composite function, with BoTorch."""

import warnings
from typing import Any

import torch
from botorch.acquisition.logei import qLogExpectedImprovement
from botorch.acquisition.objective import GenericMCObjective
from botorch.fit import fit_gpytorch_mll
from botorch.models import SingleTaskGP
from botorch.optim import optimize_acqf
from botorch.sampling import SobolQMCNormalSampler
from gpytorch.mlls import ExactMarginalLogLikelihood
from objective import Objective, Point, best

# The points of the first design, and of each later batch.
FIRST, BATCH = 42, 16


def botorch_composite(objective: Objective) -> list[Point]:
    """One Gaussian process for each target's value, and the expected improvement of the loss of their samples."""
    warnings.simplefilter("ignore")
    torch.manual_seed(objective.seed)
    genes = len(objective.start)
    cube = torch.tensor([[0.0] * genes, [1.0] * genes], dtype=torch.double)
    design = torch.quasirandom.SobolEngine(genes, scramble=True, seed=objective.seed).draw(FIRST - 1).double()
    points = torch.cat([torch.tensor([objective.start], dtype=torch.double), design])
    played = _play(objective, points)
    gain = _negated_loss(played[0])
    while True:
        model = SingleTaskGP(points, _values(played))
        fit_gpytorch_mll(
            ExactMarginalLogLikelihood(model.likelihood, model), optimizer_kwargs={"options": {"maxiter": 40}}
        )
        expected = gain(model.posterior(points).mean.detach())
        if not objective.affords(BATCH):
            return best(points.tolist(), (-expected).tolist())
        sampler = SobolQMCNormalSampler(torch.Size([32]))
        improvement = qLogExpectedImprovement(model, expected.max(), sampler, objective=gain)
        options = {"maxiter": 40, "sample_around_best": True}
        batch, _ = optimize_acqf(improvement, cube, q=BATCH, num_restarts=2, raw_samples=32, options=options)
        points, played = torch.cat([points, batch]), played + _play(objective, batch)


def _play(objective: Objective, points: Any) -> list[Any]:
    """Each point has episodes of its own, since the models take its noise to be independent."""
    return [objective.evaluations([point])[0]["targets"] for point in points.tolist()]


def _values(played: list[Any]) -> Any:
    """A target with no samples counts as its mean over the other points."""
    rows = [[torch.nan if target["value"] is None else target["value"] for target in row] for row in played]
    values = torch.tensor(rows, dtype=torch.double)
    return torch.where(values.isnan(), values.nanmean(0), values)


def _negated_loss(targets: list[Any]) -> Any:
    """guardtune's loss, as docs/reference/metrics.md defines it, for bands of equal weight."""

    def band(target: Any) -> tuple[float, float, float]:
        least, most = target["min"], target["max"]
        if least is not None and most is not None:
            return least, most, (most - least) / 2
        margin = 0.015 if target["metric"].endswith("_rate") else (least or most) / 5
        return (-1e9, most, margin) if least is None else (least, 1e9, margin)

    least, most, margin = torch.tensor([band(target) for target in targets], dtype=torch.double).T

    def gain(samples: Any, X: Any = None) -> Any:
        z = (1 + torch.maximum(least - samples, samples - most) / margin).clamp_min(0)
        return -(((z**4).mean(-1) + 1e-12) ** 0.25)

    return GenericMCObjective(gain)
