"""Long calls let other threads run, stop for Ctrl-C, and work in a forked process."""

import multiprocessing
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from guardtune import Experiment

# The thread that sends Ctrl-C needs the GIL, and by then the main thread is in a call that would last for days. With
# so long a switch interval, the main thread gives the GIL up only when that call does.
INTERRUPTED = """
import os, signal, sys, threading, time
from guardtune import Experiment

def interrupt():
    calling.wait()
    time.sleep(0.2)
    os.kill(os.getpid(), signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
experiment, calling = Experiment.load("experiment.yaml", threads=1), threading.Event()
threading.Thread(target=interrupt).start()
sys.setswitchinterval(1000)
calling.set()
experiment.{call}
"""


def interrupt(call):
    script = INTERRUPTED.format(call=call)
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=120, check=False)
    assert done.returncode == -signal.SIGINT
    assert done.stderr.endswith("KeyboardInterrupt\n")
    assert "self._native." in done.stderr


@pytest.mark.parametrize("call", ["evaluate(episodes=10**9)", "tune(validation=10**7)"])
def test_another_thread_can_interrupt_a_call(call):
    interrupt(call)


def test_an_interrupted_run_goes_on_from_its_folder():
    interrupt("tune(budget=20000, validation=50, out='run')")
    assert Path("run/checkpoint.json").exists()
    assert not Path("run/result.json").exists()
    experiment = Experiment.load("experiment.yaml")
    assert experiment.tune(budget=20000, validation=50, out="run", resume=True) == experiment.tune(
        budget=20000, validation=50
    )


def signature(seed):
    return Experiment.load("experiment.yaml").evaluate(episodes=20, seed=seed)["signature"]


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_process_forked_after_a_call_can_make_its_own():
    here = [signature(1), signature(2)]
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(signature, [1, 2]).get(timeout=120) == here
