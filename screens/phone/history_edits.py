"""HistoryHooks the past from a phone: striking its own entries, and bringing them back."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.engine.entry import Tap
from referee.engine.taken_out import TakenOut
from referee.live.game import LiveGame
from referee.live.history import own_entries
from referee.live.history.amend_forms import spell_changes, spell_conflict
from screens.phone.acts import Act, digest
from screens.phone.dialogs import Dialog

_TURN_STAYS = "The turn stays where it is, since others have played theirs."


class Edit(NamedTuple):
    moves: Sequence[str]
    entered: str  # the headlines of the entries that it is about
    remark: str = ""


def bringing_back(trace: TakenOut) -> Act:
    return Act("bring-back", digest([trace.entry.stamp, trace.entry.move]))


def edit_for(act: Act, live: LiveGame, seat: int) -> Edit | None:
    """None if its entries are no longer there."""
    if act.do == "bring-back":
        traces = own_entries.traces_of(live.game.history, seat)
        if not (trace := next((trace for trace in traces if bringing_back(trace).value == act.value), None)):
            return None
        return Edit([trace.bringing_back(len(live.entries))], trace.entry.headline)
    if not (numbers := own_entries.numbers_of(live.game.history, Tap(act.value, seat))):
        return None
    struck = own_entries.that_can_go(live.entries, numbers)
    entered = " ".join(live.entries[number - 1].headline for number in struck or numbers)
    return Edit([f"strike {number}" for number in struck], entered, "" if struck == numbers else _TURN_STAYS)


class EditDialog(Dialog):
    """It shows what would change. `confirmed` holds only while that stays so."""

    template = "edit.html"

    def __init__(self, live: LiveGame, act: Act, edit: Edit) -> None:
        is_a_strike = act.do != "bring-back"
        super().__init__(live, Act("strike" if is_a_strike else act.do, act.value))
        answer = live.check(edit.moves) if edit.moves else None
        self.edit, self.is_possible, self.outcome = edit, bool(answer and answer.ok), ""
        self.title = "Take this back?" if is_a_strike else "Bring this back?"
        self.doing = "strike it" if is_a_strike else "bring it back"
        if answer and not answer.ok:
            self.outcome = spell_conflict(answer, live.entries)
        elif answer:
            self.outcome = spell_changes(answer) if "changes" in answer.result else answer.text
        self.confirmed = self.origin._replace(seen=digest(self.outcome))
