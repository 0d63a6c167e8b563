"""A prior's parameters as one point whose coordinates have no bounds.

A positive parameter is walked as its logarithm, and one between two bounds as its log odds. One
that depends on others is measured in its own prior's widths from its own prior's centre, which
is the non-centred form of a multilevel model. Each change of variable adds its log Jacobian.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from bayesbook._internal import arguments
from bayesbook._internal.checks import Array, Real, Rng, check_size
from bayesbook._internal.foreign import (
    draw,
    is_continuous,
    is_distribution,
    is_univariate,
    log_density,
    quantile,
    support,
)
from bayesbook._internal.vectorized import Vectorized


class Parameter:
    """One name of a prior. `medians` has a typical value of each earlier one."""

    def __init__(self, name: str, given: Any, medians: Mapping[str, Any]) -> None:
        self.name, self.given, self.parents = name, given, []
        if isinstance(given, type) or (hasattr(given, "rvs") and callable(given)):
            raise TypeError(f"the prior of {name} is a whole family. Give it its parameters.")
        if callable(given):
            self.parents = arguments.used(
                given, medians, f"the prior of {name}", "the earlier names"
            )
        self.typical = typical = self._distribution(medians)
        if not (is_distribution(typical) and is_continuous(typical) and is_univariate(typical)):
            raise TypeError(
                f"the prior of {name} must be a continuous distribution of one variable, such as "
                f"Normal(0, sd=1), got {typical!r}. For separate values, use Joint.independent."
            )
        self.median = quantile(typical, 0.5)
        if not np.isfinite(self.median).all() or not np.size(self.median):
            raise ValueError(f"the prior of {name} has invalid parameters.")
        self.shape, self.size = np.shape(self.median), np.size(self.median)
        bounded = [np.isfinite(bound) for bound in support(typical)]
        if any(np.any(side) != np.all(side) for side in bounded):
            raise ValueError(f"the elements of {name} must all be bounded on the same sides.")
        self.has_low, self.has_high = (bool(np.all(side)) for side in bounded)
        self._fixed = None if self.parents else (typical, *support(typical))
        self.placing = Vectorized(self._place_one, (2, *self.shape))
        self._drawing = Vectorized(self._draw_one, (2, *self.shape))

    def __repr__(self) -> str:
        given = (
            f"a function of {', '.join(self.parents)}" if self.parents else self._distribution({})
        )
        return f"{self.name}={given}"

    def _distribution(self, values: Mapping[str, Any]) -> Any:
        if not callable(self.given):
            return self.given
        return self.given(**{name: values[name] for name in self.parents})

    def _frame(self, distribution: Any) -> tuple[Real, Real]:
        """The origin and the unit of the coordinate."""
        if not (self.has_low or self.has_high):
            if not self.parents:
                return 0.0, 1.0
            centre = quantile(distribution, 0.5)
            return centre, quantile(distribution, 0.84) - centre
        low, high = self._fixed[1:] if self._fixed else support(distribution)
        if self.has_low and self.has_high:
            return low, high - low
        return (low, 1.0) if self.has_low else (high, -1.0)

    def _from_free(self, distribution: Any, free: Real) -> tuple[Real, Real]:
        """The value, and the log density of its coordinate."""
        origin, unit = self._frame(distribution)
        if self.has_low and self.has_high:
            log_share = -np.logaddexp(0, -free)
            units, log_slope = np.exp(log_share), 2 * log_share - free
        elif self.has_low or self.has_high:
            units, log_slope = np.exp(free), free
        else:
            units, log_slope = free, 0.0
        value = origin + unit * units
        return value, log_density(distribution, value) + log_slope + np.log(abs(unit))

    def _to_free(self, distribution: Any, value: Real) -> Real:
        origin, unit = self._frame(distribution)
        units = np.divide(value - origin, unit)
        if self.has_low and self.has_high:
            return np.log(units / (1 - units))
        return np.log(units) if self.has_low or self.has_high else units

    # The empty name carries the parameter's own coordinate, or its quantile's level.

    def _place_one(self, /, **values: Any) -> Real:
        return np.stack(self._from_free(self._distribution(values), values[""]))

    def _draw_one(self, /, **values: Any) -> Real:
        distribution = self._distribution(values)
        value = quantile(distribution, values[""])
        return np.stack([value, self._to_free(distribution, value)])

    def _for_each(
        self, function: Vectorized, own: Array, values: Mapping[str, Array], needed: bool
    ) -> tuple[Array, Array]:
        columns = {name: values[name] for name in self.parents} | {"": own}
        both = function(columns, len(own), needed)
        return both[:, 0], both[:, 1]

    def place(self, free: Array, values: Mapping[str, Array], needed: bool) -> tuple[Array, Array]:
        """The values at these coordinates, and the coordinates' log densities."""
        if self._fixed:
            return self._from_free(self._fixed[0], free)
        return self._for_each(self.placing, free, values, needed)

    def draw(
        self, size: int, values: Mapping[str, Array], rng: Rng, needed: bool
    ) -> tuple[Array, Array]:
        """Random values, and their coordinates."""
        if self._fixed:
            value = draw(self._fixed[0], rng, (size, *self.shape))
            return value, self._to_free(self._fixed[0], value)
        return self._for_each(self._drawing, rng.random((size, *self.shape)), values, needed)


class Space:
    def __init__(self, priors: Mapping[str, Any]) -> None:
        if not priors:
            raise ValueError("name at least one parameter, as in Prior(mu=Normal(0, sd=1)).")
        self.parameters: list[Parameter] = []
        self.slices: list[slice] = []
        self.size = 0
        for name, given in priors.items():
            parameter = Parameter(name, given, {p.name: p.median for p in self.parameters})
            self.parameters.append(parameter)
            self.slices.append(slice(self.size, self.size + parameter.size))
            self.size += parameter.size

    def draw(self, size: int, rng: Rng, *, needed: bool) -> tuple[dict[str, Array], Array]:
        """Draws from the prior: the values, and the same as points."""
        check_size("this sample", size * self.size)
        values: dict[str, Array] = {}
        points = np.empty((size, self.size))
        with np.errstate(all="ignore"):
            for parameter, part in zip(self.parameters, self.slices, strict=True):
                values[parameter.name], free = parameter.draw(size, values, rng, needed)
                points[:, part] = free.reshape(size, -1)
        return values, points

    def place(self, points: Array, *, needed: bool = False) -> tuple[dict[str, Array], Array]:
        """The values at each point, and its log prior, which is NaN where it is undefined."""
        values: dict[str, Array] = {}
        finite = np.asarray(np.isfinite(points).all(axis=1))
        log_prior, points = np.where(finite, 0.0, np.nan), np.where(finite[:, None], points, 0.0)
        for parameter, part in zip(self.parameters, self.slices, strict=True):
            free = points[:, part].reshape(-1, *parameter.shape)
            values[parameter.name], logs = parameter.place(free, values, needed)
            log_prior += logs.reshape(len(points), -1).sum(axis=1)
        return values, np.where(log_prior < np.inf, log_prior, np.nan)

    def label(self, coordinate: int) -> str:
        """The name of the parameter that has this coordinate."""
        pairs = zip(self.parameters, self.slices, strict=True)
        return next(parameter.name for parameter, part in pairs if coordinate < part.stop)
