"""Spreads a study's runs over a Ray cluster: `python -m guardtune.cluster STUDY --address ADDRESS`."""

import argparse
import sys
from collections.abc import Callable
from contextlib import closing

from . import _native, _ray
from ._errors import Error, InputError

__all__: list[str] = []

_EXIT_CODES = "Exit codes: 0 done, 2 bad input, 3 a run or the cluster failed, 130 interrupted."


def _count(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"write a number from {least} to {most}")
        return int(text)

    return parse


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m guardtune.cluster",
        description="Do a study's missing runs on a Ray cluster, and write what `guardtune study` writes.",
        epilog=_EXIT_CODES,
    )
    add = parser.add_argument
    add("study", metavar="STUDY", help="the study's YAML file")
    add("--address", required=True, help="HOST:PORT of the cluster's head, ray://HOST:PORT, or auto")
    add("--out", metavar="DIR", help="the study's folder, on this machine [default: reports/<study>-study]")
    add("--threads", metavar="N", type=_count(1, 1024), default=1, help="cores for each run [default: 1]")
    add("--retries", metavar="N", type=_count(0, 1000), default=3, help="for a run whose worker is lost [default: 3]")
    return parser.parse_args()


def _note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def _do_runs(study: _native.Study, runs: list[_native.Run], arguments: argparse.Namespace) -> int:
    """Stores each result as it comes, and returns how many runs failed."""
    failed = 0
    with closing(_ray.Cluster(arguments.address)) as cluster:
        if not cluster.has_room(arguments.threads):
            _note(f"waiting for a node with {arguments.threads} or more CPUs to join the cluster")
        tasks = ((run, study.task(run)) for run in runs)
        for ended, (run, answer) in enumerate(cluster.perform(tasks, arguments.threads, arguments.retries), 1):
            try:
                if isinstance(answer, Error):
                    raise answer
                study.store(run, answer)
                _note(f"{ended} of {len(runs)} done: {run}")
            except Error as error:
                failed += 1
                _note(f"{ended} of {len(runs)} failed: {run}: {error}")
    return failed


def _run(arguments: argparse.Namespace) -> None:
    study = _native.Study(arguments.study, arguments.out)
    runs = study.missing()
    for warning in study.warnings + [run.damage for run in runs if run.damage]:
        _note(f"warning: {warning}")
    _note(f"{len(runs)} of {study.size} runs to do in {study.folder}")
    failed = _do_runs(study, runs, arguments) if runs else 0
    if failed < study.size:
        table, report, unused = study.gather()
        if unused:
            _note(f"runs left out, and kept, because their inputs or seeds are no longer the study's: {unused}")
        print(f"{table.rstrip()}\n\nReport: {report}")
    if failed:
        raise Error(f"{failed} of {study.size} runs failed\nhelp: the others are kept; run this again to do only these")


def _main() -> int:
    try:
        _run(_parse_arguments())
    except Error as error:
        _note(f"error: {error}")
        return 2 if isinstance(error, InputError) else 3
    except KeyboardInterrupt:
        _note("interrupted; the finished runs are kept. Run this again to go on.")
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(_main())
