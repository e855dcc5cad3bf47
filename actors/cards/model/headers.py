"""What is known of an ability or a kind of card without the language: all but its effects."""

from collections.abc import Mapping
from typing import Protocol

from protocol.text import Label


class AbilityHeader(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> Label: ...


class KindHeader(AbilityHeader, Protocol):
    @property
    def type(self) -> str: ...
    @property
    def subtypes(self) -> tuple[str, ...]: ...
    @property
    def counts_as(self) -> tuple[str, ...]: ...
    @property
    def keywords(self) -> tuple[str, ...]: ...
    @property
    def numbers(self) -> Mapping[str, int]: ...


class CatalogHeaders(Protocol):
    @property
    def kinds(self) -> Mapping[str, KindHeader]: ...
    def ability(self, name: str) -> AbilityHeader: ...
