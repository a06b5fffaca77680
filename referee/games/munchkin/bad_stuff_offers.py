"""What waits for a player: one key applies it if it is known, and if not, a few keys say what it is."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from referee.common.errors import Invalid, Undecided
from referee.engine.ruling import try_out
from referee.games.munchkin.effects import model
from referee.games.munchkin.effects.model import Death, Do, Effect, Either, Levels, Lose, SetLevel, Step
from referee.games.munchkin.effects.phrasing import asks_for_something, makes_a_zombie
from referee.games.munchkin.effects.reading import read
from referee.games.munchkin.escape_cards import escape_cards
from referee.games.munchkin.options import Part
from referee.games.munchkin.second_chances import discards_to_fly, may_retry
from referee.games.munchkin.state import Munchkin, MunchkinTable, Pending
from referee.games.munchkin.suffering import opening_of
from referee.games.munchkin.zombie_offers import BITTEN, can_be_bitten, is_a_bite, tells_of_a_bite, then_the_bite
from referee.language.picks import word_for
from referee.language.words import quoted
from referee.live import deciding
from referee.live.offers import Action, Ask, Fill, Offer, Refer, Roll, find, move, play
from referee.live.phrases import Phrase, muted, phrase

SUBJECT = "bad"
_OPENINGS = {"caught": "Bad Stuff for ", "escaped": "The price of running for ", "killed": "A reward for "}
_ONE_THAT_IS_HELD = re.compile(r"\b(?:weapon|hand(?:ed|held)? item|item\b.*\b(?:hold|holding|hands?))\b", re.IGNORECASE)


class _Common(NamedTuple):
    label: str
    effect: Effect
    needs: Part | None = None


_USUAL = {
    "level": _Common("a Level", Levels("lose", 1)),
    "head": _Common("headgear", Lose("head")),
    "armor": _Common("armor", Lose("armor")),
    "foot": _Common("footgear", Lose("foot")),
    "item": _Common("an Item", Lose("item")),
    "life": _Common("death", Death()),
}
_RARER = {
    "hands": _Common("hand Items", Lose("hands")),
    "big": _Common("Big Item", Lose("big")),
    "small": _Common("small Item", Lose("small")),
    "all": _Common("all Items", Lose("item", "all")),
    "best": _Common("top Item", Lose("best")),
    "gold": _Common("gold: 1,000", Lose("gold", 1000)),
    "race": _Common("Race", Lose("race"), Part.RACES),
    "class": _Common("Class", Lose("class"), Part.RACES),
    "mojo": _Common("Mojo", Lose("mojo"), Part.MOJOS),
    "power": _Common("Power", Lose("power"), Part.MOJOS),
    "die": _Common("die's worth of Levels", Levels("lose", "die")),
    "one": _Common("go to Level 1", SetLevel(1)),
    "lowest": _Common("lowest Level", SetLevel("lowest")),
}


def what_waits(table: MunchkinTable, pending: Pending) -> Offer:
    player = table.seat(pending.seat)
    is_known = _is_understood(pending) or _is_just_a_bite(table, pending)
    question = _known(table, pending, player) if is_known else _so_far(table, pending, [])
    basis = f"{pending.monster} {pending.monster.number} {pending.cause}"
    return Offer(f"waits:{player.id}", "later", question, seat=player.id, basis=basis)


def about(table: MunchkinTable, subject: str) -> Ask | None:
    """`bad SEAT EFFECT…`: Bad Stuff that wasn't known, with the common effects that have been given for it."""
    _, seat, *given = subject.split()
    waiting = table.waiting_for(table.seat(int(seat)))
    return _so_far(table, waiting[0], given) if waiting and not _is_understood(waiting[0]) else None


def _is_understood(pending: Pending) -> bool:
    """Words that are all reminders may hide an effect, which the table can then give by its key."""
    return not model.applies_nothing(read(pending.effects))


