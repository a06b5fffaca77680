"""A new card in one line, as it is read out: `Bog Troll 10`, `Long Bow +4 2 hands 800 gold`."""

import re
from contextlib import suppress

from referee.cards.card import Card
from referee.cards.reading import with_digits
from referee.common.errors import Invalid
from referee.games.munchkin.box.kinds import DOUBLES, KINDS
from referee.games.munchkin.box.monster_text import BAD_STUFF, stated_in
from referee.games.munchkin.box.printed_values import ONCE, UNQUOTED, as_arguments, is_about_the_card, set_apart
from referee.games.munchkin.cards.model import Cursed, Say, applies_nothing, effects_in
from referee.games.munchkin.cards.phrasing import MODIFIER, TRAITS, traits_in
from referee.games.munchkin.cards.reading import read
from referee.games.munchkin.cards.sentences import sentences_in
from referee.games.munchkin.options import Part
from referee.games.munchkin.rules.fight.played_cards import usual_treasure
from referee.games.munchkin.state import VS_UNDEAD, MunchkinTable
from referee.language.reader import QUOTE_IT, without_usage
from referee.language.words import Word, quoted, split

_CLAUSE_END = re.compile(rf"(?:(?<!\bvs)[,.] +| (?=until )){UNQUOTED}", re.IGNORECASE)
_A_MONSTERS_VALUE = re.compile(rf"(?i)[,.] ([0-9]+ treasures?|{MODIFIER}|[+-][0-9]+ to run away|undead)(?=[,.]|$)")
_FOR_TRAITS = re.compile(rf"(?<!\S)(or )?([+-][0-9]{{1,4}}) for ({TRAITS})(?=[,.]|$){UNQUOTED}", re.IGNORECASE)
_PROSE = re.compile(r"(?:\b[a-z']+ ){2}[a-z']+\b(?![-+=])", re.IGNORECASE)
_LASTING = re.compile(
    r"\b(?:from now on|as long as"
    r"|until (?:your next|the end of|you (?:lose|win|kill|die|go up)|(?:\S+ ){0,3}(?:removed|lifted|cured))"
    r"|permanent|(?:to|on) (?:all|every|each)\b.*\b(?:rolls?|combats?)"
    r"|(?<!play )(?<!use )(?:in|for|during) your next (?:combat|fight))\b",
    re.IGNORECASE,
)
_OPENS_WITH_A_VALUE = re.compile(
    r"(?:you get |you have )?[+-]?[0-9]|power\b|rank [0-9]|(?:use|play) during|usable (?:by|once)|one[- ]shot\b",
    re.IGNORECASE,
)
_A_PRICE_LAST = re.compile(r"(.+)[.,] ([0-9][0-9,]* ?(?:g|gold(?: pieces)?))\.?", re.IGNORECASE)
_SAYS_ONCE = re.compile(rf"(?:^|[.,] )(?:{ONCE})(?:[.,]|$)", re.IGNORECASE)
_USED_UP = re.compile(rf"\bdiscard (?:this |it )?to\b|{_SAYS_ONCE.pattern}", re.IGNORECASE)
_A_POWER = re.compile(r"((?:power,? )?rank [0-9]+(?: power)?)[.,] (.+)", re.IGNORECASE)
_HOW = "Give just the numbers, as in “Long Bow +4 2 hands 800g”, and other words after a colon."
_REWARDS = {"treasure": "treasure", "level": "levels"}
_REWARD = r"([0-9]+) (treasure|level)s?"


def _are_only_values(said: str) -> bool:
    """As those of a Curse that lasts, or of an Item, which may follow a colon too."""
    lasting = (isinstance(effect, Say | Cursed) for effect in effects_in(read(said)))
    return bool(_OPENS_WITH_A_VALUE.match(said)) and all(lasting)


def _lacks_its_number(values: str) -> bool:
    """Such as nothing at all, or only a Power's Rank."""
    return not _has_a_level(values) and not any(map(_signed, _words_in(values)))


