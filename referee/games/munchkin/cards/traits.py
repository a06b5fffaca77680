"""A trait's name, which is the same in the singular and the plural. Any name can be one."""

import re
from collections.abc import Iterable
from functools import lru_cache

from referee.language.names import fold

_SINGULARS = (
    (r"(?<=\w) zombies?$", ""),
    (r"^(wo)?m[ae]n$", lambda found: "female" if found[1] else "male"),
    (r"(?<=[ler])ves$", "f"),
    (r"(?<=\w\w)(?<!omb)(?<!pix)(?<!n)(?<!pp)ies$", "y"),
    (r"(?<=\w)men$", "man"),
    (r"(ss|us|ch|sh|x|her)o?es$", lambda found: found[0][:-2]),
    (r"(?<![su])s$", ""),
)


@lru_cache(maxsize=1024)
def singular(name: str) -> str:
    """`Elves` is `elf`, and `Voodoo Zombies` is `voodoo`."""
    name = fold(name)
    return next((re.sub(plural, one, name) for plural, one in _SINGULARS if re.search(plural, name)), name)


@lru_cache(maxsize=1024)
def _stem(name: str) -> str:
    return re.sub(r"(?:ie|y|e)$", "", singular(name).replace("-", " "))


def any_among(wanted: Iterable[str], names: Iterable[str]) -> bool:
    """One of the `wanted` may itself be several, as in `elf/dwarf`."""
    return not {_stem(name) for name in names}.isdisjoint(_stem(one) for each in wanted for one in each.split("/"))