def _known(table: MunchkinTable, pending: Pending, player: Munchkin) -> Ask:
    steps, suffer = read(pending.effects), move(player, "suffer")
    preview, answers = _preview(table, pending, suffer)
    if player.gear > 0 and any(isinstance(step, Either) and step.word == "else" for step in steps):
        answers.append(Offer("unnamed", "it takes unnamed gear", Refer(deciding.subject_for(f"{suffer} option=1"))))
    if (plain := find(answers, "go-on")) and _may_be_a_bite(table, pending):
        bitten = plain._replace(label="apply it, and roll for the bite", action=then_the_bite(player, suffer))
        first, second = (bitten, plain._replace(label="no roll")) if is_a_bite(pending.effects) else (plain, bitten)
        answers[:1] = [first, second._replace(id="zombie")]
    question = phrase(_OPENINGS[pending.cause], player, f", from {pending.monster}. ", preview)
    return Ask(question, (*answers, *_ways_out(table, player, pending)))


def _may_be_a_bite(table: MunchkinTable, pending: Pending) -> bool:
    return can_be_bitten(table, table.seat(pending.seat)) and tells_of_a_bite(pending.effects)


def _is_just_a_bite(table: MunchkinTable, pending: Pending) -> bool:
    reminders = read(pending.effects)
    others = [words for words in model.reminders_in(reminders) if not is_a_bite(words)]
    if not (_may_be_a_bite(table, pending) and is_a_bite(pending.effects)):
        return False
    return not (any(map(asks_for_something, others)) or _guessed(reminders))


def _preview(table: MunchkinTable, pending: Pending, suffer: str) -> tuple[Phrase, list[Offer]]:
    """What the move would do, and the answers that enter it."""
    try:
        outcome = try_out(table, suffer).text.removeprefix(opening_of(table, pending)).strip() or "nothing happens."
    except Undecided as lack:
        asked = f"It says: {model.in_words(read(pending.effects))}. {lack.question}"
        return phrase(asked), list(deciding.answers_to(table, suffer, lack))
    except Invalid as error:
        return phrase(str(error)), []
    return phrase(outcome), [Offer("go-on", "apply it", play(suffer), basis=outcome)]


def _so_far(table: MunchkinTable, pending: Pending, given: Sequence[str]) -> Ask:
    player, reminders = table.seat(pending.seat), read(pending.effects)
    steps = [*_steps(given), *reminders]

    def with_these(effects: Sequence[str]) -> Refer:
        return Refer(" ".join([SUBJECT, str(player.id), *effects]))

    answers = [Offer(f"lose-{name}", common.label, with_these([*given, name])) for name, common in _USUAL.items()]
    rarer = tuple(
        Offer(f"name:{name}", common.label, with_these([*given, name]))
        for name, common in _RARER.items()
        if not common.needs or table.has(common.needs)
    )
    mentioned = _mentioned(reminders)
    answers += [offer for offer in rarer if offer.value in mentioned]
    answers.append(Offer("more", "more…", Ask(phrase("What else does it take?"), rarer, holds=True)))
    answers.append(Offer("words", "type it…", Fill("bad-stuff", player.id, {"do": _to_edit(steps)})))
    opening = phrase(_OPENINGS[pending.cause], player, f", from {pending.monster}: ")
    if not given:
        asked, first, last = _before_any_effect(table, pending)
        return Ask(phrase(opening, asked), (*first, *answers, *last, *_ways_out(table, player, pending)))
    more = "Anything more? The box keeps it for the card." if reminders else "Anything more?"
    answers += [
        Offer("back", "take back", with_these(given[:-1])),
        Offer("go-on", "apply it", _applying(table, player, steps)),
    ]
    return Ask(phrase(opening, f"{model.in_words(steps)}. ", muted(more)), tuple(answers), holds=True)


