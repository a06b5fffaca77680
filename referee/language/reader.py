"""Reading a move: `[check] [force] [player] verb arguments`."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Any, NamedTuple

from referee.common import limits
from referee.common.errors import Invalid
from referee.language.arguments import Arg, Choices, Name, Scope, Text
from referee.language.names import did_you_mean, fold, matches, only
from referee.language.verbs import Signature, Who
from referee.language.words import TOO_LONG, Word, quoted, split

PREFIXES = ("force", "check")
QUOTE_IT = " A name with spaces goes in quotes."


@dataclass(frozen=True)
class Head:
    """A move up to its verb. The words after it are read by `bind`."""

    verb: str
    words: Sequence[Word] = ()
    player: int | None = None  # a seat's id
    force: bool = False
    check: bool = False
    length: int = 0  # of the whole line


@dataclass
class Bound:
    """A signature with its arguments' values, and the words that record them."""

    signature: Signature
    values: dict[str, Any] = field(default_factory=dict)
    written: dict[str, list[str]] = field(default_factory=dict)

    @property
    def arguments(self) -> dict[str, Any]:
        return {key: value for key, value in self.values.items() if not key.startswith("_")}

    @property
    def limit(self) -> int:
        """How long the move may be."""
        holds_sentences = any(arg.long and arg.key in self.values for arg in self.signature.args)
        return limits.LONG_MOVE if holds_sentences or self.signature.verb in ("amend", "insert") else limits.MOVE_LENGTH

    @property
    def words(self) -> list[str]:
        return [self.signature.verb, *(word for arg in self.signature.args for word in self.written.get(arg.key, ()))]


class Lexicon(NamedTuple):
    """The words that can be a verb at one table."""

    verbs: Collection[str]
    lacking: Mapping[str, str] = {}  # the verbs of other rulesets, and why this one hasn't got them


def read_head(line: str, lexicon: Lexicon, players: Choices, *, exact: bool = False) -> Head:
    words = split(line)
    head = Head("", length=len(words[0].rest) if words else 0)
    for index, word in enumerate(words):
        _require_closed(word)
        found = _verb_or_player(word, words[index + 1 : index + 2], lexicon, players, exact)
        if not isinstance(found, str):
            head, players = replace(head, player=found.id), ()
        elif found in PREFIXES:
            head = replace(head, force=head.force or found == "force", check=head.check or found == "check")
        else:
            return replace(head, verb=found, words=words[index + 1 :])
    raise Invalid(f"A verb must follow “{words[-1].text}”." if words else "There is no move on that line.")


def with_the_player_quoted(line: str, players: Choices) -> str:
    """A name of several words needs no quotes at the start of a line that is typed by hand."""
    words = line.split()
    start = len(list(takewhile(lambda word: fold(word) in PREFIXES, words)))
    for name in sorted((name for name, _ in players if " " in name), key=len, reverse=True):
        end = start + len(name.split())
        if fold(" ".join(words[start:end])) == fold(name):
            return " ".join([*words[:start], quoted(name), *line.split(maxsplit=end)[end:]])
    return line


def _verb_or_player(word: Word, following: Sequence[Word], lexicon: Lexicon, players: Choices, exact: bool) -> Any:
    """A whole verb, else a whole name, else the start of a name, else the start of a verb. A name that is also a verb
    is the player's where it is spelt just as theirs is and a verb follows it."""
    verbs = [] if word.quoted else [(verb, verb) for verb in (*lexicon.verbs, *PREFIXES)]
    is_before_a_verb = word.key not in PREFIXES and any(other.key in lexicon.verbs for other in following)
    found = [player for player in players if player[0] == word.text and is_before_a_verb]
    found = found or matches(word.text, verbs, exact=True) or matches(word.text, players, exact=True)
    if not found and word.key in lexicon.lacking:
        raise Invalid(lexicon.lacking[word.key])
    if found := found or matches(word.text, players, exact=exact) or matches(word.text, verbs, exact=exact):
        return only(word.text, found)[1]
    what = " or ".join(kind for kind, choices in (("player", players), ("move", verbs)) if choices) or "move"
    hint = did_you_mean(word.text, [label for label, _ in (*players, *verbs)])
    raise Invalid(f"There is no {what} called “{word.text}”.{hint}")


