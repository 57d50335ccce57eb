"""The package gives what the command gives, in the shape that its types state."""

import json
import types
import typing
from pathlib import Path

import pytest
from conftest import command, edit
from guardtune import Experiment, Gene, InputError, results

TIERS = """tiers:
  easy: {targets: [{metric: catch_rate, intruder: cautious, max: 0.2}]}
  hard: {targets: [{metric: catch_rate, intruder: cautious, min: 0.3}]}
sim:"""


def printed(flags):
    return json.loads(command(f"eval experiment.yaml --json --episodes 50 {flags}").stdout)


def stored(folder):
    return json.loads(Path(folder, "result.json").read_text())


def check_type(value, kind, seen):
    """Asserts that a value is of a type, key for key, and adds each dictionary type that it meets to `seen`."""
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if typing.is_typeddict(kind):
        seen.add(kind)
        keys = typing.get_type_hints(kind)
        assert kind.__required_keys__ <= value.keys() <= keys.keys(), kind
        for key, inner in value.items():
            check_type(inner, keys[key], seen)
    elif origin in (list, dict):
        assert type(value) is origin
        for inner in value.values() if origin is dict else value:
            check_type(inner, arguments[-1], seen)
    elif origin is typing.Literal:
        assert value in arguments
    else:
        assert type(value) in (arguments if origin is types.UnionType else [kind])


def test_genes_are_those_of_the_file():
    assert Experiment.load(Path("experiment.yaml")).genes == (
        Gene("sight.fov", 40, 150, 1, 90),
        Gene("awareness.gain", 0.4, 6, None, 2),
        Gene("move.chase_speed", 3, 5.5, 0.05, 4),
    )


def test_snap_keeps_bounds_and_steps():
    snapped = Experiment.load("experiment.yaml").snap([200, 0, 4.26])
    assert snapped == {"sight.fov": 150, "awareness.gain": 0.4, "move.chase_speed": 4.25}


def test_evaluate_equals_eval():
    experiment = Experiment.load("experiment.yaml", threads=3)
    values = {"sight.fov": 120, "awareness.model": "constant", "fuzzy.rules.*.weight": 0.5}
    flags = " ".join(f"--set {key}={value}" for key, value in values.items())
    assert experiment.evaluate(values, episodes=50, seed=7) == printed(f"{flags} --seed 7")
    assert experiment.evaluate(episodes=50) == printed("")
    assert experiment.evaluate([60, 2, 4], episodes=50) == printed("--set sight.fov=60") != printed("")


def test_a_saved_profile_is_read_as_the_command_reads_it():
    Experiment.load("experiment.yaml").save_profile({"sight.fov": 140}, "tuned.yaml")
    tuned = Experiment.load("experiment.yaml")
    assert tuned.evaluate(episodes=50) == printed("") == printed("--profile guard.yaml --set sight.fov=140")
    assert tuned.genes[0].start == 90
    start = Experiment.load("experiment.yaml", profile="guard.yaml")
    assert start.evaluate(episodes=50) == printed("--profile guard.yaml")


def test_tune_equals_the_command_with_or_without_a_folder(project):
    experiment = Experiment.load("experiment.yaml")
    flags = {"budget": 2500, "seed": 3, "validation": 100, "optimizer": "random"}
    before = set(project.iterdir())
    result = experiment.tune(**flags)
    assert set(project.iterdir()) == before

    command("tune experiment.yaml --out theirs " + " ".join(f"--{key} {value}" for key, value in flags.items()))
    assert result == stored("theirs") == experiment.tune(**flags, out="ours")
    for name in ["best.yaml", "result.json", "genomes.csv", "report.html"]:
        assert Path("ours", name).read_bytes() == Path("theirs", name).read_bytes()
    with pytest.raises(InputError, match="not empty"):
        experiment.tune(**flags, out="ours")


def test_a_ladder_is_tuned_whole_or_by_tier():
    edit("sim:", TIERS)
    ladder = Experiment.load("experiment.yaml")
    command("tune experiment.yaml --validation 50 --out run")
    assert ladder.tiers == ("easy", "hard")
    assert ladder.tune_tiers(validation=50) == stored("run")["tiers"]
    assert Experiment.load("experiment.yaml", tier="hard").evaluate(episodes=50) == printed("--tier hard")
    for call in (ladder.tune, ladder.evaluate):
        with pytest.raises(InputError, match="`tier=` one of: easy, hard"):
            call()


def test_results_have_the_keys_and_types_that_are_declared():
    seen = set()
    check_type(Experiment.load("experiment.yaml").evaluate(episodes=1), results.Evaluation, seen)

    # Slower or keener-eared guards make room for an alternative, and the cooldown does nothing.
    narrow = "move.chase_speed: {min: 3,"
    loose = "attack.cooldown: {min: 0.5, max: 2}\n  hearing.radius: {min: 0, max: 12}\n  move.chase_speed: {min: 1,"
    edit(narrow, loose)
    check_type(Experiment.load("experiment.yaml").tune(budget=40000, validation=1000), results.RunResult, seen)
    edit(loose, narrow)

    hopeless = "{metric: coverage, min: 0.9}\n  - {metric: notice_time, at: {distance: 6}, min: 20}"
    edit("{metric: timeout_rate, max: 0.5}", hopeless)
    for budget in (600, 12000):
        check_type(Experiment.load("experiment.yaml").tune(budget=budget, validation=300), results.RunResult, seen)

    edit(hopeless, "{metric: chases, goal: minimize}\n  - {metric: coverage, goal: maximize}")
    front = Experiment.load("experiment.yaml").tune(budget=4000, validation=50, optimizer="nsga2")
    check_type(front, results.RunResult, seen)
    assert seen == {kind for kind in vars(results).values() if typing.is_typeddict(kind)}