def new_cards(name: str, details: str, table: MunchkinTable) -> list[Card]:
    """Raises `Invalid` if it could be no kind of card."""
    values, said = (*re.split(f":{UNQUOTED}", details, maxsplit=1), "")[:2]
    said = f"Bad Stuff: {said.strip()}" if values.lower().endswith("bad stuff") else said.strip()
    more = with_digits(f" {said}").strip()
    if _lacks_its_number(values) and _are_only_values(more):
        with suppress(Invalid):
            return new_cards(name, f"{values} {more.rstrip('.')}".strip(), table)
    values, said = _with_prose_moved(*((values, said) if values else _with_values_taken_from(said)))
    called, cards, errors = [word.key for word in split(as_arguments(values)) if word.key in KINDS], [], []
    for kind in called[:1] or _likely_kinds(_words_in(values), said, table):
        try:
            cards.append(_as_a(kind, name, values, said, table))
        except Invalid as error:
            errors.append(without_usage(str(error)))
    if not cards:
        furthest = max(errors, key=lambda error: as_arguments(values).find(_word_blamed_in(error)))
        raise Invalid(f"{furthest.removesuffix(QUOTE_IT)} {_HOW}")
    return cards


def _with_values_taken_from(said: str) -> tuple[str, str]:
    """For a card with none before its colon: a Power's Rank opens its words, and an Item's price ends them."""
    if power := _A_POWER.fullmatch(said):
        return power[1], power[2]
    if (priced := _A_PRICE_LAST.fullmatch(said)) and applies_nothing(read(priced[1])):
        return f"{'once=0 ' if _USED_UP.search(priced[1]) else ''}{priced[2]}", priced[1]
    return "once=0" if _SAYS_ONCE.search(said) and applies_nothing(read(said)) else "", said


def _word_blamed_in(error: str) -> str:
    return error.partition("“")[2].partition("”")[0]


def _has_a_level(values: str) -> bool:
    return "power" not in as_arguments(values).lower() and any(word.key.isdigit() for word in _words_in(values))


def _with_prose_moved(values: str, said: str) -> tuple[str, str]:
    """A clause of plain words among the values belongs after the colon."""
    first, *clauses = _CLAUSE_END.split(values)
    prose = [clause for clause in clauses if _PROSE.search(re.sub(r'"[^"]*"', "", as_arguments(clause)))]
    if prose and _has_a_level(first):
        values, moved = _a_monsters_words(values, values.index(prose[0]))
    elif (clauses or as_arguments(first) == "once") and _is_a_one_shot_beyond_the_referee(values):
        prices = [clause for clause in (first, *clauses) if re.fullmatch("[0-9,]+g", as_arguments(clause).strip(" ,"))]
        words = (c for c in (first, *clauses) if c not in prices and as_arguments(c).strip(" ,") not in ("", "once"))
        values, moved = ", ".join(["once=0", *prices]), ", ".join(words)
    elif prose and all(map(is_about_the_card, prose)):
        values, moved = ", ".join(clause for clause in (first, *clauses) if clause not in prose), ". ".join(prose)
    else:
        return values, said
    return values, ". ".join(filter(None, [re.sub(r"(?i)[ ,.]*bad stuff$", "", moved), said])) if said else moved


def _is_a_one_shot_beyond_the_referee(values: str) -> bool:
    """With no plain bonus it adds nothing to a fight, and has only a price and a reminder."""
    keys = [word.key for word in _words_in(values)]
    return "once" in keys and DOUBLES not in keys and _lacks_its_number(values)


def _a_monsters_words(values: str, start: int) -> tuple[str, str]:
    """They go on to the end, since “2 Levels” there may be what it takes. Only what can't be is kept as a value."""
    kept = (found[1] for found in _A_MONSTERS_VALUE.finditer(values, start))
    return ", ".join([values[:start], *kept]), _A_MONSTERS_VALUE.sub("", values[start:])


def _as_a(kind: str, name: str, values: str, said: str, table: MunchkinTable) -> Card:
    values, phrases = (values, []) if kind == "monster" else set_apart(values, kind)
    values = _for_traits(values) if kind == "item" else values
    text = ". ".join(filter(None, [*phrases, said]))
    sentences = split(" ".join(_words_for(kind, text))) if text else []
    return Card(name, kind, KINDS[kind].read([*_for_kind(kind, _words_in(values)), *sentences], table))


def _words_in(values: str) -> list[Word]:
    return _priced([word for word in split(as_arguments(values)) if word.key not in KINDS])


def _words_for(kind: str, said: str) -> list[str]:
    """For what follows the colon. Of a monster's, whatever it doesn't state about itself is its Bad Stuff."""
    if kind != "monster":
        return [f"{'do' if kind == 'instant' else 'text'}={quoted(said)}"]
    said, words = _without_rewards(said)
    about, *bad_stuff = BAD_STUFF.split(said, maxsplit=1)
    words += (stated := stated_in(about))
    if not bad_stuff:
        unstated = (s for s in sentences_in(about) if not set(stated_in(s.words)) & set(stated))
        about, bad_stuff = "", [" ".join(f"{s.words}{s.mark}" for s in unstated) if stated else about]
    texts = {"text": about.strip(), "bad": bad_stuff[0].strip()}
    return words + [f"{key}={quoted(text)}" for key, text in texts.items() if text]


