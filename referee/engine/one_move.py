"""Ruling on one move: a pure function of the entry before it and the line."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, partial
from random import Random
from typing import Any

from referee.answer import Answer
from referee.common.errors import Invalid
from referee.common.prose import bounded, listed
from referee.engine import game_line
from referee.engine.call import Call, Notes
from referee.engine.entry import Entry
from referee.engine.plugin import engine_of
from referee.engine.table import Table
from referee.language import arguments as arg
from referee.language.names import fold
from referee.language.reader import PREFIXES, Head, Lexicon, bind, read_head
from referee.language.verbs import Signature, Who
from referee.language.words import bare_or_quoted
from referee.rulesets import parts_of

# Verbs that act on the history rather than the table. Their functions are in `judge.py`.
REWRITING = ("strike", "amend", "insert")
HISTORY_VERBS = ("undo", "redo", *REWRITING)
LEFT_TO_CHANCE = "The rest is left to chance."
_OVERRULED = "The table's ruling:"


@dataclass(frozen=True)
class Ruling:
    answer: Answer
    entry: Entry | None = None  # None unless the move stands and is to be recorded
    table: Table[Any] | None = None
    unrolled: Answer | None = None  # the answer as it stood before the referee rolled, if it did


def table_after(entry: Entry) -> Table[Any]:
    """A fresh copy of the table as the entry left it."""
    table: Table[Any] = engine_of(entry.ruleset).table_type.model_validate_json(entry.state)
    return table


def verbs_at(table: Table[Any]) -> dict[str, list[Signature]]:
    """The verbs that exist in this ruleset with these options."""
    return _verbs(table.ruleset, tuple(table.chosen))


@cache
def _verbs(ruleset: str, options: tuple[str, ...]) -> dict[str, list[Signature]]:
    parts, found = parts_of(ruleset, options), {}
    for verb, signatures in engine_of(ruleset).verbs.items():
        if present := [signature for signature in signatures if not signature.needs or signature.needs in parts]:
            found[verb] = present
    return found


@cache
def _lexicon(ruleset: str, options: tuple[str, ...]) -> Lexicon:
    engine, present = engine_of(ruleset), _verbs(ruleset, options)
    needs = {verb: signatures[0].needs for verb, signatures in engine.verbs.items() if verb not in present}
    lacking = {verb: engine.without[part] for verb, part in needs.items() if part}
    return Lexicon([*present, "game", *HISTORY_VERBS], lacking)


def head_of(line: str, table: Table[Any] | None, *, exact: bool = False) -> Head:
    if table is None:
        try:
            return read_head(line, Lexicon(["game"]), (), exact=exact)
        except Invalid as error:
            raise Invalid(f"No game has started: a line such as “game munchkin” comes first. {error}") from None
    return read_head(line, _lexicon(table.ruleset, tuple(table.chosen)), table.called(), exact=exact)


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
    engine = engine_of(table.ruleset)
    named = None if head.player is None else table.seat(head.player)
    player = named or (table.actor if table.seats else None)
    bound = bind(verbs_at(table)[head.verb], head, arg.Scope(table, player, exact=chance is None))
    signature = bound.signature
    recorded = {Who.PLAYER: player, Who.OPTIONAL: named, Who.NOBODY: None}[signature.who]
    call = Call(engine, table, partial(table_after, before), recorded, bound, head.force, chance)
    names = {seat.id: seat.name for seat in table.seats}  # as they are before any renaming
    if table.over and not signature.question and not engine.open_after_end(table, signature.verb):
        call.require(False, "game.over", "The game is over. Undo goes back into it.")
    try:
        signature.function(call, **bound.arguments)
    except Invalid as error:
        if not call.before_chance:
            raise
        return _conclude(call, names, str(error))
    if not signature.question:
        engine.after_move(call)
    return _conclude(call, names)


def try_out(table: Table[Any], move: str) -> Answer:
    """What a move in full would come to at this table. It rolls nothing, and raises `Invalid` as `rule` does."""
    blank = Answer("", "ok", "")
    return rule(head_of(move, table, exact=True), _entry(blank, table, "", ""), None).answer


def _conclude(call: Call[Any, Any], names: dict[int, str], invalid: str = "") -> Ruling:
    """`invalid` is why the move can't be carried out with the dice that the referee rolled for it."""
    opening_words = ["force"] if call.forced else []
    if call.named:
        opening_words.append(_player_word(names[call.named.id], call.table))
    move = " ".join([*opening_words, *call.bound.words])
    _require_short(move, call)
    answer, unrolled = _answer(call, move, call.notes), None
    if call.before_chance:
        notes, words = call.before_chance
        notes = replace(notes, sentences=(*notes.sentences, LEFT_TO_CHANCE))
        unrolled = _answer(call, " ".join([*opening_words, *words]), notes)
    if invalid:
        return Ruling(Answer(move, "invalid", bounded(invalid)), unrolled=unrolled)
    if not answer.ok or call.bound.signature.question:
        return Ruling(answer, unrolled=unrolled)
    player = names[call.named.id] if call.named else ""
    headline = _told(call.notes.sentences[:1], overruled=bool(call.notes.broken))
    entry = _entry(answer, call.table, call.verb, headline)._replace(player=player, overruled=bool(call.notes.broken))
    if call.notes.in_view:
        said = [sentence for sentence in _said(call.notes) if sentence not in call.notes.in_view]
        entry = entry._replace(brief=_told(said, overruled=entry.overruled))
    # Reading the state back proves that it will load, before anything is saved.
    return Ruling(answer, entry, table_after(entry), unrolled)


