"""What a table's creator may choose."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from attrs import field, frozen, make_class

from actors.games.sanguosha.library import Source
from actors.games.sanguosha.shipped import STANDARD
from protocol.codec.marks import About, Limit, Titles
from protocol.text import Label

_PACKAGES = About(
    Label("Packages", "扩展包"),
    Label("The core, with Slash, Dodge and Peach, is always in.", "基本牌（杀、闪、桃）总会加入。"),
)


@frozen
class Options:
    packages: tuple[str, ...] = STANDARD
    sources: Annotated[
        tuple[Source, ...], Limit(0, 64), About(Label("Filled in by the server", "由服务器填写"))
    ] = ()


def options_among(packages: Mapping[str, Label]) -> type[Options]:
    """A subclass whose schema lists exactly the packages that a server has, with their names."""
    choices: Any = tuple[Literal[tuple(packages)], ...]  # type: ignore[misc]
    titles = Titles(tuple(packages.items()))
    chosen = field(default=STANDARD, type=Annotated[choices, Limit(0, 64), _PACKAGES, titles])  # type: ignore[call-overload]
    return make_class("Options", {"packages": chosen}, (Options,), frozen=True, slots=True)
