"""One Ray node that talks to nothing but loopback: `ray_node.py FOLDER CPUS [HEAD]`.

It writes the cluster's address to FOLDER/address, and ends when its standard input does. `ray start` will not do. Even
with no dashboard and no usage statistics it starts an API server, which asks the metadata addresses of three clouds
where it is running.
"""

import os
import sys
from pathlib import Path

from ray._private.node import Node
from ray._private.parameter import RayParams


class QuietNode(Node):
    def start_api_server(self, **_):
        self._webui_url = ""


# Without this, Ray finds its own address by connecting a socket to a public DNS server.
assert os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] == "0"
assert hasattr(Node, "start_api_server")
folder, cpus, head = Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3:]
settings = RayParams(
    node_ip_address="127.0.0.1",
    gcs_address=head[0] if head else None,
    num_cpus=cpus,
    num_gpus=0,
    # A node that finds a TPU asks Google's metadata server about it.
    resources={"TPU": 0},
    object_store_memory=100 << 20,
    include_dashboard=False,
    include_log_monitor=False,
    no_monitor=True,
    node_manager_port=0,
    min_worker_port=0,
    max_worker_port=0,
    dashboard_agent_listen_port=0,
    _system_config=None if head else {"health_check_initial_delay_ms": 0, "health_check_period_ms": 500},
)
node = QuietNode(settings, head=not head)
(folder / "address.new").write_text(node.gcs_address)
(folder / "address.new").rename(folder / "address")
sys.stdin.read()
