"""The panel under the seats: the fight, the running, or what to do in a turn."""

from textual.app import ComposeResult
from textual.content import Content

from referee.munchkin.death import looting_order, spell_order
from referee.munchkin.debts import debts
from referee.munchkin.running import Flight, flights
from referee.munchkin.standing import advice, for_the_win, spoils, standing
from referee.munchkin.state import Monster, MunchkinTable
from referee.prose import Term, listed, signed
from screens.frame.ink import BAD, GOOD, MUTED, WARN, clip, flow, ink, join, key_hint, player, row, wrapped
from screens.frame.numeral import Numeral, width_of
from screens.frame.pane import Box, Pane, retitle

_FLAGS = {"undead": "Undead", "hungry": "hungry", "evil": "evil", "no_level": "no Level", "level_only": "Level only"}


def _terms(terms: list[Term], width: int) -> list[Content]:
    parts = [
        row(
            ink(("− " if term.value < 0 else ("+ " if n else "")) + clip(term.caption, width - 6).plain, MUTED),
            f" {abs(term.value)}",
        )
        for n, term in enumerate(terms)
    ]
    return flow(parts, width, " ")


def _notes(monster: Monster) -> list[str]:
    notes = [label for flag, label in _FLAGS.items() if getattr(monster, flag)] + (["no help"] if monster.alone else [])
    return notes + ([f"run {signed(monster.run)}"] if monster.run else [])


def _flight(flight: Flight) -> Content:
    who = row(player(flight.player, 10), f" from {flight.monster}")
    if flight.escaped is None:
        return row("☐ ", who, ": dead" if flight.player.dead else f": {flight.spell_need()}")
    return row(ink("✓ ", GOOD), who, ": away") if flight.escaped else row(ink("✗ ", BAD), who, ": caught")


def verdict(table: MunchkinTable, width: int) -> list[Content]:
    now = standing(table)
    if now.lost:
        return flow([ink("✗ RUNNING", BAD), *map(_flight, flights(table))], width)
    if now.winning:
        lead = f"by {now.strength - now.against}" if not now.tied else "the tie"
        words = row(ink(f"✓ WINNING {lead}", GOOD), f": +{now.to_stop} to the other side stops it.")
        return flow([words, *([ink("THIS KILL WINS THE GAME.", WARN)] if for_the_win(table) else [])], width, " ")
    mine = [flight for flight in flights(table) if flight.player is table.side[0]]
    needs = list(dict.fromkeys(flight.spell_need() for flight in mine))
    run = f"Run: {listed(needs[:3])}{' from each' if len(mine) > len(needs) else ''}."
    lose = ink("✗ TIED, and a tie loses" if now.tied and not now.tie_winner else "✗ LOSING", BAD)
    return flow([row(lose, f": {now.short} more to win."), *map(ink, filter(None, [run, advice(table)]))], width, " ")


def between_fights(table: MunchkinTable, fresh: bool) -> list[Content]:
    lines = []
    for seat in table.players:
        if seat.dead and (order := looting_order(table, seat)):
            items = f" On the body: {listed(seat.body)}." if seat.body else ""
            lines.append(row(ink(f"† Looting {seat}", BAD), f", one card each: {spell_order(order)}.{items}"))
        if owed := debts(table, seat):
            lines.append(row(ink(f"! {seat} must {listed(owed.values())}.", BAD), " Open their sheet to choose."))
    if table.over:
        return [ink(table.ending, WARN)]
    if lines:
        return lines
    phases = "Arrange and sell → open the door → trouble or loot → charity"
    if not fresh:
        return [ink(phases, MUTED), Content(), row("A monster? ", key_hint("f", "opens the fight."))]
    return [
        row(
            "Press a seat's ",
            ink("number", "bold"),
            ", then ",
            ink("↑↓", "bold"),
            " for Level or ",
            ink("←→", "bold"),
            " for gear.",
        ),
        row("When a monster turns up, ", key_hint("f", "opens the fight"), " for the chosen seat."),
        row("That is all it needs. ", key_hint("H", "shows how to set up and play.")),
    ]


class FightPanel(Box):
    DEFAULT_CSS = """
    FightPanel #sides { height: 1fr; min-height: 3; }
    FightPanel.roomy #sides { padding-top: 1; }
    FightPanel #sides Pane { width: 1fr; height: 1fr; padding: 0 1; }
    FightPanel #outcome { height: auto; max-height: 100%; }
    """

    def __init__(self) -> None:
        super().__init__(classes="boxed")
        self._totals, self._sums = (Numeral(), Numeral()), (Pane(), Pane())
        self._sides = Box(self._totals[0], self._sums[0], self._totals[1], self._sums[1], id="sides", classes="across")
        self._sums[1].clicks = ("m", "d")  # the monster's details
        self._outcome = Pane(id="outcome")

    def compose(self) -> ComposeResult:
        yield from (self._outcome, self._sides)

    def show_turn(self, table: MunchkinTable, fresh: bool, width: int) -> None:
        self._sides.display = False
        retitle(self, "Game over" if table.over else f"{table.current}'s turn")
        self._outcome.show([line for text in between_fights(table, fresh) for line in wrapped(text, width)])

    def show_fight(self, table: MunchkinTable, fought: MunchkinTable, width: int, finished: bool = False) -> None:
        """`fought` is the table when the totals last counted: Bad Stuff doesn't change how the fight was lost."""
        fight, now = fought.open_fight(), standing(fought)
        self._sides.display, huge = True, self.has_class("roomy")
        foes = ink(listed([table.victim] if table.victim else fight.monsters), "bold")
        notes = ", ".join(dict.fromkeys(note for monster in fight.monsters for note in _notes(monster)))
        heads = join(map(player, fought.side), " & "), row(foes, ink(f" {notes}", WARN))
        for digits, pane, head, terms, value in zip(
            self._totals, self._sums, heads, (now.ours, now.theirs), (now.strength, now.against), strict=True
        ):
            digits.show(value, huge)
            digits.styles.width = taken = width_of(max(2, len(str(value))), huge) + 2 * huge
            terms = [term._replace(label="Level") if term.label == foes.plain else term for term in terms]
            pane.show([head, *_terms(terms, width // 2 - taken - 3)])
        if finished:
            retitle(self, "Fight over")
            self._outcome.show(row(ink("An objection? ", MUTED), key_hint("u", "reopens it.")))
        else:
            retitle(self, "Fight", "" if table.open_fight().lost else f"for {spoils(table)}")
            self._outcome.show(verdict(table, width)[:4])
