"""One clause of an event card, read as what it does: `Add 3 walkers to the farm`."""

import re
from itertools import accumulate

from referee.common.errors import Invalid
from referee.common.prose import counted
from referee.games.walking_dead.cards.event_steps import Do, read_do
from referee.language.names import fold

_NAMES = "prison|city|town|highway|farm|here|all|equipment|ammo|allies|ally|food|leader|occupied|empty|most|fewest"
_NAMES += "|thickest|thinnest"
WHERE = rf"(?:the )?({_NAMES})(?: deck| location| place| region)?"
_OWN = r"(life|food|allies|ammo)"
_A_PLACE = "(?:place|location|region|area)"
_A_PILE = rf"(?:{_A_PLACE}|(?:resource )?deck)"
_CARDS = r"(?:(?:resource )?cards|resources)(?: left| remaining)?(?: in its deck)?"
_HEROES = r"(?:hero|heroes|players?|survivors?)\b"
_WHO = rf"(each(?: other)?|leader|(?:most|least)-\w+|each at (?:{_NAMES}))"
ALL_HEROES = r"(?:(?:each|every) (?:hero|player|survivor)|all (?:heroes|players|survivors)|every(?:one|body))"
_SAME_WORDS = {
    r"\b(?:must|immediately) ": "",
    r"\b([0-9]+) (?:more|new|extra|additional) ": r"\1 ",
    rf"\b(?:each|every|all) (?:(?:unoccupied|undefended|empty) {_A_PLACE}s?|{_A_PLACE}s? "
    rf"(?:without(?: 1| any)?|with no|that ha(?:s|ve) no) {_HEROES})": "empty",
    rf"\b(?:each|every|all) (?:occupied {_A_PLACE}s?|{_A_PLACE}s? (?:with|that ha(?:s|ve)|containing) "
    rf"(?:1 |at least 1 )?{_HEROES}(?: in it)?)": "occupied",
    rf"\b{_A_PLACE} (?:with|that has) the most walkers": "most",
    rf"\b{_A_PLACE} (?:with|that has) the (?:fewest|least) walkers": "fewest",
    rf"\b{_A_PILE} (?:with|that has) the most {_CARDS}|\b(?:largest|biggest) (?:resource )?deck": "thickest",
    rf"\b{_A_PILE} (?:with|that has) the (?:fewest|least) {_CARDS}|\bsmallest (?:resource )?deck": "thinnest",
    rf"\bleader's {_A_PLACE}": "leader",
    rf"\b(?:each|every|all) (?:resource )?(?:{_A_PLACE}|deck)s?\b|\beverywhere\b": "all",
    rf"\byour (?:hero's |current )?{_A_PLACE}(?:'s)?\b": "here",
    r"\b(prison|city|town|highway|farm|here)(?:'s)? (?:resource )?(?:deck|pile)$": r"\1",
    r"\bresource cards?\b": "cards",
    r"\bthe top card\b": "1 card",
    r"\b([0-9]+) ally\b": r"\1 allies",
    r"\b(?:hit points?|hps?|life points?|health|lives|hearts?)\b": "life",
    rf"^(?:{ALL_HEROES}|(?:any |the )?{_HEROES}|anyone) (?:at|in|on) {WHERE}": r"each at \1",
    rf"^(?:(?:each|every|all) other {_HEROES}|every(?:one|body) else)\b": "each other",
    rf"^{ALL_HEROES}\b": "each",
    rf"^the {_HEROES} (?:with|who has) the (?:least|lowest|fewest) {_OWN}": r"least-\1",
    rf"^the {_HEROES} (?:with|who has) the (?:most|highest) {_OWN}": r"most-\1",
    r"^the (?:current )?leader\b": "leader",
    r"^your hero (\w+)s\b": r"\1",
    r"\b(?:takes?|suffers?) ([0-9]+) (?:damage|wounds?)$": r"lose \1 life",
    r"\b(?:heals?|recovers?|regains?|restores?) ([0-9]+)(?: life)?$": r"gain \1 life",
}
_STEPS = {
    rf"(?:add |place |put |\+)?([0-9]+) walkers? (?:(?:to|at|in|on) )?{WHERE}": r"walkers \2 +\1",
    rf"{WHERE} (?:gets?|gains?) ([0-9]+) walkers?": r"walkers \1 +\2",
    r"(?:the )?(most|fewest) (?:gets|gains) ([0-9]+) more": r"walkers \1 +\2",
    rf"([0-9]+) walkers? (?:appears?|arrives?) (?:at|in|on) {WHERE}": r"walkers \2 +\1",
    rf"(?:remove |kill |-)([0-9]+) walkers? (?:(?:from|at|in) )?{WHERE}": r"walkers \2 -\1",
    rf"(?:remove|kill) all (?:the )?walkers (?:from|at|in|on) {WHERE}": r"walkers \1 0",
    rf"move ([0-9]+) walkers? (?:from|at|in) {WHERE} to {WHERE}": r"walkers \2 to \3 \1",
    rf"move all (?:the )?walkers (?:from|at|in) {WHERE} to {WHERE}": r"walkers \1 to \2",
    rf"all (?:the )?walkers (?:from|at|in|on) {WHERE} move to {WHERE}": r"walkers \1 to \2",
    r"(?:discard|remove) (?:the top )?([0-9]+) cards? (?:from|of) (?:the top of )?all": r"deck every -\1",
    rf"(?:discard|remove) (?:the top )?([0-9]+) cards? (?:from|at|of) (?:the top of )?{WHERE}": r"deck \2 -\1",
    rf"(?:you )?(?:lose |discard |spend |pay |-)([0-9]+) {_OWN}": r"\2 -\1",
    rf"(?:you )?(?:gain |get |\+)([0-9]+) {_OWN}": r"\2 +\1",
    rf"{_WHO} (?:loses?|discards?) ([0-9]+) {_OWN}": r"\1 \3 -\2",
    rf"{_WHO} (?:gains?|gets?) ([0-9]+) {_OWN}": r"\1 \3 +\2",
    r"(prison|city|town|highway|farm|here|all) ([+-][0-9]+)": r"walkers \1 \2",
}
_THAT_MANY = re.compile(r"roll (?:the|an?|one|1) (black )?die(?:,? and|,? then|,)? (.*)that (?:many|much)(.*)")


