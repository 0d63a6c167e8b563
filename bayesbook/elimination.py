"""Variable elimination: sum a product of small tables without ever forming the whole of it.

Variables are numbered. A factor is a table of logarithms with an axis for each variable in its
scope, and a scope is always ascending, so factors line up without being transposed.
"""

import heapq
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import prod
from typing import TypeAlias

import numpy as np

from bayesbook._internal.checks import Array, Rng, check_size

Factor: TypeAlias = tuple[Sequence[int], Array]


def eliminate(factors: list[Factor], sizes: Sequence[int], keep: Sequence[int]) -> Array:
    """The product of the factors, summed over every variable but those to keep."""
    for _, (_, logs) in _products(factors, sizes, keep):
        last = logs
    return last


def sample(
    factors: list[Factor], sizes: Sequence[int], shape: tuple[int, ...], rng: Rng
) -> tuple[float, dict[int, Array]]:
    """The log of the product's total, and positions drawn in proportion to the product."""
    *steps, (_, (_, total)) = _products([([], np.zeros(())), *factors], sizes, [])
    drawn: dict[int, Array] = {}
    # The variable summed out last depends on no other, so go backwards.
    for variable, product in reversed(steps):
        drawn[variable] = draw(variable, product, drawn, shape, rng)
    return float(total), drawn


def draw(
    variable: int, factor: Factor, drawn: Mapping[int, Array], shape: tuple[int, ...], rng: Rng
) -> Array:
    """Positions of one variable of a factor, given those drawn for its others."""
    scope, logs = factor
    rows = np.moveaxis(logs, scope.index(variable), -1)[
        tuple(drawn[v] for v in scope if v != variable)
    ]
    # With Gumbel noise added, each is the largest in proportion to its weight.
    return np.asarray((rows + rng.gumbel(size=(*shape, rows.shape[-1]))).argmax(axis=-1))


def _products(
    factors: list[Factor], sizes: Sequence[int], keep: Sequence[int]
) -> Iterator[tuple[int, Factor]]:
    """Each variable with the table that it is summed out of, and lastly the table that is left."""
    plan = _plan([scope for scope, _ in factors], sizes, keep)
    turn = {variable: i for i, (variable, _) in enumerate(plan)} | dict.fromkeys(keep, len(plan))
    # A factor waits in the bucket of whichever of its variables goes first.
    buckets: list[list[Factor]] = [[] for _ in range(len(plan) + 1)]
    for factor in factors:
        buckets[min(map(turn.__getitem__, factor[0]), default=-1)].append(factor)
    for (variable, scope), bucket in zip(plan, buckets, strict=False):
        product = _multiply(bucket, scope, sizes)
        yield variable, (scope, product)
        logs, rest = (
            np.logaddexp.reduce(product, scope.index(variable)),
            [v for v in scope if v != variable],
        )
        buckets[min(map(turn.__getitem__, rest), default=-1)].append((rest, logs))
    yield -1, (keep, _multiply(buckets[-1], keep, sizes))


def _multiply(factors: list[Factor], scope: Sequence[int], sizes: Sequence[int]) -> Array:
    first, *rest = [
        logs.reshape([sizes[v] if v in own else 1 for v in scope]) for own, logs in factors
    ]
    return sum(rest, first)


def _plan(
    scopes: Iterable[Sequence[int]], sizes: Sequence[int], keep: Sequence[int]
) -> list[tuple[int, list[int]]]:
    """Each variable to sum out, with the scope of the table that this takes: smallest first."""
    check_size("this query", prod(sizes[v] for v in keep))
    linked: dict[int, set[int]] = {}
    for scope in scopes:
        for variable in scope:
            linked.setdefault(variable, set()).update(scope)

    def cells(variable: int) -> int:
        # Counting up a hub's table after each of its thousand neighbours would be quadratic.
        scope = linked[variable]
        return prod(map(sizes.__getitem__, scope)) if len(scope) < 64 else 2**64

    costs = {variable: cells(variable) for variable in linked if variable not in keep}
    queue = sorted((cost, variable) for variable, cost in costs.items())
    plan = []
    while queue:
        cost, variable = heapq.heappop(queue)
        if costs.get(variable) != cost:
            continue
        check_size("this query", cost)
        del costs[variable]
        neighbours = linked.pop(variable)
        plan.append((variable, sorted(neighbours)))
        neighbours.remove(variable)
        for other in neighbours:
            linked[other] |= neighbours
            linked[other].remove(variable)
            if other in costs:
                costs[other] = cells(other)
                heapq.heappush(queue, (costs[other], other))
    return plan
