"""Whether a person could take one name for another, or for none."""

import unicodedata
from functools import lru_cache


@lru_cache(maxsize=1024)
def name_keys(name: str) -> frozenset[str]:
    """Two names look alike if they share a key.

    There may be two, since a capital I is both the twin of `l` and the capital of `i`.
    """
    # It is slow to import, and most commands compare no names.
    from disarm import skeleton_key

    return frozenset(skeleton_key(form, digit_policy="tr39") for form in (name, name.casefold()))


def look_alike(first: str, second: str) -> bool:
    return not name_keys(first).isdisjoint(name_keys(second))


def is_blank(name: str) -> bool:
    """Whether it has only spaces, fillers, invisible characters and accents on nothing."""
    return all(unicodedata.category(char)[0] in "CMZ" for key in name_keys(name) for char in key)
