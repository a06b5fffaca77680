"""The keys that put cards in front of a player, at the table and on the sheet."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from textual.content import Content

from referee.language import arguments as arg
from referee.language.verbs import Form, Who
from referee.language.words import quoted
from referee.munchkin import args
from referee.munchkin.character import can
from referee.munchkin.kin import names_of
from referee.munchkin.selling import sell
from referee.munchkin.state import Item, Kin, KinKind, Munchkin, MunchkinTable
from screens.frame.fields import ChoiceRow
from screens.frame.form import MoveForm
from screens.frame.ink import MUTED, ink
from screens.frame.keys import Act, by_initial
from screens.frame.play import PlayScreen, move

At = PlayScreen[MunchkinTable]


def card_acts(at: At, seat: Munchkin, row: int, ticked: Sequence[Item] = ()) -> Iterator[Act]:
    kinds = (["Mojo", "Power"] if at.table.has("mojos") else []) + (["Race", "Class"] if at.table.has("races") else [])
    yield Act("i", "item", partial(at.form, "item", seat), row // 2, help="play a named Item")
    yield Act("s", "sell", lambda: at.referee.open(SaleForm(at, seat, ticked)), row, help="sell Items for Levels")
    yield Act(
        "p", "more…", partial(_ask_kind, at, seat, kinds), row, help=f"Item, {', '.join(kinds)}, Curse, trade, death"
    )
    yield Act("c", "curse", partial(at.form, "curse", seat), 0, help="a lasting Curse hits the player")


def _ask_kind(at: At, seat: Munchkin, kinds: list[str]) -> None:
    acts = [
        Act("i", "Item", partial(at.form, "item", seat)),
        Act("m", "Mojo", partial(_ask_kin, at, seat, "mojo")),
        Act("p", "Power", partial(at.form, "power", seat)),
        Act("r", "Race", partial(_ask_kin, at, seat, "race")),
        Act("l", "Class", partial(_ask_kin, at, seat, "class")),
        Act("c", "Curse", partial(at.form, "curse", seat)),
        Act("s", "Sex", partial(at.form, "sex", seat)),
        Act("t", "Trade", partial(at.form, "trade", seat)),
        Act("w", "Charity", partial(at.form, "charity", seat)),
        Act("d", "Death", partial(at.play, move(seat, "die"))),
    ]
    at.ask(f"For {seat}:", [act for act in acts if act.key not in "mprl" or act.label in kinds])


def _ask_kin(at: At, seat: Munchkin, kind: KinKind) -> None:
    options: list[tuple[str, Any]] = [
        (str(Kin(kind=kind, name=name)), partial(at.play, move(seat, f"{kind} {name}"))) for name in names_of(kind)
    ]
    if kind != "mojo":
        options.append(("other…", partial(at.form, kind, seat)))
    for card in seat.kin(kind):
        options.append((f"discard {card}", partial(at.play, move(seat, f"discard {arg.word_for(card, seat.cards)}"))))
    at.ask(f"{seat}'s {kind.title()}:", by_initial(options))


class SaleForm(MoveForm):
    """Ticked Items and loose gold. Unnamed gear that is sold takes its bonus with it, in the same undo."""

    def __init__(self, at: At, seat: Munchkin, ticked: Sequence[Item]) -> None:
        items = arg.Pick("items", label="Items", optional=True, many=True, among=lambda s: arg.named(s.player.items))
        fields = [
            args.Gold("gold", label="gold", hint="of Items in hand, or not named here", optional=True, many=True),
            *([items] if seat.items else []),
            arg.Number("lost", label="gear bonus lost", hint="if unnamed gear in use was sold", optional=True),
            *(
                [arg.Flag("double", hint="a Halfling sells the dearest Item for double")]
                if can(at.table, seat, "double")
                else []
            ),
        ]
        form = Form("sell", "Sell Items for Levels.", tuple(fields), sell, Who.PLAYER)
        labels = [label for label, item in arg.numbered(arg.named(seat.items)) if item in ticked]
        super().__init__(at, form, seat, {})
        if isinstance(row := self.rows.get("items"), ChoiceRow):
            row.chosen = labels

    def _prices(self) -> dict[str, int]:
        assert isinstance(self.seat, Munchkin)
        return {label: item.gold for label, item in arg.numbered(arg.named(self.seat.items))}

    def draw(self) -> None:
        if isinstance(row := self.rows.get("items"), ChoiceRow):
            row.notes = {label: f"{gold}g" for label, gold in self._prices().items()}
        super().draw()

    def lines(self) -> list[str]:
        assert self.seat
        prices, entered = self._prices(), {key: row.entered() for key, row in self.rows.items()}
        things = [(prices.get(label, 0), quoted(label)) for label in entered.get("items", ())]
        amounts = " ".join(entered["gold"]).split()
        things += [(int(re.sub(r"\D", "", gold) or 0), gold) for gold in amounts]
        words = [word for _, word in sorted(things, key=lambda thing: -thing[0])]
        double = ["double"] if entered.get("_flags") and words else []  # it goes to the dearest
        lost = [move(self.seat, f"gear -{bonus}") for bonus in entered["lost"] if bonus.isdigit() and int(bonus)]
        return [move(self.seat, " ".join(["sell", *double, *words])), *lost]

    def preview(self, width: int) -> list[Content]:
        if self.lines()[0].endswith(" sell"):
            return [ink("… Tick Items, or give the gold of cards that the referee doesn't know.", MUTED)]
        return super().preview(width)
