"""The machine's cores, descriptors and filesystems."""

import os
from contextlib import suppress
from pathlib import Path

import psutil

from protocol.errors import Failure

_MOST_DESCRIPTORS = 2**20


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def reserve_cores(count: int) -> set[int]:
    """Keep this process and its children off `count` cores, and return those cores."""
    if not hasattr(os, "sched_getaffinity"):
        raise Failure("--server-cores needs Linux.")
    ours = sorted(os.sched_getaffinity(0))
    if count >= len(ours):
        raise Failure(f"--server-cores must leave one of the {len(ours)} cores for the generator.")
    os.sched_setaffinity(0, ours[count:])
    return set(ours[:count])


def raise_descriptor_limit() -> int:
    """Raise it as far as it will go, for this process and those that it starts."""
    try:
        import resource
    except ImportError:
        # Windows has no such limit on sockets.
        return _MOST_DESCRIPTORS
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _MOST_DESCRIPTORS if hard == resource.RLIM_INFINITY else hard
    # macOS refuses figures below the hard limit that it reports.
    while wanted > soft:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            return wanted
        wanted //= 2
    return soft


def filesystem_of(path: Path) -> str | None:
    """The type of the filesystem that holds `path`, such as ext4."""
    path = path.resolve()
    mounts = [m for m in psutil.disk_partitions(all=True) if path.is_relative_to(m.mountpoint)]
    # Of two mounts on one point, the later hides the earlier.
    return max(reversed(mounts), key=lambda m: len(m.mountpoint)).fstype if mounts else None
