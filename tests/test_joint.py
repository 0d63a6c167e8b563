import itertools

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

from bayesbook import Binomial, Joint, Likelihood, Normal, Pmf, Uniform, datasets

MUSHROOMS = Joint.from_counts(datasets.mushrooms(), names=["kind", "habitat"])


def test_coins_and_a_die():
    joint = Joint.independent(heads=Binomial(2, 0.5), die=Pmf.uniform(range(1, 7)))
    assert joint.names == ("heads", "die")
    assert joint[1, 3] == approx(1 / 12)
    assert sum(joint.values()) == approx(1)


def test_berkeley():
    joint = Joint.from_counts(datasets.berkeley(), names=["sex", "department", "decision"])
    shares = [
        joint.given(sex=sex, **where).marginal("decision")["admitted"]
        for where in [{}, {"department": "A"}]
        for sex in ["men", "women"]
    ]
    assert shares == approx([0.445187662579, 0.303542234332, 0.620606060606, 0.824074074074], 1e-10)


def test_mushrooms():
    assert MUSHROOMS.given(habitat="grasses")["edible"] == approx(1408 / 2148)
    kinds = Pmf.uniform(["edible", "poisonous"])
    model = {kind: MUSHROOMS.given(kind=kind).marginal("habitat") for kind in kinds}
    steps = kinds.history(Likelihood(model, ["grasses", "woods", "waste"]))
    assert [pmf["edible"] for pmf in steps] == approx(
        [0.5, 0.639076605814, 0.709565095354, 1], 1e-10
    )


@pytest.mark.parametrize("seed", range(5))
def test_against_counting_rows(seed):
    rows = pd.DataFrame(np.random.default_rng(seed).integers(0, [2, 3, 4], (60, 3)), None, [*"abc"])
    joint = Joint.from_counts(rows.value_counts(), names=rows.columns)
    for known, *asked in itertools.permutations("abc"):
        chosen = rows[rows[known] == 1]
        pair = joint.given(**{known: 1}).marginal(*asked)
        assert pair.names == tuple(asked)
        for key, p in pair.items():
            assert p == approx((chosen[asked].to_numpy() == key).all(axis=1).mean())
        assert joint.marginal(known)[1] == approx(len(chosen) / 60)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: MUSHROOMS.given(colour="red"), "'colour' is not among the variables"),
        (lambda: MUSHROOMS.marginal("colour"), "'colour' is not among the variables"),
        (lambda: MUSHROOMS.given(kind="Edible"), "'Edible' is not among the values of 'kind'"),
        (lambda: MUSHROOMS.marginal("kind", "kind"), "different variables"),
        (lambda: MUSHROOMS.given(habitat=["woods", "paths"]), "is not among the values"),
        (lambda: MUSHROOMS.marginal(), "one or more"),
        (lambda: MUSHROOMS.given(kind="edible", habitat="woods"), "none is left"),
        (lambda: Joint.independent(a={0: 1, 1: 0}, b={0: 1}).given(a=1), "a=1 is impossible"),
        (lambda: Joint.independent(a={0: 0.6, 1: 0.6}), "for 'a' sum to 1.2"),
        (lambda: Joint.independent(**dict.fromkeys("abcdef", Pmf.uniform(range(99)))), "limit"),
        (lambda: Joint.from_counts({(0, 1): -1}, ["a", "b"]), "got -1"),
        (lambda: Joint.from_counts({(0, 1): 0}, ["a", "b"]), "above 0"),
        (lambda: Joint.from_counts({(0, None): 1}, ["a", "b"]), "missing"),
        (lambda: Joint.from_counts({(0, 1, 2): 1}, ["a", "b"]), "must be a tuple of values of"),
    ],
)
def test_bad_input_is_named(ask, message):
    with pytest.raises(ValueError, match=message):
        ask()


def test_swapped_values_are_not_a_key():
    assert ("woods", "edible") not in MUSHROOMS
    assert "edible" not in MUSHROOMS
    assert MUSHROOMS["poisonous", "waste"] == 0


AA, BB, SS = np.linspace(-1, 3, 7), np.linspace(0, 2, 7), np.linspace(0.5, 2, 7)
X, Y = np.arange(7.0), np.array([1.1, 1.8, 3.3, 3.9, 5.4, 5.8, 7.2])
GRID = Joint.independent(
    b=Pmf.uniform(BB), sigma=Pmf.uniform(SS), a=Pmf.on_grid(Normal(0, sd=2), AA)
)


@pytest.mark.parametrize(
    "likelihood",
    [
        Likelihood(lambda a, b, sigma: Normal(a + b * X, sd=sigma), Y),
        Likelihood(lambda sigma, *, b, a=99: Normal(a + b * X, sd=float(sigma)), Y),
        Likelihood(lambda **p: stats.norm(p["a"] + p["b"] * X, p["sigma"]), Y),
        Likelihood.from_log(lambda a, b, sigma: Normal(a + b * X, sd=sigma).logpdf(Y).sum()),
    ],
)
def test_a_line_against_a_plain_loop(likelihood):
    products = np.array(
        [p * stats.norm.pdf(Y, a + b * X, s).prod() for (b, s, a), p in GRID.items()]
    )
    assert list(GRID.update(likelihood).values()) == approx(products / products.sum(), rel=1e-9)
    assert GRID.log_evidence(likelihood) == approx(np.log(products.sum()), rel=1e-12)


def test_a_model_may_leave_names_out_and_take_labels():
    spread = Likelihood(lambda sigma: Normal(4, sd=sigma), Y)
    posterior = GRID.update(spread)
    assert dict(posterior.marginal("sigma")) == approx(dict(Pmf.uniform(SS).update(spread)))
    assert dict(posterior.marginal("a")) == approx(dict(GRID.marginal("a")))
    found = Likelihood(
        lambda kind: {"edible": {1: 0.2, 0: 0.8}, "poisonous": {1: 0.6, 0: 0.4}}[kind], [1]
    )
    assert MUSHROOMS.update(found).marginal("kind")["edible"] == approx(4208 / (4208 + 3 * 3916))


def test_cells_of_prior_zero_need_no_likelihood():
    ordered = Joint.from_counts({(0, 2): 1, (0, 4): 1, (3, 4): 1}, ["low", "high"])
    posterior = ordered.update(Likelihood(lambda low, high: Uniform(low, high), [1]))
    assert dict(posterior) == approx({(0, 2): 2 / 3, (0, 4): 1 / 3, (3, 2): 0, (3, 4): 0})


@pytest.mark.parametrize(
    ("likelihood", "message"),
    [
        (Likelihood(lambda slope: Normal(slope, sd=1), Y), "takes 'slope', which is not among"),
        (Likelihood(lambda a, b: Normal(a, sd=b), Y), "at a=-1, b=0: sd must be positive"),
        (Likelihood(lambda sigma: Uniform(0, sigma), Y), "impossible under every"),
        (lambda a: Normal(a, sd=1), r"Likelihood\(model, data\)"),
    ],
)
def test_a_bad_update_is_named(likelihood, message):
    with pytest.raises((TypeError, ValueError), match=message):
        GRID.update(likelihood)


def test_samples_follow_the_table():
    draws = pd.DataFrame(MUSHROOMS.sample(20_000, rng=1))
    assert dict(Joint.from_counts(draws.value_counts(), MUSHROOMS.names)) == approx(
        dict(MUSHROOMS), abs=0.01
    )
    assert tuple(MUSHROOMS.sample(rng=1).values()) in MUSHROOMS
