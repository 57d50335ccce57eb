"""All that touches Ray, which is imported only when a cluster is wanted."""

import itertools
import logging
import socket
from collections.abc import Callable, Iterator
from typing import Any, TypeVar
from urllib.parse import urlsplit

from . import _native
from ._errors import Error, InputError

_Key = TypeVar("_Key")

# In seconds.
_PATIENCE = 10
# A task holds its levels, so only so many wait at once. It is enough for an autoscaler to see the demand.
_LEAST_QUEUE = 256
_START_HELP = "help: `ray start --head` prints the address; run this on a node of the cluster, or use ray://HOST:PORT"


class Cluster:
    """A connection to a running cluster. It never starts one."""

    def __init__(self, address: str) -> None:
        endpoint = _endpoint(address)
        try:
            import ray
        except ImportError as error:
            raise Error(
                f"Ray cannot be imported: {error}\n"
                "help: install the package with its `cluster` extra: pip install './python[cluster]'"
            ) from error
        try:
            # Ray itself would keep trying for minutes.
            if endpoint:
                socket.create_connection(endpoint, _PATIENCE).close()
            ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
        except (OSError, RuntimeError, ValueError, ray.exceptions.RayError) as error:
            raise Error(f"cannot join a Ray cluster at {address}: {error}\n{_START_HELP}") from error
        self._ray: Any = ray

    def close(self) -> None:
        """Ends the tasks that are still running."""
        self._ray.shutdown()

    def has_room(self, threads: int) -> bool:
        """Whether any node is large enough for a task."""
        return any(node["Alive"] and node["Resources"].get("CPU", 0) >= threads for node in self._ray.nodes())

    def perform(
        self, tasks: Iterator[tuple[_Key, bytes]], threads: int, retries: int
    ) -> Iterator[tuple[_Key, bytes | Error]]:
        """Each task's result or the reason why it has none, in the order in which they end."""
        ray = self._ray
        remote = ray.remote(num_cpus=threads, max_retries=retries)(_worker())
        pending: dict[object, _Key] = {}
        while True:
            queue = max(_LEAST_QUEUE, 2 * int(ray.cluster_resources().get("CPU", 0)))
            for key, task in itertools.islice(tasks, max(0, queue - len(pending))):
                pending[remote.remote(task, threads)] = key
            if not pending:
                return
            [ended], _ = ray.wait(list(pending))
            try:
                answer: bytes | str = ray.get(ended)
            except (ray.exceptions.WorkerCrashedError, ray.exceptions.NodeDiedError):
                answer = f"its worker was lost, and `--retries {retries}` allows no more attempts"
            except ray.exceptions.RayError as error:
                answer = str(error)
            yield pending.pop(ended), answer if isinstance(answer, bytes) else Error(answer)


def _endpoint(address: str) -> tuple[str, int] | None:
    """The host and the port, unless Ray is to find them."""
    if address == "auto":
        return None
    try:
        parts = urlsplit("//" + address.removeprefix("ray://"))
        if parts.hostname and parts.port and not parts.path:
            return parts.hostname, parts.port
    except ValueError:
        pass
    raise InputError(f"{address!r} is not the address of a cluster\nhelp: write HOST:PORT, ray://HOST:PORT or auto")


def _worker() -> Callable[[bytes, int], bytes | str]:
    """What a node does with a task: it gives the result, or says what went wrong."""
    wanted = (_native.VERSION, _native.SIM_VERSION)

    # A nested function is sent whole, not by name, so it runs whatever the node has installed.
    def guardtune_run(task: bytes, threads: int) -> bytes | str:
        import importlib
        import platform

        node, fix = platform.node(), f"help: install guardtune {wanted[0]} on every node"
        try:
            native = importlib.import_module("guardtune._native")
        except ImportError as error:
            return f"the node {node} cannot import guardtune: {error}\n{fix}"
        found = (native.VERSION, native.SIM_VERSION)
        if found != wanted:
            theirs, ours = (f"{version} (simulation {sim})" for version, sim in (found, wanted))
            return f"the node {node} is refused: it has guardtune {theirs}, and this is {ours}\n{fix}"
        try:
            return bytes(native.perform_task(task, threads))
        except importlib.import_module("guardtune").Error as error:
            return str(error)

    return guardtune_run
