"""Dask on 127.0.0.1 alone. As a program it is a scheduler, or given a scheduler's address, a worker.

Dask finds a machine's address by aiming a UDP socket at a host, by default a public one. Every address here is
explicit, and importing this module also replaces that look-up with one that opens no socket.
"""

import asyncio
import sys

import distributed
import distributed.utils

HOST = "127.0.0.1"


def own_address(host, port, family):
    assert host == HOST, f"Dask looked for a route to {host}"
    return HOST


assert hasattr(distributed.utils, "_get_ip")
distributed.utils._get_ip = own_address


WHERE = {"host": HOST, "port": 0, "dashboard": False, "dashboard_address": f"{HOST}:0"}


async def serve(*scheduler):
    node = distributed.Worker(*scheduler, nthreads=1, **WHERE) if scheduler else distributed.Scheduler(**WHERE)
    async with node:
        print(node.address, flush=True)
        await node.finished()


if __name__ == "__main__":
    asyncio.run(serve(*sys.argv[1:]))
