"""Problems whose targets are known to be reachable, because a hidden random profile meets them."""

import json
import random
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from guardtune import Experiment

CONFIGS = Path(__file__).resolve().parents[2] / "configs"

GENES = {
    "sight.fov": (40, 150, 1),
    "sight.chase_radius": (3, 14, 0.1),
    "sight.detection_radius": (5, 18, 0.1),
    "sight.lose_interest_radius": (8, 26, 0.1),
    "hearing.radius": (1, 12, 0.1),
    "awareness.gain": (0.4, 6, 0.05),
    "awareness.decay": (0.05, 0.8, 0.01),
    "awareness.lose_interest": (0.02, 0.28, 0.01),
    "awareness.chase": (0.5, 1, 0.01),
    "move.chase_speed": (3, 5.5, 0.05),
    "patrol.wait": (0.5, 4, 0.1),
    "search.duration": (3, 15, 0.5),
    "fuzzy.rules.*.weight": (0, 1, 0.05),
}
INTRUDERS = ["rusher", "cautious", "expert"]
# Half the width of a band: in points for a rate, and as a share for a time.
RATE_ROOM, TIME_ROOM = 0.05, 0.15


@dataclass(frozen=True)
class Problem:
    """A level, the profile that a search starts from, and the seed of the hidden profile."""

    level: str
    profile: str
    seed: int

    @property
    def name(self) -> str:
        return f"{self.level}-{self.seed}"


REPORTED = [
    Problem("warehouse", "sentry", 1),
    Problem("museum", "sentry", 2),
    Problem("garden", "sentry", 3),
    Problem("compound", "garrison", 4),
    Problem("ruins", "brawler", 5),
]
# The search's constants and the peers' noise settings are chosen on these alone.
PRACTICE = [
    Problem("compound", "garrison", 11),
    Problem("keep", "soldier", 12),
    Problem("warehouse", "sentry", 13),
    Problem("museum", "sentry", 14),
    Problem("garden", "sentry", 15),
    Problem("ruins", "brawler", 16),
]


def write(problem: Problem, folder: Path) -> Path:
    """Writes the problem's experiment, unless it is there."""
    path = folder / f"{problem.name}.yaml"
    if not path.exists():
        draft = folder / f"{problem.name}.draft.yaml"
        draft.write_text(_experiment(problem, _targets_of_hidden_profile(problem, draft)))
        draft.rename(path)
    return path


def _targets_of_hidden_profile(problem: Problem, draft: Path) -> list[dict[str, Any]]:
    """Draws profiles until one plays as a game might, and not as the starting profile already does."""
    draft.write_text(_experiment(problem, []))
    experiment, dice = Experiment.load(draft), random.Random(problem.seed)
    for _ in range(200):
        hidden = experiment.snap([dice.uniform(gene.min, gene.max) for gene in experiment.genes])
        if not _is_playable(experiment.evaluate(hidden, episodes=200, seed=0)):
            continue
        targets = _bands_around(experiment.evaluate(hidden, episodes=8000, seed=0))
        draft.write_text(_experiment(problem, targets))
        if Experiment.load(draft).evaluate({}, episodes=500, seed=0)["loss"] > 2:
            return targets
    raise SystemExit(f"no hidden profile suits {problem.name}")


def _is_playable(evaluation: Any) -> bool:
    def value(intruder: str, metric: str) -> float:
        return float(evaluation["intruders"][intruder][metric]["value"] or 0)

    has_chases = value("cautious", "chase_time") > 1
    return has_chases and all(0.1 < value(name, "catch_rate") < 0.9 for name in ["rusher", "cautious"])


def _bands_around(evaluation: Any) -> list[dict[str, Any]]:
    def band(metric: str, intruder: str) -> dict[str, Any]:
        value = evaluation["intruders"][intruder][metric]["value"]
        room = RATE_ROOM if metric == "catch_rate" else TIME_ROOM * value
        lower = {"min": round(value - room, 3)} if value > room else {}
        return {"metric": metric, "intruder": intruder, **lower, "max": round(value + room, 3)}

    # Some guards give no warning to speak of, and a band around that would be narrower than a tick.
    cautious = evaluation["intruders"]["cautious"]
    times = [band(metric, "cautious") for metric in ["chase_time", "warning_time"] if cautious[metric]["value"] > 0.3]
    return [band("catch_rate", name) for name in INTRUDERS] + times


def _experiment(problem: Problem, targets: list[dict[str, Any]]) -> str:
    """As JSON, which is also YAML."""
    experiment = {
        "profile": str(CONFIGS / "guards" / f"{problem.profile}.yaml"),
        "levels": [str(CONFIGS / "levels" / f"{problem.level}.yaml")],
        "genes": {key: dict(zip(["min", "max", "step"], bounds, strict=True)) for key, bounds in GENES.items()},
        "targets": targets,
        # Both play episodes outside the budget.
        "tuning": {"restore": False, "analyze": False},
    }
    return json.dumps(experiment, indent=1)
