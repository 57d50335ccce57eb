"""The types of results, which are plain dictionaries. Later versions may add keys."""

from typing import Literal, NotRequired, TypeAlias, TypedDict

Verdict: TypeAlias = Literal["met", "unclear", "missed"]


class Estimate(TypedDict):
    """A value with its 95% interval. With no samples, all three numbers are `None`."""

    value: float | None
    low: float | None
    high: float | None
    samples: int


class TargetResult(Estimate):
    """How one target fared."""

    name: str
    metric: str
    min: float | None
    max: float | None
    goal: NotRequired[Literal["maximize", "minimize"]]
    verdict: Verdict


class Evaluation(TypedDict):
    """How a profile plays, as `eval --json` prints it."""

    format: int
    sim_version: int
    seed: int
    episodes: int
    guard_ticks: int
    signature: str
    loss: float
    intruders: dict[str, dict[str, Estimate]]
    """By intruder, then by metric."""
    levels: dict[str, dict[str, dict[str, Estimate]]]
    """By level, then by intruder, then by metric."""
    holdout_levels: list[str]
    targets: list[TargetResult]


class GeneResult(TypedDict):
    """Where a gene started, and where the search left it."""

    key: str
    min: float
    max: float
    before: float
    after: float
    restored: bool


class Summary(TypedDict):
    """How the tuned profile was found."""

    optimizer: str
    budget: int
    episodes: int
    alternative_episodes: NotRequired[int]
    stop: NotRequired[Literal["start_kept", "confirmed", "adjusted", "budget"]]
    analysis_episodes: int
    generations: int
    population: int
    refine: bool
    pull: bool
    genes: list[GeneResult]


class TargetEffect(Estimate):
    """The change that one gene makes to one target."""

    name: str
    measurable: bool


GeneEffect = TypedDict(
    "GeneEffect",
    {"gene": str, "from": float, "to": float, "skipped": NotRequired[bool], "targets": list[TargetEffect]},
)
GeneMove = TypedDict(
    "GeneMove",
    {
        "gene": str,
        "from": float,
        "to": float,
        "with": list[str],
        "idle": bool,
        "skipped": NotRequired[bool],
        "targets": list[TargetEffect],
    },
)
UnpinnedGene = TypedDict("UnpinnedGene", {"gene": str, "from": float, "to": float})


class VariedTarget(Estimate):
    """A target in another scenario."""

    name: str
    verdict: Verdict
    shift: Estimate
    leaves_band: bool


class Variation(TypedDict):
    """How the tuned profile plays in another scenario."""

    scenario: str
    level: NotRequired[str]
    description: str
    targets: list[VariedTarget]


class RunWarning(TypedDict):
    """A reason to doubt a result."""

    code: str
    message: str
    help: str
    targets: list[str]
    levels: list[str]
    intruders: list[str]


class Nearest(Estimate):
    """How close a target in a conflict came, and how close it comes alone."""

    name: str
    alone: Estimate


class GeneAtBound(TypedDict):
    """A gene that could go no further."""

    gene: str
    bound: Literal["min", "max"]
    value: float
    set_by_ladder: bool


class Conflict(TypedDict):
    """Targets that cannot all be met."""

    cause: str
    targets: list[str]
    message: str
    help: str
    nearest: list[Nearest]
    genes_at_bounds: list[GeneAtBound]


class FrontPoint(TypedDict):
    """One balance between opposed goals."""

    point: int
    standing: str
    dominated_by: list[int]
    loss: float
    genes: dict[str, float]
    targets: list[TargetResult]


class Front(TypedDict):
    """What `nsga2` found."""

    goals: list[str]
    compromise: int
    points: list[FrontPoint]


class Alternative(TypedDict):
    """Another profile that meets the same bands."""

    alternative: int
    description: str
    loss: float
    genes: dict[str, float]
    targets: list[TargetResult]
    holdouts: dict[str, list[TargetResult]]


class RunResult(Evaluation):
    """What `result.json` holds: the validation of the tuned profile, and how it came about."""

    before: Evaluation
    tuning: Summary
    front: NotRequired[Front]
    holdouts: NotRequired[dict[str, list[TargetResult]]]
    alternatives: NotRequired[list[Alternative]]
    effects: list[GeneEffect]
    moves: NotRequired[list[GeneMove]]
    unpinned: NotRequired[list[UnpinnedGene]]
    robustness: list[Variation]
    warnings: list[RunWarning]
    conflicts: list[Conflict]
