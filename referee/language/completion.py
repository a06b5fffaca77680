"""What could come next on a line that is being typed."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import Any, NamedTuple

from referee.common.errors import Invalid
from referee.language.arguments import Scope
from referee.language.names import fold
from referee.language.reader import PREFIXES, Bound, Lexicon, fill, read_head
from referee.language.verbs import Signature
from referee.language.words import bare_or_quoted, split

_LAST_WORD = re.compile(r'(?:["“][^"”]*|[^\s,"”]*)$')


class Completion(NamedTuple):
    stem: str  # the line without the word that is being typed
    words: list[str]
    signatures: Sequence[Signature] = ()


def complete(line: str, verbs: Mapping[str, Sequence[Signature]], table: Any) -> Completion:
    is_in_quotes = len(re.findall('["“”]', line)) % 2
    match = _LAST_WORD.search(line) if is_in_quotes else re.search(r"[^\s,]*$", line)
    stem, begun = (line[: match.start()], fold(match[0].lstrip('"“'))) if match else (line, "")
    signatures: Sequence[Signature] = ()
    try:
        head = read_head(stem, Lexicon(verbs), table.called())
    except Invalid:
        words = _openers(stem, verbs, table)
    else:
        player = table.actor if head.player is None else table.seat(head.player)
        signatures, words = verbs[head.verb], []
        for signature in signatures:
            bound = Bound(signature)
            scope = Scope(table, player, values=bound.values)
            with suppress(Invalid):
                fill(bound, head.words, scope)
                waiting = [a for a in signature.args if (a.many or a.key not in bound.values) and a.exists_at(table)]
                names = [option for a in waiting if not a.shaped for option in a.options(scope)]
                words += [*map(bare_or_quoted, names), *(o for a in waiting if a.shaped for o in a.options(scope))]
    return Completion(
        stem, [word for word in dict.fromkeys(words) if fold(word.lstrip('"')).startswith(begun)], signatures
    )


def _openers(stem: str, verbs: Mapping[str, Sequence[Signature]], table: Any) -> list[str]:
    try:
        before = [word for word in split(stem) if word.key not in PREFIXES]
    except Invalid:
        return []
    if before:
        return list(verbs) if len(before) == 1 else []
    players = [bare_or_quoted(name, clashes=fold(name) in verbs) for name, _ in table.called()]
    return [*players, *verbs, *PREFIXES]


def shared_start(words: Sequence[str]) -> str:
    """What all the words begin with."""
    alike = takewhile(lambda letters: len(set(letters)) == 1, zip(*words, strict=False))
    return "".join(letters[0] for letters in alike)