def _require_closed(word: Word) -> None:
    if word.unclosed:
        raise Invalid(f"A quotation mark at “{word.text}” has no partner.")


def bind(signatures: Sequence[Signature], head: Head, scope: Scope) -> Bound:
    """The first signature that fits. A fit by exact names beats one by prefixes; of the misfits, the one that got
    furthest explains what is wrong."""
    keywords = [arg for signature in signatures for arg in signature.args if arg.shaped]
    named = head.player is not None  # then the signatures that take a player go first, and otherwise last
    signatures = sorted(signatures, key=lambda signature: signature.who is Who.PLAYER, reverse=named)
    misfits: list[tuple[float, Invalid]] = []
    for exact in (True, False) if len(signatures) > 1 and not scope.exact else (scope.exact,):
        misfits.clear()
        for signature in signatures:
            bound = Bound(signature)
            try:
                fill(bound, head.words, replace(scope, exact=exact, values=bound.values, keywords=keywords))
                require_complete(bound)
            except Invalid as error:
                misfits.append((sum(len(words) or 0.5 for words in bound.written.values()), error))
            else:
                return _within_its_limit(bound, head)
    if head.length > limits.MOVE_LENGTH and not any(arg.long for arg in keywords):
        raise Invalid(TOO_LONG)
    raise max(misfits, key=lambda misfit: misfit[0])[1]


def _within_its_limit(bound: Bound, head: Head) -> Bound:
    if head.length > bound.limit:
        raise Invalid(TOO_LONG)
    return bound


def fill(bound: Bound, words: Sequence[Word], scope: Scope) -> None:
    for word in words:
        arg = _taker(bound, word, scope)
        if arg.shaped:
            bound.written.setdefault(arg.key, [])  # a word of the right shape is progress, even if it is out of range
        value, written = arg.read(word, scope)
        bound.values[arg.key] = [*bound.values.get(arg.key, ()), value] if arg.many else value
        bound.written.setdefault(arg.key, []).append(written)
        if isinstance(arg, Text):
            break


def require_complete(bound: Bound) -> None:
    for arg in bound.signature.args:
        if not arg.optional and arg.key not in bound.values:
            raise Invalid(f"Missing: {arg.title}. It goes: {bound.signature.short_usage}")


def _taker(bound: Bound, word: Word, scope: Scope) -> Arg:
    args = bound.signature.args
    waiting = [arg for arg in args if arg.many or arg.key not in bound.values]
    if waiting and isinstance(waiting[0], Text):
        return waiting[0]
    _require_closed(word)
    ready = [arg for arg in args if not arg.after or arg.after in bound.values]
    claimants = [arg for arg in ready if arg.shaped and arg.claims(word)]
    takers = [arg for arg in claimants or ready if arg in waiting and arg.claims(word)]
    if takers:
        return takers[0]
    if claimants:
        raise Invalid(
            f"“{word.text}” gives {claimants[-1].title} a second time. It goes: {bound.signature.short_usage}"
        )
    keywords = [option for arg in waiting if arg.shaped for option in arg.options(scope)]
    hint = "" if scope.exact else did_you_mean(word.text, keywords)
    if word.text.istitle() and any(type(arg) is Name and arg not in waiting for arg in args):
        hint = QUOTE_IT
    raise Invalid(f"“{word.text}” doesn't fit here.{hint} It goes: {bound.signature.short_usage}")


def without_usage(why: str) -> str:
    """For someone who is filling in a form or reading out a card, and has no use for the move's notation."""
    return why.partition(" It goes: ")[0]
