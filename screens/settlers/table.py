"""The Zombie Settlers table: the board, and the column beside it."""

from collections.abc import Callable, Iterator
from functools import partial

from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical

from referee.settlers.attack import COVERS, in_paying_order, is_short
from referee.settlers.geometry import HEXES
from referee.settlers.state import FULL, Settler, SettlersTable
from screens.frame.desk import Desk
from screens.frame.dice import ROLL_FOR_ME
from screens.frame.ink import MUTED, Pane, ink, player, row, wrapped
from screens.frame.keys import Act, Prompt
from screens.frame.numeral import Numeral
from screens.frame.play import move
from screens.frame.table import TableScreen
from screens.settlers import panel
from screens.settlers.board import Board, Picture, marks
from screens.settlers.custom_board import CustomBoard
from screens.settlers.layout import SPOTS, Spot, fitting
from screens.settlers.picking import Picker

_BESIDE = 27  # columns that the board leaves to the panel
_AROUND = 7  # rows of the header, the verdict and the footer
_WELCOME = "Lay the board first. Then enter each roll, and the referee places the zombies and works out the 7s."


class Screen(TableScreen[SettlersTable, Settler]):
    DEFAULT_CSS = """
    #island { width: 1fr; height: 1fr; align: center middle; }
    #beside { height: 1fr; padding-left: 1; }
    #danger { height: 3; }
    #danger Numeral { width: 7; color: $primary; }
    #danger Pane, #scores { width: 1fr; height: 1fr; }
    """

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.board = Board()
        self.picker: Picker | None = None  # the one that the prompt on screen belongs to
        self.last_spot = Spot("hex", "J")
        self._clean, self._danger, self._scores = Numeral(), Pane(), Pane(id="scores")
        self._beside = Vertical(Horizontal(self._clean, self._danger, id="danger"), self._scores, id="beside")
        self._draft = CustomBoard(self)
        self._standing: dict[object, Picker] = {}
        self._skip_placing = False

    def body(self) -> ComposeResult:
        yield Horizontal(Container(self.board, id="island"), self._beside)

    def draw_body(self) -> None:
        table = self.table
        layout = fitting(self.width - _BESIDE, self.height - _AROUND)
        self.board.shape, self.picker = layout, None
        self.prompt()  # a picker's prompt makes it the one on screen
        self.board.show(self._picture(), layout)
        width = max(_BESIDE, min(44, self.width - layout.size[0] - 2)) - 2
        self._beside.styles.width = width + 2
        self._clean.show(len(table.clean) if table.hexes else 18)
        self._danger.show(panel.danger(table))
        room = self.height - _AROUND - 3
        lines = panel.scores(table, self.seat, width, roomy=room > 20)
        told = panel.outcome(table, width) if table.hexes else wrapped(ink(_WELCOME, MUTED), width)
        lines += [ink("")] * (len(lines) + len(told) < room) + told
        if len(lines) + 3 <= room:
            lines += [ink(""), *panel.legend(table)]
        self._scores.show([*lines, ink(""), *self.recent(room - len(lines) - 1, width)])

    def _picture(self) -> Picture:
        table = self.table
        if not table.hexes:
            return self._draft.picture() if self.asker else Picture(self._draft.hexes)
        legal, cursor = (self.picker.legal, self.picker.cursor) if self.picker else ([], None)
        legal = legal or [Spot("hex", name) for name in table.choice]
        fresh = table.roll.added if table.roll else ()
        return Picture(table.hexes, table.buildings, table.roads, marks(table), fresh, set(legal), cursor)

    def game_acts(self) -> Iterator[Act]:
        table, seat = self.table, self.seat
        yield Act("dice", "roll", self._ask_roll, shown="2-12", help="type the total; it starts the next turn")
        for total in range(2, 10):
            yield Act(str(total), "", partial(self.play, f"roll {total}"))
        yield Act("1", "", self._ask_teens)
        yield Act(ROLL_FOR_ME, "roll for me", partial(self.play, "roll"), 0)
        if any(other.damage for other in table.players):
            yield Act("p", "can't pay", self._ask_payer, help="someone holds too few cards")
        yield from self.tab_acts(row=1)
        yield from (Act(key, "", act.do) for key, act in zip(("down", "up"), self.tab_acts(0), strict=True))
        yield Act("s", "settle", partial(self._build, "settle", "corner", "'s settlement"), help="build a settlement")
        yield Act("c", "city", partial(self._build, "city", "corner", "'s city"), help="build a city")
        if table.has("roads"):
            yield Act("d", "road", partial(self._build, "road", "side", "'s road"), help="build a road")
        else:
            yield Act("w", "longest", partial(self.play, move(seat, "longest")), help="take the Longest Road")
        yield Act("k", "soldier", partial(self._build, "soldier", "hex", "'s Soldier clears"), help="play a Soldier")
        yield Act("right", "point card", partial(self.play, move(seat, "point")), 0, "←→", "of the chosen player")
        yield Act("left", "", partial(self.play, move(seat, "point -1")))
        yield Act("v", "point", partial(self.play, move(seat, "point")), help="reveal a victory point card")
        yield Act("z", "zombies", self._ask_hex, 0, help="correct a hex's zombies; or click the hex")
        yield Act("x", "clear", self._clear, 0, help="take a piece off that was entered by mistake")
        yield Act("b", "buy", partial(self.form, "buy", seat), 0, help="check a development card's price")
        yield Act("n", "next", partial(self.play, "next"), 0, help="end the turn; the next roll does that by itself")

    def _ask_roll(self) -> None:
        acts = [Act(f"total {n}", " ", partial(self.play, f"roll {n}"), shown=f" {n}") for n in range(2, 13)]
        self.ask("What was rolled?", [*acts, Act(ROLL_FOR_ME, "roll for me", partial(self.play, "roll"))])

    def _ask_teens(self) -> None:
        self.ask("Rolled 1…", [Act(str(n), f"→ 1{n}", partial(self.play, f"roll 1{n}")) for n in range(3)])

    def _build(self, verb: str, kind: str, what: str) -> None:
        if not self.table.hexes:
            self.play(f"{verb} A.n")  # for the referee's own word that there is no board
            return
        picker = Picker(self, SPOTS[kind], lambda spot: move(self.seat, f"{verb} {spot.name}"))
        self.keep_asking(lambda: picker.prompt(row(player(self.seat), f"{what}:"), list(self.tab_acts(1))))

    def _pieces(self, owner: Settler | None = None) -> list[Spot]:
        table = self.table
        corners, sides = (table.buildings_of(owner), table.roads_of(owner)) if owner else (table.buildings, table.roads)
        return [s for s in SPOTS["corner"] if s.name in corners] + [s for s in SPOTS["side"] if s.name in sides]

    def _clear(self) -> None:
        if pieces := self._pieces():
            picker = Picker(self, pieces, lambda spot: f"clear {'road ' * (spot.kind == 'side')}{spot.name}")
            self.keep_asking(partial(picker.prompt, "Take off which piece?"))

    def _ask_hex(self) -> None:
        acts = [Act(name.lower(), "", partial(self._ask_zombies, name)) for name in HEXES]
        self.ask("Correct the zombies on which hex? Type its letter, or click it.", acts)

    def _ask_zombies(self, name: str) -> None:
        if self.table.hexes:
            acts = [Act(str(n), "●" * n or "none", partial(self.play, f"zombies {name} {n}")) for n in range(FULL + 1)]
            self.ask(f"How many zombies are on {self.table.describe(name)}?", acts)

    def _ask_payer(self) -> None:
        def ask_cards(seat: Settler) -> None:
            acts = [Act(str(n), " ", partial(self.play, move(seat, f"cards {n}"))) for n in range(min(seat.damage, 10))]
            more = Act("m", "more…", partial(self.form, "cards", seat))
            self.ask(f"{seat} owes {seat.damage}. How many cards do they hold?", [*acts, more])

        owing = [seat for seat in in_paying_order(self.table) if seat.damage]
        if len(owing) == 1:
            ask_cards(owing[0])
        else:
            self.ask("Who is short?", self.player_acts(owing, ask_cards, lambda seat: f" owes {seat.damage}"))

    def game_prompt(self) -> Prompt | None:
        table = self.table
        if not table.hexes:
            acts = [
                Act("b", "the beginners' board", partial(self.play, "board beginner")),
                Act("t", "type in the one on the table", partial(self.keep_asking, self._draft)),
                Act(ROLL_FOR_ME, "deal me one", partial(self.play, "board random")),
            ]
            return Prompt("Which board?", acts)
        if table.choice:
            acts = [Act(n.lower(), table.describe(n)[2:], partial(self.play, f"place {n}")) for n in table.choice]
            return Prompt(row(player(table.current), " picks where the zombie goes."), acts)
        if short := [seat for seat in in_paying_order(table) if is_short(table, seat)]:
            return self._razing(short[0])
        return None if table.stage != "opening" or self._skip_placing else self._placing()

    def _standing_picker(self, key: object, spots: list[Spot], move_at: Callable[[Spot], str]) -> Picker:
        """A standing prompt is rebuilt at every key; its picker and cursor last until the table changes."""
        if (key := (key, id(self.desk.entries[-1]))) not in self._standing:
            self._standing = {key: Picker(self, spots, move_at)}
        return self._standing[key]

    def _razing(self, seat: Settler) -> Prompt:
        def kind(spot: Spot) -> str:
            return "road" if spot.kind == "side" else self.table.buildings[spot.name].kind

        picker = self._standing_picker("raze", self._pieces(seat), lambda s: move(seat, f"raze {kind(s)} {s.name}"))
        road = Act("d", f"a road, covers {COVERS['road']}", partial(self.play, move(seat, "raze road")))
        question = row(player(seat), f" is {seat.damage - (seat.cards or 0)} short. Destroy:")
        return picker.prompt(
            question, [road] * (not self.table.has("roads")), lambda s: f" {kind(s)}, covers {COVERS[kind(s)]}"
        )

    def _placing(self) -> Prompt | None:
        """The starting pieces, round the table and back."""
        table = self.table
        *others, starter = table.clockwise(table.seat(table.starter))
        order = [seat for seat in (starter, *others) if seat.plays]
        for due, seat in [*((1, seat) for seat in order), *((2, seat) for seat in reversed(order))]:
            if len(table.buildings_of(seat)) < due:
                verb, kind, piece = "settle", "corner", "settlement"
            elif table.has("roads") and table.count(seat, "road") < due:
                verb, kind, piece = "road", "side", "road"
            else:
                continue
            picker = self._standing_picker(verb, SPOTS[kind], partial(_placing_move, seat, verb))
            skip = Act("escape", "skip, or just type a roll", partial(setattr, self, "_skip_placing", True))
            return picker.prompt(row(player(seat), f"'s {('first', 'second')[due - 1]} {piece}:"), [skip])
        return None

    def follow_link(self, kind: str, value: str) -> None:
        if kind == "seat" and self.picker:
            self.choose(self.table.seat(int(value)))  # the picker stays open, for another player
        elif kind != "cell":
            super().follow_link(kind, value)
        elif not self.desk.past:
            x, y = map(int, value.split(","))
            name = self.board.shape.nearest((x, y), SPOTS["hex"]).name
            if self.picker:
                self.picker.click((x, y))
            elif not self.table.hexes:
                self._draft.index = HEXES.index(name)
                self.keep_asking(self._draft)
            elif self.table.choice:
                self.play(f"place {name}")
            else:
                self._ask_zombies(name)

    def moment(self) -> list[str]:
        table = self.table
        if not table.begun:
            return ["setup.board", "setup.buildings", "build.distance"]
        if table.roll and table.roll.total == 7:
            return ["attack.damage", "attack.pay", "attack.raze", "attack.no-stranding", "attack.no-robber"]
        return ["zombies.place", "zombies.spread", "build.costs", "cards.cost", "cards.soldier", "end.overrun"]


def _placing_move(seat: Settler, verb: str, spot: Spot) -> str:
    return move(seat, f"{verb} {spot.name}")
