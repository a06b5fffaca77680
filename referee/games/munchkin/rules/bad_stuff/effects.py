"""Applying effects to a player, with their choices and their die."""

from collections.abc import Sequence

from referee.answer import Proposal
from referee.common.errors import Invalid, Undecided
from referee.common.prose import count, listed, signed
from referee.games.munchkin.cards import model
from referee.games.munchkin.cards.model import Do, Each, Effect, Effects, Either, If, Lose, OnRoll, Say, Step
from referee.games.munchkin.cards.phrasing import asks_for_something, makes_a_zombie
from referee.games.munchkin.options import Part
from referee.games.munchkin.rules.character.excess import remind
from referee.games.munchkin.rules.character.levels import set_level
from referee.games.munchkin.rules.character.requirements import require_alive
from referee.games.munchkin.rules.character.strength import fits_any, item_bonus, note_unknown_sex
from referee.games.munchkin.rules.fight.death import kill_player
from referee.games.munchkin.rules.in_play.character_cards import remove_character_card
from referee.games.munchkin.rules.in_play.curses import say_cursed
from referee.games.munchkin.rules.in_play.items import TAKES, add_card, put_down_unusable
from referee.games.munchkin.state import AnyCard, Call, CharacterCard, Curse, Item, Munchkin
from referee.language.picks import word_for
from referee.language.words import quoted


