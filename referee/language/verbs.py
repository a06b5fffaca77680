"""Declaring verbs. Reading, completion, help, forms and the reference all come from these declarations."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, StrEnum
from typing import TypeVar

from referee.language.arguments import Arg

F = TypeVar("F", bound=Callable[..., object])


class Who(Enum):
    """How a verb treats the player named in front of it."""

    PLAYER = "needs one, and takes the player whose turn it is if none is named"
    OPTIONAL = "records one if named"
    NOBODY = "accepts a name and drops it"


@dataclass(frozen=True)
class Signature:
    """One way to write a verb. A verb may have several, such as `walkers PLACE N` and `walkers roll`."""

    verb: str
    help: str
    args: tuple[Arg, ...]
    function: Callable[..., object]
    who: Who
    needs: StrEnum | None = None  # the part of the game without which the verb doesn't exist
    question: bool = False  # answers without making an entry

    @property
    def usage(self) -> str:
        who = {Who.PLAYER: ["PLAYER"], Who.OPTIONAL: ["[PLAYER]"], Who.NOBODY: []}[self.who]
        return " ".join([*who, self.verb, *(arg.usage for arg in self.args)])

    @property
    def short_usage(self) -> str:
        """Without the rare arguments, for a line that has to fit."""
        usual = replace(self, args=tuple(arg for arg in self.args if not arg.rare))
        return usual.usage if usual == self else f"{usual.usage} …"


class Verbs(dict[str, list[Signature]]):
    """Signatures by verb."""

    def add(
        self,
        verb: str,
        help: str,
        *args: Arg,
        who: Who = Who.PLAYER,
        needs: StrEnum | None = None,
        question: bool = False,
    ) -> Callable[[F], F]:
        def declare(function: F) -> F:
            self.setdefault(verb, []).append(Signature(verb, help, args, function, who, needs, question))
            return function

        return declare


def gather(*chapters: Verbs, common: Verbs) -> Verbs:
    """A game's verbs. One of its own replaces the common verb of that name."""
    gathered = Verbs()
    for chapter in chapters:
        for verb, signatures in chapter.items():
            gathered.setdefault(verb, []).extend(signatures)
    gathered.update({verb: signatures for verb, signatures in common.items() if verb not in gathered})
    return gathered
