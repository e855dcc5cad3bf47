"""What is checked, and what was found."""

from enum import StrEnum, auto
from textwrap import indent
from typing import Literal

from attrs import frozen

from protocol.text import printable


class Check(StrEnum):
    RULES = auto()
    ENDS = auto()
    PROMPTS = auto()
    ANSWERS = auto()
    VIEWS = auto()
    SCHEMAS = auto()
    TASK_ORDER = auto()
    HASH_SEED = auto()
    RECOVERY = auto()
    CHECKPOINTS = auto()
    SECRETS = auto()


CLAIMS = {
    Check.RULES: "The rules never raise, stall or hang",
    Check.ENDS: "Games end",
    Check.PROMPTS: "Prompts are well formed",
    Check.ANSWERS: "No answer that fits its form is refused",
    Check.VIEWS: "Patches add up to the view, which holds no null",
    Check.SCHEMAS: "Views and events fit their declared types",
    Check.TASK_ORDER: "The same inputs give the same output in any task order",
    Check.HASH_SEED: "The same inputs give the same output under any PYTHONHASHSEED",
    Check.RECOVERY: "Recovery from any step continues identically",
    Check.CHECKPOINTS: "Resuming from any checkpoint gives the same frames",
    Check.SECRETS: "Changing a secret changes nothing for those who may not know it",
}


class Fault(Exception):
    """The game has failed a check."""

    def __init__(self, check: Check, text: str) -> None:
        super().__init__(text)
        self.check = check


@frozen
class Verdict:
    """`detail` is the first fault, or how much was tested, or why nothing was."""

    status: Literal["passed", "failed", "untested"]
    detail: str


@frozen
class Report:
    game: str
    verdicts: dict[Check, Verdict]

    @property
    def failed(self) -> list[Check]:
        return [check for check, verdict in self.verdicts.items() if verdict.status == "failed"]

    @property
    def complaint(self) -> str:
        return f"{self.game} fails: {', '.join(self.failed)}"

    def __str__(self) -> str:
        return "\n".join(
            f"{verdict.status:9}{CLAIMS[check]}\n{indent(verdict.detail, ' ' * 9)}"
            for check, verdict in self.verdicts.items()
        )


def contrast(first: bytes, second: bytes, names: tuple[str, str]) -> str:
    """Two lines that show where two encodings first differ."""
    texts = first.decode(), second.decode()
    pairs = enumerate(zip(*texts, strict=False))
    parting = next((at for at, (a, b) in pairs if a != b), min(map(len, texts)))
    start = max(0, parting - 70)
    width = max(map(len, names)) + 2
    return "".join(
        f"\n  {name + ':':{width}}{'…' if start else ''}"
        f"{printable(text[start : start + 150]) or '(nothing)'}"
        f"{'…' if len(text) > start + 150 else ''}"
        for name, text in zip(names, texts, strict=True)
    )
