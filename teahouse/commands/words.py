"""`teahouse words`."""

import sys
from pathlib import Path

from teahouse.registry.ghost import host_pairs


def command(file: Path, /, *more: Path) -> None:
    """Print the pairs that `serve --words` would read from some word lists.

    Parameters
    ----------
    file
        A word list for Catch the Ghost: text, CSV or .xlsx.
    more
        More lists.
    """
    pairs = host_pairs((file, *more))
    for pair in pairs:
        clues = sum(map(len, (*pair.clues, pair.shared)))
        print(" / ".join(pair.words) + (f"  (clues: {clues})" if clues else ""))
    print(f"Pairs: {len(pairs)}.", file=sys.stderr)
