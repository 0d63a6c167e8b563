import itertools
import math
from collections import Counter

import numpy as np
import pytest
from pytest import approx

from bayesbook import Network


def chance(p):
    return {True: p, False: 1 - p}


WET = {(True, True): 0.99, (True, False): 0.8, (False, True): 0.9, (False, False): 0}
RAIN = Network().add("rain", chance(0.2))
GARDEN = RAIN.add("sprinkler", {True: chance(0.01), False: chance(0.4)}, ["rain"]).add(
    "wet", {key: chance(p) for key, p in WET.items()}, parents=["rain", "sprinkler"]
)
COPY = {True: chance(0.9), False: chance(0.1)}


def test_explaining_away():
    wet = GARDEN.given(wet=True)
    assert wet.marginal("rain")[True] == approx(0.357687675632, rel=1e-10)
    assert wet.given(sprinkler=True).marginal("rain")[True] == approx(0.00682805710739, rel=1e-10)


def test_adding_and_conditioning_leave_the_original_alone():
    assert RAIN.parents == {"rain": ()}
    assert list(GARDEN.parents.values()) == [(), ("rain",), ("rain", "sprinkler")]
    GARDEN.given(rain=True)
    assert GARDEN.marginal("rain")[True] == approx(0.2)


@pytest.mark.parametrize("seed", range(30))
def test_against_full_enumeration(seed):
    rng = np.random.default_rng(seed)
    sizes = dict(zip("abcdefg", rng.integers(1, 4, 7), strict=True))
    network, tables = Network(), {}
    for name, size in sizes.items():
        parents = rng.permutation(list(tables))[: rng.integers(4)].tolist()
        table = {}
        for key in itertools.product(*(range(sizes[parent]) for parent in parents)):
            weights = rng.permutation([1, *rng.integers(0, 4, size - 1)])
            table[key] = dict(enumerate(weights / weights.sum()))
        network = network.add(name, table if parents else table[()], parents)
        tables[name] = parents, table
    worlds = [
        dict(zip(sizes, values, strict=True))
        for values in itertools.product(*map(range, sizes.values()))
    ]
    weights = [
        math.prod(t[tuple(w[p] for p in ps)][w[name]] for name, (ps, t) in tables.items())
        for w in worlds
    ]
    for _ in range(8):
        known = {n: rng.integers(sizes[n]) for n in rng.permutation([*sizes])[: rng.integers(4)]}
        asked = rng.permutation([*sizes])[: rng.integers(1, 4)].tolist()
        totals = Counter()
        for world, weight in zip(worlds, weights, strict=True):
            if known.items() <= world.items():
                key = tuple(world[name] for name in asked)
                totals[key if len(asked) > 1 else key[0]] += weight
        if totals.total() == 0:
            with pytest.raises(ValueError, match="impossible"):
                network.given(**known).marginal(*asked)
        else:
            answer = network.given(**known).marginal(*asked)
            assert dict(answer) == approx({key: totals[key] / totals.total() for key in answer})


def test_twelve_hundred_observed_children():
    network = RAIN
    for i in range(1200):
        network = network.add(f"x{i}", COPY, ["rain"])
    known = {f"x{i}": i <= 600 for i in range(1200)}
    assert network.given(**known).marginal("rain")[True] == approx(81 / 85, rel=1e-9)


def test_a_long_chain_and_a_hub_of_hidden_variables():
    chain = hub = Network().add("x0", chance(1))
    for i in range(1, 1200):
        chain = chain.add(f"x{i}", {True: chance(0.999), False: chance(0)}, [f"x{i - 1}"])
    assert chain.marginal("x1199")[True] == approx(0.999**1199, rel=1e-9)
    for i in range(1, 200):
        hub = hub.add(f"x{i}", COPY, ["x0"]).add(f"y{i}", COPY, [f"x{i}"])
    known = {f"y{i}": True for i in range(1, 200)}
    assert hub.given(**known).marginal("x1")[True] == approx(81 / 82, rel=1e-9)


def test_a_query_that_is_too_large_is_refused():
    network, roots = Network(), [f"x{i}" for i in range(30)]
    for name in roots:
        network = network.add(name, chance(0.5))
    for a, b in itertools.combinations(roots, 2):
        network = network.add(a + b, dict.fromkeys(WET, chance(0.5)), [a, b])
    known = {name: True for name in network.parents if name not in roots}
    for query in [lambda: network.given(**known).marginal("x0"), lambda: network.marginal(*roots)]:
        with pytest.raises(ValueError, match="The limit is 10,000,000"):
            query()
    assert network.marginal("x0x1")[True] == approx(0.5)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: RAIN.add("wet", COPY, ["Rain"]), "'Rain' is not among the variables: 'rain'"),
        (lambda: RAIN.add("wet", {True: chance(1)}, ["rain"]), "'wet' has no row for False"),
        (lambda: RAIN.add("wet", COPY | {2: chance(1)}, ["rain"]), "has a row for 2"),
        (lambda: RAIN.add("wet", COPY, "rain"), r"pass \['rain'\]"),
        (lambda: RAIN.add("wet", COPY), "no parents"),
        (lambda: RAIN.add("wet", COPY, ["rain", "rain"]), "more than once"),
        (lambda: RAIN.add("rain", chance(1)), "already has"),
        (lambda: RAIN.add("sun", {1: 0.6, 0: 0.6}), "for 'sun' sum to 1.2"),
        (lambda: GARDEN.given(snow=True), "'snow' is not among the variables"),
        (lambda: GARDEN.marginal("snow"), "'snow' is not among the variables"),
        (lambda: GARDEN.given(wet="yes"), "'yes' is not among the values of 'wet'"),
        (lambda: GARDEN.given(wet=True).given(wet=False), "already given as True"),
        (lambda: GARDEN.given(wet=True, rain=False, sprinkler=False).marginal("wet"), "impossible"),
    ],
)
def test_bad_input_is_named(ask, message):
    with pytest.raises((TypeError, ValueError), match=message):
        ask()


@pytest.mark.parametrize(
    "known", [{}, {"wet": True}, {"sprinkler": True}, {"wet": True, "rain": False}]
)
def test_samples_follow_the_exact_joint(known):
    draws = GARDEN.given(**known).sample(20_000, rng=1)
    seen = Counter(zip(*(column.tolist() for column in draws.values()), strict=True))
    for key, p in GARDEN.given(**known).marginal(*draws).items():
        assert seen[key] / 20_000 == approx(p, abs=0.012 if p else 0)


def test_one_sample_and_an_impossible_one():
    known = {"wet": True, "rain": False}
    assert GARDEN.given(**known).sample(rng=1) == {**known, "sprinkler": True}
    with pytest.raises(ValueError, match="impossible"):
        GARDEN.given(**known, sprinkler=False).sample(3)
