"""Compares guardtune's default search with other optimisers, and prints the tables of docs/internals/measurements.md."""

import argparse
import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from statistics import geometric_mean, median

from methods import PEERS
from problems import PRACTICE, REPORTED
from runs import OURS, Run, validated_losses

BUDGET, SEEDS = 60_000, range(1, 9)
SMALLER_BUDGETS = [30_000, 12_000]
# Episodes for each intruder that a candidate plays. The two ends are tried only where their neighbour does best.
NOISE_SETTINGS = [6, 15, 40, 100, 250]

Play = Callable[[Iterable[Run]], dict[Run, float]]


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(row) + " |")
    print(flush=True)


def choose_noise_settings(play: Play) -> dict[str, int]:
    """For each peer, the setting that does best on the practice problems."""

    def score(peer: str, episodes: int) -> float:
        return geometric_mean(play(Run(problem, peer, BUDGET, 1, episodes) for problem in PRACTICE).values())

    chosen, rows = {}, []
    for peer in PEERS:
        scores = {episodes: score(peer, episodes) for episodes in NOISE_SETTINGS[1:-1]}
        at = NOISE_SETTINGS.index(min(scores, key=scores.__getitem__))
        scores |= {episodes: score(peer, episodes) for episodes in NOISE_SETTINGS[at - 1 : at + 2]}
        chosen[peer] = min(scores, key=scores.__getitem__)
        rows.append([peer, *(f"{scores[episodes]:.2f}" if episodes in scores else "" for episodes in NOISE_SETTINGS)])
    print_table(["Episodes a candidate", *map(str, NOISE_SETTINGS)], rows)
    return chosen


def compare(play: Play, settings: dict[str, int]) -> None:
    """Prints each method's median validated loss, with the lowest and highest of its seeds."""
    entrants = [(peer, BUDGET) for peer in PEERS] + [(OURS, budget) for budget in [BUDGET, *SMALLER_BUDGETS]]
    rows = []
    for method, budget in entrants:
        row = [f"{method}, {budget:,}"]
        for problem in REPORTED:
            losses = play(Run(problem, method, budget, seed, settings.get(method, 0)) for seed in SEEDS).values()
            row.append(f"{median(losses):.2f} ({min(losses):.2f}-{max(losses):.2f})")
        rows.append(row)
    print_table(["Method, episodes", *(problem.level for problem in REPORTED)], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="keeps the problems and finished runs; empty it when guardtune changes")
    parser.add_argument("--processes", type=int, default=os.cpu_count(), help="runs to play at once")
    options = parser.parse_args()
    # The runs fill the cores between them.
    os.environ.update(RAYON_NUM_THREADS="1", OMP_NUM_THREADS="1")
    play = partial(validated_losses, folder=options.out, processes=options.processes)
    compare(play, choose_noise_settings(play))


if __name__ == "__main__":
    main()
