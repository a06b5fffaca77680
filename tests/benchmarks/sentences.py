"""How the reader of printed text does on invented, model-labelled cards: `make bench`.

A file has a card to a block, and a sentence to a line. After `=>` is the step that it should become, or `say` if it
must stay a reminder, or `^` if it belongs to the step before.
"""

import sys
from collections import Counter
from pathlib import Path

from referee.games.munchkin.cards.language import read_language
from referee.games.munchkin.cards.model import Do, is_reminder, recorded
from referee.games.munchkin.cards.reading import read
from tests.support import ROOT

FILES = sorted((ROOT / "tests/sentences").glob("*.txt"))
OUTCOMES = ("applied rightly", "left as a reminder, rightly", "left as a reminder, though it could be applied", "wrong")


def cards_in(path):
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        yield [line.rsplit(" => ", 1) for line in block.splitlines()]


def _parts(steps):
    """`A and B` is the same as `A; B`."""
    return [
        recorded([part])
        for step in steps
        for part in ([Do((e,)) for e in step.effects] if isinstance(step, Do) else [step])
    ]


def judge(card):
    """How many of the card's sentences had each outcome. Any step that the labels don't have spoils the whole card."""
    applied = _parts(step for step in read(" ".join(sentence for sentence, _ in card)) if not is_reminder(step))
    outcomes, outcome = Counter(), None
    for _, label in card:
        if label == "say":
            outcome = OUTCOMES[1]
        elif label != "^":
            wanted = _parts(step for step in read_language(label) or () if not is_reminder(step))
            is_there = bool(wanted) and applied[: len(wanted)] == wanted
            outcome, applied = (OUTCOMES[0], applied[len(wanted) :]) if is_there else (OUTCOMES[2], applied)
        outcomes[outcome] += 1
    return Counter({OUTCOMES[3]: len(card)}) if applied else outcomes


def main(paths=FILES):
    print(f"| file | sentences | {' | '.join(OUTCOMES)} |\n|{'---|' * 6}")
    for path in paths:
        outcomes = sum(map(judge, cards_in(path)), Counter())
        print(f"| {path.stem} | {outcomes.total()} | {' | '.join(str(outcomes[outcome]) for outcome in OUTCOMES)} |")


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]] or FILES)
