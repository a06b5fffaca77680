"""`referee run`."""

import json
import os
import sys
import threading
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue

from referee.answer import Answer
from referee.common import limits
from referee.common.errors import RefereeError, SaveError
from referee.game import Game
from referee.language.words import printable
from referee.live import opening
from referee.live.game import LiveGame
from referee.saves import transcript

MARKS = {"ok": "✓", "refused": "✗", "invalid": "?"}
_PAUSE = 0.05  # seconds of silence after which what has arrived is ruled on


def run(args: Namespace) -> int:
    lines = _standard_input() if args.file == "-" else transcript.read_file(Path(args.file))
    status, previous, saved = 0, None, set()
    for number, answer, live in opening.run(lines, _saved_game if args.save else opening.in_memory):
        if previous and previous is not live:
            _close(previous)
        previous = live
        if live.problem:
            raise SaveError(f"{live.problem} Line {number} and those after it are not saved.")
        print(_as_json(number, answer, live.game) if args.json else _as_text(number, answer), flush=True)
        status |= not answer.ok
        saved |= {live.entries[0].ruleset} if args.save and live.entries else set()
    if previous:
        _close(previous)
        _tell(opening.teach_the_boxes(saved))
    else:
        _tell("There are no moves in that transcript.")
    return status


def _saved_game() -> LiveGame:
    live = opening.on_disk()
    live.subscribe(lambda change: _tell(change.notice))
    return live


def _close(live: LiveGame) -> None:
    """Its file may have been touched since the last move."""
    _tell(live.close())
    if live.problem:
        raise SaveError(live.problem)


def _tell(notice: str) -> None:
    if notice:
        print(f"referee: {printable(notice)}", file=sys.stderr, flush=True)


def _as_json(number: int, answer: Answer, game: Game) -> str:
    fields = {key: getattr(answer, key) for key in ("move", "verdict", "text", "rules", "result")}
    return json.dumps({"line": number, **fields, "state": game.state()}, ensure_ascii=False)


def _as_text(number: int, answer: Answer) -> str:
    verdict = "" if answer.ok else f"{answer.verdict.capitalize()}: "
    rules = f" ({', '.join(answer.rules)})" if answer.rules else ""
    return f"{number:>4} {MARKS[answer.verdict]} {answer.move}\n       {verdict}{answer.text}{rules}"


def _standard_input() -> Iterator[str]:
    """Lines as they arrive, so that another program can hold a conversation. Reading runs ahead of ruling,
    so that an input past the limit is refused before any of it is played."""
    if sys.stdin is None:
        raise RefereeError("Standard input is closed.")
    chunks: SimpleQueue[bytes | OSError] = SimpleQueue()
    threading.Thread(target=_read_ahead, args=(_reader(), chunks), daemon=True).start()
    pending, size, ended = bytearray(), 0, False
    while not ended:
        with suppress(Empty):
            chunk = chunks.get()
            while chunk:
                if isinstance(chunk, OSError):
                    raise RefereeError(f"Can't read standard input: {chunk.strerror}.")
                pending += chunk
                transcript.require_small(size := size + len(chunk), "Standard input")
                chunk = chunks.get(timeout=_PAUSE)
            ended = True
        if ended:
            yield from transcript.decode(bytes(pending))
        elif b"\0" not in pending and (whole := pending.rfind(b"\n") + 1):  # UTF-16 can't be cut at a byte
            yield from transcript.decode(bytes(pending[:whole]))[:-1]
            del pending[:whole]


def _reader() -> Callable[[int], bytes]:
    """A Windows console gives its code page to `os.read`, and UTF-8 to Python's own console object."""
    if sys.platform == "win32" and sys.stdin.isatty():
        return sys.stdin.buffer.raw.read
    return partial(os.read, sys.stdin.fileno())


def _read_ahead(read: Callable[[int], bytes], chunks: SimpleQueue[bytes | OSError]) -> None:
    size = 0
    try:
        while size <= limits.TRANSCRIPT_BYTES and (chunk := read(1 << 16)):
            size += len(chunk)
            chunks.put(chunk)
    except OSError as error:
        chunks.put(error)
    chunks.put(b"")