def _player_word(name: str, table: Table[Any]) -> str:
    lexicon, word = _lexicon(table.ruleset, tuple(table.chosen)), fold(name)
    is_verb = word in lexicon.verbs or word in lexicon.lacking or word in PREFIXES
    return bare_or_quoted(name, clashes=is_verb)


def _require_short(move: str, call: Call[Any, Any]) -> None:
    """With room left for `force`, which a later replay may have to add. A note is never refused."""
    spare = 0 if call.verb == "note" else len("force ")
    if len(move.removeprefix("force ")) + spare > call.bound.limit:
        raise Invalid(f"Written in full, that is past the limit for a move of {call.bound.limit:,} characters.")


def _told(sentences: Iterable[str], *, overruled: bool = False) -> str:
    text = " ".join(dict.fromkeys(sentences))
    return bounded(f"{_OVERRULED} {text}" if overruled else text)


def _answer(call: Call[Any, Any], move: str, notes: Notes) -> Answer:
    broken = list(dict.fromkeys(rule for rule, _ in notes.broken))
    if broken and not call.forced:
        cure = call.cure if len(broken) == 1 else None
        return Answer(move, "refused", _told(why for _, why in notes.broken), broken, cure=cure)
    cautions = list(dict.fromkeys(rule for rule, _ in notes.cautions))
    rules = list(dict.fromkeys([*broken, *cautions, *notes.waived, *notes.rules]))
    result = notes.result | ({"cautions": cautions} if cautions else {})
    text, caution = _told(_said(notes), overruled=bool(broken)), _told(why for _, why in notes.cautions)
    return Answer(move, "ok", text, rules, result, follow_up=call.follow_up, caution=caution)


def _said(notes: Notes) -> list[str]:
    """A caution follows the first sentence, where a narrow screen won't cut it."""
    remarks = [f"Careful: {why}" for _, why in notes.cautions] + (
        ["Your house rule allows it."] if notes.waived else []
    )
    return [*notes.sentences[:1], *remarks, *notes.sentences[1:]]


def _entry(answer: Answer, table: Table[Any], verb: str, headline: str) -> Entry:
    return Entry(
        move=answer.move,
        verb=verb,
        player="",
        headline=headline,
        text=answer.text,
        rules=answer.rules,
        result=answer.result,
        overruled=False,
        round=table.round,
        ruleset=table.ruleset,
        state=table.dump(),
    )


def _open_game(head: Head) -> Ruling:
    bound = bind(game_line.verbs["game"], head, arg.Scope(None))
    table = game_line.empty_table(**bound.arguments)
    options = f", with {listed(bound.written['options'])}" if table.chosen else ""
    answer = Answer(" ".join(bound.words), "ok", f"A game of {table.rules.title}{options}.")
    return Ruling(answer, _entry(answer, table, "game", answer.text), table)
