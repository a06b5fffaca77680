"""Ruling on one move: a pure function of the entry before it and the line."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, partial
from random import Random
from typing import Any

from referee import limits, opening
from referee.call import Call, Notes
from referee.errors import Invalid
from referee.history import Entry
from referee.language import arguments as arg
from referee.language.names import fold
from referee.language.reader import PREFIXES, Head, bind, read_head
from referee.language.verbs import Form, Who
from referee.language.words import bare_or_quoted
from referee.prose import listed
from referee.rulesets import RULESETS, parts_of
from referee.table import Table
from referee.verdicts import Answer

# Verbs that act on the history rather than the table. Their functions are in `game.py`.
HISTORY_VERBS = ("undo", "redo", "strike", "amend")
_RESERVED = {"game", *HISTORY_VERBS, *PREFIXES}


@dataclass(frozen=True)
class Ruling:
    answer: Answer
    entry: Entry | None = None  # None unless the move stands and is to be recorded
    table: Table[Any] | None = None
    blind: Answer | None = None  # the answer without the referee's own roll, if it made one


def table_after(entry: Entry) -> Table[Any]:
    """A fresh copy of the table as the entry left it."""
    table: Table[Any] = RULESETS[entry.ruleset].engine.table_type.model_validate_json(entry.state)
    return table


def verbs_at(table: Table[Any]) -> dict[str, list[Form]]:
    """The verbs that exist in this ruleset with these options."""
    return _vocabulary(table.ruleset, tuple(table.options))[0]


@cache
def _vocabulary(ruleset: str, options: tuple[str, ...]) -> tuple[dict[str, list[Form]], dict[str, str]]:
    engine, parts = RULESETS[ruleset].engine, {"", *parts_of(ruleset, options)}
    verbs = {verb: [form for form in forms if form.needs in parts] for verb, forms in engine.verbs.items()}
    lacking = {verb: engine.without[engine.verbs[verb][0].needs] for verb, forms in verbs.items() if not forms}
    return {verb: forms for verb, forms in verbs.items() if forms}, lacking


def head_of(line: str, table: Table[Any] | None, *, exact: bool = False) -> Head:
    if table is None:
        try:
            return read_head(line, ["game"], {}, (), exact=exact)
        except Invalid as error:
            raise Invalid(f"No game has started: a line such as “game munchkin” comes first. {error}") from None
    verbs, lacking = _vocabulary(table.ruleset, tuple(table.options))
    return read_head(line, [*verbs, "game", *HISTORY_VERBS], lacking, table.called(), exact=exact)


def rule(head: Head, before: Entry | None, chance: Random | None) -> Ruling:
    """Raises `Invalid`; every other outcome is a `Ruling`. With no `chance` it is a replay: names must be exact."""
    if before is None:
        return _open_game(head)
    if head.verb == "game":
        raise Invalid("This game has begun. Start another from the home screen, or amend entry 1.")
    if head.verb in HISTORY_VERBS:
        raise Invalid(f"“{head.verb}” is not an entry.")
    table = table_after(before)
    if not table.seats and head.verb != "players":
        raise Invalid("Nobody is seated yet: a line such as “players Ann Bob Cy” comes first.")
    engine = table.rules.engine
    named = None if head.player is None else table.seat(head.player)
    player = named or (engine.actor(table) if table.seats else None)
    bound = bind(verbs_at(table)[head.verb], head, arg.Scope(table, player, exact=chance is None))
    form = bound.form
    recorded = {Who.PLAYER: player, Who.OPTIONAL: named, Who.NOBODY: None}[form.who]
    call = Call(engine, table, partial(table_after, before), recorded, bound, head.force, chance)
    names = {seat.id: seat.name for seat in table.seats}  # as they are before any renaming
    if table.over and not form.question and not engine.open_after_end(table, form.verb):
        call.require(False, "game.over", "The game is over. Undo goes back into it.")
    form.function(call, **bound.arguments)
    if not form.question:
        engine.after_move(call)
    return _conclude(call, names[call.named.id] if call.named else "")


def _conclude(call: Call[Any, Any], player: str) -> Ruling:
    def written(words: Iterable[str]) -> str:
        clashes = fold(player) in call.engine.verbs or fold(player) in _RESERVED
        who = [bare_or_quoted(player, clashes=clashes)] if player else []
        return " ".join([*(["force"] if call.forced else []), *who, *words])

    move = written(call.bound.words)
    if len(move.removeprefix("force ")) > limits.MOVE_LENGTH - (0 if call.bound.form.verb == "note" else len("force ")):
        raise Invalid(f"Written in full, that is past the limit for a move of {limits.MOVE_LENGTH} characters.")
    answer, blind = _answer(call, move, call.notes), None
    if call.before_chance:
        notes, words = call.before_chance
        sentences = (*notes.sentences, "The rest is left to chance.")
        blind = _answer(call, written(words), replace(notes, sentences=sentences))
    if not answer.ok or call.bound.form.question:
        return Ruling(answer, blind=blind)
    return _entered(answer, call.table, call.bound.form.verb, player, bool(call.notes.broken), blind)


def _answer(call: Call[Any, Any], move: str, notes: Notes) -> Answer:
    broken = [rule for rule, _ in notes.broken]
    if broken and not call.forced:
        reasons = " ".join(dict.fromkeys(why for _, why in notes.broken))
        return Answer(
            move, "refused", reasons, list(dict.fromkeys(broken)), cure=call.cure if len(set(broken)) == 1 else None
        )
    text = " ".join(dict.fromkeys((["The table's ruling:"] if broken else []) + list(notes.sentences)))
    return Answer(move, "ok", text, list(dict.fromkeys([*broken, *notes.rules])), notes.result, call.offer)


def _entered(
    answer: Answer, table: Table[Any], verb: str, player: str = "", overruled: bool = False, blind: Answer | None = None
) -> Ruling:
    move, text, rules, result = answer.move, answer.text, answer.rules, answer.result
    entry = Entry(move, verb, player, text, rules, result, overruled, table.round, table.ruleset, table.dump())
    # Reading the state back proves that it will load, before anything is saved.
    return Ruling(answer, entry, table_after(entry), blind)


def _open_game(head: Head) -> Ruling:
    bound = bind(opening.verbs["game"], head, arg.Scope(None))
    table = opening.empty_table(**bound.arguments)
    options = f", with {listed(bound.written['options'])}" if table.options else ""
    return _entered(Answer(" ".join(bound.words), "ok", f"A game of {table.rules.title}{options}."), table, "game")
