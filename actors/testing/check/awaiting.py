"""Finds a forgotten `await`, with which a part of the rules is skipped and nothing is raised."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from inspect import iscoroutine
from warnings import WarningMessage, catch_warnings, simplefilter, warn_explicit

from actors.table.rules.table import Table
from actors.testing.blame import is_own
from actors.testing.check.report import Check, Fault


@contextmanager
def awaits_checked() -> Iterator[None]:
    """Raises a `Fault` for a call that was never awaited, in place of any that it led to."""
    depth, fault = sys.get_coroutine_origin_tracking_depth(), None
    sys.set_coroutine_origin_tracking_depth(1)
    try:
        with catch_warnings(record=True) as warnings:
            simplefilter("always", RuntimeWarning)
            yield
    except Fault as raised:
        fault = raised
    finally:
        sys.set_coroutine_origin_tracking_depth(depth)
    for each in warnings:
        if not iscoroutine(each.source):
            warn_explicit(each.message, each.category, each.filename, each.lineno)
        elif forgotten := _forgotten(each):
            raise Fault(Check.RULES, forgotten) from fault
    if fault:
        raise fault


def _forgotten(warning: WarningMessage) -> str | None:
    call = warning.source
    # A game plays the same without its checkpoints, so their own check reports those.
    if iscoroutine(call) and call.__qualname__ != Table.checkpoint.__qualname__:
        for file, line, _ in call.cr_origin or ():
            if is_own(file):
                return f"`{call.__name__}` needs `await` ({file}, line {line})."
    return None
