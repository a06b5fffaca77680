"""The verdict line: the last entry, and the answer to whatever was tried since."""

from collections.abc import Sequence
from typing import Any

from textual.content import Content

from referee.answer import Answer
from referee.engine.entry import Entry
from referee.language.words import printable
from referee.live.client import Client
from referee.live.jobs import Job
from referee.rulebook.titles import titles
from screens.terminal.links import to_rule
from screens.terminal.text import BAD, GOOD, MUTED, WARN, flow, hanging, join, row, styled

_MOST_RULES = 2
_CAUTION = styled("△ ", WARN)
_MARKS = {"ok": styled("✓ ", GOOD), "refused": styled("✗ ", BAD), "invalid": styled("? ", WARN)}


def mark(entry: Entry) -> Content:
    return styled("! ", WARN) if entry.overruled else _CAUTION if "cautions" in entry.result else _MARKS["ok"]


def _mark_of(answer: Answer) -> Content:
    return _CAUTION if "cautions" in answer.result else _MARKS[answer.verdict]


def citations(rules: Sequence[str], ruleset: str) -> list[Content]:
    """By title. Each can be clicked."""
    known = titles(ruleset)
    return [styled(f"§ {known.get(rule, rule)}", f"italic {MUTED}", to_rule(rule)) for rule in rules[:_MOST_RULES]]


def ruling_lines(sign: Content, text: str, cited: Sequence[Content], width: int, most: int) -> list[Content]:
    """The words come first: rules that don't fit are left for the `r` key."""
    *lines, last = hanging(sign, text, width, most)
    for shown in range(len(cited), 0, -1):
        if (line := row(last, "  ", join(cited[:shown], "  "))).cell_length <= width:
            return [*lines, line]
    lines.append(last)
    if cited and len(lines) < most:
        lines.append(row("  ", flow(cited, width - 2)[0]))
    return lines


def answer_lines(answer: Answer, ruleset: str, width: int, most: int) -> list[Content]:
    return ruling_lines(_mark_of(answer), answer.text, citations(answer.rules, ruleset), width, most)


def preview_lines(answer: Answer, ruleset: str, width: int, most: int) -> list[Content]:
    """What Enter would do. A line that can't be read yet is no mistake, so it is muted."""
    if answer.verdict == "invalid":
        return hanging(styled("… ", MUTED), styled(answer.text, MUTED), width, most)
    proposal = answer.cure or answer.follow_up
    text = f"{answer.text} (Enter, then y: {proposal.label}.)" if proposal else answer.text
    sign = styled("→ ", GOOD) if answer.ok and "cautions" not in answer.result else _mark_of(answer)
    return ruling_lines(sign, text, citations(answer.rules, ruleset), width, most)


def working_line(job: Job[Any]) -> Content:
    return styled(f"… {job.doing}: {job.share:.0%}", MUTED)


def verdict_lines(
    client: Client, width: int, most: int, preview: list[Content], *, under_the_view: bool
) -> list[Content]:
    """`under_the_view`, it doesn't repeat what that shows."""
    last, lines = client.live.last_ruling, []
    text = last.brief if under_the_view and last.brief else last.text
    if client.notice:
        lines += hanging(styled("! ", WARN), printable(client.notice), width)
    if problem := client.live.problem:
        lines += hanging(
            styled("NOT SAVED ", BAD), f"{printable(problem)} Play on: it is saved once that clears.", width
        )
    if not (preview or client.answer):
        return lines + ruling_lines(mark(last), text, citations(last.rules, last.ruleset), width, most)
    if preview or not client.answer_is_last:
        lines += hanging("  ", styled(f"Last entry: {text}", MUTED), width, 1)
    if preview or not client.answer:
        return lines + preview
    return lines + answer_lines(client.answer, last.ruleset, width, most)
