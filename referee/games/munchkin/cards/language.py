"""Reading effects in the language in which they are recorded."""

import re

from referee.common import limits
from referee.games.munchkin.cards.model import (
    CHARACTER,
    SLOTS,
    Count,
    Cursed,
    Death,
    Do,
    Each,
    Effect,
    Effects,
    Either,
    If,
    Levels,
    Lose,
    OnRoll,
    Range,
    Say,
    SetLevel,
    Step,
    has_two_sides,
    is_sound,
)
from referee.language.names import fold

END_MARKS = ".!?"
_NUMBER = r"[1-9][0-9]{0,3}"
_TRAIT = r"""(?:[^\W\d_][\w'-]*|"[\w' -]*\w")"""
_TRAITS = rf"{_TRAIT}(?:/{_TRAIT})*"
_SAY = re.compile(r"(?:^|(?<=[:,])|(?<= and)|(?<= or)|(?<= else))\s*say\s+(?=\S)", re.IGNORECASE)
_SAID = "say"  # stands for a step's reminder while the rest is read
_COUNTED = {"item": "item", "items": "item", "big": "big", "small": "small"}
_COUNTED |= {word: what for what, plural in CHARACTER.items() for word in (what, plural)}


class NotUnderstood(Exception):
    pass


def read_language(text: str) -> list[Step] | None:
    """None unless all of the text is in the language."""
    if any(mark in text for mark in END_MARKS):
        return None
    try:
        steps = [read_step(part.strip()) for part in text.split(";") if part.strip()]
    except NotUnderstood:
        return None
    return steps if sum(map(has_two_sides, steps)) <= 1 else None


def read_step(text: str) -> Step:
    said = ""
    if found := _SAY.search(text):
        text, said = f"{text[: found.start()]} {_SAID}", " ".join(text[found.end() :].split())
    step = _step(" ".join(fold(text).split()), said)
    if not is_sound(step):
        raise NotUnderstood
    return step


def _step(text: str, said: str) -> Step:
    if found := re.fullmatch(rf"if ({_TRAITS}) ?: ?(.+)", text):
        first, _, second = found[2].partition(" else ")
        return If(_traits(found[1]), _effects(first, said), _effects(second, said) if second else ())
    if found := re.fullmatch(rf"each ({_TRAITS}) ?: ?(.+)", text):
        return Each(_traits(found[1]), _effects(found[2], said))
    if text.startswith("roll "):
        parts = re.split(r", ?(?=[0-9](?:-[0-9])? ?:)", text.removeprefix("roll "))
        return OnRoll(tuple(_range(part, said) for part in parts))
    if found := re.fullmatch(r"(.+?) (or|else) (.+)", text):
        return Either("or" if found[2] == "or" else "else", _effects(found[1], said), _effects(found[3], said))
    return Do(_effects(text, said))


def _traits(text: str) -> tuple[str, ...]:
    return tuple(name.strip('"').strip() for name in text.split("/"))


def _range(text: str, said: str) -> Range:
    if not (found := re.fullmatch(r"([0-9])(?:-([0-9]))? ?: ?(.+)", text)):
        raise NotUnderstood
    return Range(int(found[1]), int(found[2] or found[1]), _effects(found[3], said))


def _effects(text: str, said: str) -> Effects:
    return tuple(Say(said) if part == _SAID and said else _effect(part) for part in text.split(" and "))


def _effect(text: str) -> Effect:
    if text == "die":
        return Death()
    if found := re.fullmatch(rf"(lose|gain) ({_NUMBER}|die) levels?", text):
        return Levels("lose" if found[1] == "lose" else "gain", count_in(found[2]))
    if found := re.fullmatch(rf"level ({_NUMBER}|lowest)", text):
        return SetLevel("lowest" if found[1] == "lowest" else int(found[1]))
    if text.split()[:1] == ["curse"]:
        return _curse(text.split()[1:])
    if text.startswith("lose "):
        return _loss(text.removeprefix("lose "))
    raise NotUnderstood


def _loss(text: str) -> Lose:
    if text in SLOTS or text in CHARACTER or text == "best":
        return Lose(text)
    if found := re.fullmatch(r"([1-9][0-9]{0,2},[0-9]{3}|[1-9][0-9]{0,4})g", text):
        return gold_loss(int(found[1].replace(",", "")))
    if (found := re.fullmatch(rf"({_NUMBER}|die|all) (\w+)", text)) and found[2] in _COUNTED:
        return Lose(_COUNTED[found[2]], count_in(found[1]))
    raise NotUnderstood


def gold_loss(gold: int) -> Lose:
    if not 0 < gold <= limits.GOLD:
        raise NotUnderstood
    return Lose("gold", gold)


def count_in(word: str) -> Count:
    if word == "die":
        return "die"
    return "all" if word == "all" else int(word)


def _curse(words: list[str]) -> Cursed:
    given: dict[str, int] = {}
    for word in words:
        found = re.fullmatch(r"(run)?([+-][0-9]{1,4})|next", word)
        if not found or (key := found[1] or ("bonus" if found[2] else "next")) in given:
            raise NotUnderstood
        given[key] = int(found[2] or 1)
    return Cursed(given.get("bonus", 0), given.get("run", 0), "next" in given)
