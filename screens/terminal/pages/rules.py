"""The rulebook, searched as you type."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content

from referee.common.prose import listed
from referee.engine.house_rules import FIXED
from referee.live.jobs import job_to_open
from referee.live.offers.house_rules import how_we_play
from referee.live.rule_questions import UNANSWERED, UNSURE, ask, index_of, rules_called
from referee.rulebook.book import GUIDE, HOUSE, SOURCES, Rule, rulebook
from referee.rulebook.own_rulings import OwnRuling, OwnRulings, with_rulings
from referee.rulebook.titles import titles
from referee.rulesets import RULESETS
from screens.terminal.actions import Action
from screens.terminal.links import to_rule
from screens.terminal.pages.ruling_form import RulingScreen
from screens.terminal.screen import KeyScreen
from screens.terminal.styles import STYLES
from screens.terminal.text import ACCENT, MUTED, WARN, hanging, join, row, stack, styled
from screens.terminal.widgets.cached import retitle
from screens.terminal.widgets.lines import Lines, Prose
from screens.terminal.widgets.long_list import LongList
from screens.terminal.widgets.text_field import TextField

_ROOMY = 36  # rows


class RulesPage(KeyScreen):
    CSS_PATH = STYLES / "pages.tcss"

    def __init__(
        self, ruleset: str, options: Sequence[str], first: Sequence[str], now: Sequence[str], typed: str = ""
    ) -> None:
        """`now` are the rules that bear on the moment."""
        super().__init__()
        self._ruleset, self._options = ruleset, tuple(options)
        self._book, self.trouble = with_rulings(rulebook(ruleset, options))
        client = self.shell.client
        self._client = client if client and client.live.table.ruleset == ruleset else None
        self._removed: OwnRuling | None = None
        self._first, self._now, self._typed = first, now, typed
        self._header, self._text = Lines(id="header"), Prose(id="rule-text")
        self._question = TextField("ask in your own words, or pick a rule below")
        self._list = LongList[Rule](lambda rule, width: rule.title, id="contents", classes="boxed tight")
        self._list.on_enter = ""
        self._page = VerticalScroll(self._text, id="rule", classes="boxed", can_focus=False)
        self._searched: str | None = None
        self._unanswered = self._unsure = False
        self._box = self.shell.box_of(ruleset)

    def parts(self) -> ComposeResult:
        yield self._header
        yield self._question
        yield Horizontal(self._list, self._page, id="body")

    def begin(self) -> None:
        self._question.set(self._typed)
        self.set_focus(self._question)
        # While the player thinks of a question, so that its first letter isn't held up.
        self.call_after_refresh(self._safely, partial(index_of, self._book, self._options))
        if job := job_to_open(self._box):
            self.shell.wait_for(job, lambda: None)

    def _rules(self, ids: Sequence[str]) -> list[Rule]:
        return rules_called(self._book, ids)

    def _contents(self) -> list[Rule | str]:
        rows: list[Rule | str] = []
        for chapter, rules in groupby(self._rules([GUIDE, *self._book.rules]), lambda rule: rule.chapter):
            rows += ["", chapter, *rules]
        return rows[1:]

    def _search(self) -> None:
        if (question := self._question.value.strip()) == self._searched:
            return
        self._searched, rows = question, list[Rule | str]()
        if question:
            found = ask(question, self._book, self._options, self._box)
            self.trouble = found.problem or self.trouble
            rows += ["Your cards", *found.cards, "", "Rules", *found.rules] if found.cards else found.rules
        else:
            now = [rule for rule in self._now if rule not in self._first]
            for heading, ids in (("Asked for", self._first), ("Right now", now)):
                if rules := self._rules(ids):
                    rows += [heading, *rules, ""]
        self._unanswered = bool(question) and not rows
        self._unsure = bool(question) and not found.is_sure
        self._list.fill(rows if question and rows else rows + self._contents(), 0)

    def draw(self) -> None:
        self._search()
        options = f" · options: {listed(self._options)}" if self._options else " · no options"
        self._header.show(row(styled("Rules", ACCENT), f" · {RULESETS[self._ruleset].title}", styled(options, MUTED)))
        matches = "Closest, but not sure" if self._unsure else "Best matches"
        retitle(self._list, matches if self._searched and not self._unanswered else "Contents")
        rule = self._list.chosen
        self._list.display = self._searched != "" or list(self._first) != [GUIDE] or self._list.index != 1
        if self._unanswered and self._list.index == 1:
            retitle(self._page, "No good match")
            self._text.show(
                row(
                    styled(UNANSWERED, WARN),
                    "\n\nTry other words, or decide it yourselves and press Ctrl+N.",
                )
            )
        elif rule:
            retitle(self._page, rule.title)
            self._text.show(self._page_of(rule))

    def _page_of(self, rule: Rule) -> Content:
        if rule.id == GUIDE:
            width = min(self.width * 3 // 5 - 6 if self._list.display else self.width - 5, 90)
            steps = enumerate(rule.text.split("\n\n"), 1)
            return join(
                (stack(hanging(styled(f"{n} ", ACCENT), step, width)) for n, step in steps),
                "\n\n" if self.height >= _ROOMY else "\n",
            )
        is_a_guess = self._unsure and self._list.rows[0] is rule
        lines: list[Content | str] = [styled(UNSURE, WARN), ""] if is_a_guess else []
        if rule.source == HOUSE:  # its question may be too long for a title
            lines += [styled(rule.title, "bold"), ""]
        lines += [rule.text, ""]
        if self._client and (own_way := how_we_play(self._client.live.table, rule)):
            lines += [styled(own_way, WARN), ""]
        if rule.example:
            lines += [row(styled("Example  ", ACCENT), rule.example), ""]
        if rule.option:
            on = rule.option in self._options
            lines.append(
                styled(
                    f"The option {rule.option} is {self._state_of(rule.option)} in this game.", WARN if on else MUTED
                )
            )
        lines.append(styled(f"Source: {SOURCES[rule.source]}.", MUTED))
        if related := self._book.related(rule):
            links = (row(styled("→ ", MUTED), styled(other.title, "underline", to_rule(other.id))) for other in related)
            lines += ["", styled("See also", MUTED), *links]
        return stack(lines)

    def _state_of(self, option: str) -> str:
        settings = self._client.live.table.settings if self._client else {}
        return str(settings.get(option, "ON")) if option in self._options else "off"

    def actions(self) -> Iterator[Action]:
        self._search()
        read_on = partial(self._page.scroll_page_down, animate=False)
        if not self._list.display:  # the guide has the whole window
            yield Action("down", "read on", read_on, shown="↑↓")
            yield Action("up", "", partial(self._page.scroll_page_up, animate=False))
            yield Action("tab", "contents", partial(self._jump, (), 0))
        yield Action("pagedown", "", read_on)
        yield Action("pageup", "", partial(self._page.scroll_page_up, animate=False))
        yield from self._list.actions() if self._list.display else ()
        if (rule := self._list.chosen) and self._book.related(rule):
            yield Action("tab", "related", partial(self._jump, [rule.id, *rule.related], 2))
        yield from self._own_ways(rule)
        yield Action("escape", "back", self.close)

    def _own_ways(self, rule: Rule | None) -> Iterator[Action]:
        if rule and rule.source == HOUSE:
            yield Action("enter", "edit", partial(self._decide, rule.title, rule.text, rule.id))
            yield Action("ctrl+x", "remove", partial(self._remove, rule.id))
        elif self._searched:
            # Players end a question with Enter, so that leaves the answer in view, and the next one is typed over it.
            yield Action("enter", "ask another", self._question.select_all)
            yield Action("ctrl+n", "our ruling", partial(self._decide, self._searched, ""))
        if self._removed:
            yield Action(
                "ctrl+y", "bring it back", partial(self._keep, "", self._removed.question, self._removed.answer)
            )
        if self._client and rule and rule.id in titles(self._ruleset) and rule.id not in FIXED:
            yield Action("ctrl+o", "our way", partial(self.shell.open_page, "house", self._client, rule.id))

    def _decide(self, question: str, answer: str, replacing: str = "") -> None:
        self.shell.open(RulingScreen(question, answer, partial(self._keep, replacing)))

    def _keep(self, replacing: str, question: str, answer: str) -> None:
        ruling, self._removed = OwnRulings(self._book.package).keep(question, answer, replacing), None
        self._reopen([ruling.rule.id])

    def _remove(self, rule: str) -> None:
        self._removed = OwnRulings(self._book.package).remove(rule)
        self._reopen(())

    def _reopen(self, first: Sequence[str]) -> None:
        self._book = with_rulings(rulebook(self._ruleset, self._options))[0]
        self._jump(first, 0)

    def open_rules(self, first: Sequence[str] = ()) -> None:
        self._jump(first, 0)

    def _jump(self, ids: Sequence[str], index: int) -> None:
        self._first, self._searched = ids, None
        self._question.set("")
        self._search()
        self._list.go_to(index)