def _before_any_effect(table: MunchkinTable, pending: Pending) -> tuple[str, list[Offer], list[Offer]]:
    """The question, with a guess if its words allow one; and the answers that go before and after the common ones."""
    player, reminders = table.seat(pending.seat), read(pending.effects)
    words, suffer = model.in_words(reminders), move(player, "suffer")
    none = Offer("none", "none of them", play(suffer))
    bitten = _applying(table, player, reminders if is_a_bite(words) else [*reminders, Do((model.Say(BITTEN),))])
    last = [Offer("zombie", "a bite", bitten)] if can_be_bitten(table, player) else []
    if guess := _guessed(reminders):
        yes = Offer("go-on", "yes", _applying(table, player, [*guess, *reminders]))
        return f"{words}. Is that “{model.in_words(guess)}”?", [yes], [*last, none]
    if can_be_bitten(table, player) and any(map(makes_a_zombie, model.reminders_in(reminders))):
        return f"{words}.", [Offer("go-on", f"{player} turns", play(suffer, move(player, "zombie")))], [*last, none]
    if _may_be_a_bite(table, pending):
        return f"{words}. Is that a zombie's bite?", [Offer("go-on", "yes, roll", bitten)], [none]
    if not reminders:
        return "what does it take?", [], [*last, Offer("go-on", "done", play(suffer))]
    return f"{words}. Does that take any of these?", _held_items(player, words), [*last, none._replace(id="go-on")]


def _held_items(player: Munchkin, words: str) -> list[Offer]:
    """No effect takes just one of them, so the choice is for this time only."""
    answers = []
    for index, item in enumerate(player.in_hand if _ONE_THAT_IS_HELD.search(words) else ()):
        losing = play(move(player, "suffer"), move(player, f"lose {word_for(item, player.cards)}"))
        answers.append(Offer(f"item:{index}", str(item), losing))
    return answers


def _guessed(reminders: list[Step]) -> list[Step]:
    from referee.games.munchkin.effects.guessing import guessed  # not needed at the start

    return guessed(reminders)


def _applying(table: MunchkinTable, player: Munchkin, steps: list[Step]) -> Action:
    suffer = move(player, f"suffer do={quoted(model.recorded(steps))}")
    if can_be_bitten(table, player) and is_a_bite(model.recorded(steps)) and not deciding.lack_in(table, suffer):
        return then_the_bite(player, suffer)
    return Refer(deciding.subject_for(suffer))


def _mentioned(reminders: list[Step]) -> list[str]:
    """The rarer things that its words name."""
    return re.findall(r"\b(?:race|class|mojo|power|big|small)\b", model.in_words(reminders).lower())


def _to_edit(steps: list[Step]) -> str:
    """Words that were not understood are shown as they were typed."""
    if not model.applies_nothing(steps):
        return model.recorded(steps)
    return " ".join(f"{words}." for words in model.reminders_in(steps))


def _steps(given: Sequence[str]) -> list[Step]:
    """An effect that is given again counts again, if it can be counted."""
    steps: list[Step] = []
    for name, times in Counter(given).items():
        effect = (_USUAL | _RARER)[name].effect
        if isinstance(effect, Levels) and isinstance(effect.levels, int):
            effect = effect._replace(levels=times)
        elif isinstance(effect, Lose) and isinstance(effect.amount, int) and effect.what not in (*model.SLOTS, "best"):
            effect = effect._replace(amount=effect.amount * times)
        steps.append(Do((effect,)))
    return steps


def _ways_out(table: MunchkinTable, player: Munchkin, pending: Pending) -> Iterator[Offer]:
    if pending.cause == "caught":
        yield from escape_cards(table, player, "spared")
    if roll := table.last_roll(player):
        as_it_fell = f"{roll.die} {roll.needs}"
        if discards := discards_to_fly(table, player):
            fly = play(move(player, f"flight {discards}"))
            yield Offer("flight", f"Wizard's Flight: discard {discards} to escape", fly, basis=as_it_fell)
        if may_retry(table, player):
            again = Roll(phrase(player, " discards a card, and rolls again."), move(player, "retry"))
            yield Offer("retry", "Halfling's second try", again, basis=as_it_fell)
        yield Offer("reroll", "reroll", reroll(player), basis=as_it_fell)
    yield Offer("saved", "skip it" if pending.cause == "killed" else "spared", play(move(player, "spared")))


def reroll(player: Munchkin) -> Roll:
    return Roll(phrase("A card has ", player, " roll again."), move(player, "reroll"), modifiers=True)
