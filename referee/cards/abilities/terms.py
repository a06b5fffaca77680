"""A game's effects or conditions. Each is declared once, with how it is recorded, told and carried out."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from referee.common.errors import Invalid

F = TypeVar("F", bound=Callable[..., Any])
_NAMED = re.compile(r"(\[[^\]]*\])")


class Term(NamedTuple, Generic[F]):
    pattern: str
    told: str | Callable[..., str]  # a format, or a function, of the pattern's groups
    function: F
    tags: frozenset[str]


class Found(NamedTuple, Generic[F]):
    term: Term[F]
    values: tuple[str, ...]

    @property
    def in_words(self) -> str:
        told = self.term.told
        return told.format(*self.values) if isinstance(told, str) else told(*self.values)


class Terms(Generic[F]):
    def __init__(self, what: str) -> None:
        self._what = what
        self._terms: list[Term[F]] = []
        self.get = lru_cache(maxsize=1024)(self._get)

    def add(self, pattern: str, told: str | Callable[..., str], *tags: str) -> Callable[[F], F]:
        def declare(function: F) -> F:
            self._terms.append(Term(pattern, told, function, frozenset(tags)))
            self.get.cache_clear()
            return function

        return declare

    def _get(self, words: str) -> Found[F] | None:
        for term in self._terms:
            may_fit = term.pattern[:3] == words[:3] or not term.pattern[:3].isalpha()  # so most are never compiled
            if may_fit and (found := re.fullmatch(term.pattern, words)):
                return Found(term, found.groups(""))
        return None

    def __getitem__(self, words: str) -> Found[F]:
        if found := self.get(words):
            return found
        raise Invalid(f"“{words}” is no {self._what} that the referee knows.")


def in_small_letters(words: str) -> str:
    """But for the names in square brackets."""
    return "".join(part if part.startswith("[") else part.lower() for part in _NAMED.split(words))
