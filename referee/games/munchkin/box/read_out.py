"""A new card in one line, as it is read out: `Bog Troll 10`, `Long Bow +4 2 hands 800 gold`."""

import re
from collections.abc import Callable
from contextlib import suppress

from referee.cards.card import Card
from referee.common.errors import Invalid
from referee.games.munchkin.box.kinds import DOUBLES, KINDS
from referee.games.munchkin.box.monster_text import BAD_STUFF, stated_in
from referee.games.munchkin.effects.model import is_reminder
from referee.games.munchkin.effects.phrasing import TRAITS, traits_in
from referee.games.munchkin.effects.reading import read
from referee.games.munchkin.effects.sentences import sentences_in
from referee.games.munchkin.meddling import usual_treasure
from referee.games.munchkin.options import Part
from referee.games.munchkin.state import MunchkinTable
from referee.language.reader import without_usage
from referee.language.words import Word, quoted, split

_SAME_AS: dict[str, str | Callable[[re.Match[str]], str]] = {
    r"no value|(?:to |for )?either side|bad stuff$": "",
    r"(?:will not|won't) (?:pursue|chase) (?:anyone )?(?:of )?level ([0-9]+) or (?:below|lower|less)": r"spares=\1",
    r"(?:usable )?once only|usable once|one[- ]shot|potion": "once",
    r"([+-][0-9]+) (?:to|on) (?:the |a )?monster(?:'s level)?": r"\1 enhancer",
    r"([+-][0-9]+) (?:against|vs|versus) (TRAITS)": lambda found: f"{'/'.join(traits_in(found[2].lower()))}{found[1]}",
    r"not usable by (TRAITS)|no (TRAITS)": lambda found: f"not={traits_in(found[0].lower())[0]}",
    r"(?:usable by )?(TRAITS) only|usable by (TRAITS)": lambda found: f"only={traits_in(found[0].lower())[0]}",
    r"(?:in|on|for) your next (?:fight|combat)": "next",
    r"(?:1|one) ?hand(?:ed)?": "1hand",
    r"(?:2|two) ?hand(?:s|ed)?": "2hands",
    r"(head|foot)gear": r"\1",
    r"armour": "armor",
    r"([0-9,]+) ?(?:gold pieces|gold|gp)": r"\1g",
    r"([0-9]+) treasures?": r"treasure=\1",
    r"([+-][0-9]+) treasures?": r"treasure\1",
    r"([0-9]+) levels": r"levels=\1",
    r"level ([0-9]+)": r"\1",
    r"rank ([0-9]+)": r"\1 power",
    r"([+-][0-9]+) bonus": r"\1",
    r"([+-][0-9]+) to run(?: away)?": r"run\1",
    r"([a-z]+) only": r"only=\1",
}
_LEVEL_FIRST = re.compile(
    r"^level ([0-9]+),? ([^\W\d].*?)(?=$|[:,]| [0-9+-]| will not | won't | undead\b| bad stuff)", re.IGNORECASE
)
_UNQUOTED = r'(?=(?:[^"]*"[^"]*")*[^"]*$)'
_TREASURE = re.compile(r"([0-9]+) treasures?")


def name_first(typed: str) -> str:
    """The Level is printed above a monster's name. A Curse may have no name but what it does."""
    if curse := re.fullmatch(r"curse! *([^:]+?)[.!]?", typed, re.IGNORECASE):
        return curse[1] if all(map(is_reminder, read(curse[1]))) else f"{curse[1]}: {curse[1]}"
    return _LEVEL_FIRST.sub(r"\2 \1", typed)


