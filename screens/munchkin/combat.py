"""The keys of an open fight."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from referee.language.arguments import label_for, word_for
from referee.language.words import bare_or_quoted, quoted
from referee.munchkin.abilities import on_offer
from referee.munchkin.standing import objections_to_help, saviours, standing
from referee.munchkin.state import Monster, Munchkin
from referee.prose import signed
from screens.frame.dice import Dice
from screens.frame.ink import GOOD, MUTED, Ink, ink
from screens.frame.keys import Act, numbered
from screens.frame.play import move
from screens.munchkin.running import Running

if TYPE_CHECKING:
    from screens.munchkin.table import Screen

_WHY_NOT = {"death.dead": "dead", "zombie.help": "alive", "zombie.no-suicide": "would still lose"}


def fight_acts(at: "Screen") -> Iterator[Act]:
    table = at.table
    live = int(not table.open_fight().lost)
    yield Act("k", "kill", partial(at.play, "kill"), live, help="claim the win")
    yield Act("h", "help", partial(_ask_helper, at), live, help="someone joins the fighter")
    yield Act("b", "boost", partial(_ask_boost, at, False), live, help="a one-shot for the players' side")
    yield Act("v", "boost foe", partial(_ask_boost, at, True), live, help="a one-shot for the other side")
    yield Act("m", "monster", partial(_ask_monster, at), live, help="enhance, add, correct or remove one")
    yield Act("x", "run", lambda: at.keep_asking(Running(at)), help="run away, roll by roll")
    if offers := on_offer(table):
        acts = numbered((label, partial(at.play, line)) for label, line in offers)
        yield Act("a", "ability", partial(at.ask, "Who uses what?", acts), help="a Class's ability")
    yield Act("+", "boost +1", partial(at.play, "boost +1"), 0, help="for the players' side")
    yield Act("-", "boost −1", partial(at.play, "boost -1"), 0, help="against the players' side")
    yield Act("X", "cancel fight", partial(at.play, "cancel"), 0, help="close a fight that was settled aloud")


def _ask_helper(at: "Screen") -> None:
    table, now = at.table, standing(at.table)
    able = saviours(table)

    def note(seat: Munchkin) -> Ink:
        if objections := objections_to_help(table, seat):
            return ink(f" ({_WHY_NOT.get(objections[0][0], 'not allowed')})", MUTED)
        adds = signed(standing(table, [*table.side, seat]).strength - now.strength)
        return ink(f" {adds} wins", GOOD) if seat in able else f" {adds}"

    outsiders = [seat for seat in table.present if seat not in table.combatants]
    acts = at.player_acts(outsiders, lambda seat: at.play(move(seat, "help")), note)
    acts += [Act("x", f"{seat} leaves", partial(at.play, f"remove {quoted(seat.name)}")) for seat in table.side[1:2]]
    if outsiders:
        acts.append(Act("t", "for Treasure, or forced…", partial(at.form, "help", (able or outsiders)[0])))
    at.ask("Who helps?", acts)


def _ask_boost(at: "Screen", monsters: bool, sign: int = 1) -> None:
    side = "monsters " if monsters else ""
    acts = [Act(str(n % 10), signed(sign * n), partial(at.play, f"boost {side}{sign * n:+}")) for n in range(1, 11)]
    acts.append(Act("-", "minus" if sign > 0 else "plus", partial(_ask_boost, at, monsters, -sign)))
    acts.append(Act("o", "other…", partial(at.form, "boost", monsters=monsters)))
    at.ask(f"How much for {'the other side' if monsters else at.table.side[0]}?", acts)


def _ask_monster(at: "Screen") -> None:
    def on(do: Callable[[Monster], object]) -> Callable[[], object]:
        monsters = at.table.open_fight().monsters
        if len(monsters) == 1:
            return partial(do, monsters[0])
        return partial(at.ask, "Which monster?", numbered((str(m), partial(do, m)) for m in monsters))

    def playing(template: str) -> Callable[[], object]:
        return on(lambda monster: at.play(template.format(f"m{monster.number}")))

    acts = [
        Act("e", "enhancer…", on(lambda monster: at.form("enhance", monster=_label(at, monster)))),
        Act("5", "+5", playing("enhance {} +5 treasure+1")),
        Act("0", "+10", playing("enhance {} +10 treasure+2")),
        Act("-", "−5", playing("enhance {} -5 treasure-1")),
        Act("w", "wandering…", partial(at.form, "monster")),
        Act("h", "horde…", partial(at.form, "horde")),
        Act("m", "Mate", playing("mate {}")),
        Act("d", "details…", on(partial(_edit, at))),
        Act("x", "remove…", on(lambda monster: at.form("remove", target=_label(at, monster)))),
    ]
    at.ask("The monsters: +5 also adds a Treasure, +10 two, and −5 takes one.", acts)


def _label(at: "Screen", monster: Monster) -> str:
    return label_for(monster, at.table.open_fight().monsters)


def _edit(at: "Screen", monster: Monster) -> None:
    printed = monster.model_dump(exclude_defaults=True)
    printed["versus"] = " ".join(f"{bare_or_quoted(name)}{bonus:+}" for name, bonus in monster.versus.items())
    at.form("edit", monster=_label(at, monster), **printed)


def ask_theft(at: "Screen", thief: Munchkin) -> None:
    def ask_die(target: str) -> None:
        def steal(die: str) -> None:
            at.asker = None
            at.play(move(thief, f"steal {target} {die}"))

        question = at.forewarned(move(thief, f"steal {target}"), f"{thief} discards a card and rolls:")
        at.keep_asking(partial(Dice(steal).prompt, question))

    def ask_item(victim: Munchkin) -> None:
        name = quoted(victim.name)
        items = [(item.name, partial(ask_die, f"{name} {word_for(item, victim.items)}")) for item in victim.items]
        if items:
            at.ask("Which Item?", numbered([*items, ("an unnamed one", partial(ask_die, name))]))
        else:
            ask_die(name)

    at.ask(f"Whom does {thief} rob?", at.player_acts([s for s in at.table.present if s is not thief], ask_item))
