"""A player's sheet: what fills their slots, everything they have in play, and the sum."""

from collections.abc import Iterator
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from referee.language.arguments import label_for, word_for
from referee.language.words import quoted
from referee.munchkin.character import run_terms, strength, strength_terms
from referee.munchkin.debts import debts
from referee.munchkin.items import ROOM, TAKES
from referee.munchkin.selling import GOLD_PER_LEVEL
from referee.munchkin.state import AnyCard, Curse, Item, Kin, Munchkin, MunchkinTable, Power
from referee.prose import count, signed, spell_sum, total
from referee.ruling import verbs_at
from screens.frame.chooser import Chooser
from screens.frame.ink import BAD, MUTED, WARN, Ink, fit, ink, player, row, stepper, wrapped
from screens.frame.keys import Act
from screens.frame.pane import Pane, retitle
from screens.frame.play import move
from screens.frame.table import TableScreen
from screens.munchkin.cards import card_acts


def _details(card: AnyCard) -> str:
    found = [signed(card.bonus) * bool(card.bonus), f"run{signed(card.run)}" if card.run else ""]
    if isinstance(card, Item):
        found += [
            card.slot or "",
            "Big" if card.big else "",
            f"{card.gold}g" if card.gold else "",
            "Cheat" if card.cheat else "",
        ]
        found += [f"{card.only} only" if card.only else "", f"no {card.barred}" if card.barred else ""]
    elif isinstance(card, Power):
        found.append(f"Rank {card.rank}")
    elif isinstance(card, Curse):
        found.append("next fight" if card.next_combat else "")
    return " ".join(filter(None, found))


