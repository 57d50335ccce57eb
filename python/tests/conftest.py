import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PROGRAM = Path(os.environ.get("GUARDTUNE", ROOT / "target/debug/guardtune")).resolve()

EXPERIMENT = """\
profile: guard.yaml
tuned: tuned.yaml
levels: [yard.yaml]
intruders: {rusher: {}, cautious: {}}
genes:
  sight.fov: {min: 40, max: 150, step: 1}
  awareness.gain: {min: 0.4, max: 6}
  move.chase_speed: {min: 3, max: 5.5, step: 0.05}
targets:
  - {metric: catch_rate, intruder: rusher, min: 0.3, max: 0.6}
  - {metric: timeout_rate, max: 0.5}
sim: {time_limit: 30}
tuning: {budget: 3000, population: 8}
"""

YARD = """\
grid: |
  ######################
  #....................#
  #...##.......##......#
  #...##..,,,..##......#
  #.......,,,..........#
  #....................#
  ######################
guards:
  - {route: [[7, 1], [17, 1], [17, 5], [7, 5]]}
intruder: {starts: [[1, 3]], goals: [[20, 3]]}
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """A small experiment, in the working folder."""
    folder = tmp_path / "project"
    folder.mkdir()
    monkeypatch.chdir(folder)
    Path("experiment.yaml").write_text(EXPERIMENT)
    Path("yard.yaml").write_text(YARD)
    Path("guard.yaml").write_text("sight: {fov: 90}\nawareness: {gain: 2}\nmove: {chase_speed: 4}\n")
    return folder


def command(line, code=0):
    """Runs the `guardtune` program."""
    done = subprocess.run([PROGRAM, *line.split()], capture_output=True, text=True, check=False)
    assert done.returncode == code, done.stderr
    return done


def edit(old, new, name="experiment.yaml"):
    text = Path(name).read_text()
    assert old in text
    Path(name).write_text(text.replace(old, new))
