"""Small helpers for sentences that a player would say."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple


class Term(NamedTuple):
    """One labelled part of a total, so that every total can show its sum."""

    label: str
    value: int
    rule: str = ""


def total(terms: Iterable[Term]) -> int:
    return sum(term.value for term in terms)


def spell_sum(terms: Iterable[Term]) -> str:
    """`Level 5 + gear 7 − Stiff 1`."""
    text = " ".join(f"{'−' if term.value < 0 else '+'} {term.label} {abs(term.value)}" for term in terms)
    return text.removeprefix("+ ") or "nothing"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(words: Iterable[object], last: str = "and") -> str:
    """`Ann, Bob and Cy`."""
    *head, tail = [str(word) for word in words] or ["nobody"]
    return f"{', '.join(head)} {last} {tail}" if head else tail


def percent(chance: Fraction) -> str:
    """Rounded, but never to a certainty that isn't one."""
    rounded = round(chance * 100)
    if 0 < chance < 1 and rounded in (0, 100):
        return "<1%" if rounded == 0 else ">99%"
    return f"{rounded}%"
