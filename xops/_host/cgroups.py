"""The share of the processors that Linux grants a container or a service.

A quota leaves every processor visible, but threads beyond it only get the process throttled.
"""

import math
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath


@cache
def cpu_quota(root: Path = Path("/")) -> int | None:
    """The tightest quota of this process's control groups, rounded up to whole processors."""
    try:
        memberships = (root / "proc/self/cgroup").read_text(errors="replace").splitlines()
    except OSError:
        return None
    quotas = []
    for membership in memberships:
        controllers, _, path = membership.partition(":")[2].partition(":")
        if not controllers:  # version 2
            mounts, files = [""], ["cpu.max"]
        elif "cpu" in controllers.split(","):
            mounts, files = [controllers, "cpu"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]
        else:
            continue
        # A parent's quota binds too, and a container may see its own group as the topmost.
        group = PurePosixPath(path.lstrip("/"))
        for mount in mounts:
            for each in (group, *group.parents):
                folder = root / "sys/fs/cgroup" / mount / each
                with suppress(OSError, ValueError):  # no such group, or a quota of "max"
                    words = " ".join((folder / name).read_text() for name in files).split()
                    quota, period = map(int, words)
                    if quota > 0 and period > 0:
                        quotas.append(math.ceil(quota / period))
    return min(quotas, default=None)
