"""Many sets of values, passed through a function that was written for one.

A `Batch` acts as one number or one array, and carries all the sets along a hidden first axis.
So `theta[group]`, `X @ beta` and `x.sum()` mean what they mean for one set. Whatever cannot be
done that way, such as `if mu > 0` or `math.log(mu)`, raises `TypeError`.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partialmethod
from typing import Any, NoReturn

import numpy as np
from numpy.lib.array_utils import normalize_axis_index, normalize_axis_tuple
from numpy.lib.mixins import NDArrayOperatorsMixin
from numpy.typing import NDArray

_REDUCTIONS: set[Any] = {np.sum, np.prod, np.mean, np.std, np.var, np.max, np.min, np.all, np.any}
_ELEMENTWISE: set[Any] = {np.clip, np.zeros_like, np.ones_like}
_IN_PLACE: set[Any] = {np.copyto, np.put, np.place, np.putmask, np.put_along_axis, np.fill_diagonal}


class BadRows(Exception):
    """Some sets of values fail a check: `args[0]` marks which."""


@dataclass
class Meter:
    """The most numbers that any step of a calculation has held for one set of values."""

    widest: int = 1


class Batch(NDArrayOperatorsMixin):
    __pandas_priority__ = 5000  # So that `series * batch` is left to this class.

    def __init__(self, rows: NDArray[Any], meter: Meter) -> None:
        self.rows, self.meter = rows, meter
        meter.widest = max(meter.widest, rows.size // len(rows))

    def _with(self, rows: NDArray[Any]) -> "Batch":
        return Batch(rows, self.meter)

    @property
    def shape(self) -> tuple[int, ...]:
        return self.rows.shape[1:]

    @property
    def ndim(self) -> int:
        return self.rows.ndim - 1

    @property
    def T(self) -> "Batch":
        return self._with(np.moveaxis(self.rows.T, -1, 0))

    def __len__(self) -> int:
        return len(self.rows[0])

    def __iter__(self) -> Iterator["Batch"]:
        return (self[i] for i in range(len(self)))

    def __getitem__(self, key: Any) -> "Batch":
        if isinstance(key, np.ndarray) and key.dtype.kind in "iu":
            return self._with(self.rows.take(key, axis=1))
        # With the hidden axis last, no kind of index can move it.
        key = (*(key if isinstance(key, tuple) else [key]), slice(None))
        return self._with(np.moveaxis(np.moveaxis(self.rows, 0, -1)[key], -1, 0))

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("this needs one set of values at a time.")

    __array__ = __bool__ = _refuse

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> "Batch":
        if options.get("out", [None])[0] is inputs[0]:  # In a += b, Python rebinds a to the result.
            del options["out"]
        if ufunc is np.matmul and not options:
            return self._with(_matmul(*inputs))
        if method == "reduce":
            return self._reduce(ufunc.reduce, **{"axis": 0, **options})
        if method != "__call__" or options or ufunc.nout > 1 or ufunc.signature:
            self._refuse()
        result = ufunc(*_aligned(inputs))
        if ufunc is np.add and result.dtype == bool:  # In Python, True + True is 2.
            self._refuse()
        return self._with(result)

    def __array_function__(self, function: Any, _: Any, args: Any, options: Any) -> Any:
        if function in _REDUCTIONS:
            return self._reduce(function, *args[1:], **options)
        if not options and (function in _ELEMENTWISE or (function is np.where and len(args) == 3)):
            return elementwise(function, *args)
        if function is np.dot and not options:
            return self._with(_matmul(*args))
        if function in (np.stack, np.concatenate) and len(args) == 1:
            parts = [self._spread(part) for part in args[0]]
            axis = normalize_axis_index(
                options.pop("axis", 0), parts[0].ndim - (function is not np.stack)
            )
            return self._with(function(parts, axis=axis + 1, **options))
        if function in (np.shape, np.ndim, np.size):
            return function(self.rows[0], *args[1:], **options)
        return self._one_by_one(function, args, options)

    def _one_by_one(self, function: Any, args: Any, options: Any) -> "Batch":
        """Any other NumPy function that returns numbers. The rest of the model stays batched."""
        if "out" in options or function in _IN_PLACE or Batch not in map(type, args):
            self._refuse()
        results = [function(*row, **options) for row in zip(*map(self._each, args), strict=True)]
        if not isinstance(results[0], np.ndarray | np.generic):
            self._refuse()
        return self._with(np.stack(results))

    def _each(self, argument: Any) -> Any:
        return argument.rows if isinstance(argument, Batch) else [argument] * len(self.rows)

    def _spread(self, part: Any) -> NDArray[Any]:
        if isinstance(part, Batch):
            return part.rows
        return np.broadcast_to(part, (len(self.rows), *np.shape(part)))

    def _reduce(self, function: Any, axis: Any = None, **options: Any) -> "Batch":
        if not options.keys() <= {"keepdims", "ddof"}:
            self._refuse()
        axes = range(self.ndim) if axis is None else normalize_axis_tuple(axis, self.ndim)
        return self._with(function(self.rows, axis=tuple(i + 1 for i in axes), **options))

    sum = partialmethod(_reduce, np.sum)
    mean = partialmethod(_reduce, np.mean)


def elementwise(function: Callable[..., Any], *inputs: Any) -> Any:
    """`function(*inputs)` for a function that broadcasts, whether or not some are batches."""
    for value in inputs:
        if isinstance(value, Batch):
            return value._with(function(*_aligned(inputs)))
    return function(*inputs)


def _aligned(inputs: tuple[Any, ...]) -> list[Any]:
    """Plain arrays that broadcast as single sets would, behind the hidden axis."""
    arrays = [x if isinstance(x, Batch | float | int) else np.asarray(x) for x in inputs]
    ndim = max(getattr(x, "ndim", 0) for x in arrays)
    return [
        x.rows[(slice(None), *[None] * (ndim - x.ndim))] if isinstance(x, Batch) else x
        for x in arrays
    ]


def _matmul(left: Any, right: Any) -> Any:
    """The rows of `left @ right`, where one is a batch of vectors."""
    if isinstance(left, Batch) and isinstance(right, Batch):
        if left.ndim == right.ndim == 1:
            return np.vecdot(left.rows, right.rows)
    elif np.ndim(left) == 1 and isinstance(left, Batch) and np.ndim(right) in (1, 2):
        return left.rows @ np.asarray(right, dtype=float)
    elif np.ndim(right) == 1 and isinstance(right, Batch) and np.ndim(left) in (1, 2):
        return right.rows @ np.asarray(left, dtype=float).T
    raise TypeError("this product needs one set of values at a time.")
