"""An event card's printed words, read as steps: `Add 3 walkers to the farm`."""

import re
from contextlib import suppress
from itertools import accumulate

from referee.common.errors import Invalid
from referee.common.prose import in_digits
from referee.games.walking_dead.event_steps import (
    OWN_COUNTS,
    Each,
    Say,
    Step,
    in_words,
    read_step,
    read_steps,
    recorded,
)
from referee.language import arguments as arg
from referee.language.names import fold
from referee.language.reader import Bound

_NAMES = "prison|city|town|highway|farm|here|all|equipment|ammo|allies|ally|food"
WHERE = rf"(?:the )?({_NAMES})(?: deck| location| place| region)?"
_OWN = r"(life|food|allies|ammo)"
ALL_HEROES = r"(?:(?:each|every) (?:hero|player|survivor)|all (?:heroes|players|survivors)|every(?:one|body))"
_SAME_WORDS = {
    r"\b(?:each|every) (?:place|location|region|area)\b|\beverywhere\b": "all",
    r"\byour (?:place|location|region|area)\b": "here",
    r"\bthe top card\b": "1 card",
    r"\b([0-9]+) ally\b": r"\1 allies",
    r"\b(?:hit points?|health|lives)\b": "life",
    rf"^{ALL_HEROES}\b": "each",
    r"\btakes? ([0-9]+) (?:damage|wounds?)$": r"lose \1 life",
}
_STEPS = {
    rf"(?:add |place |put |\+)?([0-9]+) walkers? (?:(?:to|at|in|on) )?{WHERE}": r"walkers \2 +\1",
    rf"{WHERE} (?:gets?|gains?) ([0-9]+) (?:more |new )?walkers?": r"walkers \1 +\2",
    rf"([0-9]+) walkers? (?:appears?|arrives?) (?:at|in|on) {WHERE}": r"walkers \2 +\1",
    rf"(?:remove |kill |-)([0-9]+) walkers? (?:(?:from|at|in) )?{WHERE}": r"walkers \2 -\1",
    rf"(?:remove|kill) all (?:the )?walkers (?:from|at|in|on) {WHERE}": r"walkers \1 0",
    rf"move ([0-9]+) walkers? from {WHERE} to {WHERE}": r"walkers \2 to \3 \1",
    rf"move all (?:the )?walkers from {WHERE} to {WHERE}": r"walkers \1 to \2",
    rf"discard (?:the top )?([0-9]+) cards? (?:from|at|of) {WHERE}": r"deck \2 -\1",
    rf"(?:you )?(?:lose |discard |-)([0-9]+) {_OWN}": r"\2 -\1",
    rf"(?:you )?(?:gain |get |\+)([0-9]+) {_OWN}": r"\2 +\1",
    r"(?:you )?heal ([0-9]+)(?: life)?": r"life +\1",
    rf"each (?:loses?|discards?) ([0-9]+) {_OWN}": r"each \2 -\1",
    rf"each (?:gains?|gets?) ([0-9]+) {_OWN}": r"each \2 +\1",
    r"each heals? ([0-9]+)(?: life)?": r"each life +\1",
    r"(prison|city|town|highway|farm|here|all) ([+-][0-9]+)": r"walkers \1 \2",
}
_A_STEP = re.compile(rf"(?:walkers|deck|each|{_OWN}) \S* ?[-+0-9]")
_HEDGE = re.compile(r"\b(?:if|unless|otherwise|instead|or|may|either)\b", re.IGNORECASE)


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
    return list(accumulate(re.split(r",? and |, ", sentence), _completed))


def _completed(before: str, part: str) -> str:
    """In “add 3 walkers to the farm and 1 to the city”, a part borrows words from the one before it."""
    if adding := re.match(r"(?:add|place|put) \w+ walkers? (?:to|at|in|on) ", before):
        with_a_count = re.sub(r"^(\w+) (?=(?:to|at|in|on) )", r"add \1 walkers ", part)
        return adding[0] + part if re.fullmatch(WHERE, part) else with_a_count
    amount = rf"\w+ (?:{_OWN}|ally)"
    doing = re.fullmatch(rf"(.*\b(?:lose|discard|gain|get)s?) {amount}", before)
    return f"{doing[1]} {part}" if doing and re.fullmatch(amount, part) else part


def _is_the_players_own(step: Step) -> bool:
    return isinstance(step, Bound) and step.signature.verb in OWN_COUNTS


def counted(text: str) -> str:
    return " ".join("1" if word.lower() in ("a", "an") else word for word in in_digits(text).split())


def _as_a_step(part: str) -> str:
    part = counted(part)
    for pattern, same in _SAME_WORDS.items():
        part = re.sub(pattern, same, part)
    return next(
        (found.expand(step) for pattern, step in _STEPS.items() if (found := re.fullmatch(pattern, part))), part
    )


class Steps(arg.Words):
    """`do="walkers food +3; life -1"`."""

    @property
    def notation(self) -> str:
        return f'{self.prefix}"STEP; STEP"'

    def understand(self, text: str) -> str:
        return recorded(read_steps(text))

    def spell(self, entered: str) -> str:
        """A form also takes the card's own words."""
        return super().spell(_as_steps(entered))

    def explain(self, entered: str) -> str:
        try:
            return f"Will apply: {in_words(read_steps(_as_steps(entered)))}."
        except Invalid:
            return ""


def _as_steps(entered: str) -> str:
    try:
        read_steps(entered)
    except Invalid:
        steps = steps_in(entered)
        is_a_slip = steps.startswith("say ") and _A_STEP.match(entered)
        return entered if is_a_slip else steps
    return entered
