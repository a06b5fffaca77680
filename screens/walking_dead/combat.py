"""Entering attacks: a hero's, or a bare sum for a table that tracks no heroes."""

from functools import partial
from typing import TYPE_CHECKING

from referee import limits
from referee.language.arguments import word_for
from referee.prose import count, signed, total
from referee.walking_dead.combat import allies_for_a_kill, plan
from referee.walking_dead.state import PLACES, Equipment, Survivor, hero_of
from screens.frame.dice import Dice
from screens.frame.keys import Act, Prompt, by_initial, numbered
from screens.frame.play import move

if TYPE_CHECKING:
    from screens.walking_dead.table import Screen


def hero_attacks(at: "Screen", seat: Survivor, weapon: Equipment | None = None) -> None:
    weapons = hero_of(seat).weapons
    if not weapon and len(weapons) > 1:
        at.ask("With which weapon?", numbered((card.name, partial(hero_attacks, at, seat, card)) for card in weapons))
        return
    weapon, extra = weapon or weapons[0], 0

    def attack(dice: str) -> None:
        at.asker = None
        if at.play(move(seat, f"attack {word_for(weapon, weapons)} {dice} {f'dice{extra:+}' if extra else ''}")).ok:
            _offer_allies(at, at.table.seat(seat.id))

    def more_dice(step: int) -> None:
        nonlocal extra
        extra += step

    def ask() -> Prompt:
        shot = plan(at.table, at.table.seat(seat.id), weapon, extra=extra)
        dice.count = min(shot.dice, limits.DICE + 1)
        bonus = f", with {signed(total(shot.terms))}" if shot.terms else ""
        acts = [Act(">", "a die more", partial(more_dice, 1)), Act("<", "a die fewer", partial(more_dice, -1))]
        question = f"{seat.hero} rolls {count(shot.dice, 'die', 'dice')} for {weapon}{bonus}:"
        return dice.prompt(at.forewarned(move(seat, f"attack {word_for(weapon, weapons)}"), question), acts)

    dice = Dice(attack, modifiers=True)
    at.keep_asking(ask)


def _offer_allies(at: "Screen", seat: Survivor) -> None:
    if needed := allies_for_a_kill(at.table, seat):
        allies = "an ally" if needed == 1 else f"{needed} allies"
        spend = Act("y", f"spend {allies}", partial(at.play, move(seat, f"ally {needed}")))
        victim = "another" if at.desk.entries[-1].result["kills"] else "a walker"
        at.ask(f"{needed} more kills {victim}: spend {allies}?", [spend])


def calculate(at: "Screen", place: str | None, reach: str | None = None) -> None:
    if not place:
        at.ask("Where is the attack?", by_initial((name, partial(calculate, at, name)) for name in PLACES))
        return
    if not reach:
        at.ask(
            "What kind of attack?",
            by_initial((kind, partial(calculate, at, place, kind)) for kind in ("melee", "ranged")),
        )
        return

    def attack(dice: str) -> None:
        at.asker = None
        at.play(f"attack {place} {reach} {dice}")

    def ask() -> Prompt:
        if not dice.faces:
            return dice.prompt(f"The dice of a {reach} attack at the {place}:")
        preview = at.desk.game.check(f"attack {place} {reach} {dice.words}").result
        left = at.table.place(place).walkers - preview["kills"]
        more = f"; {preview['to_next']} more kills {'another' if preview['kills'] else 'one'}" if left else ""
        return dice.prompt(f"Total {preview['total']}: {count(preview['kills'], 'walker')} killed{more}.")

    dice = Dice(attack, count=None, modifiers=True)
    at.keep_asking(ask)
