"""JSON Merge Patch (RFC 7386). Null means absent, so a view never holds one."""

from operator import is_

from orjson import OPT_SORT_KEYS, dumps

from protocol.ids import Json


def diff(old: Json, new: Json) -> Json:
    """The patch that turns `old` into `new`, with its keys in order."""
    patch: Json = {}
    for key in old.keys() - new.keys():
        if old[key] is not None:
            patch[key] = None
    for key, value in new.items():
        before = old.get(key)
        if before is value:
            continue
        if type(value) is dict:
            if type(before) is not dict:
                patch[key] = diff({}, value)
            elif _differ(before, value) and (inner := diff(before, value)):
                patch[key] = inner
        elif type(value) is list:
            if _differ(before, value):
                patch[key] = value
        elif before != value or type(before) is not type(value):
            patch[key] = value
    return dict(sorted(patch.items())) if len(patch) > 1 else patch


def _differ(old: object, new: object) -> bool:
    """Python takes 0 for False and 1 for True, so equal containers are compared as JSON too."""
    if old is new:
        return False
    if old != new:
        return True
    if type(old) is list and type(new) is list and all(map(is_, old, new)):
        return False
    # Sorting is slower, and is needed only if the keys have changed places.
    if dumps(old) == dumps(new):
        return False
    return dumps(old, option=OPT_SORT_KEYS) != dumps(new, option=OPT_SORT_KEYS)


def merge(target: Json, patch: Json) -> None:
    """Apply a patch in place. The target never comes to share an object with the patch."""
    for key, value in patch.items():
        if value is None:
            target.pop(key, None)
        elif type(value) is dict:
            if type(target.get(key)) is not dict:
                target[key] = {}
            merge(target[key], value)
        else:
            target[key] = value
