"""A screen at which moves are played: header, verdict line, move bar, and the keys that go with them."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, Generic, cast

from textual.app import ComposeResult
from textual.content import Content
from textual.timer import Timer

from referee.call import T
from referee.language.verbs import Form
from referee.language.words import holds_a_move, quoted
from referee.ruling import verbs_at
from referee.saves.saved_game import SavedGame
from referee.table import Seat
from referee.verdicts import Answer
from screens.frame.desk import Desk
from screens.frame.ink import ACCENT, BAD, MUTED, Ink, ink, join, player, row, spread
from screens.frame.keys import Act, KeyScreen, Prompt
from screens.frame.move_bar import MoveBar
from screens.frame.pane import Box, Pane
from screens.frame.verdict import verdict_lines

_RETRY_SAVING = 3.0  # seconds
_TYPING_PAUSE = 0.4  # before previewing a line that re-rules a long history
LONG_HISTORY = 150  # entries, past which ruling on them again is too slow for every key


def move(seat: Seat, words: str) -> str:
    return f"{quoted(seat.name)} {words}"


class PlayScreen(KeyScreen, Generic[T]):
    catch_up_hint = ""  # what the grid of numbers doesn't cover in this game
    brief = False  # the last entry gets one line, on a screen that is about something else

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.bar = MoveBar(desk)
        self._header = Pane(id="header")
        self._verdict = Pane(id="verdict")
        self._retry: Timer | None = None
        self._pause: Timer | None = None

    @property
    def table(self) -> T:
        return cast(T, self.desk.table)

    def parts(self) -> ComposeResult:
        yield self._header
        with Box(id="body"):
            yield from self.body()
        yield self._verdict
        yield self.bar

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def draw_body(self) -> None:
        raise NotImplementedError

    def own_acts(self) -> Iterator[Act]:
        raise NotImplementedError

    def moment(self) -> list[str]:
        """The rules that bear on the moment."""
        return []

    def verdict_rows(self) -> int:
        """How many lines an answer may take in a small window."""
        return 4

    def heading(self) -> Ink:
        table = self.table
        return "game over" if table.over else row(player(table.current, 16), "'s turn")

    def draw(self) -> None:
        table, width = self.table, self.width - 2
        self.draw_body()
        title = table.rules.title if width > 100 else table.rules.title.partition(":")[0]
        heading = join([ink(title, ACCENT), f"round {table.round}", self.heading()], ink(" · ", MUTED))
        self._header.show(spread(heading, self._status(), width))
        most = self.verdict_rows() + 2 * (self.height >= 30)
        preview = None if self._pause else self.bar.preview()
        most = 1 if self.brief and not (preview or self.desk.answer) else most - bool(self.asker)
        self._verdict.show(verdict_lines(self.desk, width, most, preview))
        if self.desk.problem and not self._retry:
            self._retry = self.set_timer(_RETRY_SAVING, self._save_again)

    def _status(self) -> Content:
        if self.desk.past:
            return ink(f" as of entry {self.desk.past} ", "bold reverse")
        if not isinstance(self.desk.game, SavedGame):
            return ink("example, not saved", MUTED)
        return ink("NOT SAVED", BAD) if self.desk.problem else ink("saved", MUTED)

    def _save_again(self) -> None:
        self._retry = None
        self.desk.game.save()
        self.redraw()

    def on_input_changed(self) -> None:
        """Textual calls the base class's handler as well, which redraws."""
        if self._pause:
            self._pause.stop()
        rewrites = {"amend", "strike"} & set(self.bar.field.value.lower().split()[:2])
        slow = rewrites and len(self.desk.entries) > LONG_HISTORY
        self._pause = self.set_timer(_TYPING_PAUSE, self._paused) if slow else None

    def _paused(self) -> None:
        self._pause = None
        self.redraw()

    def acts(self) -> Iterator[Act]:
        if self.bar.display:
            if self.bar.field.value == self.bar.failed:
                yield from self._refusal_acts("ctrl+r", "ctrl+y")
            yield Act("enter", "play", self._play_typed)
            yield from self.bar.acts()
            return
        yield from self._refusal_acts("r", "y")
        yield from self.own_acts()
        yield Act("u", "undo", partial(self.play, "undo"), row=2, help="take back the last change")
        redo = bool(self.desk.answer and self.desk.answer.move == "undo" and self.desk.game.history.undone)
        yield Act("U", "redo", partial(self.play, "redo"), row=int(redo), help="put back what was undone")
        yield Act(":", "move", self.bar.open, row=2, help="type a move")
        yield Act("/", "rules", self.open_rules, row=2, help="ask a rules question")
        yield Act("r", "rule", partial(self.open_rules, self.desk.cited), row=0, help="the rules of the last ruling")
        yield from super().acts()

    def _refusal_acts(self, rule_key: str, cure_key: str) -> Iterator[Act]:
        if refusal := self.desk.refusal:
            yield Act(rule_key, "read the rule", partial(self.open_rules, refusal.rules))
            yield Act("!", "do it anyway", partial(self._insist, self.desk.forced), while_typing=True)
        if cure := self.desk.cure:
            yield Act(cure_key, cure.label, partial(self._insist, self.desk.cured))

    def footer_acts(self, prompt: Prompt | None) -> list[Act]:
        """The ways out of a refusal get a line of their own, in place of the standing keys."""
        acts = super().footer_acts(prompt)
        if self.bar.display or not (ways := list(self._refusal_acts("r", "y"))):
            return acts
        taken = {act.key for act in prompt.acts} if prompt else set()
        ways = [act for act in ways if act.key not in taken]
        return ways + [act.at_row(2) for act in acts if act.row == 1 and act.key not in ("r", "!", "y")]

    def footer(self, prompt: Prompt | None) -> list[Content]:
        return ([self.bar.suggestions(self.width - 2)] if self.bar.display else []) + super().footer(prompt)

    def press(self, key: str) -> None:
        """A refusal and its cure last until the next key that is not about them."""
        if not self.bar.display and key not in ("r", "!", "y", "/", "?", "T") and not key.startswith("rule:"):
            dismissed, self.desk.cure = self.desk.refusal, None
            if dismissed:
                self.desk.answer = None
                key = "" if key == "escape" else key
        super().press(key)

    def follow_link(self, kind: str, value: str) -> None:
        if kind == "complete":
            self.bar.complete(value)
        elif kind == "play" and not self.desk.past:
            self.play(value)

    def play(self, *lines: str, label: str = "") -> Answer:
        before = self.table
        answer = self.desk.play(lines, label)
        if answer.verdict == "refused":
            self.asker = None
        if self.table.ruleset != before.ruleset:  # entry 1 was amended
            self.referee.sit_down(self.desk.game)
        elif self.table.over and not before.over:
            self.open_story()
        return answer

    def _insist(self, remedy: Callable[[], tuple[Sequence[str], str]]) -> None:
        lines, label = remedy()
        if self.play(*lines, label=label).ok:
            self.bar.field.set("")

    def _play_typed(self) -> None:
        if holds_a_move(self.bar.field.value):
            self.bar.played(self.play(self.bar.field.value))
        else:
            self.bar.close()

    def form(self, verb: str | Form, seat: Seat | None = None, nth: int = 0, /, **initial: Any) -> None:
        """Ask for a verb's arguments. `initial` fills fields, by key."""
        from screens.frame.form import MoveForm

        form = verbs_at(self.table)[verb][nth] if isinstance(verb, str) else verb

        self.referee.open(MoveForm(self, form, seat, initial))

    def forewarned(self, line: str, question: str) -> Ink:
        """A question about a move, with the objection to it up front if there is one already."""
        answer = self.desk.game.check(line)
        return question if answer.ok else row(ink(f"✗ {answer.text} ", BAD), question)

    def may_leave(self) -> bool:
        if self.desk.problem:
            question = "This game is not saved, so it stays open. Quitting prints its moves, to keep."
            self.ask(question, [Act("ctrl+q", "quit", self.app.exit)])
        return not self.desk.problem

    def go_home(self) -> None:
        if self.may_leave():
            self.referee.go_home()

    def open_rules(self, first: Sequence[str] = ()) -> None:
        from screens.pages.rules import RulesScreen

        self.referee.open(RulesScreen(self.table.ruleset, list(self.table.options), first, self.moment()))

    def open_story(self) -> None:
        from screens.pages.story import StoryScreen

        if not isinstance(self, StoryScreen):
            self.referee.open(StoryScreen(self.desk, typing=self.bar.display))