class Application:
    """One text, applied once. `option`, `roll` and `picks` are what the move gave."""

    def __init__(
        self, call: Call, source: str, option: int | None, roll: int | None, picks: Sequence[AnyCard], may_win: bool
    ) -> None:
        self._call, self._source, self._option, self._roll, self._may_win = call, source, option, roll, may_win
        self._player = call.player
        self._held = list(call.player.cards)  # as they were, in the order played
        self._given_picks, self._picks = list(picks), list(picks)
        self._lost: list[AnyCard] = []
        self._reminders: list[str] = []
        self._has_died = self._has_rolled = self._aimed_at_items = self._is_all_words = False

    def apply(self, steps: list[Step]) -> None:
        call, player, gear = self._call, self._player, self._player.gear
        self._require_fitting_arguments(steps)
        self._is_all_words = model.applies_nothing(steps)
        for step in steps:
            self._step(step)
        if self._picks:
            raise Invalid(f"{self._picks[0]} is not a card that {player} has to pick here.")
        if gear and self._aimed_at_items and not self._has_died:
            call.say(f"Check {player}'s unnamed gear too.")
        remind(call, [player])
        call.report(lost=[card.name for card in self._held if card in self._lost], reminders=self._reminders)

    def _require_fitting_arguments(self, steps: list[Step]) -> None:
        if self._option and not any(map(model.has_two_sides, steps)):
            raise Invalid("There is nothing to choose between, so leave “option” out.")
        rolls = any(isinstance(step, OnRoll) for step in steps) or any(
            map(model.counts_by_die, model.effects_in(steps))
        )
        if self._roll and not rolls:
            raise Invalid("No die is rolled for this, so leave “roll” out.")

    def _step(self, step: Step) -> None:
        if not isinstance(step, Each):
            for effect in self._branch(step):
                if not self._has_died or _outlasts_a_death(effect):
                    self._effect(effect, self._player)
            return
        living = [player for player in self._call.table.present if not player.dead and not self._has_died]
        note_unknown_sex(self._call, living, step.traits)
        for player in [player for player in living if self._is_meant(player, step.traits)]:
            for effect in step.effects:
                self._effect(effect, player)

    def _is_meant(self, player: Munchkin, traits: tuple[str, ...]) -> bool:
        return "player" in traits or ("other" in traits and player is not self._player) or fits_any(player, traits)

    def _branch(self, step: Do | Either | If | OnRoll) -> Effects:
        if isinstance(step, Do):
            return step.effects
        if isinstance(step, OnRoll):
            face = self._roll if self._has_died else self._die()
            return next((effects for low, high, effects in step.ranges if face and low <= face <= high), ())
        if self._option and step.second:
            return step.first if self._option == 1 else step.second
        if isinstance(step, If):
            note_unknown_sex(self._call, [self._player], step.traits)
            return step.first if fits_any(self._player, step.traits) else step.second
        if self._has_died:
            return ()
        if step.word == "or":
            raise self._choice_between(step)
        losses = [effect for effect in step.first if isinstance(effect, Lose)]
        self._aimed_at_items |= any(loss.what not in model.CHARACTER for loss in losses)
        return step.first if any(self._candidates(loss) for loss in losses) else step.second

    def _choice_between(self, step: Either) -> Undecided:
        first, second = (model.in_words([Do(effects)]) for effects in (step.first, step.second))
        message = f"{self._player} chooses: option=1 to {first}, or option=2 to {second}."
        return Undecided(message, f"Which does {self._player} choose?", [(first, "option=1"), (second, "option=2")])

    def _die(self) -> int:
        call = self._call
        if not self._roll:
            if not call.chance:
                faces = [(str(face), f"roll={face}") for face in range(1, 7)]
                raise Undecided(
                    "It takes a die that was never rolled.",
                    f"What does {self._player}'s die show?",
                    faces,
                    of_a_die=True,
                )
            self._roll = call.dice("roll", 1)[0]
            call.record("roll", f"roll={self._roll}")
        if not self._has_rolled:
            self._has_rolled = True
            call.say(f"The die shows {self._roll}.")
            call.report(die=self._roll)
        return self._roll

    def _effect(self, effect: Effect, player: Munchkin) -> None:
        call = self._call
        match effect:
            case model.Levels(verb, levels):
                change = levels if isinstance(levels, int) else self._die()
                self._go_to_level(player, player.level + (change if verb == "gain" else -change))
            case model.SetLevel(level):
                lowest = min(other.level for other in (*call.table.present, player))
                self._go_to_level(player, lowest if level == "lowest" else level)
            case Lose():
                self._lose(effect)
            case model.Death():
                require_alive(call, player)
                kill_player(call, player, call.table.present)
                self._has_died = True
            case model.Cursed(bonus, run, next_combat):
                curse = Curse(kind="curse", name=self._source, bonus=bonus, run=run, next_combat=next_combat)
                curse.dormant = next_combat and bool(call.table.fight and call.table.fight.lost)
                add_card(player, curse)
                say_cursed(call, player, curse)
            case Say(words):
                self._reminders.append(words)
                call.say(f"{'By hand: ' if self._is_all_words and asks_for_something(words) else ''}“{words}.”")
                if makes_a_zombie(words) and call.table.has(Part.ZOMBIES) and not (player.zombie or player.dead):
                    call.follow_up = Proposal(f"{player} becomes a zombie", [f"{quoted(player.name)} zombie"])

    def _go_to_level(self, player: Munchkin, wanted: int) -> None:
        call, highest = self._call, max(player.level, self._call.table.needs_a_kill - 1)
        if wanted > player.level:
            require_alive(call, player)
        is_stopped = wanted > highest and not (self._may_win and player is self._player)
        set_level(call, player, highest if is_stopped else wanted)
        if is_stopped:
            call.say(f"Level {highest + 1} must come from a kill.", "level.win-by-kill")

    def _candidates(self, loss: Lose) -> list[AnyCard]:
        player, what = self._player, loss.what
        if what in model.CHARACTER:
            held = [card for card in player.cards if card.kind == what]
            return [card for card in held if not (isinstance(card, CharacterCard) and card.doubles)]
        items, worn = player.items, [item for item in player.items if item.in_use]
        if what in model.SLOTS:
            items = [item for item in worn if item.slot and TAKES[item.slot][0] == what]
        elif what == "best":
            most = max((item_bonus(player, item) for item in worn), default=0)
            items = [item for item in worn if item_bonus(player, item) == most]
        elif what in ("big", "small"):
            items = [item for item in items if item.big == (what == "big")]
        return [*items]

    def _lose(self, loss: Lose) -> None:
        call, player, candidates = self._call, self._player, self._candidates(loss)
        self._aimed_at_items |= loss.what not in model.CHARACTER
        if loss.what == "gold":
            taken = self._worth(int(loss.amount), [card for card in candidates if isinstance(card, Item)])
        elif loss.amount == "all" or loss.what in model.SLOTS:
            taken = self._all_of(candidates)
        else:
            taken = self._some_of(candidates, self._die() if loss.amount == "die" else loss.amount)
        if not taken:
            call.say(f"{player} would {model.in_words([Do((loss,))])}, but has none on the sheet.")
            return
        call.say(f"{player} loses {listed(taken)}.")
        self._lost += taken
        for card in taken:
            if isinstance(card, CharacterCard):
                remove_character_card(call, player, card)
            else:
                player.cards.remove(card)
        put_down_unusable(call, player)

    def _all_of(self, cards: Sequence[AnyCard]) -> list[AnyCard]:
        """No pick is needed, but naming the cards does no harm."""
        self._picks = [pick for pick in self._picks if pick not in cards]
        return list(cards)

    def _some_of(self, candidates: list[AnyCard], number: int) -> list[AnyCard]:
        if len(candidates) <= number:
            return self._all_of(candidates)
        taken: list[AnyCard] = []
        while len(taken) < number:
            left = [card for card in candidates if card not in taken]
            taken.append(self._pick(left, f"{count(number - len(taken), 'card')} to go" if number > 1 else ""))
        return taken

    def _worth(self, gold: int, items: list[Item]) -> list[AnyCard]:
        valued = [item for item in items if item.gold]
        total = sum(item.gold for item in valued)
        if total < gold:
            return self._all_of(items)
        if total - min(item.gold for item in valued) < gold:
            return self._all_of(valued)
        taken: list[AnyCard] = []
        while (owed := gold - sum(item.gold for item in items if item in taken)) > 0:
            taken.append(self._pick([item for item in items if item not in taken], f"{owed:,} gold to go", priced=True))
        return taken

    def _pick(self, candidates: Sequence[AnyCard], progress: str, *, priced: bool = False) -> AnyCard:
        if self._picks and self._picks[0] in candidates:
            self._call.cite("curses.choice")
            return self._picks.pop(0)
        die = f" The die shows {self._roll}: give roll={self._roll} too." if self._has_rolled else ""
        so_far = f" ({progress})" if progress else ""
        message = f"{self._player} picks from {listed(candidates, 'or')}{so_far}.{die}"
        if self._picks:
            raise Invalid(f"{self._picks[0]} won't do. {message}")
        unpicked = [card for card in self._held if card not in self._given_picks]
        answers = [(_to_pick(card, priced), word_for(card, unpicked)) for card in candidates if card in unpicked]
        raise Undecided(message, f"Which does {self._player} lose?{so_far}", answers)


def _outlasts_a_death(effect: Effect) -> bool:
    """The dead keep their Level and their character cards, so they can still lose those."""
    if isinstance(effect, model.Levels):
        return effect.verb == "lose"
    return isinstance(effect, Say | model.SetLevel) or (isinstance(effect, Lose) and effect.what in model.CHARACTER)


def _to_pick(card: AnyCard, priced: bool) -> str:
    """An Item comes with the number that the choice turns on."""
    if isinstance(card, Item) and priced:
        return f"{card} {card.gold}g"
    return f"{card} {signed(card.bonus)}" if isinstance(card, Item) and card.bonus else str(card)
