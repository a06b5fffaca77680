"""A move that lacks a choice or a die, as the questions that complete it."""

from typing import Any

from referee.common.errors import Invalid, Undecided
from referee.engine.one_move import try_out
from referee.engine.table import Table
from referee.live.offers.model import Action, Ask, Offer, Refer, play
from referee.live.phrases import phrase

_MOVE = "move:"


def subject_for(move: str) -> str:
    return _MOVE + move


def about(table: Table[Any], subject: str, then: str) -> Action | None:
    """None for a subject that is not a move. `then` is what the whole move goes on to."""
    if not subject.startswith(_MOVE):
        return None
    move = subject.removeprefix(_MOVE)
    if not (lack := lack_in(table, move)):
        return play(move, then=then)
    return Ask(phrase(lack.question), answers_to(table, move, lack, then), holds=True)


def lack_in(table: Table[Any], move: str) -> Undecided | None:
    try:
        try_out(table, move)
    except Undecided as lack:
        return lack
    except Invalid:
        return None
    return None


def answers_to(table: Table[Any], move: str, lack: Undecided, then: str = "") -> tuple[Offer, ...]:
    """The referee offers to roll only if no face would lead to a choice, since that roll would be lost."""
    kind, fuller = "face" if lack.of_a_die else "choice", [f"{move} {words}" for _, words in lack.answers]
    answers = [
        Offer(f"{kind}:{number}", label, Refer(subject_for(line)), basis=line)
        for number, ((label, _), line) in enumerate(zip(lack.answers, fuller, strict=True), 1)
    ]
    if lack.of_a_die and not any(lack_in(table, line) for line in fuller):
        answers.append(Offer("for-me", "roll for me", play(move, then=then)))
    return tuple(answers)
