"""Ranking rows of text by BM25, with SQLite's FTS5."""

import sqlite3
from collections.abc import Sequence

from referee.common.errors import RefereeError

NO_FTS5 = "The rule search needs SQLite's FTS5, and this Python's SQLite lacks it. Use a Python from python.org."


class FullText:
    def __init__(self, rows: Sequence[Sequence[str]], weights: Sequence[float]) -> None:
        """`weights` say how much a word counts in each of a row's fields. Raises `RefereeError`."""
        fields = ", ".join(f"field{index}" for index in range(len(weights)))
        self._db = sqlite3.connect(":memory:", check_same_thread=False)
        try:
            self._db.execute(f"create virtual table rows using fts5({fields}, tokenize='porter ascii', content='')")
        except sqlite3.OperationalError:
            raise RefereeError(NO_FTS5) from None
        insert = f"insert into rows(rowid, {fields}) values (?{', ?' * len(weights)})"
        self._db.executemany(insert, ((index, *row) for index, row in enumerate(rows)))
        score = f"-bm25(rows, {', '.join(map(str, weights))})"
        self._query = f"select rowid, {score} as score from rows where rows match ? order by score desc limit ?"

    def rank(self, phrases: Sequence[str], most: int = -1) -> dict[int, float]:
        """The rows that have any of these words or pairs of words, with their scores, best first."""
        match = " OR ".join(f'"{phrase}"' for phrase in dict.fromkeys(phrases))
        return dict(self._db.execute(self._query, (match, most))) if match else {}