def _without_rewards(said: str) -> tuple[str, list[str]]:
    """They are printed last. With no Treasure beside them, “2 Levels” are more likely the Bad Stuff."""
    rest, rewards = re.sub(r"(?i), (?=\w+ treasures?\.?$)", ". ", said), dict[str, str]()
    for sentence in reversed(sentences_in(rest)):
        if not re.fullmatch(rf"{_REWARD}(?:(?:,| and)? {_REWARD})?", sentence.tidy):
            break
        rewards |= {_REWARDS[what]: number for number, what in re.findall(_REWARD, sentence.tidy)}
        rest = rest[: rest.rindex(sentence.words)]
    return (rest, [f"{key}={number}" for key, number in rewards.items()]) if "treasure" in rewards else (said, [])


def _signed(word: Word) -> bool:
    return bool(re.fullmatch(r"[+-][0-9]{1,4}", word.key))


def _worn(word: Word) -> bool:
    return word.key in ("head", "armor", "foot", "1hand", "2hands", "big")


def _priced(words: list[Word]) -> list[Word]:
    """Beside a bonus or a slot, some hundreds are the price, not a monster's Level."""
    if not any(_signed(word) or _worn(word) for word in words):
        return words
    return split(" ".join(re.sub(r"^[0-9]+00$", r"\g<0>g", word.raw) for word in words))


def _likely_kinds(words: list[Word], said: str, table: MunchkinTable) -> list[str]:
    keys = [word.key for word in words]
    if any(key.isdigit() for key in keys):
        return ["monster", *(["power"] if table.has(Part.MOJOS) and {"2", "3", "4"} & set(keys) else [])]
    if not words:
        lasts = _LASTING.search(said) and applies_nothing(read(said))
        return ["curse", "instant", "item"] if lasts else ["instant", "curse", "item"]
    if any(key == DOUBLES or key.startswith("once") for key in keys):
        return ["one-shot"]
    kinds = ["curse", "item"] if re.match(r"[a-z/]*-[0-9]", keys[0]) else ["item", "curse"]
    if not any(map(_signed, words)):
        return kinds
    in_a_fight = [*([] if any(map(_worn, words)) else ["one-shot"]), "enhancer"]
    return [*in_a_fight, *kinds] if table.fight else [*kinds, *in_a_fight]


def _for_kind(kind: str, words: list[Word]) -> list[Word]:
    texts = [word.raw for word in words]
    bonus = next((index for index, word in enumerate(words) if _signed(word)), None)
    numbers = [index for index, word in enumerate(words) if word.key.isdigit()]
    if kind not in ("monster", "enhancer"):
        texts = [_against_undead(word, 0 if bonus is None else int(words[bonus].key)) for word in words]
    if kind == "monster" and len(numbers) == 2:
        texts[numbers[1]] = f"treasure={words[numbers[1]].key}"
    elif kind == "one-shot" and bonus is not None and not any(word.key.startswith("once=") for word in words):
        texts[bonus] = f"once={words[bonus].key}"
        texts = [text for text in texts if text.lower() != "once"]
    elif kind == "enhancer" and bonus is not None and not any(word.key.startswith("treasure") for word in words):
        texts.append(f"treasure{usual_treasure(int(words[bonus].key)):+}")
    return split(" ".join(texts))


def _against_undead(word: Word, usual: int) -> str:
    found = re.fullmatch(r"undead([+-][0-9]{1,4})", word.key)
    return VS_UNDEAD + _beyond(usual, int(found[1])) if found else word.raw


def _for_traits(values: str) -> str:
    """An Item's bonus for some of its users: `+4 for Elves`."""
    usual = next((int(word.key) for word in _words_in(_FOR_TRAITS.sub("", values)) if _signed(word)), 0)

    def as_a_modifier(found: re.Match[str]) -> str:
        instead, bonus, traits = found[1], int(found[2]), traits_in(found[3].lower())
        return "/".join(traits) + (f"{bonus - usual:+}" if instead else _beyond(usual, bonus))

    return _FOR_TRAITS.sub(as_a_modifier, values)


def _beyond(usual: int, bonus: int) -> str:
    """“+3, +5 against Undead” is 5 in all. A number that goes no further than the usual one is added to it."""
    return f"{bonus - usual if bonus > usual > 0 or bonus < usual < 0 else bonus:+}"
