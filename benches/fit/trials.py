"""Seeded trials of `guardtune fit`, on recordings of simulated players whose settings are hidden from it.

Usage: trials.py GUARDTUNE [TRIAL...], where a trial is one of skill, interval, transfer, spread, key, poor and brain.
"""

import csv
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

CONFIGS = Path(__file__).resolve().parents[2] / "configs"
LEVELS = ["warehouse", "museum", "vault"]
Json = dict[str, Any]


class Lab:
    """A scratch folder, and the program."""

    def __init__(self, program: str, folder: Path) -> None:
        self.program = program
        self.folder = folder

    def run(self, *words: object) -> str:
        command = [self.program, *map(str, words)]
        return subprocess.run(command, cwd=self.folder, check=True, capture_output=True, text=True).stdout

    def experiment(self, levels: list[str], **keys: object) -> str:
        paths = [str(CONFIGS / "levels" / f"{level}.yaml") for level in levels]
        (self.folder / "experiment.yaml").write_text(json.dumps({"levels": paths, **keys}))
        return "experiment.yaml"

    def record(self, levels: list[str], players: Json, episodes: int, seed: int) -> None:
        """Writes the endings and the times of some players' attempts, and nothing else of them."""
        experiment = self.experiment(levels, intruders=players)
        self.run("eval", experiment, "--episodes", episodes, "--seed", 1000 + seed, "--episodes-out", "all.csv")
        with (self.folder / "all.csv").open() as source, (self.folder / "attempts.csv").open("w") as target:
            columns = ["level", "ending", "episode_time"] + (["intruder"] if len(players) > 1 else [])
            table = csv.DictWriter(target, columns, extrasaction="ignore")
            table.writeheader()
            table.writerows(csv.DictReader(source))

    def fit(self, levels: list[str], seed: int) -> Json:
        words = ["fit", self.experiment(levels), "attempts.csv", "--out", "players.yaml", "--seed", seed, "--json"]
        found: Json = json.loads(self.run(*words))
        return found

    def catch_rates(self, experiment: str, *options: object) -> dict[str, float]:
        found = json.loads(self.run("eval", experiment, "--json", *options))
        return {name: 100 * metrics["catch_rate"]["value"] for name, metrics in found["intruders"].items()}


def hidden_skill(seed: int) -> float:
    return round(random.Random(seed).random(), 3)


def fits_of_one_player(lab: Lab, seeds: range, attempts: int) -> list[tuple[float, Json, float]]:
    """For each seed the truth, the fit and its seconds."""
    results = []
    for seed in seeds:
        levels = [LEVELS[seed % len(LEVELS)]]
        lab.record(levels, {"player": {"skill": hidden_skill(seed)}}, attempts, seed)
        began = time.monotonic()
        results.append((hidden_skill(seed), lab.fit(levels, seed), time.monotonic() - began))
    return results


def skill(lab: Lab) -> None:
    results = fits_of_one_player(lab, range(1, 21), 200)
    errors = [abs(fit["skill"]["value"] - truth) if fit["fit"] == "good" else 1 for truth, fit, _ in results]
    keys = sum(any(key["status"] == "fitted" for key in fit["keys"]) for _, fit, _ in results)
    print(f"200 attempts: {sum(error <= 0.1 for error in errors)} of {len(errors)} skills within 0.1,", end=" ")
    print(
        f"median error {statistics.median(errors):.3f}, worst {max(errors):.3f}, {keys} with a key wrongly fitted,",
        end=" ",
    )
    print(f"longest fit {max(seconds for _, _, seconds in results):.1f} s")


def interval(lab: Lab) -> None:
    results = fits_of_one_player(lab, range(101, 161), 30)
    good = [(truth, fit["skill"]) for truth, fit, _ in results if fit["fit"] == "good"]
    held = sum(found["low"] <= truth <= found["high"] for truth, found in good)
    width = statistics.median(found["high"] - found["low"] for _, found in good)
    print(f"30 attempts: {held} of {len(results)} intervals hold the truth, median width {width:.2f},", end=" ")
    print(f"{len(results) - len(good)} called poor")


