"""A new card in one line, as it is read out: `Crossbow ranged 2 dice 3 ammo`, `Herd: add 3 walkers to the farm`."""

import re
from contextlib import suppress

from referee.cards.card import Card
from referee.common.errors import Invalid
from referee.games.walking_dead.box.kinds import KINDS
from referee.games.walking_dead.event_steps import OWN_COUNTS, Each, Say, Step, read_step, recorded
from referee.games.walking_dead.state import HEROES, WalkingDeadTable
from referee.language.names import fold
from referee.language.reader import Bound, without_usage
from referee.language.words import quoted, split

_NUMBERS = {"a": "1", "an": "1", "one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}
_NAMES = "prison|city|town|highway|farm|here|all|equipment|ammo|allies|ally|food"
_WHERE = rf"(?:the )?({_NAMES})(?: deck| location| place| region)?"
_OWN = r"(life|food|allies|ammo)"
_SAME_WORDS = {
    r"\b(?:each|every) (?:place|location|region|area)\b|\beverywhere\b": "all",
    r"\byour (?:place|location|region|area)\b": "here",
    r"\bthe top card\b": "1 card",
    r"\b([0-9]+) ally\b": r"\1 allies",
    r"\b(?:hit points?|health|lives)\b": "life",
    r"^(?:(?:each|every) (?:hero|player|survivor)|all (?:heroes|players|survivors)|every(?:one|body))\b": "each",
    r"\btakes? ([0-9]+) (?:damage|wounds?)$": r"lose \1 life",
}
_STEPS = {
    rf"(?:add |place |put |\+)?([0-9]+) walkers? (?:(?:to|at|in|on) )?{_WHERE}": r"walkers \2 +\1",
    rf"(?:remove |kill |-)([0-9]+) walkers? (?:(?:from|at|in) )?{_WHERE}": r"walkers \2 -\1",
    rf"move ([0-9]+) walkers? from {_WHERE} to {_WHERE}": r"walkers \2 to \3 \1",
    rf"move all (?:the )?walkers from {_WHERE} to {_WHERE}": r"walkers \1 to \2",
    rf"discard (?:the top )?([0-9]+) cards? (?:from|at|of) {_WHERE}": r"deck \2 -\1",
    rf"(?:you )?(?:lose |discard |-)([0-9]+) {_OWN}": r"\2 -\1",
    rf"(?:you )?(?:gain |get |\+)([0-9]+) {_OWN}": r"\2 +\1",
    r"(?:you )?heal ([0-9]+)(?: life)?": r"life +\1",
    rf"each (?:loses?|discards?) ([0-9]+) {_OWN}": r"each \2 -\1",
    rf"each (?:gains?|gets?) ([0-9]+) {_OWN}": r"each \2 +\1",
    r"each heals? ([0-9]+)(?: life)?": r"each life +\1",
    r"(prison|city|town|highway|farm|here|all) ([+-][0-9]+)": r"walkers \1 \2",
}
_HEDGE = re.compile(r"\b(?:if|unless|otherwise|instead|or|may|either)\b", re.IGNORECASE)
_VALUES = {
    r"\+([0-9]+) (?:dice|die)\b": r"dice+\1",
    r"\b(?:rolls? )?([0-9]+) ?(?:dice|die|d6?)\b": r"dice=\1",
    r"\b([0-9]+) ammo\b": r"ammo=\1",
}
_ONLY_VALUES = re.compile(r"(?=.*(?:melee|ranged|dice|die))(?:melee|ranged|dice|die|ammo|[-+=0-9,. ])+", re.IGNORECASE)


def steps_in(text: str) -> str:
    """As a move records them. What isn't understood is a reminder, and so is a whole card that has a condition."""
    sentences = [sentence.strip() for sentence in re.split(r"[;.!]", text) if sentence.strip()]
    is_hedged = any(_HEDGE.search(sentence) for sentence in sentences if not fold(sentence).startswith("say "))
    return recorded(
        [step for sentence in sentences for step in ([Say(sentence)] if is_hedged else _sentence(sentence))]
    )


def _sentence(sentence: str) -> list[Step]:
    with suppress(Invalid):
        if fold(sentence).startswith("say "):
            return [read_step(sentence)]
        steps = [read_step(_as_a_step(part)) for part in _parts(fold(sentence))]
        if not (any(isinstance(step, Each) for step in steps) and any(map(_is_the_players_own, steps))):
            return steps  # else “all heroes lose 1 food and gain 1 ammo” would give the ammo to one
    return [Say(sentence)]


def _parts(sentence: str) -> list[str]:
    """In “add 3 walkers to the farm and 1 to the city”, the second part borrows the first's words."""
    first, *others = re.split(r",? and |, ", sentence)
    if re.match(r"(?:add|place|put) \w+ walkers? ", first):
        others = [re.sub(r"^(\w+) (?=(?:to|at|in|on) )", r"add \1 walkers ", part) for part in others]
    return [first, *others]


def _is_the_players_own(step: Step) -> bool:
    return isinstance(step, Bound) and step.signature.verb in OWN_COUNTS


def _as_a_step(part: str) -> str:
    part = " ".join(_NUMBERS.get(word, word) for word in part.split())
    for pattern, same in _SAME_WORDS.items():
        part = re.sub(pattern, same, part)
    return next(
        (found.expand(step) for pattern, step in _STEPS.items() if (found := re.fullmatch(pattern, part))), part
    )


def new_cards(name: str, details: str, table: WalkingDeadTable) -> list[Card]:
    """Raises `Invalid` if it could be no kind of card."""
    values, _, said = (part.strip() for part in details.partition(":"))
    if not values and _ONLY_VALUES.fullmatch(said):
        values, said = said.replace(",", " ").rstrip("."), ""
    values = " ".join(_NUMBERS.get(word.lower(), word) for word in values.split())
    for pattern, same in _VALUES.items():
        values = re.sub(pattern, same, values, flags=re.IGNORECASE)
    if name.title() in HEROES:
        name, kind, words = name.title(), "hero", f"{values} {quoted(said) if said else ''}"
    elif said and values:
        raise Invalid("Only an event or a hero has words after a colon. Give a weapon or an item just its numbers.")
    elif said:
        kind, words = "event", f"do={quoted(steps_in(said))}"
    elif "dice=" in values.lower() or re.search(r"melee|ranged", values, re.IGNORECASE):
        reach = "" if re.search(r"melee|ranged", values, re.IGNORECASE) else "ranged" if "ammo=" in values else "melee"
        kind, words = "weapon", f"{values} {reach}"
    else:
        kind, words = "equipment", values
    try:
        return [Card(name, kind, KINDS[kind].read(split(words), table))]
    except Invalid as error:
        raise Invalid(f"{without_usage(str(error))} Type it as in “Crossbow ranged 2 dice 3 ammo”.") from None