class SheetScreen(TableScreen[MunchkinTable, Munchkin]):
    DEFAULT_CSS = """
    SheetScreen #summary { width: 2fr; max-width: 44; height: 1fr; }
    SheetScreen Chooser { width: 3fr; height: 1fr; }
    """

    def __init__(self, at: TableScreen[MunchkinTable, Munchkin]) -> None:
        super().__init__(at.desk)
        self._owner = at.seat.id
        self._summary = Pane(id="summary", classes="boxed")
        self._cards = Chooser[AnyCard](self._line, classes="boxed")
        self._cards.empty = "No named cards, and none are needed.\nPress i to name an Item."
        self._ticks: set[str] = set()

    @property
    def seat(self) -> Munchkin:
        return next((seat for seat in self.table.players if seat.id == self._owner), self.table.players[0])

    def choose(self, seat: Munchkin) -> None:
        self._owner, self._ticks = seat.id, set()

    def body(self) -> ComposeResult:
        yield Horizontal(self._summary, self._cards)

    def _word(self, card: AnyCard) -> str:
        return word_for(card, self.seat.cards)

    @property
    def _ticked(self) -> list[Item]:
        return [item for item in self.seat.items if self._word(item) in self._ticks] if self._ticks else []

    def _line(self, card: AnyCard, width: int) -> Ink:
        box = ink(f"[{'x' if card in self._ticked else ' '}] ", "", f"tick:{self.seat.cards.index(card)}")
        name = fit(str(card), max(14, min(width - 22, max(len(c.name) for c in self.seat.cards))))
        return row(box if isinstance(card, Item) else " " * 4, name, " ", ink(_details(card), MUTED))

    def _list_cards(self) -> None:
        seat, rows = self.seat, list[AnyCard | str]()
        groups: dict[str, list[AnyCard]] = {
            "In use": [item for item in seat.items if item.in_use],
            "Carried": [item for item in seat.items if not item.in_use],
            f"Powers: Ranks {seat.ranks} of {seat.level}": [*seat.powers],
            "Character": [*seat.kin_cards],
            "Curses": [*seat.curses],
        }
        for heading, cards in groups.items():
            rows += [heading, *cards] if cards else []
        was = self._cards.chosen
        twins = [n for n, card in enumerate(rows) if was and not isinstance(card, str) and card.name == was.name]
        self._cards.fill(rows, twins[0] if twins and self._cards.index not in twins else None)

    def draw_body(self) -> None:
        self._list_cards()
        retitle(self._summary, row(f"{self.number(self.seat)} ", player(self.seat)))
        self._summary.show(self._summary_lines(min(self.width * 2 // 5, 44) - 4))
        gold = sum(item.gold for item in self._ticked)
        sale = ink(f"ticked: {gold:,} gold = {count(gold // GOLD_PER_LEVEL, 'Level')}", WARN, "s")
        retitle(self._cards, "Cards in play", sale if self._ticked else "")

    def _summary_lines(self, width: int) -> list[Content]:
        table, seat = self.table, self.seat
        select = f"seat:{seat.id}"
        lines = [
            stepper(f"Level    {seat.level:>3}", select, "-", "+"),
            stepper(f"gear     {seat.gear:>3}", select, "left", "right"),
            ink(f"Strength {strength(table, seat):>3}", "bold"),
            *wrapped(ink(spell_sum(strength_terms(table, seat)), MUTED), width, 3),
            ink(f"Run away {signed(total(run_terms(table, seat))):>3}"),
            Content(),
        ]
        for place, room in ROOM.items():
            worn = [item for item in seat.items if item.in_use and item.slot and TAKES[item.slot][0] == place]
            names = [item.name for item in worn for _ in range(TAKES[item.slot][1] if item.slot else 0)]
            for name in names + [""] * (room - len(names)):
                lines.append(row(ink(f"{place.rstrip('s'):<6}", MUTED), name or ink("–", MUTED)))
        lines.append(row(ink("Big   ", MUTED), ", ".join(i.name for i in seat.items if i.big) or ink("–", MUTED)))
        return lines + [ink(f"! Must {debt}", BAD) for debt in debts(table, seat).values()]

    def own_acts(self) -> Iterator[Act]:
        self._list_cards()
        seat = self.seat
        if card := self._cards.chosen:
            yield from self._cards.acts("card")
            yield from self._acts_on(card)
        yield from card_acts(self, seat, 2, self._ticked)
        yield from (act.at_row(0) for act in self.seat_acts())
        for key, label, words in (("+", "Level +1", "level +1"), ("-", "Level −1", "level -1")):
            yield Act(key, label, partial(self.play, move(seat, words)), 0)
        for key, label, words in (("right", "gear +1", "gear +1"), ("left", "gear −1", "gear -1")):
            yield Act(key, label, partial(self.play, move(seat, words)), 0)

    def _acts_on(self, card: AnyCard) -> Iterator[Act]:
        seat, word = self.seat, self._word(card)
        if isinstance(card, Item):
            verb, label = ("unequip", "take off") if card.in_use else ("equip", "use")
            yield Act("enter", label, partial(self.play, move(seat, f"{verb} {word}")))
            yield Act("space", "tick", partial(self._tick, card), help="tick Items, then s sells them")
            others = [other for other in self.table.players if other is not seat]
            give = self.player_acts(others, lambda other: self.play(move(seat, f"give {word} {quoted(other.name)}")))
            give.append(Act("t", "swap…", partial(self.form, "trade", seat, card=label_for(card, self.seat.cards))))
            yield Act("v", "give", partial(self.ask, f"Give {card} to whom?", give))
        yield Act("x", "lose", partial(self.play, move(seat, f"lose {word}")), help="a card takes it or lifts it")
        yield Act("d", "discard", partial(self.play, move(seat, f"discard {word}")), help="by choice")
        if not isinstance(card, Kin):
            yield Act("m", "mend", partial(self._edit, card), help="correct what the card says")

    def _tick(self, card: AnyCard) -> None:
        self._ticks ^= {self._word(card)}

    def follow_link(self, kind: str, value: str) -> None:
        if kind == "tick":
            self._tick(self.seat.cards[int(value)])
        else:
            super().follow_link(kind, value)

    def _edit(self, card: Item | Power | Curse) -> None:
        form = next(f for f in verbs_at(self.table)["edit"] if f.args[0].label == type(card).__name__)
        self.form(form, self.seat, card=label_for(card, self.seat.cards), **card.model_dump(exclude_defaults=True))
