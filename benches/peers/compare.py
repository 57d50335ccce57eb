"""Compares guardtune's default search with other optimisers, and prints the table of docs/internals/measurements.md."""

import argparse
import os
from pathlib import Path
from statistics import median

from methods import PEERS
from runs import OURS, Run, results
from scipy.stats import wilcoxon

PROBLEMS = sorted((Path(__file__).resolve().parents[2] / "studies" / "problems").glob("*.yaml"))


def holm(p_values: dict[str, float]) -> dict[str, float]:
    adjusted, highest = {}, 0.0
    for rank, name in enumerate(sorted(p_values, key=p_values.__getitem__)):
        highest = max(highest, min(1.0, p_values[name] * (len(p_values) - rank)))
        adjusted[name] = highest
    return adjusted


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="keeps the finished runs; empty it when guardtune changes")
    parser.add_argument("--budget", type=int, default=12_000, help="episodes for each run")
    parser.add_argument("--seeds", type=int, default=3, help="runs of each method on each problem")
    parser.add_argument("--processes", type=int, default=os.cpu_count(), help="runs to play at once")
    options = parser.parse_args()
    # The runs fill the cores between them.
    os.environ.update(RAYON_NUM_THREADS="1", OMP_NUM_THREADS="1")

    cases = [(problem, seed) for problem in PROBLEMS for seed in range(1, options.seeds + 1)]
    found = {}
    for method in [OURS, *PEERS]:
        runs = [Run(problem, method, options.budget, seed) for problem, seed in cases]
        found[method] = results(runs, options.out, options.processes)
    losses = {method: [result.loss for result in found[method]] for method in found}
    p_values = holm({peer: float(wilcoxon(losses[OURS], losses[peer]).pvalue) for peer in PEERS})

    print("| Method | Median loss | Runs inside all bands | Runs lower than guardtune's | p (Holm) |")
    print("|---|--:|--:|--:|--:|")
    for method, theirs in losses.items():
        inside = sum(result.is_inside for result in found[method])
        wins = sum(their < our for their, our in zip(theirs, losses[OURS], strict=True))
        test = f"{wins} | {p_values[method]:.2g}" if method in PEERS else " | "
        print(f"| {method} | {median(theirs):.2f} | {inside} of {len(cases)} | {test} |")


if __name__ == "__main__":
    main()
