"""A screen whose keys and clicks take offers, and whose footer puts the questions that they lead to."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from textual.content import Content

from referee.answer import Answer
from referee.engine.one_move import REWRITING
from referee.live.client import Client
from referee.live.conversation import Conversation
from referee.live.game import MOVED_ON
from referee.live.jobs import job_to_open
from referee.live.offers.known_cards import SUBJECT
from referee.live.offers.model import ANY_CARD, Ask, Fill, Offer, Play, Point, Refer, Roll, Show, children, find
from referee.live.requests import Request, Selection
from screens.terminal.actions import Action, Listed, Prompt, Sense
from screens.terminal.links import Link
from screens.terminal.memo import Memo
from screens.terminal.play.bindings import FREE_LETTERS, Bindings, answer_keys, seat_actions
from screens.terminal.play.dice_keys import dice_actions, face_actions
from screens.terminal.play.play_screen import WAYS_OUT, PlayScreen
from screens.terminal.text import ACCENT, drawn, join, player, row, styled

_ARROWS = ("up", "down", "left", "right")


class OfferScreen(PlayScreen):
    bindings_by_offer: Bindings = {}
    answer_bindings: Mapping[str, str] = {}  # keys by an answer's id

    def __init__(self, client: Client, *, unasked: bool = True) -> None:
        """`unasked`: whether it puts the questions that the table is waiting for."""
        super().__init__(client)
        self.conversation = Conversation(client, unasked=unasked)

    # The chosen seat

    @property
    def chosen(self) -> int | None:
        """Whose offers the keys take: the player whom the question names, else the one who was chosen."""
        named = self.conversation.seat
        return self.client.chosen if named is None else named

    @property
    def seat(self) -> int:
        """The same, or whoever the play is with."""
        return self.live.table.actor.id if self.chosen is None else self.chosen

    @property
    def seats(self) -> list[int]:
        return [seat.id for seat in self.live.table.players]

    def choose(self, seat: int) -> None:
        self.client.choose(seat)

    def seat_actions(self, listed: Listed) -> Iterator[Action]:
        about = "choose whom the next keys are for"
        yield from seat_actions(self.live.table.players, "seat", lambda seat: self.choose(seat.id), listed, about)
        yield from self.tab_actions(Listed.IN_HELP)

    def tab_actions(self, listed: Listed, keys: tuple[str, str] = ("tab", "shift+tab")) -> Iterator[Action]:
        seats = self.seats
        index = seats.index(self.seat) if self.seat in seats else 0
        label = "player" if keys[0] == "tab" else ""
        yield Action(keys[0], label, partial(self.choose, seats[(index + 1) % len(seats)]), listed, help="next player")
        yield Action(keys[1], "", partial(self.choose, seats[index - 1]))

    # Taking offers

    def bound(self, bindings: Bindings, *within: str) -> Iterator[Action]:
        """An action for each of these that is offered now, among the seat's offers or `within` one of them."""
        return self.bound_for(self.chosen, bindings, *within)

    def bound_for(self, seat: int | None, bindings: Bindings, *within: str) -> Iterator[Action]:
        above = self.live.select(seat, within)
        if not above:
            return
        offers = {offer.id: offer for offer in (children(above.offer.action) if within else self.live.offers(seat))}
        for name, binding in bindings.items():
            if offer := offers.get(name):
                label = offer.label if binding.label is None else binding.label
                listed = Listed.NOW if offer.featured else Listed.IN_HELP
                take = partial(self.take, above.then(offer))
                yield Action(binding.key, label, take, listed, binding.shown, offer.help, offer=name)

    def take_path(self, *path: str) -> None:
        if selection := self.live.select(self.chosen, path):
            self.take(selection)

    def take(self, selection: Selection) -> None:
        action = selection.offer.action
        if isinstance(action, Refer) and action.subject.startswith(SUBJECT) and (job := job_to_open(self.live.box)):
            self.shell.wait_for(job, partial(self.take, selection))
        elif isinstance(action, Refer):
            if found := self.live.select(selection.seat, selection.path, selection.subject):
                self.take(found)
            else:
                self.conversation.close()
                self.apologise(MOVED_ON)
        elif isinstance(action, Play) and action.moves[0].partition(" ")[0] in REWRITING:
            self.conversation.close()
            self.mend(action.moves, "mend it")
        elif isinstance(action, Play):
            self.send_answer(selection, *action.moves, then=action.then)
        elif isinstance(action, Fill | Show):
            if len(selection.trail) > 1:
                self.conversation.answered(selection)
            if isinstance(action, Fill):
                self.open_form(self.live.form(action), selection)
            else:
                self.show_page(action, selection)
        else:
            self.conversation.open(selection)

    def send_or_ask(self, request: Request, then: str = "", *, back: Callable[[], object]) -> None:
        if question := self.live.question_in(request.moves):
            self.conversation.open_about_typed(question, back)
            return

        def answered(answer: Answer) -> None:
            self.keep_the_way_back(back, answer)
            self._go_on(None, then, answer)

        self.send(request, answered)

    def send_and_go_on(self, request: Request, then: str) -> None:
        self.send(request, partial(self._go_on, None, then))

    def send_answer(self, selection: Selection, *moves: str, then: str = "") -> None:
        self.send(self.client.request(*moves, selection=selection), partial(self._answered, selection, then))

    def _answered(self, selection: Selection, then: str, answer: Answer) -> None:
        self.conversation.concluded(selection, answer)
        self._go_on(selection.seat, then, answer)

    def _go_on(self, seat: int | None, then: str, answer: Answer) -> None:
        if following := self.conversation.following(then, answer, seat):
            self.take(following)

    def show_page(self, show: Show, selection: Selection) -> None:
        """The card line. A game with a page of its own shows that itself."""
        self.client.follow_the_play()
        seat = self.chosen if selection.offer.seat is None else selection.offer.seat
        self.open_card_line(seat, show)

    def memos(self) -> list[Memo]:
        return [*super().memos(), Memo(self.conversation), Memo(self.conversation.dice)]

    def card_wanted(self) -> tuple[int | None, Show]:
        """The one that the open question asks for, if it does."""
        self.client.follow_the_play()
        current = self.conversation.current
        by_name = find(children(current.offer.action), "type") if current else None
        if not (current and by_name and isinstance(by_name.action, Show)):
            return self.chosen, ANY_CARD
        seat = self.chosen
        self.conversation.answered(current.then(by_name))
        return seat, by_name.action

    def click_seat(self, seat: int) -> None:
        self.choose(seat)

    def answer_by_click(self, wanted: str) -> bool:
        """A click on a seat or a place answers a question that has it among its answers."""
        current, answer = self.conversation.current, find(self.conversation.answers(), wanted)
        if current and answer:
            self.client.dismiss()
            self.take(current.then(answer))
        return bool(current and answer)

    def follow_link(self, link: Link) -> None:
        if link.kind == "seat" and self.answer_by_click(f"seat:{link.seat}"):
            return
        if link.kind not in ("offer", "seat"):
            super().follow_link(link)
            return
        self.client.dismiss()
        self.conversation.close()
        if link.seat is not None and link.seat in self.seats:
            (self.click_seat if link.kind == "seat" else self.choose)(link.seat)
        if link.kind == "offer":
            self.take_path(*link.value.split("/"))

    # Questions

    def own_prompt(self) -> Prompt | None:
        conversation = self.conversation
        if not (current := conversation.current):
            return None
        asked, question = current.offer.action, drawn(conversation.question())
        answers = list(self.answer_actions(current, conversation.answers()))
        if isinstance(asked, Roll):
            question = row(question, "  ", styled(conversation.dice.spell(asked), ACCENT))
            finish = partial(self.send_answer, current, then=asked.then)
            answers = [*dice_actions(asked, conversation.dice, finish), *answers]
        elif isinstance(asked, Point):
            question, pointing = self.pointing(current, asked, question)
            answers += pointing
        elif len(answers) == 1 and conversation.is_opened:
            answers.append(Action("enter", "", answers[0].run))
        answers += self._letters_of_a_name(current, answers)
        walk = conversation.walk
        if walk and (step := conversation.step) and step.label and (len(walk.steps) > 1 or not walk.any_order):
            answers.append(Action("tab", step.label, conversation.skip))
        if conversation.leads_back:
            answers.append(Action("escape", "back", conversation.back_out))
        prompt = Prompt(question, answers, self._way_to_close(current), conversation.is_opened)
        if walk and walk.holds:
            return prompt._replace(holds=True, keeps=WAYS_OUT)
        if isinstance(asked, Ask) and asked.holds:
            return prompt._replace(holds=True, keeps=_ARROWS)
        return prompt if conversation.seat is None else prompt._replace(keeps=_ARROWS)

    def _letters_of_a_name(self, current: Selection, answers: Sequence[Action]) -> list[Action]:
        """Where a card can be named, a letter that is no answer begins its name."""
        by_name = find(children(current.offer.action), "type")
        if not (by_name and isinstance(by_name.action, Show)):
            return []

        def begin_with(letter: str) -> None:
            self.open_card_line(*self.card_wanted(), letter)

        free = set(FREE_LETTERS + '"“') - {answer.key for answer in answers}
        return [Action(letter, "", partial(begin_with, letter), sense=Sense.BEGINS_TEXT) for letter in sorted(free)]

    def _way_to_close(self, current: Selection) -> Callable[[], None] | None:
        """A question that the table waits for can be set aside only if a key brings it back."""
        if current.trail[0].waiting and current.path[0] in self.bindings_by_offer:
            return self.conversation.set_aside
        return self.conversation.back_out if self.conversation.is_opened else None

    def answer_actions(self, current: Selection, answers: Sequence[Offer]) -> Iterator[Action]:
        if faces := [answer for answer in answers if answer.kind == "face"]:
            yield from face_actions(len(faces), lambda face: self.take(current.then(faces[face - 1])))
        answers = [answer for answer in answers if answer not in faces]
        keys = answer_keys(answers, self.answer_bindings, self.live.table.players)
        for answer, key in zip(answers, keys, strict=True):
            label = answer.label if answer.seat is None else player(answer.seat, answer.label, 12)
            listed = Listed.NOW if answer.featured else Listed.IN_HELP
            take = partial(self.take, current.then(answer))
            yield Action(key, join([label, drawn(answer.note)], " "), take, listed, offer=f"answer {answer.id}")

    def pointing(self, current: Selection, point: Point, question: Content) -> tuple[Content, list[Action]]:
        """For a screen with a board: the question with the spot under the cursor, and the keys that move it."""
        raise NotImplementedError

    @property
    def offer_keys(self) -> dict[str, str]:
        """For the hints in a view's sentences."""
        return {offer: binding.key for offer, binding in self.bindings_by_offer.items()}
