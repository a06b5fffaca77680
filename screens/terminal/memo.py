"""Some attributes of an object as they are now, to be put back later."""

from copy import copy


class Memo:
    """With no names, all of them. A list, set or dict is copied, but not what it holds."""

    def __init__(self, owner: object, *names: str) -> None:
        self._owner = owner
        values = {name: getattr(owner, name) for name in names or vars(owner)}
        self._values = {name: copy(v) if isinstance(v, list | set | dict) else v for name, v in values.items()}

    def restore(self) -> None:
        for name, value in self._values.items():
            setattr(self._owner, name, value)
