import doctest
import importlib
import pkgutil
import subprocess
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

import bayesbook
from bayesbook import plot

MODULES = ["bayesbook", "bayesbook.plot"] + [
    module.name
    for package in (bayesbook, plot)
    for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
    if not module.ispkg and not module.name.endswith(("conftest", "__main__"))
]
DOCSTRINGS = [
    test
    for name in MODULES
    for test in doctest.DocTestFinder().find(importlib.import_module(name), globs={})
    if test.examples
]


def test_importing_the_package_loads_numpy_alone():
    script = "import sys, bayesbook; print(*sys.modules)"
    root = Path(__file__).parents[1]
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True).split()
    assert "bayesbook.pmf" in loaded
    assert not {"arviz", "matplotlib", "pandas", "scipy"} & set(loaded)


@pytest.mark.parametrize("docstring", DOCSTRINGS, ids=lambda test: test.name)
def test_an_example_runs_as_pasted(docstring):
    try:
        assert doctest.DocTestRunner().run(docstring).failed == 0
    finally:
        plt.close("all")