def transfer(lab: Lab) -> None:
    gaps = []
    for seed in range(201, 207):
        third = LEVELS[seed % len(LEVELS)]
        two, player = [level for level in LEVELS if level != third], {"player": {"skill": hidden_skill(seed)}}
        lab.record(two, player, 100, seed)
        lab.fit(two, seed)
        truth = lab.catch_rates(lab.experiment([third], intruders=player))["player"]
        gaps.append(lab.catch_rates(lab.experiment([third], intruders="players.yaml"))["players"] - truth)
    print("100 attempts on each of two levels: the third's catch rate is out by", *(f"{gap:+.1f}" for gap in gaps))


def spread(lab: Lab) -> None:
    for seed in range(301, 304):
        draws = random.Random(seed)
        skills = [round(min(max(draws.gauss(0.4, 0.2), 0), 1), 3) for _ in range(40)]
        lab.record(LEVELS[:1], {f"p{number}": {"skill": own} for number, own in enumerate(skills)}, 10, seed)
        fit = lab.fit(LEVELS[:1], seed)
        truth = f"median {statistics.median(skills):.2f} and spread {statistics.pstdev(skills):.2f}"
        print(f"40 players with {truth}: found {fit['skill']['value']} and {(fit['spread'] or {}).get('value')}")


def key(lab: Lab) -> None:
    for seed, own in enumerate([{"restraint": 2.5}, {"look_ahead": 2.5}, {"patrol_knowledge": 0.05}], 401):
        lab.record(LEVELS[:1], {"player": {"skill": 0.5, **own}}, 1000, seed)
        fit = lab.fit(LEVELS[:1], seed)
        print(f"1,000 attempts at skill 0.5 with {own}: {fit['fit']}, {fit['intruders']}")


def poor(lab: Lab) -> None:
    verdicts: list[str] = []
    for seed, level in enumerate(LEVELS * 2, 501):
        lab.record([level], {"rusher": {}}, 200 if len(verdicts) < len(LEVELS) else 30, seed)
        verdicts.append(lab.fit([level], seed)["fit"])
    print("the rusher, on each level from 200 attempts and then from 30:", *verdicts)


def brain(lab: Lab) -> None:
    for name, level in [
        ("sentry", "warehouse"),
        ("cone", "museum"),
        ("three-radii", "warehouse"),
        ("brawler", "ruins"),
    ]:
        experiment = lab.experiment([level], profile=str(CONFIGS / "guards" / f"{name}.yaml"))
        traces = [f"{name}/{number}.jsonl" for number in range(40)]
        for number, trace in enumerate(traces):
            intruder = ["rusher", "cautious"][number % 2]
            lab.run("replay", experiment, "--intruder", intruder, "--episode", number, "--seed", 600, "--out", trace)
        unseen = json.loads(lab.run("fit", "--brain", *traces, "--out", "learned.yaml", "--json"))["brains"][0][
            "unseen"
        ]
        before, after = (
            lab.catch_rates(experiment, "--episodes", 2000, *more) for more in ([], ["--profile", "learned.yaml"])
        )
        lines = len((lab.folder / "learned.yaml").read_text().splitlines())
        print(f"{name}: {unseen['agreement']:.2%} of {unseen['ticks']} unseen ticks and", end=" ")
        print(f"{unseen['agreement_on_changes']:.1%} of {unseen['changes']} changes, in {lines} lines;", end=" ")
        print("catch rates are out by", *(f"{after[intruder] - rate:+.1f}" for intruder, rate in before.items()))


TRIALS: list[Callable[[Lab], None]] = [skill, interval, transfer, spread, key, poor, brain]

if __name__ == "__main__":
    by_name = {trial.__name__: trial for trial in TRIALS}
    with tempfile.TemporaryDirectory() as scratch:
        for trial_name in sys.argv[2:] or by_name:
            by_name[trial_name](Lab(str(Path(sys.argv[1]).resolve()), Path(scratch)))
