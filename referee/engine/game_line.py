"""The `game` line: which ruleset, with which options."""

from collections.abc import Sequence
from typing import Any

from referee.common.errors import Invalid
from referee.common.prose import listed
from referee.engine.plugin import engine_of
from referee.engine.table import Table
from referee.language import arguments as arg
from referee.language.verbs import Verbs, Who
from referee.language.words import Word
from referee.rulesets import RULESETS, Ruleset, find_ruleset

verbs = Verbs()


class _Ruleset(arg.Arg):
    shaped = False

    def read(self, word: Word, scope: arg.Scope) -> tuple[Ruleset, str]:
        ruleset = find_ruleset(word.text)
        return ruleset, ruleset.id


class _Option(arg.Arg):
    shaped = False

    def claims(self, word: Word) -> bool:
        return True

    def read(self, word: Word, scope: arg.Scope) -> tuple[tuple[str, int], str]:
        if "ruleset" not in scope.values:
            raise Invalid(f"The ruleset comes first: {listed(RULESETS, 'or')}.")
        return read_option(word.text, scope.values["ruleset"])


def read_option(text: str, ruleset: Ruleset) -> tuple[tuple[str, int], str]:
    """`NAME` or `NAME=N`: its name and value, and how it is recorded."""
    name, equals, value = text.partition("=")
    option = ruleset.option(name)
    if option.usual is None:
        if equals:
            raise Invalid(f"The option {option.name} takes no value.")
        return (option.name, 1), option.name
    number = arg.Number(option.name, low=option.span[0], high=option.span[-1])
    if not number.claims(Word(value)):
        raise Invalid(f"The option {option.name} needs a number, as in {option.name}={option.usual}.")
    amount = number.read(Word(value), arg.Scope(None))[0]
    return (option.name, amount), f"{option.name}={amount}"


@verbs.add("game", "Start a game.", _Ruleset("ruleset"), _Option("options", optional=True, many=True), who=Who.NOBODY)
def empty_table(ruleset: Ruleset, options: Sequence[tuple[str, int]] = ()) -> Table[Any]:
    table: Table[Any] = engine_of(ruleset.id).table_type(ruleset=ruleset.id, options=dict(options))
    engine_of(ruleset.id).set_up(table)
    return table
