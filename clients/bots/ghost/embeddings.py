"""An embedding model, run outside the event loop and shared by every table of a process."""

import os
from collections import OrderedDict
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import TypeAlias

import numpy as np
import trio
from numpy.typing import NDArray

from protocol.errors import Failure

Vectors: TypeAlias = NDArray[np.float32]
Encode: TypeAlias = Callable[[Sequence[str]], Vectors]
"""Gives a row of length 1 for each text. It blocks."""

_LINES_IN_A_TURN = 4
"""A turn cannot be cut short, so this bounds how long one table can keep another waiting."""
_MOST_CACHED = 10_000


def load_model(name: str) -> Encode:
    """From a folder, or from the Hugging Face hub. No code that comes with a model is run."""
    # Workers are forked after this, and a pool of threads does not survive a fork.
    os.environ["TOKENIZERS_PARALLELISM"] = "false"
    import torch
    from sentence_transformers import SentenceTransformer
    from transformers.utils.logging import disable_progress_bar

    torch.set_num_threads(1)
    disable_progress_bar()
    folder = Path(name).expanduser()
    try:
        model = SentenceTransformer(str(folder) if folder.is_dir() else name, device="cpu")
    except Exception as error:  # The hub, the disk and each of a model's files have their own.
        cause = str(error).strip().partition("\n")[0]
        raise Failure(f"--embeddings: cannot load {name} as a folder or a model: {cause}") from None

    def encode(texts: Sequence[str]) -> Vectors:
        rows = model.encode(list(texts), normalize_embeddings=True, show_progress_bar=False)
        return np.asarray(rows, np.float32)

    return encode


class Embeddings:
    """Owns a cache of vectors. `turn` waits until the caller's table may use the model."""

    def __init__(
        self, encode: Encode, turn: Callable[[], AbstractAsyncContextManager[None]]
    ) -> None:
        self._encode = encode
        self._turn = turn
        self._cache: OrderedDict[str, Vectors] = OrderedDict()

    async def of(self, texts: Sequence[str]) -> Vectors:
        found: dict[str, Vectors] = {}
        while self._missing(texts, found):
            async with self._turn():
                # The other bots at this table want the same lines, and may have got them by now.
                if batch := self._missing(texts, found)[:_LINES_IN_A_TURN]:
                    rows = await trio.to_thread.run_sync(self._encode, batch)
                    self._cache.update(zip(batch, rows, strict=True))
                    found.update(zip(batch, rows, strict=True))
            while len(self._cache) > _MOST_CACHED:
                self._cache.popitem(last=False)
        return np.array([found[text] for text in texts], np.float32)

    def _missing(self, texts: Sequence[str], found: dict[str, Vectors]) -> list[str]:
        """Add what is cached to `found`, and return the rest."""
        for text in texts:
            if text not in found and text in self._cache:
                self._cache.move_to_end(text)
                found[text] = self._cache[text]
        return [text for text in dict.fromkeys(texts) if text not in found]
