"""What every family has in common: parameters that are checked, compared, printed and frozen."""

from typing import Any, Self

import numpy as np

from bayesbook._internal.batch import Batch, elementwise
from bayesbook._internal.checks import Check, Real, check_shapes, plain
from bayesbook._internal.series import common_index


class Parametric:
    """An immutable value that is nothing but its parameters."""

    _labels: Any = None  # The labels of any parameter that was given as a pandas Series.

    def __new__(cls, *positional: Any, **named: Any) -> Self:
        code = cls.__init__.__code__
        # Python's own message would only count the arguments.
        if len(positional) >= code.co_argcount and code.co_kwonlyargcount:
            names = code.co_varnames[code.co_argcount :][: code.co_kwonlyargcount]
            extra = zip(names, positional[code.co_argcount - 1 :], strict=False)
            remedy = ", ".join(
                f"{k}={v if isinstance(v, int | float) else '...'}" for k, v in extra
            )
            raise TypeError(f"{cls.__name__} takes {' and '.join(names)} by name: write {remedy}.")
        return super().__new__(cls)

    def __init__(self, **parameters: tuple[Check, Any]) -> None:
        """Each parameter comes with the check that it must pass."""
        checked = {name: check(name, value) for name, (check, value) in parameters.items()}
        vars(self).update(checked)
        if not {int, float}.issuperset(map(type, checked.values())):
            check_shapes(checked)
            self._labelled(**{name: value for name, (_, value) in parameters.items()})

    def _labelled(self, **sources: Any) -> Self:
        """Keep the labels of the values that this was computed from, which must agree."""
        if (index := common_index(sources)) is not None:
            vars(self)["_labels"] = index
        return self

    @property
    def _parameters(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError(f"a {type(self).__name__} cannot be changed. Make a new one.")

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and all(
            np.array_equal(value, vars(other)[name]) for name, value in self._parameters.items()
        )

    def __hash__(self) -> int:
        return hash(tuple(self._parameters.values()))

    def __repr__(self) -> str:
        shown = (f"{name}={self._show(value)}" for name, value in self._parameters.items())
        return f"{type(self).__name__}({', '.join(shown)})"

    @classmethod
    def _show(cls, value: Real) -> str:
        if np.ndim(value):
            return np.array2string(
                value, separator=", ", threshold=10, formatter={"all": cls._show}
            )
        return f"{value:.0f}" if 1e5 <= abs(value) < 1e15 else f"{value:.6g}"

    @property
    def _shape(self) -> tuple[int, ...]:
        return np.broadcast(*self._parameters.values()).shape

    def _require_single(self, what: str) -> None:
        if self._shape:
            raise TypeError(f"{what} needs one distribution, but {self} holds an array of them.")

    def _at(self, formula: str, check: Check, name: str, x: Real) -> Real:
        """The value of one of the formulas, whether x and the parameters are plain or batches."""
        if self._labels is not None:
            common_index({"the parameters": self, name: x})
        x, state = check(name, x), vars(self)
        if Batch not in map(type, [x, *state.values()]):
            return plain(getattr(self, formula)(x))
        names = [key for key in state if key != "_labels"]

        def on_arrays(x: Real, *parameters: Real) -> Real:
            copy = object.__new__(type(self))
            vars(copy).update(zip(names, parameters, strict=True))
            return getattr(copy, formula)(x)

        return elementwise(on_arrays, x, *(state[key] for key in names))
