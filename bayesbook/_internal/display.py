"""How numbers, lists and tables are printed."""

import math
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

MAX_ROWS = 25
MAX_COLUMNS = 8


def from_log(log: float) -> str:
    """The number with this logarithm, to four digits, even where a float cannot hold it."""
    if math.isnan(log):
        return "undefined"
    if abs(log) < 700 or log == -math.inf:
        # Drop the rounding noise first, or 1/64 would end in 2 on one machine and 3 on another.
        text = f"{float(f'{math.exp(log):.11g}'):.4g}"
        # Nearly certain is not certain.
        return "1.000" if text == "1" and abs(log) > 1e-14 else text
    from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal  # Seldom needed.

    context = Context(prec=4, Emin=MIN_EMIN, Emax=MAX_EMAX, traps=[])
    return f"{context.normalize(context.exp(Decimal(log))):g}"


def to_precision(numbers: Iterable[float], spread: float) -> list[str]:
    """Numbers rounded to the second digit of their spread, since the rest is noise."""
    if not 1e-6 < spread < 1e9:
        return [f"{number:.4g}" for number in numbers]
    places = max(1 - math.floor(math.log10(spread)), 0)
    return [f"{number:z.{places}f}" for number in numbers]


def brief(value: Any) -> str:
    """A value as Python writes it, but a float without its rounding noise."""
    return f"{value:.12g}" if isinstance(value, float) else repr(value)


def label(value: Any) -> str:
    """A value as it heads a row or a column."""
    return brief(value) if isinstance(value, float) else str(value)


def elide(size: int, text: Callable[[int], Any], *, limit: int, gap: Any = "...") -> list[Any]:
    """`text(i)` for each position, or past the limit for a few at each end."""
    if size <= limit:
        return [text(i) for i in range(size)]
    ends = min(5, limit // 3)
    return [*map(text, range(ends)), gap, *map(text, range(size - ends, size))]


def listing(values: Iterable[Any]) -> str:
    """Values as a sentence lists them: 'a', 'b' and 'c'."""
    items = list(values)
    *rest, last = elide(len(items), lambda i: brief(items[i]), limit=10) or ["none"]
    return f"{', '.join(rest)} and {last}" if rest else last


def assignments(values: Mapping[str, Any]) -> str:
    """Named values as a call writes them: a=1, b=2."""

    def text(value: Any) -> str:
        if not getattr(value, "shape", ()):
            return brief(value)
        return f"[{', '.join(elide(value.size, lambda i: f'{value.flat[i]:.4g}', limit=6))}]"

    items = list(values.items())
    return ", ".join(elide(len(items), lambda i: f"{items[i][0]}={text(items[i][1])}", limit=10))


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


@dataclass(frozen=True, repr=False)
class Table:
    """Rows of text under a header: aligned when printed, and HTML in a notebook."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]

    @classmethod
    def of(
        cls,
        header: list[str],
        size: int,
        row: Callable[[int], list[str]],
        *footer: list[str],
        limit: int = MAX_ROWS,
    ) -> "Table":
        """A table of `size` rows, of which only those shown are computed."""
        return cls(header, [*elide(size, row, limit=limit, gap=["..."] * len(header)), *footer])

    def __repr__(self) -> str:
        lines = [self.header, *self.rows]
        widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
        # Aligned on the left, probabilities have their decimal points in one column.
        return "\n".join(
            "  ".join(
                cell + " " * (width - _width(cell))
                for cell, width in zip(line, widths, strict=True)
            ).rstrip()
            for line in lines
        )

    def _repr_html_(self) -> str:
        import html  # Needed in a notebook alone.

        def line(tag: str, cells: Sequence[str]) -> str:
            return f"<tr>{''.join(f'<{tag}>{html.escape(cell)}</{tag}>' for cell in cells)}</tr>"

        body = "".join(line("td", row) for row in self.rows)
        return f"<table><thead>{line('th', self.header)}</thead><tbody>{body}</tbody></table>"


class Tabular:
    """A value that prints as a table."""

    def _table(self) -> Table:
        raise NotImplementedError

    def __repr__(self) -> str:
        return repr(self._table())

    def __str__(self) -> str:
        return repr(self._table())

    def _repr_html_(self) -> str:
        return self._table()._repr_html_()
