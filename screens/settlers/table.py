"""The Zombie Settlers table: the board, and the column beside it."""

from collections.abc import Iterator
from functools import partial

from textual.app import ComposeResult

from referee.settlers.building import starting_piece
from referee.settlers.geometry import HEXES
from referee.settlers.state import Settler, SettlersTable
from screens.frame.desk import Desk
from screens.frame.dice import ROLL_FOR_ME
from screens.frame.ink import MUTED, WARN, ink, player, row, wrapped
from screens.frame.keys import Act, Prompt
from screens.frame.numeral import Numeral
from screens.frame.pane import Box, Pane
from screens.frame.play import move
from screens.frame.table import TableScreen
from screens.settlers import building, panel
from screens.settlers.board import Board, Picture, marks
from screens.settlers.custom_board import CustomBoard
from screens.settlers.layout import SPOTS, Cell, Spot, fitting
from screens.settlers.paying import Razing, ask_who_is_short
from screens.settlers.picking import Picker

_BESIDE = 27  # columns that the board leaves to the panel
_AROUND = 7  # rows of the header, the verdict and the footer
_WELCOME = "Lay the board first. Then enter each roll, and the referee places the zombies and works out the 7s."


class Screen(TableScreen[SettlersTable, Settler]):
    DEFAULT_CSS = """
    #island { width: 1fr; height: 1fr; align-horizontal: center; }
    #beside { height: 1fr; padding-left: 1; }
    #danger { height: 3; }
    #danger Numeral { width: 7; color: $primary; }
    #danger Pane, #scores { width: 1fr; height: 1fr; }
    """
    smallest = (80, 22)
    catch_up_hint = "Set the round here first; then any pieces can be entered at the table, with s and c."

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.board = Board()
        self.picker: Picker | None = None  # the one that the prompt on screen belongs to
        self.last_spot = Spot("hex", "J")
        self._clean, self._danger, self._scores = Numeral(), Pane(), Pane(id="scores")
        self._beside = Box(Box(self._clean, self._danger, id="danger", classes="across"), self._scores, id="beside")
        self._draft = CustomBoard(self)
        self._razing = Razing(self)

    def _when(self) -> object:
        return super()._when(), self.table.roll is None

    def body(self) -> ComposeResult:
        yield Box(Box(self.board, id="island"), self._beside, classes="across")

    def draw_body(self) -> None:
        table = self.table
        layout = fitting(self.width - _BESIDE, self.height - _AROUND, ruled=self.app.no_color)
        self.board.shape, self.picker = layout, None
        self.prompt()  # a picker's prompt makes it the one on screen
        self.board.show(self._picture(), layout)
        width = max(_BESIDE, min(44, self.width - layout.size[0] - 2)) - 2
        self._beside.styles.width = width + 2
        self._clean.show(len(table.clean) if table.hexes else 18)
        self._danger.show(panel.danger(table))
        room = self.height - _AROUND - 3
        free = room - 1 - len(table.players)
        told = panel.outcome(table, width, free) if table.hexes else wrapped(ink(_WELCOME, MUTED), width)
        lines = panel.scores(table, self.seat, width, room if room > 24 else room - len(told))
        if choices := self._razing.choices():
            told = [ink("These may go:", WARN), *map(ink, choices)]
        lines += ([ink("")] if len(lines) + len(told) < room else []) + told
        if len(lines) + 3 <= room:
            lines += [ink(""), *panel.legend(table)]
        self._scores.show([*lines, ink(""), *self.recent((room - len(lines) - 1) * (width > 36), width)])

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
        if owing := any(other.damage for other in table.players):
            yield Act("p", "can't pay", partial(ask_who_is_short, self), help="someone holds too few cards")
        yield from self.tab_acts(row=1)
        yield from (Act(key, "", act.do) for key, act in zip(("down", "up"), self.tab_acts(0), strict=True))
        if not table.hexes:
            return
        yield Act("s", "settle", partial(building.build, self, "settle"), help="build a settlement")
        yield Act("c", "city", partial(building.build, self, "city"), help="build a city")
        if table.has("roads"):
            yield Act("d", "road", partial(building.build, self, "road"), help="build a road")
        else:
            claim = self.player_acts(table.players, lambda other: self.play(move(other, "longest")))
            claim.append(Act("0", "nobody", partial(self.play, "longest none")))
            yield Act("w", "longest", partial(self.ask, "Who has the Longest Road?", claim), help="say who has it")
        yield Act("k", "soldier", partial(building.build, self, "soldier"), help="play a Soldier")
        yield Act("right", "point card", partial(self.play, move(seat, "point")), 0, "←→", "of the chosen player")
        yield Act("left", "", partial(self.play, move(seat, "point -1")))
        yield Act(
            "v", "point", partial(self.play, move(seat, "point")), int(not owing), help="reveal a victory point card"
        )
        yield Act("z", "zombies", partial(building.ask_hex, self), 0, help="correct a hex's zombies; or click the hex")
        if table.buildings or table.roads:
            yield Act(
                "x", "clear", partial(building.clear, self), 0, help="take a piece off that was entered by mistake"
            )
        yield Act("b", "buy", partial(self.form, "buy", seat), 0, help="check a development card's price")
        yield Act("n", "next", partial(self.play, "next"), 0, help="end the turn; the next roll does that by itself")

    def _ask_roll(self) -> None:
        acts = [Act(f"total {n}", " ", partial(self.play, f"roll {n}"), shown=f" {n}") for n in range(2, 13)]
        self.ask("What was rolled?", [*acts, Act(ROLL_FOR_ME, "roll for me", partial(self.play, "roll"))])

    def _ask_teens(self) -> None:
        self.ask("Rolled 1…", [Act(str(n), f"→ 1{n}", partial(self.play, f"roll 1{n}")) for n in range(3)])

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
            acts = [Act(n.lower(), table.describe(n), partial(self.play, f"place {n}")) for n in table.choice]
            return Prompt(row(player(table.current), " picks where the zombie goes."), acts)
        if starting_piece(table):
            place = Act("enter", "place them", partial(building.place_starting_pieces, self))
            roll = Act("dice", "roll, and skip them", self._ask_roll, shown="2-12")
            return Prompt("With the starting pieces entered, the referee says who collects and pays.", [place, roll])
        return self._razing()

    def follow_link(self, kind: str, value: str) -> None:
        if kind == "seat" and self.picker:
            self.choose(self.table.seat(int(value)))  # the picker stays open, for another player
        elif kind != "cell":
            super().follow_link(kind, value)
        elif not self.desk.past:
            x, y = map(int, value.split(","))
            self._click((x, y))

    def _click(self, cell: Cell) -> None:
        table, shape = self.table, self.board.shape
        tile = shape.nearest(cell, SPOTS["hex"])
        if self.picker:
            self.picker.click(cell)
        elif not table.hexes:
            self._draft.index = HEXES.index(tile.name)
            self.keep_asking(self._draft)
        elif table.choice:
            self.play(f"place {tile.name}")
        elif shape.ground.get(cell) == (tile, tile):
            building.offer(self, tile)
        else:
            building.offer(self, shape.nearest(cell, SPOTS["corner"] + SPOTS["side"] * table.has("roads")))

    def moment(self) -> list[str]:
        table = self.table
        if not table.begun:
            return ["setup.board", "setup.buildings", "build.distance"]
        if table.roll and table.roll.total == 7:
            return ["attack.damage", "attack.pay", "attack.raze", "attack.no-stranding", "attack.no-robber"]
        return ["zombies.place", "zombies.spread", "build.costs", "cards.cost", "cards.soldier", "end.overrun"]
