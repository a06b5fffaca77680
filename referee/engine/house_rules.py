"""The table's own way of playing: house rules, and options that are switched during a game."""

from collections.abc import Sequence
from typing import Any

from referee.common.errors import Invalid
from referee.common.prose import listed
from referee.engine.call import Call as AnyCall
from referee.engine.game_line import read_option
from referee.engine.plugin import engine_of
from referee.engine.table import HouseRule, Table
from referee.language import arguments as arg
from referee.language.names import pick
from referee.language.verbs import Verbs, Who
from referee.language.words import Word

Call = AnyCall[Any, Any]
verbs = Verbs()
FIXED = ("game.over", "history.conflict")  # no table can change these
STANDARD = "standard"
MEANS = {
    "off": "no move is refused for it",
    "strict": "a move that breaks it is refused",
    STANDARD: "it holds as the book has it",
}


def _titles(table: Table[Any]) -> dict[str, str]:
    from referee.rulebook.book import rulebook  # not needed at the start

    return {rule.id: rule.title for rule in rulebook(table.ruleset, table.chosen).rules.values()}


class _Rule(arg.Arg):
    shaped = False

    def read(self, word: Word, scope: arg.Scope) -> tuple[str, str]:
        known = [(rule, rule) for rule in _titles(scope.table)]
        rule = pick(word.text, known, "rule in this table's book", exact=scope.exact)[1]
        if rule in FIXED:
            raise Invalid(f"{rule} is how the referee itself works, so it can't be a house rule.")
        return rule, rule

    def options(self, scope: arg.Scope) -> list[str]:
        return [rule for rule in _titles(scope.table) if rule not in FIXED]


@verbs.add(
    "house",
    "Make a house rule, from this entry on.",
    _Rule("rule", label="the rule's id"),
    arg.OneOf("way", tuple(MEANS), label="off, strict or standard"),
    who=Who.NOBODY,
)
def house(call: Call, rule: str, way: HouseRule) -> None:
    table = call.table
    table.house = {other: mode for other, mode in (table.house | {rule: way}).items() if mode in ("off", "strict")}
    call.say(f"House rule: “{_titles(table)[rule]}” is {way}, so {MEANS[way]}.", rule)


class _Switch(arg.Arg):
    """`NAME`, `NAME=N`, or `-NAME`, whose value is None."""

    shaped = False

    @property
    def notation(self) -> str:
        return "NAME[=N]|-NAME"

    def claims(self, word: Word) -> bool:
        return True

    def read(self, word: Word, scope: arg.Scope) -> tuple[tuple[str, int | None], str]:
        if not word.key.startswith("-"):
            return read_option(word.text, scope.table.rules)
        name = scope.table.rules.option(word.key[1:]).name
        return (name, None), f"-{name}"

    def options(self, scope: arg.Scope) -> list[str]:
        table = scope.table
        usable = [
            option for option in table.rules.options if option.name not in engine_of(table.ruleset).set_up_options
        ]
        on = [f"{option.name}={option.usual}" if option.is_number else option.name for option in usable]
        return on + [f"-{option.name}" for option in usable if option.name in table.chosen]


@verbs.add(
    "option",
    "Switch options on or off, from this entry on.",
    _Switch("switches", label="options", many=True),
    who=Who.NOBODY,
)
def option(call: Call, switches: Sequence[tuple[str, int | None]]) -> None:
    table, engine, names = call.table, engine_of(call.table.ruleset), [name for name, _ in switches]
    for name in names:
        if names.count(name) > 1:
            raise Invalid(f"The option {name} is given twice.")
        if name in engine.set_up_options:
            raise Invalid(f"The option {name} only shapes the set-up. Amend entry 1 to change it.")
    table.chosen = {name: value for name, value in {**table.chosen, **dict(switches)}.items() if value is not None}
    call.say(f"From here on, {listed(_spell(table, name) for name in names)}.")
    engine.options_changed(call)


def _spell(table: Table[Any], name: str) -> str:
    if table.rules.option(name).usual is None:
        return f"{name} is {'on' if name in table.chosen else 'off'}"
    return f"{name} is {table.chosen.get(name, 'as usual')}"
