"""Reading a move: `[check] [force] [player] verb arguments`."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from referee.errors import Invalid
from referee.language.arguments import Arg, Choices, Name, Scope, Text
from referee.language.names import did_you_mean, matches, only
from referee.language.verbs import Form, Who
from referee.language.words import Word, split

PREFIXES = ("force", "check")


@dataclass(frozen=True)
class Head:
    """A move up to its verb. The words after it are read by `bind`."""

    verb: str
    words: Sequence[Word] = ()
    player: int | None = None  # a seat's id
    force: bool = False
    check: bool = False


@dataclass
class Bound:
    """A form with its arguments' values, and the words that record them."""

    form: Form
    values: dict[str, Any] = field(default_factory=dict)
    written: dict[str, list[str]] = field(default_factory=dict)

    @property
    def arguments(self) -> dict[str, Any]:
        return {key: value for key, value in self.values.items() if not key.startswith("_")}

    @property
    def words(self) -> list[str]:
        return [self.form.verb, *(word for arg in self.form.args for word in self.written.get(arg.key, ()))]


def read_head(
    line: str, verbs: Collection[str], lacking: Mapping[str, str], players: Choices, *, exact: bool = False
) -> Head:
    """`lacking` maps the verbs of other rulesets to the reason why they are not in this one."""
    words = split(line)
    head = Head("")
    choices = [(verb, verb) for verb in (*verbs, *PREFIXES)]
    for index, word in enumerate(words):
        _require_closed(word)
        found = _verb_or_player(word, () if word.quoted else choices, lacking, players, exact)
        if not isinstance(found, str):
            head, players = replace(head, player=found.id), ()
        elif found in PREFIXES:
            head = replace(head, force=head.force or found == "force", check=head.check or found == "check")
        else:
            return replace(head, verb=found, words=words[index + 1 :])
    raise Invalid(f"A verb must follow “{words[-1].text}”." if words else "There is no move on that line.")


def _verb_or_player(word: Word, verbs: Choices, lacking: Mapping[str, str], players: Choices, exact: bool) -> Any:
    found = matches(word.text, verbs, exact=True) or matches(word.text, players, exact=True)
    if not found and word.key in lacking:
        raise Invalid(lacking[word.key])
    if found := found or matches(word.text, players, exact=exact) or matches(word.text, verbs, exact=exact):
        return only(word.text, found)[1]
    what = "player or move" if players and verbs else "player" if players else "move"
    hint = did_you_mean(word.text, [label for label, _ in (*players, *verbs)])
    raise Invalid(f"There is no {what} called “{word.text}”.{hint}")


def _require_closed(word: Word) -> None:
    if word.unclosed:
        raise Invalid(f"A quotation mark at “{word.text}” has no partner.")


def bind(forms: Sequence[Form], head: Head, scope: Scope) -> Bound:
    """The first form that fits. A fit by exact names beats one by prefixes; of the misfits, the one that got
    furthest explains what is wrong."""
    keywords = [arg for form in forms for arg in form.args if arg.shaped]
    named = head.player is not None  # then the forms that take a player go first, and otherwise last
    forms = sorted(forms, key=lambda form: form.who is Who.PLAYER, reverse=named)
    misfits: list[tuple[float, Invalid]] = []
    for exact in (True, False) if len(forms) > 1 and not scope.exact else (scope.exact,):
        misfits.clear()
        for form in forms:
            bound = Bound(form)
            try:
                fill(bound, head.words, replace(scope, exact=exact, values=bound.values, keywords=keywords))
                _require_complete(bound)
            except Invalid as error:
                misfits.append((sum(len(words) or 0.5 for words in bound.written.values()), error))
            else:
                return bound
    raise max(misfits, key=lambda misfit: misfit[0])[1]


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


def _require_complete(bound: Bound) -> None:
    for arg in bound.form.args:
        if not arg.optional and arg.key not in bound.values:
            raise Invalid(f"Missing: {arg.title}. It goes: {bound.form.usage}")


def _taker(bound: Bound, word: Word, scope: Scope) -> Arg:
    args = bound.form.args
    waiting = [arg for arg in args if arg.many or arg.key not in bound.values]
    if waiting and isinstance(waiting[0], Text):
        return waiting[0]
    _require_closed(word)
    claimants = [arg for arg in args if arg.shaped and arg.claims(word)]
    takers = [arg for arg in claimants or args if arg in waiting and arg.claims(word)]
    if takers:
        return takers[0]
    if claimants:
        raise Invalid(f"“{word.text}” gives {claimants[-1].title} a second time. It goes: {bound.form.usage}")
    keywords = [option for arg in waiting if arg.shaped for option in arg.options(scope)]
    hint = "" if scope.exact else did_you_mean(word.text, keywords)
    if word.text.istitle() and any(type(arg) is Name and arg not in waiting for arg in args):
        hint = " A name with spaces goes in quotes."
    raise Invalid(f"“{word.text}” doesn't fit here.{hint} It goes: {bound.form.usage}")
