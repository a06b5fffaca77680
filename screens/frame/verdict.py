"""The verdict line: the last entry, and the answer to whatever was tried since."""

from collections.abc import Sequence

from textual.content import Content

from referee.history import Entry
from referee.verdicts import Answer
from screens.frame.desk import Desk
from screens.frame.ink import BAD, GOOD, MUTED, WARN, hanging, ink, join, row

_MOST_IDS = 3
_MARKS = {"ok": ink("✓ ", GOOD), "refused": ink("✗ ", BAD), "invalid": ink("? ", WARN)}


def mark(entry: Entry) -> Content:
    return ink("! ", WARN) if entry.overruled else _MARKS["ok"]


def rule_links(rules: Sequence[str]) -> Content:
    return join((ink(rule, f"italic {MUTED}", f"rule:{rule}") for rule in rules), " ")


def ruling_lines(sign: Content, text: str, rules: Sequence[str], width: int, most: int) -> list[Content]:
    """The words come first: rule ids that don't fit are left for the `r` key."""
    *lines, last = hanging(sign, text, width, most)
    for shown in range(min(len(rules), _MOST_IDS), 0, -1):
        if last.cell_length + len(" ".join(rules[:shown])) < width:
            return [*lines, row(last, " ", rule_links(rules[:shown]))]
    return [
        *lines,
        last,
        *([row("  ", rule_links(rules[:_MOST_IDS]))] if bool(rules) and len(lines) + 1 < most else []),
    ]


def answer_lines(answer: Answer, width: int, most: int) -> list[Content]:
    return ruling_lines(_MARKS[answer.verdict], answer.text, answer.rules, width, most)


def preview_lines(answer: Answer, width: int, most: int) -> list[Content]:
    """What Enter would do. A line that can't be read yet is no mistake, so it is muted."""
    if answer.verdict == "invalid":
        return hanging(ink("… ", MUTED), ink(answer.text, MUTED), width, most)
    text = f"{answer.text} (Enter, then y: {answer.cure.label}.)" if answer.cure else answer.text
    return ruling_lines(ink("→ ", GOOD) if answer.ok else _MARKS["refused"], text, answer.rules, width, most)


def verdict_lines(desk: Desk, width: int, most: int, preview: Answer | None = None) -> list[Content]:
    last = desk.entries[-1]
    lines = hanging(ink("! ", WARN), desk.game.notice, width) if desk.game.notice else []
    if desk.problem:
        lines += hanging(ink("NOT SAVED ", BAD), f"{desk.problem} Play on: it is saved once that clears.", width)
    if not (preview or desk.answer):
        return lines + ruling_lines(mark(last), last.text, last.rules, width, most)
    if preview or not desk.batch_stood:
        lines += hanging("  ", ink(f"Last entry: {last.text}", MUTED), width, 1)
    if preview:
        return lines + preview_lines(preview, width, most)
    return lines + (answer_lines(desk.answer, width, most) if desk.answer else [])
