"""An example gives the same verdict as a script at build time, and as a doctest."""

import doctest
import subprocess
import sys
from functools import partial

import pytest

from bayesbook.site.course.record import run_as_doctest
from bayesbook.site.errors import BookError
from bayesbook.site.run.examples import compare, is_tidy, run_example
from bayesbook.site.run.process import Task
from bayesbook.site.source.examples import read_example
from bayesbook.site.source.settings import Limits
from tests.books import CURVE

LIMITS = Limits(seconds=20, characters=1000)


@pytest.fixture
def write(book):
    return lambda text, name="it": book.write(f"examples/one/{name}.pycon", text)


@pytest.fixture(params=["script", "doctest"])
def check(request, workers):
    def run(path, limits=LIMITS):
        example = read_example(path)
        if request.param == "script":
            work = partial(run_example, example, {}, {}, limits)
            workers.submit(Task(work, path, example.script, limits, tidy=is_tidy(example))).result()
        else:
            printed = run_as_doctest(example, workers, limits)
            for statement, text in zip(example.statements, printed, strict=True):
                compare(statement, text)
        return example

    return run


def test_the_script_has_no_prompts_and_no_output(write, check):
    text = ">>> import math\n>>> for n in 1, 4:\n...     print(math.sqrt(n))\n1.0\n2.0\n>>> n\n"
    example = check(write(text))
    assert example.script == "import math\n\nfor n in 1, 4:\n    print(math.sqrt(n))\n\nn\n"
    assert example.output == "1.0\n2.0\n"


def test_comments_stay_and_a_bare_prompt_is_an_empty_line(write, check):
    # This rests on a private name of doctest's parser.
    assert hasattr(doctest.DocTestParser, "_IS_BLANK_OR_COMMENT")
    example = check(write(">>> # The prior\n>>> a = 1\n>>>\n>>> print(a)\n1\n>>>\n"))
    assert example.script == "# The prior\na = 1\n\nprint(a)\n"


def test_an_example_builds_on_one_that_defines_things(write, check):
    write(">>> a = 2\n", "first")
    write("uses: one/first\n\n>>> b = a * 3\n", "second")
    path = write("uses: one/second\n\n>>> print(b)\n6\n")
    assert check(path).script == "a = 2\n\nb = a * 3\n\nprint(b)\n"
    write(">>> c = 1\n>>> a = 1 / 0\n", "first")
    with pytest.raises(BookError, match=r"first\.pycon:2"):
        check(path)


@pytest.mark.parametrize(
    "text",
    [
        ">>> print(1, 2, sep='-', end='')\n1-2\n>>> print(3)\n3\n",
        ">>> import sys\n>>> print(1, file=sys.stderr)\n>>> sys.stdout.write('a')\na\n",
        ">>> print(__name__)\n__main__\n",
        ">>> from __future__ import annotations\n>>> def f(a: b): print(1)\n>>> f(0)\n1\n",
        ">>> for i in 0, 1: print(i, end='\\r')\n0\r1\r\n>>> print('done')\ndone\n",
    ],
)
def test_it_runs_as_a_script_would(write, check, text):
    check(write(text))


@pytest.mark.parametrize(
    ("change", "shown"),
    [
        ("np.pi = 3", "np.pi > 3"),
        ("np.set_printoptions(precision=1)", "str(np.array([0.125])) == '[0.125]'"),
        ("np.seterr(all='raise')", "np.geterr()['under'] == 'ignore'"),
        ("np.typecodes.clear()", "bool(np.typecodes)"),  # This one passes for tidy.
    ],
)
def test_what_one_example_does_to_numpy_the_next_does_not_see(write, check, change, shown):
    check(write(f">>> import numpy as np\n>>> {change}\n"))
    check(write(f">>> import numpy as np\n>>> print({shown})\nTrue\n"))


def test_examples_share_no_state(write, check):
    imports = ">>> import numpy as np, pandas as pd, decimal, os\n"
    changes = ">>> np.set_printoptions(precision=1); pd.set_option('display.precision', 1)\n"
    changes += ">>> decimal.getcontext().prec = 1; os.environ['LEFT'] = a = ''; np.pi = 3\n"
    check(write(imports + changes))
    shows = ">>> print(np.array([0.125]), pd.get_option('display.precision'), np.pi > 3)\n"
    shows += "[0.125] 6 True\n>>> print(decimal.getcontext().prec, os.getenv('LEFT'), 'a' in dir())"
    check(write(imports + shows + "\n28 None False\n"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (">>> a = 1\n>>> print(a)\n2\n", r"it.pycon:2: the output differs(.|\n)*2(.|\n)*1"),
        (">>> print(1)\n", "the output differs"),
        (">>> print(1)\n>>> a = 1\n1\n", "it.pycon:1: the output differs"),
        (">>> 1 + 1\n2\n", "the output differs"),
        (">>> a = 0\n\n>>> 1 / a\n>>> a\n", r"it.pycon:3(.|\n)*ZeroDivisionError"),
        (">>> raise SystemExit(0)\n", "SystemExit"),
        (">>> a = 1\n>>> print(1\n", r"it.pycon:2(.|\n)*SyntaxError"),
        (">>> import os; os._exit(0)\n", "it.pycon: Python crashed"),
        (">>> input()\n", r"it.pycon:1: this waits for input\(\)"),
        (">>> while True: print('x')\n", "printed more than 1000 characters.*'characters'"),
        (">>>print(1)\n", "lacks blank"),
        ("print(1)\n", "neither code nor output"),
        (">>> print(1)\n\n1\n", "neither code nor output"),
        ("", "no code"),
        ("uses: one/absent\n>>> 1\n", "there is no"),
        ("uses: one/it\n>>> 1\n", "builds on itself"),
        ("uses: one/sum\n>>> 1\n", "must not print"),
        (CURVE.replace(">>> plt.show()\n", ""), "must end with plt.show"),
        (CURVE + ">>> plt.plot([1])\n>>> plt.show()\n", "one figure"),
        (b">>> print('\xe9')\n", "it.pycon: not UTF-8"),
    ],
)
def test_a_faulty_example_is_named_with_its_cause(write, check, text, message):
    with pytest.raises(BookError, match=message):
        check(write(text))


@pytest.mark.parametrize(
    ("text", "limits"),
    [
        (">>> while True: pass\n", {"seconds": 0.3}),
        (">>> a = []\n>>> while True: a.append([0] * 1000)\n", {"megabytes": 400}),
    ],
)
def test_an_endless_example_is_stopped_and_the_next_runs(write, check, text, limits):
    with pytest.raises(BookError, match=f"it.pycon: .*raise '{''.join(limits)}' under 'limits'"):
        check(write(text), Limits(**limits))
    check(write(">>> print(1)\n1\n"))


def test_pytest_fails_on_a_wrong_example_and_a_failing_notebook(book, write):
    write(">>> print(1)\n2\n")
    book.write("en/lab.md", "---\njupyter: {}\n---\n# Lab\n\n```python\n1 / 0\n```\n")
    command = [sys.executable, "-m", "pytest", "-p", "bayesbook.site.doctests"]
    result = subprocess.run(command, cwd=book.folder, capture_output=True, text=True)
    assert "2 failed, 1 passed" in result.stdout
    assert "lab.md:7" in result.stdout and "ZeroDivisionError" in result.stdout
