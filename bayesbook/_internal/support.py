"""The values that a variable can take, and how to find one among them."""

from collections.abc import Hashable, Iterable
from functools import cached_property
from numbers import Real as RealNumber
from typing import Any

import numpy as np

from bayesbook._internal.checks import Array, plain
from bayesbook._internal.display import brief, listing


def as_array(values: tuple[Any, ...]) -> Array:
    """Numbers as a numeric array; labels, tuples among them, as an array of objects."""
    if all(issubclass(kind, int | float) for kind in set(map(type, values))):
        return np.array(values)
    return np.fromiter(values, dtype=object, count=len(values))


class Support:
    """Distinct values in a fixed order. A prior and all its posteriors share one."""

    def __init__(self, values: Iterable[Any]) -> None:
        self.values = tuple(values)

    def __len__(self) -> int:
        return len(self.values)

    @cached_property
    def positions(self) -> dict[Any, int]:
        return {value: i for i, value in enumerate(self.values)}

    @cached_property
    def array(self) -> Array:
        return as_array(self.values)

    @cached_property
    def is_numeric(self) -> bool:
        return self.array.dtype != object or all(isinstance(v, RealNumber) for v in self.values)

    @cached_property
    def numbers(self) -> Array:
        if not self.is_numeric:
            raise TypeError(f"this needs numbers, but the values are {listing(self.values)}.")
        return self.array.astype(float)

    @cached_property
    def order(self) -> Array:
        return np.argsort(self.numbers, kind="stable")

    @cached_property
    def ascending(self) -> Array:
        return self.numbers[self.order]

    @cached_property
    def tolerance(self) -> float:
        """How far rounding may have moved a value: always far less than a step of the grid."""
        if self.array.dtype.kind != "f":
            return 0.0
        grid = self.ascending[np.isfinite(self.ascending)]
        step = np.diff(grid).min(initial=np.inf)
        return float(min(1e-12 * np.abs(grid).max(initial=0), 1e-3 * step))

    def find(self, value: Any) -> int | None:
        """The position of a value, if it has one. 0.35 finds 0.35000000000000003."""
        position = self.positions.get(value) if isinstance(value, Hashable) else None
        if position is None and isinstance(value, RealNumber) and self.is_numeric:
            number = float(value)
            i = np.searchsorted(self.ascending, number - self.tolerance)
            if i < len(self) and self.ascending[i] <= number + self.tolerance:
                return int(self.order[i])
        return position

    def index(self, value: Any, what: str, error: type[Exception] = ValueError) -> int:
        """The position of a value that must have one."""
        position = self.find(value)
        if position is None:
            raise error(f"{brief(plain(value))} is not among {what}: {listing(self.values)}.")
        return position
