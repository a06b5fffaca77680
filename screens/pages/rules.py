"""The rulebook, searched as you type."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import groupby

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content

from referee.prose import listed
from referee.rulebook.book import GUIDE, SOURCES, Rule, rulebook
from referee.rulebook.search import Index
from referee.rulesets import RULESETS
from screens.frame.chooser import Chooser
from screens.frame.ink import ACCENT, MUTED, WARN, hanging, ink, join, row, stack
from screens.frame.keys import Act, KeyScreen
from screens.frame.pane import Pane, Prose, retitle
from screens.frame.text_field import Field


@cache
def _index(ruleset: str, options: tuple[str, ...]) -> Index:
    return Index(rulebook(ruleset, options))


class RulesScreen(KeyScreen):
    DEFAULT_CSS = """
    RulesScreen Chooser { width: 2fr; max-width: 48; height: 1fr; }
    RulesScreen VerticalScroll { width: 3fr; height: 1fr; }
    RulesScreen #text { height: auto; max-width: 90; }
    """

    def __init__(self, ruleset: str, options: Sequence[str], first: Sequence[str] = (), moment: Sequence[str] = ()):
        super().__init__()
        self._ruleset, self._options = ruleset, tuple(options)
        self._book = rulebook(ruleset, options)
        self._first, self._moment = first, moment
        self._header, self._text = Pane(id="header"), Prose(id="text")
        self._question = Field("ask in your own words, or pick a rule below")
        self._list = Chooser[Rule](lambda rule, width: rule.title, classes="boxed tight")
        self._page = VerticalScroll(self._text, classes="boxed", can_focus=False)
        self._asked: str | None = None
        self._unanswered = False

    def parts(self) -> ComposeResult:
        yield self._header
        yield self._question
        yield Horizontal(self._list, self._page, id="body")

    def begin(self) -> None:
        self.set_focus(self._question)

    def _rules(self, ids: Sequence[str]) -> list[Rule]:
        known = self._book.rules | ({GUIDE: self._book.guide} if self._book.guide else {})
        return [known[rule] for rule in dict.fromkeys(ids) if rule in known]

    def _contents(self) -> list[Rule | str]:
        rows: list[Rule | str] = []
        for chapter, rules in groupby(self._rules([GUIDE, *self._book.rules]), lambda rule: rule.chapter):
            rows += ["", chapter, *rules]
        return rows[1:]

    def _search(self) -> None:
        if (question := self._question.value.strip()) == self._asked:
            return
        self._asked, rows = question, list[Rule | str]()
        if question:
            rows += [match.rule for match in _index(self._ruleset, self._options).search(question)]
        else:
            now = [rule for rule in self._moment if rule not in self._first]
            for heading, ids in (("Asked for", self._first), ("Right now", now)):
                if rules := self._rules(ids):
                    rows += [heading, *rules, ""]
        self._unanswered = bool(question) and not rows
        self._list.fill(rows if question and rows else rows + self._contents(), 0)

    def draw(self) -> None:
        self._search()
        options = f" · options: {listed(self._options)}" if self._options else " · no options"
        self._header.show(row(ink("Rules", ACCENT), f" · {RULESETS[self._ruleset].title}", ink(options, MUTED)))
        retitle(self._list, "Best matches" if self._asked and not self._unanswered else "Contents")
        rule = self._list.chosen
        self._list.display = self._asked != "" or list(self._first) != [GUIDE] or self._list.index != 1
        if self._unanswered and self._list.index == 1:
            retitle(self._page, "No good match")
            self._text.show(
                row(ink("No rule answers that well.", WARN), "\n\nTry other words, or pick from the contents.")
            )
        elif rule:
            retitle(self._page, rule.title, rule.id)
            self._text.show(self._page_of(rule))

    def _page_of(self, rule: Rule) -> Content:
        if rule.id == GUIDE:
            width = min(self.width * 3 // 5 - 6 if self._list.display else self.width - 5, 90)
            steps = enumerate(rule.text.split("\n\n"), 1)
            return join(
                (stack(hanging(ink(f"{n} ", ACCENT), step, width)) for n, step in steps), "\n" * (1 + (width > 60))
            )
        lines: list[Content | str] = [rule.text, ""]
        if rule.example:
            lines += [row(ink("Example  ", ACCENT), rule.example), ""]
        if rule.option:
            on = rule.option in self._options
            lines.append(
                ink(f"The option {rule.option} is {'ON' if on else 'off'} in this game.", WARN if on else MUTED)
            )
        lines.append(ink(f"Source: {SOURCES[rule.source]}.", MUTED))
        if related := self._book.related(rule):
            links = (row(ink("→ ", MUTED), ink(other.title, "underline", f"rule:{other.id}")) for other in related)
            lines += ["", ink("See also", MUTED), *links]
        return stack(lines)

    def acts(self) -> Iterator[Act]:
        self._search()
        yield Act("pagedown", "", partial(self._page.scroll_page_down, animate=False))
        yield Act("pageup", "", partial(self._page.scroll_page_up, animate=False))
        yield from self._list.acts()
        if (rule := self._list.chosen) and self._book.related(rule):
            yield Act("tab", "related rules", partial(self._jump, [rule.id, *rule.related], 2))
        yield Act("escape", "back", self.close)

    def open_rules(self, first: Sequence[str] = ()) -> None:
        self._jump(first, 0)

    def _jump(self, ids: Sequence[str], index: int) -> None:
        self._first, self._asked = ids, None
        self._question.set("")
        self._search()
        self._list.go_to(index)
