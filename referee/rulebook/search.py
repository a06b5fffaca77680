"""Answering a question in a player's own words. See docs/rule-search.md."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from referee.common import limits
from referee.rulebook.book import GUIDE, HOUSE, Rule, Rulebook
from referee.rulebook.full_text import FullText
from referee.rulebook.sureness import Evidence
from referee.rulebook.wording import (
    BREAK,
    FILLER,
    Vocabulary,
    asks,
    beyond_the_books,
    is_within,
    words_of,
    words_of_lines,
)

# How much a word counts in each field, and how much each kind of evidence counts. Set on the tuning questions.
_FIELDS = {"title": 3.0, "text": 1.5, "asks": 1.0, "as_typed": 0.5}
_PAIRS = 0.15
_ONE_ASK = 0.4
_STORY = 0.7  # a word that is only in the story around the question itself
_SHOWN = 6
_BEST_ASKS = 60
_SHORT = 8  # words, up to which a question may still be half typed
_ASKING = re.compile(r"[^.!?]*\?")
_AN_ID = re.compile(r"[a-z]+\.[a-z-]+")
Scores = dict[int, float]  # by row


class Match(NamedTuple):
    rule: Rule
    score: float


class Found(NamedTuple):
    closest: list[Match]  # best first
    is_sure: bool = False  # that the first of them answers the question


class Index:
    """Built in memory when first needed: that takes less time than checking a cache would save."""

    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self._rules = list(book.rules.values())
        self._vocabulary = Vocabulary(book.package)
        self._known = {word for phrase in self._vocabulary.main for word in phrase.split()}
        self._asked: list[int] = []  # for each row of `asks`, its rule
        self._own: dict[tuple[str, ...], Rule] = {}  # the table's rulings, by their questions' words
        rule_rows, ask_rows = [], []
        for row, rule in enumerate(self._rules):
            is_own = rule.source == HOUSE
            asked = [rule.title] if is_own else asks(book.package).get(rule.id, ())
            typed = words_of_lines([rule.title if is_own else f"{rule.id} {rule.title}", rule.text, *asked])
            title, text, *questions = self._vocabulary.as_text(typed).split(BREAK)
            slang = filter(self._vocabulary.main.__contains__, typed)
            self._known.update(typed)
            self._own |= {tuple(words_of(rule.title)): rule} if is_own else {}
            rule_rows.append((title, text, " _ ".join(questions), " ".join(slang)))
            ask_rows += [(ask,) for ask in (title, *questions)]
            self._asked += [row] * (1 + len(questions))
        self._in_rules = FullText(rule_rows, list(_FIELDS.values()))
        self._in_asks = FullText(ask_rows, [1])

    def search(self, question: str, beside: Sequence["Index"] = ()) -> Found:
        """Any text is safe: only quoted words reach the index. A word of a book `beside` this one is no typo."""
        question = question[: limits.LONG_MOVE].strip().lower()
        if named := self._book.guide if question == GUIDE else self._book.rules.get(question):
            return Found([Match(named, math.inf)], True)
        raw = words_of(question)
        strange = (word for word in set(raw) if all(word not in other._known for other in beside))
        mended = {word: self._mended(word, is_short=len(raw) <= _SHORT) for word in strange}
        typed = [mended.get(word, word) for word in raw]
        words = self._vocabulary.standard(typed)
        telling = list(dict.fromkeys(word for word in words if word not in FILLER)) or words
        hits = {word: self._in_rules.rank([word]) for word in telling}
        asking = [mended.get(word, word) for word in words_of(" ".join(_ASKING.findall(question)))]
        best_ask = self._best_asks(words)
        scores = self._scores(typed, words, hits, set(self._vocabulary.standard(asking)) or set(words), best_ask)
        best = sorted(scores.items(), key=lambda pair: -pair[1])[:_SHOWN]
        closest = [Match(self._rules[row], score) for row, score in best]
        if own := self._own.get(tuple(raw)):
            return Found([Match(own, math.inf), *(match for match in closest[:-1] if match.rule is not own)], True)
        if not best:
            return Found([])
        if _AN_ID.fullmatch(question):  # of another book's rule, or half typed
            return Found(closest, closest[0].rule.id.startswith(question))
        evidence = self._evidence(raw, hits, best, best_ask)
        is_own_topic = closest[0].rule.source == HOUSE and evidence.coverage >= 0.5
        return Found(closest, is_own_topic or evidence.is_sure(is_short=len(raw) <= _SHORT))

    def _best_asks(self, words: list[str]) -> Scores:
        best: Scores = {}
        for row, score in self._in_asks.rank(words, _BEST_ASKS).items():
            best.setdefault(self._asked[row], score)
        return best

    def _scores(
        self, typed: list[str], words: list[str], hits: dict[str, Scores], asking: set[str], best_ask: Scores
    ) -> Scores:
        scores = defaultdict[int, float](float)
        for weight, ranked in (
            *((1 if word in asking else _STORY, rows) for word, rows in hits.items()),
            (1, self._in_rules.rank([word for word in typed if word not in words])),
            (_PAIRS, self._in_rules.rank(list(map(" ".join, pairwise(words))))),
            (_ONE_ASK, best_ask),
        ):
            for row, score in ranked.items():
                scores[row] += weight * score
        return scores

    def _evidence(
        self, raw: list[str], hits: dict[str, Scores], best: list[tuple[int, float]], best_ask: Scores
    ) -> Evidence:
        """Rare words weigh most."""
        weights = {word: math.log(1 + len(self._rules) / max(len(rows), 1)) for word, rows in hits.items()}
        whole, (first, top) = sum(weights.values()), best[0]
        covered = [sum(weights[word] for word, rows in hits.items() if row in rows) for row, _ in best[:3]]
        return Evidence(
            coverage=covered[0] / whole,
            best_coverage=max(covered) / whole,
            unknown=sum(weights[word] for word, rows in hits.items() if not rows) / whole,
            lead=1 - best[-1][1] / top if len(best) == _SHOWN else 1,
            like_an_ask=math.log1p(best_ask.get(first, 0)),
            length=math.log(len(hits)),
            beyond=min(2, len(beyond_the_books().intersection(raw))),
        )

    def _mended(self, word: str, *, is_short: bool) -> str:
        """A word that no rule has: the word that it begins, or else the one that it is a slip away from.
        In a long question it is likelier a name, so only a long word with one slip is mended."""
        if word in self._known or word in FILLER or len(word) < 3 or self._in_rules.rank([word]):
            return word
        if is_short and (begun := [known for known in self._known if known.startswith(word)]):
            return min(begun, key=lambda known: (len(known), known))
        if not (slips := (len(word) > 3) + (len(word) > 7) if is_short else int(len(word) > 6)):
            return word
        alike = [known for known in self._known if known[0] == word[0] and abs(len(known) - len(word)) <= slips]
        near = ((n, known) for n in range(1, slips + 1) for known in sorted(alike) if is_within(n, word, known))
        return next(near, (0, word))[1]