def doings_in(clause: str) -> list[Do]:
    """Raises `Invalid`, unless all of it is understood."""
    if found := _THAT_MANY.fullmatch(fold(clause)):
        step = _as_a_step(f"{found[2]}1{found[3]}")
        return [read_do(step.removesuffix("1") + ("black" if found[1] else "die"))]
    doings = [read_do(_as_a_step(part)) for part in _parts(fold(clause))]
    if any(do.whom for do in doings) and any(do.is_the_players_own for do in doings):
        raise Invalid("It doesn't say whose.")  # as in “all heroes lose 1 food and gain 1 ammo”
    return doings


def either_in(one: str, other: str) -> tuple[list[Do], list[Do]]:
    """In “lose 1 food or 1 life”, the second borrows words from the first. Raises `Invalid`."""
    if fold(one).startswith("the leader "):
        other = re.sub(rf"\b(?:his|her|their) {_A_PLACE}", "the leader's place", fold(other))
        other = re.sub(r"^(?=loses |discards |gains )", "the leader ", re.sub(r"^(add|place|put)s ", r"\1 ", other))
    sides = doings_in(one), doings_in(_completed(fold(one), fold(other)))
    if any(do.whom.startswith("each") for side in sides for do in side):
        raise Invalid("Each would choose for themselves.")
    if any(do.whom for do in sides[0]) and any(do.is_the_players_own for do in sides[1]):
        raise Invalid("It doesn't say whose.")
    return sides


def _parts(sentence: str) -> list[str]:
    return list(accumulate(re.split(r",? and |, ", sentence), _completed))


def _completed(before: str, part: str) -> str:
    """In “add 3 walkers to the farm and 1 to the city”, a part borrows words from the one before it."""
    has_no_verb = re.fullmatch(r"(\w+) (?:(?:more )?walkers? )?((?:to|at|in|on|from) .*)", part)
    if lent := re.match(r"(add|place|put|remove|kill) \w+ (?:more )?walkers? (?:to|at|in|on|from) ", before):
        with_the_verb = f"{lent[1]} {has_no_verb[1]} walkers {has_no_verb[2]}" if has_no_verb else part
        return lent[0] + part if re.fullmatch(WHERE, part) else with_the_verb
    if has_no_verb and not counted(before)[:1].isdigit():
        raise Invalid("It doesn't say whether they come or go.")
    amount = rf"\w+ (?:{_OWN}|ally)"
    doing = re.fullmatch(rf"(.*\b(?:lose|discard|gain|get)s?) {amount}", before)
    return f"{doing[1]} {part}" if doing and re.fullmatch(amount, part) else part


def _as_a_step(part: str) -> str:
    part = counted(part)
    for pattern, same in _SAME_WORDS.items():
        part = re.sub(pattern, same, part)
    return next(
        (found.expand(step) for pattern, step in _STEPS.items() if (found := re.fullmatch(pattern, part))), part
    )
