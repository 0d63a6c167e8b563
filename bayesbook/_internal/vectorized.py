"""A function written for one set of values, evaluated for many: in batches where it can be."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from bayesbook._internal.batch import BadRows, Batch, Meter
from bayesbook._internal.checks import Array, plain
from bayesbook._internal.display import assignments

# How many numbers to compute at once: few enough to stay in the processor's cache.
BLOCK = 2**15
# What a model raises at values where it is undefined.
UNDEFINED = (ValueError, ArithmeticError, LookupError)


class Vectorized:
    """Gives `function(**values)` for each row of some named columns.

    `needed` marks the rows that must have an answer. An error at one of those is raised, with
    the values named. Any other row at which the function fails gets NaN.
    """

    def __init__(self, function: Callable[..., Any], shape: tuple[int, ...] = ()) -> None:
        self.function, self.shape = function, shape
        self.batched: bool | None = None  # Until some rows have shown whether batches work.
        self.meter = Meter()

    def __call__(self, columns: Mapping[str, Array], size: int, needed: Any = True) -> Array:
        results, left = np.full((size, *self.shape), np.nan), np.arange(size)
        needed = np.broadcast_to(needed, size)
        with np.errstate(all="ignore"):
            if self.batched is None and size > 3:
                self.batched = self._agrees(columns, size)
            if self.batched:
                step = max(BLOCK // self.meter.widest, 1)
                skipped = [
                    self._fill(results, columns, left[i : i + step]) for i in range(0, size, step)
                ]
                doubtful = needed & ~(results < np.inf).reshape(size, -1).all(axis=1)
                results[results == np.inf] = np.nan
                doubtful[[row for rows in skipped for row in rows]] = True
                left = left[doubtful]
            for row in left.tolist():
                results[row] = self.one(row_of(columns, row), needed=needed[row])
        return results

    def one(self, values: Mapping[str, Any], *, needed: bool = True) -> Any:
        try:
            return self.function(**values)
        except (TypeError, *UNDEFINED) as error:
            if not needed and not isinstance(error, TypeError):
                return np.nan
            named = {name: value for name, value in values.items() if name}
            if isinstance(error, TypeError | IndexError) and named:
                shapes = ", ".join(f"{name} has shape {np.shape(x)}" for name, x in named.items())
                error.add_note(
                    f"In the model, {shapes}. A vector needs array parameters in its prior, groups "
                    "are numbered from 0, and arithmetic needs arrays and not lists."
                )
            if isinstance(error, TypeError | LookupError) or not named:
                raise
            raise ValueError(f"at {assignments(named)}: {error}") from error

    def _batch(self, columns: Mapping[str, Array], rows: Array) -> Any:
        batches = {
            name: Batch(column[rows].astype(float, copy=False), self.meter)
            for name, column in columns.items()
        }
        result = self.function(**batches)
        return result.rows if isinstance(result, Batch) else result

    def _fill(self, results: Array, columns: Mapping[str, Array], rows: Array) -> list[int]:
        """Compute these rows together, and return those that must be computed one by one."""
        while len(rows):
            try:
                results[rows] = self._batch(columns, rows)
                break
            except BadRows as bad:
                rows = rows[~bad.args[0]]
            except Exception:  # A real fault is raised again for a single row.
                return list(rows)
        return []

    def _agrees(self, columns: Mapping[str, Array], size: int) -> bool | None:
        """Whether batches give what single calls give, or None if these rows cannot tell."""
        if any(column.dtype.kind not in "iuf" for column in columns.values()):
            return False
        rows, alone = [], []
        # Steps of 0.618 of the way round spread the tries over all the rows.
        for i in range(min(2 * size, 200)):
            row = int((0.5 + 0.618034 * i) % 1 * size)
            result = self.one(row_of(columns, row), needed=False)
            if row not in rows and np.isfinite(result).any():
                rows.append(row)
                alone.append(result)
            if len(rows) == 2:
                break
        if not rows:
            return None
        together = np.full((len(rows), *self.shape), np.nan)
        tried = {name: column[rows] for name, column in columns.items()}
        if self._fill(together, tried, np.arange(len(rows))):
            return False
        return bool(np.all((together == alone) | (abs(together - alone) <= 1e-9 * abs(together))))


def row_of(columns: Mapping[str, Array], row: int) -> dict[str, Any]:
    """One set of values. Its arrays are copies, which a function may change freely."""
    values = {name: column[row] for name, column in columns.items()}
    return {name: x.copy() if isinstance(x, np.ndarray) else plain(x) for name, x in values.items()}
