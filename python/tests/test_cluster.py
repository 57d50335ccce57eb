"""A study on a Ray cluster that the tests start on loopback."""

import contextlib
import os
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
import pytest
from conftest import command

STUDY = """\
experiments: [experiment.yaml]
seeds: 3
convergence_episodes: 20
variants:
  ga: {tuning: {optimizer: ga, validation: 100, analyze: false}}
  random: {tuning: {optimizer: random, validation: 100, analyze: false}}
"""
PATIENCE = 180


@pytest.fixture(autouse=True)
def study(project):
    Path("study.yaml").write_text(STUDY)


@pytest.fixture(scope="module")
def environment():
    # pytest's own folders are too long for the path of a Unix socket.
    with tempfile.TemporaryDirectory(dir="/tmp", ignore_cleanup_errors=True) as home:
        ours = {
            "HOME": home,
            "RAY_TMPDIR": home,
            "RAY_AUTH_MODE": "token",
            "RAY_AUTH_TOKEN": secrets.token_hex(),
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
            "RAY_USAGE_STATS_ENABLED": "0",
        }
        is_kept = lambda name: not name.startswith("RAY_") and not name.lower().endswith("_proxy")  # noqa: E731
        yield {name: value for name, value in os.environ.items() if is_kept(name)} | ours


def until(find):
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


def kill(processes):
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.kill()


class Node:
    """It works in a folder of its own, so the study's paths mean nothing to it."""

    def __init__(self, environment, cpus, head=None):
        folder = Path(tempfile.mkdtemp(dir=environment["HOME"]))
        words = [sys.executable, Path(__file__).with_name("ray_node.py"), folder, str(cpus)]
        words += [head.address] if head else []
        self.process = psutil.Popen(words, stdin=subprocess.PIPE, cwd=folder, env=environment)
        until(lambda: (folder / "address").exists() or self.process.poll() is not None)
        self.address = (folder / "address").read_text()

    def family(self):
        return [self.process, *self.process.children(recursive=True)] if self.process.poll() is None else []

    def busy_workers(self):
        def is_busy(process):
            with contextlib.suppress(psutil.Error):
                return "guardtune_run" in " ".join(process.cmdline())

        return list(filter(is_busy, self.family()))

    def close(self):
        kill(self.family())
        self.process.communicate()


@pytest.fixture(scope="module")
def head(environment):
    with contextlib.closing(Node(environment, 1)) as node:
        assert node.address.startswith("127.0.0.1:")
        yield node


@contextlib.contextmanager
def started(environment, address, *flags):
    words = [sys.executable, "-m", "guardtune.cluster", "study.yaml", "--out", "far", "--address", address, *flags]
    with Path("log").open("w") as log, subprocess.Popen(words, stdout=log, stderr=log, env=environment) as driver:
        try:
            yield driver
        finally:
            driver.kill()


def log():
    return Path("log").read_text()


def finish(driver, code):
    assert driver.wait(PATIENCE) == code, log()
    assert "Traceback" not in log()
    return log()


def run(environment, address, code, *flags):
    with started(environment, address, *flags) as driver:
        return finish(driver, code)


def assert_equals_a_local_study():
    command("study study.yaml --out near")
    assert len(Path("near/runs.csv").read_text().splitlines()) == 1 + 6
    files = [path.relative_to("near") for path in Path("near").rglob("*") if path.is_file()]
    assert [name for name in files if Path("near", name).read_bytes() != Path("far", name).read_bytes()] == []


def test_a_node_killed_midway_changes_no_byte(environment, head):
    with contextlib.closing(Node(environment, 1, head)) as second, started(environment, head.address) as driver:
        # Stopped in the middle of a run, it holds that run until it is killed.
        until(second.busy_workers)[0].suspend()
        until(lambda: "2 of 6 done" in log())
        assert driver.poll() is None
        second.close()
        assert "6 of 6 done" in finish(driver, 0)
    assert_equals_a_local_study()


def test_a_failed_run_loses_no_other_and_alone_is_done_again(environment, head):
    with started(environment, head.address, "--retries", "0") as driver:
        kill(until(head.busy_workers))
        printed = finish(driver, 3)
    assert "its worker was lost" in printed
    assert "error: 1 of 6 runs failed" in printed
    assert len(Path("far/runs.csv").read_text().splitlines()) == 1 + 5

    assert "1 of 6 runs to do" in run(environment, head.address, 0)
    assert_equals_a_local_study()
    assert "0 of 6 runs to do" in run(environment, head.address, 0)


def test_a_node_with_another_version_is_refused(environment, head, tmp_path):
    (tmp_path / "guardtune").mkdir()
    (tmp_path / "guardtune/__init__.py").touch()
    (tmp_path / "guardtune/_native.py").write_text("VERSION, SIM_VERSION = '0.0.1', 1\n")
    # Only this node has the two cores that a run asks for.
    with contextlib.closing(Node(environment | {"PYTHONPATH": str(tmp_path)}, 2, head)):
        printed = run(environment, head.address, 3, "--threads", "2")
    assert "is refused: it has guardtune 0.0.1 (simulation 1)" in printed
    assert "error: 6 of 6 runs failed" in printed


def test_an_address_that_does_not_answer_is_named(environment):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unheard.getsockname()[1]}"
        assert f"error: cannot join a Ray cluster at {address}" in run(environment, address, 3)


@pytest.mark.parametrize("address", ["", "local", "127.0.0.1", "127.0.0.1:port", "http://127.0.0.1:1"])
def test_what_is_no_address_is_refused(environment, address):
    assert "is not the address of a cluster" in run(environment, address, 2)


def test_without_ray_the_extra_is_named(environment, tmp_path):
    (tmp_path / "ray.py").write_text("raise ModuleNotFoundError(\"No module named 'ray'\")\n")
    assert "./python[cluster]" in run(environment | {"PYTHONPATH": str(tmp_path)}, "auto", 3)


def test_a_bad_study_gets_the_commands_message(environment):
    Path("study.yaml").write_text(STUDY.replace("seeds", "sedes"))
    assert run(environment, "auto", 2) == command("study study.yaml --out near", 2).stderr
