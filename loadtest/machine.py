"""What the load test needs from the machine, and what it should say about it."""

import os
import platform
import resource
from contextlib import suppress
from pathlib import Path

import psutil

_PLENTY = 2**20


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def describe_machine() -> str:
    system = f"{platform.system()} {platform.machine()}"
    return f"{cores()} cores, {system}, Python {platform.python_version()}"


def raise_descriptor_limit() -> int:
    """As far as it will go, for this process and those that it starts."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _PLENTY if hard == resource.RLIM_INFINITY else hard
    # macOS refuses figures below the hard limit that it reports.
    while wanted > soft:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            return wanted
        wanted //= 2
    return soft


def filesystem_of(path: Path) -> str | None:
    """Its type, such as ext4."""
    path = path.resolve()
    mounts = [m for m in psutil.disk_partitions(all=True) if path.is_relative_to(m.mountpoint)]
    # Of two mounts on one point, the later hides the earlier.
    return max(reversed(mounts), key=lambda m: len(m.mountpoint)).fstype if mounts else None