def new_cards(name: str, details: str, table: MunchkinTable) -> list[Card]:
    """Raises `Invalid` if it could be no kind of card."""
    values, said = (*re.split(f":{_UNQUOTED}", details, maxsplit=1), "")[:2]
    said = f"Bad Stuff: {said.strip()}" if values.lower().endswith("bad stuff") else said.strip()
    if not values.strip() and all(map(is_reminder, read(said))) and re.match(r"[+-]?[0-9]", said):
        with suppress(Invalid):
            return new_cards(name, said.rstrip("."), table)
    values = re.sub(rf"\.(?!\S){_UNQUOTED}", ",", re.sub(r"\bvs\.", "vs", values, flags=re.IGNORECASE))
    for pattern, same in _SAME_AS.items():
        whole_words = rf"(?<!\S)(?:{pattern.replace('TRAITS', TRAITS)})(?![^\s,]){_UNQUOTED}"
        values = re.sub(whole_words, same, values, flags=re.IGNORECASE)
    values = re.sub(rf"(?<!\S),+(?!\S){_UNQUOTED}", "", values)  # those of words that have gone
    called = [word.key for word in split(values) if word.key in KINDS]
    words, cards, errors = _priced([word for word in split(values) if word.key not in KINDS]), [], []
    for kind in called[:1] or _likely_kinds(words, table):
        sentences = split(" ".join(_words_for(kind, said))) if said else []
        try:
            cards.append(Card(name, kind, KINDS[kind].read([*_for_kind(kind, words), *sentences], table)))
        except Invalid as error:
            errors.append(without_usage(str(error)))
    if not cards:
        raise Invalid(
            f"{errors[0]} Give just the numbers, as in “Long Bow +4 2 hands 800g”, and other words after a colon."
        )
    return cards


def _words_for(kind: str, said: str) -> list[str]:
    """For what follows the colon. Of a monster's, whatever it doesn't state about itself is its Bad Stuff."""
    if kind != "monster":
        return [f"{'do' if kind == 'instant' else 'text'}={quoted(said)}"]
    words = []
    for sentence in sentences_in(said)[-1:]:
        if treasure := _TREASURE.fullmatch(sentence.tidy):
            words, said = [f"treasure={treasure[1]}"], said[: said.rindex(sentence.words)]
    about, *bad_stuff = BAD_STUFF.split(said, maxsplit=1)
    words += (stated := stated_in(about))
    if not bad_stuff:
        unstated = (s for s in sentences_in(about) if not set(stated_in(s.words)) & set(stated))
        about, bad_stuff = "", [" ".join(f"{s.words}{s.mark}" for s in unstated) if stated else about]
    texts = {"text": about.strip(), "bad": bad_stuff[0].strip()}
    return words + [f"{key}={quoted(text)}" for key, text in texts.items() if text]


def _signed(word: Word) -> bool:
    return bool(re.fullmatch(r"[+-][0-9]{1,4}", word.key))


def _worn(word: Word) -> bool:
    return word.key in ("head", "armor", "foot", "1hand", "2hands", "big")


def _priced(words: list[Word]) -> list[Word]:
    """Beside a bonus or a slot, some hundreds are the price, not a monster's Level."""
    if not any(_signed(word) or _worn(word) for word in words):
        return words
    return split(" ".join(re.sub(r"^[0-9]+00$", r"\g<0>g", word.raw) for word in words))


def _likely_kinds(words: list[Word], table: MunchkinTable) -> list[str]:
    keys = [word.key for word in words]
    if any(key.isdigit() for key in keys):
        return ["monster", *(["power"] if table.has(Part.MOJOS) and {"2", "3", "4"} & set(keys) else [])]
    if not words:
        return ["instant", "curse", "item"]
    if any(key == DOUBLES or key.startswith("once") for key in keys):
        return ["one-shot"]
    kinds = ["curse", "item"] if keys[0].startswith(("-", "run-")) else ["item", "curse"]
    if not any(map(_signed, words)):
        return kinds
    in_a_fight = [*([] if any(map(_worn, words)) else ["one-shot"]), "enhancer"]
    return [*in_a_fight, *kinds] if table.fight else [*kinds, *in_a_fight]


def _for_kind(kind: str, words: list[Word]) -> list[Word]:
    texts = [word.raw for word in words]
    bonus = next((index for index, word in enumerate(words) if _signed(word)), None)
    numbers = [index for index, word in enumerate(words) if word.key.isdigit()]
    if kind == "monster" and len(numbers) == 2:
        texts[numbers[1]] = f"treasure={words[numbers[1]].key}"
    elif kind == "one-shot" and bonus is not None and not any(word.key.startswith("once=") for word in words):
        texts[bonus] = f"once={words[bonus].key}"
        texts = [text for text in texts if text.lower() != "once"]
    elif kind == "enhancer" and bonus is not None and not any(word.key.startswith("treasure") for word in words):
        texts.append(f"treasure{usual_treasure(int(words[bonus].key)):+}")
    return split(" ".join(texts))
