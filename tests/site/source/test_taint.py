import pytest

from bayesbook.site.source.taint import tainted


@pytest.mark.parametrize(
    ("solution", "later", "expected"),
    [
        ("def f(x):\n    y = x", ["f(1)", "x = y = 1; print(x, y)"], [True, False]),
        ("table['a'] = 1", ["print(f'{table}')"], [True]),
        ("model.fit(x)", ["model.coef_", "x"], [True, False]),
        ("a = 1", ["%time b = a", "%%time\nprint(b)", "!ls"], [True, True, False]),
        ("a = 1", ["a += 1", "a = a + 1", "a"], [True, True, True]),
        ("for i in range(3): n = i", ["[i for i in 'ab']", "n"], [False, True]),
        ("a = 1", ["a?", "1"], [True, True]),
    ],
)
def test_what_follows_from_a_solution(solution, later, expected):
    cells = [(solution, True), *((code, False) for code in later)]
    assert list(tainted(cells)) == [True, *expected]
