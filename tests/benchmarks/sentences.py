"""How the reader does on invented, model-labelled cards: `make bench`.

A file has a card to a block, and a sentence to a line. After `=>` is the step that it should become, or `say` if it
must stay a reminder, or `^` if it belongs to the step before. `||` parts steps that come to the same.
"""

import sys
from collections import Counter
from pathlib import Path

from referee.cards.abilities.notation import recorded
from referee.cards.abilities.tree import Act, Either, acts_in, clauses_in, parts_of, reminders_in
from referee.games.munchkin.cards.notation import NOTATION as MUNCHKIN
from referee.games.munchkin.cards.reading import read
from referee.games.munchkin.engine import ENGINE  # noqa: F401 - it declares the effects
from referee.games.walking_dead.cards.notation import IF_AT_A_PLACE, IF_THEY_CAN, IF_YOU_CAN
from referee.games.walking_dead.cards.notation import NOTATION as WALKING_DEAD
from referee.games.walking_dead.cards.reader import READER
from tests.support import ROOT

FILES = sorted((ROOT / "tests/sentences").glob("*.txt"))
OUTCOMES = ("applied rightly", "a reminder or a question, rightly", "one of those, though it could be applied", "wrong")


def cards_in(path):
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        yield [line.rsplit(" => ", 1) for line in block.splitlines()]


def _asks(step, is_judged):
    """The table then decides, by a question or by a choice that quotes the card."""
    is_quoted = isinstance(step, Either) and reminders_in([step])
    return is_quoted or any(not is_judged(clause) for clause in clauses_in([step]))


def _is_judged_in_the_walking_dead(clause):
    return clause.words in (IF_YOU_CAN, IF_THEY_CAN) or IF_AT_A_PLACE.fullmatch(clause.words)


def _applied(steps, is_judged=lambda clause: not clause.question):
    """`A and B` is the same as `A; B`."""
    parts = (part for step in steps for part in parts_of(step) if set(acts_in([part])) - {Act("stop")})
    return [recorded([part]) for part in parts if not _asks(part, is_judged)]


def judge(card, path):
    """How many of the card's sentences had each outcome. Any step that the labels don't have spoils the whole card."""
    reading, notation = (READER.event_in, WALKING_DEAD) if "walking" in path.stem else (read, MUNCHKIN)
    judging = [_is_judged_in_the_walking_dead] if notation is WALKING_DEAD else []
    applied = _applied(reading(" ".join(sentence for sentence, _ in card)), *judging)
    outcomes, outcome = Counter(), None
    for _, label in card:
        if label == "say":
            outcome = OUTCOMES[1]
        elif label != "^":
            right = [_applied(notation.read(each)) for each in label.split(" || ")]
            found = next((steps for steps in right if steps and applied[: len(steps)] == steps), None)
            outcome, applied = (OUTCOMES[0], applied[len(found) :]) if found else (OUTCOMES[2], applied)
        outcomes[outcome] += 1
    return Counter({OUTCOMES[3]: len(card)}) if applied else outcomes


def main(paths=FILES):
    print(f"| file | sentences | {' | '.join(OUTCOMES)} |\n|{'---|' * 6}")
    for path in paths:
        outcomes = sum((judge(card, path) for card in cards_in(path)), Counter())
        print(f"| {path.stem} | {outcomes.total()} | {' | '.join(str(outcomes[outcome]) for outcome in OUTCOMES)} |")


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]] or FILES)
