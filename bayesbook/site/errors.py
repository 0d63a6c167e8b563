"""Saying what is wrong with an author's files."""

from collections.abc import Collection
from difflib import get_close_matches


class BookError(Exception):
    """Mistakes in the book's files. Each argument names a file and a cause."""

    def __str__(self) -> str:
        return "\n\n".join(self.args)


def unknown(what: str, given: object, valid: Collection[str]) -> str:
    """A message for a misspelt name.

    >>> unknown("level", "esy", ["easy", "hard"])
    "unknown level 'esy'. Did you mean 'easy'? Choose from: easy, hard."
    """
    guess = "".join(f" Did you mean {name!r}?" for name in get_close_matches(str(given), valid, 1))
    return f"unknown {what} {given!r}.{guess} Choose from: {', '.join(valid)}."
