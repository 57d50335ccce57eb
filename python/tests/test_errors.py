"""Bad files and values are named, in the command's words."""

import math
import pickle
import shutil
from fractions import Fraction
from pathlib import Path

import pytest
from conftest import ROOT, command, edit
from guardtune import Experiment, InputError, InputWarning


def test_a_bad_file_raises_what_the_command_prints():
    edit("catch_rate", "cath_rate")
    for name in ["experiment.yaml", "missing.yaml"]:
        with pytest.raises(InputError) as caught:
            Experiment.load(name)
        assert f"error: {caught.value}\n" == command(f"eval {name}", 2).stderr
    # An exception has to cross between processes to be seen.
    assert pickle.loads(pickle.dumps(caught.value)).args == caught.value.args


def test_a_doubtful_file_warns_as_the_command_does():
    edit("population: 8", "population: 8, validation: 10")
    with pytest.warns(InputWarning) as caught:
        Experiment.load("experiment.yaml")
    assert f"warning: {caught[0].message}\n" in command("eval experiment.yaml --episodes 1").stderr
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("values", "kind", "phrase"),
    [
        ({"sight.fvo": 90}, InputError, "did you mean `sight.fov`"),
        ({"sight.fov": 400}, InputError, "`sight.fov`.*400"),
        ({"sight.fov": math.nan}, InputError, "`sight.fov` cannot be nan"),
        ({"sight.fov": 10**400}, InputError, "`sight.fov` cannot be inf"),
        ({"sight.fov": "wide"}, InputError, "takes a number, not `wide`"),
        ({"sight.fov": None}, TypeError, "`sight.fov` should be a number, but is None"),
        ({"sight.fov": True}, TypeError, "but is True"),
        ({"sight.chase_radius": 90}, InputError, "`sight.chase_radius`.*larger"),
        ({"awareness.model": 1}, InputError, "awareness.model"),
        ({0: 90}, TypeError, "a key should be text"),
        ([90, 2], InputError, "expected 3 values"),
        ([90, 2, math.inf], InputError, "`move.chase_speed` cannot be inf"),
        ({90, 2, 4}, TypeError, "but got a set"),
        ("abc", TypeError, "but got a str"),
        (90, TypeError, "one number for each gene"),
    ],
)
def test_a_bad_value_is_named(values, kind, phrase):
    with pytest.raises(kind, match=phrase):
        Experiment.load("experiment.yaml").evaluate(values, episodes=1)


@pytest.mark.parametrize(
    ("method", "options", "kind", "phrase"),
    [
        ("evaluate", {"episodes": 0}, InputError, "`episodes` cannot be 0"),
        ("evaluate", {"episodes": 1.5}, TypeError, "whole number"),
        ("evaluate", {"seed": -1}, InputError, "`seed` cannot be -1"),
        ("evaluate", {"seed": 2**64}, InputError, "`seed` cannot be"),
        ("tune", {"budget": 1}, InputError, "budget"),
        ("tune", {"validation": 0}, InputError, "`validation` cannot be 0"),
        ("tune", {"optimizer": "cmeas"}, InputError, "did you mean `cmaes`"),
        ("tune", {"optimizer": 1}, TypeError, "`optimizer` should be a name"),
        ("tune", {"resume": True}, InputError, "`out=`"),
        ("tune_tiers", {}, InputError, "no tiers"),
    ],
)
def test_a_bad_option_is_named(method, options, kind, phrase):
    with pytest.raises(kind, match=phrase):
        getattr(Experiment.load("experiment.yaml"), method)(**options)


def test_any_kind_of_real_number_is_taken():
    experiment = Experiment.load("experiment.yaml")
    assert experiment.evaluate(iter([Fraction(180, 2), 2, 4.0]), episodes=5) == experiment.evaluate({}, episodes=5)


def test_a_profile_is_not_saved_over_an_input():
    level = Path("yard.yaml").read_text()
    with pytest.raises(InputError, match="would overwrite"):
        Experiment.load("experiment.yaml").save_profile({}, "yard.yaml")
    assert Path("yard.yaml").read_text() == level


def test_a_tuned_profile_that_cannot_be_read_is_no_bar_to_tuning():
    Path("tuned.yaml").write_text("sight: {fov: 400}\n")
    experiment = Experiment.load("experiment.yaml")
    with pytest.raises(InputError, match=r"tuned\.yaml:1"):
        experiment.evaluate()
    assert experiment.tune(validation=10)["tuning"]["genes"][0]["before"] == 90


def test_a_run_of_another_simulator_starts_again_with_a_warning() -> None:
    shutil.copytree(ROOT / "tests/fixtures/format-1/interrupted", "old")
    with pytest.warns(InputWarning) as caught:
        Experiment.load("old/inputs/experiment.yaml").tune(out="old", resume=True)
    assert "starts again from its stored inputs" in str(caught[-1].message)
    assert Path("old/result.json").exists()
