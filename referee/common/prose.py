"""Small helpers for sentences that a player would say."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from referee.common import limits

if TYPE_CHECKING:
    from fractions import Fraction

_MOST_TERMS = 16
_NUMBER_WORDS = (
    *("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)
_GROUPED = re.compile(r"(?<![\d.,])(?:\d\s\d{3}|\d{1,3}\s0\d\d|\d{1,3}[.'’]\d{3})(?![\d.,])")
_NUMBER_WORD = re.compile(rf"\b({'|'.join(_NUMBER_WORDS)})\b", re.IGNORECASE | re.ASCII)


class Term(NamedTuple):
    """One labelled part of a total, so that every total can show its sum."""

    label: str
    value: int
    rule: str = ""

    @property
    def words(self) -> tuple[str, str]:
        """What stands before its number, and what after: `Level 5`, but `3 vs Elf` and `3 from Boost 1`."""
        if self.label.startswith(("vs ", "to ", "if ", "for ")):
            return "", f" {self.label}"
        return ("", f" from {self.label}") if self.label[-1:].isdigit() else (f"{self.label} ", "")


def total(terms: Iterable[Term]) -> int:
    return sum(term.value for term in terms)


def shortened(terms: Sequence[Term]) -> Sequence[Term]:
    """The same total, with the tail of a very long sum as one term."""
    if len(terms) <= _MOST_TERMS:
        return terms
    shown, rest = terms[: _MOST_TERMS - 1], terms[_MOST_TERMS - 1 :]
    return [*shown, Term(f"{len(rest):,} others", total(rest))]


def bounded(text: str) -> str:
    return text if len(text) <= limits.ANSWER else f"{text[: limits.ANSWER - 1]}…"


def spell_sum(terms: Sequence[Term]) -> str:
    """`Level 5 + gear 7 − Stiff 1`."""
    parts = []
    for term in shortened(terms):
        before, after = term.words
        parts.append(f"{'−' if term.value < 0 else '+'} {before}{abs(term.value)}{after}")
    return " ".join(parts).removeprefix("+ ") or "nothing"


def total_with_sum(terms: Sequence[Term]) -> str:
    """`12 (Level 5 + gear 7)`, or the bare number if it has no parts."""
    return f"{total(terms)} ({spell_sum(terms)})" if len(terms) > 1 else str(total(terms))


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def in_digits(text: str) -> str:
    """Cards spell small numbers out."""
    return _NUMBER_WORD.sub(lambda word: str(_NUMBER_WORDS.index(word[0].lower()) + 1), text)


def without_grouping(text: str) -> str:
    """`1 000`, `1.200` and `10'000` are each one number. `300 400` stays two."""
    return _GROUPED.sub(lambda number: re.sub(r"\D", "", number[0]), text)


def counted(text: str) -> str:
    """`a walker` is `1 walker` too."""
    return " ".join("1" if word.lower() in ("a", "an") else word for word in in_digits(text).split())


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(words: Iterable[object], last: str = "and") -> str:
    """`Ann, Bob and Cy`."""
    *head, tail = [str(word) for word in words] or ["nobody"]
    return f"{', '.join(head)} {last} {tail}" if head else tail


def percent(chance: "Fraction") -> str:
    """Rounded, but never to a certainty that isn't one."""
    rounded = round(chance * 100)
    if 0 < chance < 1 and rounded in (0, 100):
        return "<1%" if rounded == 0 else ">99%"
    return f"{rounded}%"


def leaders(scores: Mapping[str, int]) -> tuple[list[str], int]:
    """All who share the highest score, and that score."""
    most = max(scores.values())
    return [name for name, score in scores.items() if score == most], most
