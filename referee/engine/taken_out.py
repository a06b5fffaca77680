"""The entries that were undone, struck or amended away. Each keeps its place among those that stand."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from referee.engine.entry import Entry

How = Literal["undone", "struck", "replaced"]


class TakenOut(NamedTuple):
    after: int  # how many of the standing entries come before it
    entry: Entry  # without its state
    how: How

    def bringing_back(self, standing: int) -> str:
        """The move, in a history of this many entries."""
        if self.after >= standing:
            return self.entry.move
        return f"{'amend' if self.how == 'replaced' else 'insert'} {self.after + 1} {self.entry.move}"


Traces = tuple[TakenOut, ...]


def with_the_traces(entries: Sequence[Entry], traces: Traces, first: int = 1) -> list[tuple[int | TakenOut, Entry]]:
    """In their order, from entry `first` on: each standing entry with its number, and each other with its trace."""
    placed: list[tuple[float, int | TakenOut, Entry]] = [(n, n, e) for n, e in enumerate(entries[first - 1 :], first)]
    placed += [(trace.after + 0.5, trace, trace.entry) for trace in traces if trace.after >= first - 1]
    return [(what, entry) for _, what, entry in sorted(placed, key=lambda found: found[0])]


def after_a_swap(traces: Traces, keep: int, old: Sequence[Entry], new: Sequence[Entry], how: How) -> Traces:
    """The traces, in order, once `new` has taken the place of `old` after the first `keep` entries."""
    if not (old or traces):
        return traces
    matches = _matches(old, new)
    arrivals = {keep + index: new[index] for index in set(range(len(new))) - set(matches)}
    later = defaultdict[int, list[TakenOut]](list)
    for trace in traces:
        later[trace.after].append(trace)

    found, place = [trace for trace in traces if trace.after < keep], keep
    for gap, (entry, match) in enumerate(zip([*old, None], [*matches, None], strict=True), keep):
        is_replaced = bool(entry) and match is None and place in arrivals
        for trace in later[gap]:
            if trace.how != "replaced" or is_replaced:
                found.append(trace._replace(after=place))
            else:  # it stays just before what replaced it, for as long as that stands
                found.append(
                    trace._replace(after=place, how=how) if match is None else trace._replace(after=keep + match)
                )
        if entry and match is None:
            found.append(TakenOut(place, entry._replace(state=""), "replaced" if is_replaced else how))
        place = place + is_replaced if match is None else keep + match + 1
    return tuple(_still_out(found, arrivals))


def _still_out(traces: Sequence[TakenOut], arrivals: dict[int, Entry]) -> Iterator[TakenOut]:
    """One that has arrived in its place again is back, and the traces that followed it there follow it still."""
    place, back = -1, 0
    for trace in traces:
        if trace.after != place:
            place, back = trace.after, 0
        arrival = arrivals.get(place + back)
        if arrival and _act(arrival) == _act(trace.entry):
            back += 1
        else:
            yield trace if trace.how == "replaced" else trace._replace(after=place + back)


def _matches(old: Sequence[Entry], new: Sequence[Entry]) -> list[int | None]:
    """For each old entry, the index of the new one that is the same entry ruled on again."""
    indexes = defaultdict[tuple[float, str], deque[int]](deque)
    for index, entry in enumerate(new):
        indexes[entry.stamp, _act(entry)].append(index)
    return [same.popleft() if (same := indexes[entry.stamp, _act(entry)]) else None for entry in old]


def _act(entry: Entry) -> str:
    return entry.move.removeprefix("force ")
