"""Tags and markers: what readers get of a notebook, with its solutions withheld and out."""

import pytest

from bayesbook.site.errors import BookError
from bayesbook.site.source.documents import read_document
from tests.books import code, prose, raw, texts

GRADED = {"nbgrader": {"solution": True}}
SOLUTIONS = {
    "tag": [code("a = 'okapi'", "solution")],
    "tag on prose": [prose("An okapi.", "Solution")],
    "nbgrader": [
        code("def f():\n    ### BEGIN SOLUTION\n    return 'okapi'\n    ### END SOLUTION")
    ],
    "nbgrader, whole": [code("a = 'okapi'", **GRADED)],
    "nbgrader, prose": [prose("=== BEGIN SOLUTION ===\nAn okapi.\n=== END SOLUTION ===")],
    "in comments": [prose("<!-- BEGIN SOLUTION -->\nAn okapi.\n<!-- END SOLUTION -->")],
    "otter, line": [code("a = 'okapi' # SOLUTION\nprint('okapi') #SOLUTION NO PROMPT")],
    "otter, region": [code("# BEGIN SOLUTION NO PROMPT\na = 'okapi'\n# END SOLUTION")],
    "otter, cells": [raw("# BEGIN SOLUTION"), prose("An okapi."), raw("# END SOLUTION")],
    "otter, fences": [
        prose("```otter\n# BEGIN SOLUTION\n```"),
        prose("An okapi."),
        prose("```otter\n# END SOLUTION\n```"),
    ],
    "otter, bold": [prose("**SOLUTION:** an okapi.")],
    "quarto, option": [code("#| solution: true\na = 'okapi'")],
    "quarto, box": [prose("::: {.solution}\n::: {.note}\nA\n:::"), code("'okapi'"), prose(":::")],
    "quarto, callout": [prose('::: {.callout-tip title="Solution"}\nAn okapi.\n:::')],
    "quarto, heading": [prose("::: {.callout-tip}\n\n## Solution\nAn okapi.\n:::")],
    "myst": [prose("````{solution} a\n```\n1\n```\nAn okapi.\n````")],
    "myst, gated": [
        prose(":::{solution-start} a\n:class: dropdown\n:::"),
        code("'okapi'"),
        prose("```{solution-end}\n```"),
    ],
    "other tags": [code("'okapi'", "hide-solution"), prose("An okapi.", "решение")],
    "other spellings": [code("# BEGIN_SOLUTON\n'okapi'\n# solution end")],
    "first line": [code("# Solution\n'okapi'", alt="An okapi.")],
    "several lines": [code("a = [  # SOLUTION\n'okapi']\nb = ['okapi',\n1]  # SOLUTION")],
    "graded, with tests": [code("'okapi'\n# BEGIN HIDDEN TESTS\n# END HIDDEN TESTS", **GRADED)],
    "directive": [prose("@exercise a easy\nQ\n@solution"), code("'okapi'"), prose("@end")],
    "footnote": [prose("@exercise a easy\nQ\n@solution\nA[^a]\n@end\n\n[^a]: An okapi.")],
    "reference": [prose("[r]: okapi.pdf\n\n@exercise a easy\n`[r]`\n@solution\n[A][r]\n@end")],
}
FOR_STAFF = {
    "cell": [code("'okapi'", "remove-cell"), prose("An okapi.", "remove_cell")],
    "input": [code("a = 'okapi'", "remove-input")],
    "hidden tests": [code("### BEGIN HIDDEN TESTS\nassert 'okapi'\n### END HIDDEN TESTS")],
    "mark scheme": [prose("=== BEGIN MARK SCHEME ===\nAn okapi.\n=== END MARK SCHEME ===")],
    "autotest": [code("### HASHED AUTOTEST okapi")],
    "otter, tests": [raw("# BEGIN TESTS"), code("'okapi'"), raw("# END TESTS")],
    "otter, settings": [raw("# ASSIGNMENT CONFIG\nokapi: 1"), raw("# BEGIN QUESTION\nokapi: 1")],
    "otter, hidden": [code("# HIDDEN\n'okapi'"), code("## Hidden Test ##\n'okapi'")],
    "otter, seed": [code("seed('okapi') # SEED")],
    "quarto": [code("#| echo: false\n'okapi'"), code("#| include: false\n'okapi'")],
    "quarto, all": [raw("---\nexecute:\n  echo: false\n---"), code("'okapi'")],
    "quarto, box": [prose("::: {.content-hidden}\nAn okapi.\n:::")],
    "otter, one test": [code('""" # BEGIN TEST CONFIG\nhidden: true\n"""\n"okapi"')],
    "quarto, span": [prose("A [okapi]{.content-hidden}."), code("\n#| include: false\n'okapi'")],
    "comment": [prose("A `` ` `` key <!-- `okapi`\n\n```\nokapi\n```\n-->")],
}


@pytest.fixture
def read(book):
    def document(cells, solutions):
        path = book.write_notebook("en/lab.ipynb", *cells, prose("The end."))
        return read_document(path, solutions=solutions)

    return document


@pytest.mark.parametrize("kind", SOLUTIONS)
def test_a_solution_is_neither_shown_nor_run_until_it_is_out(read, kind):
    withheld, out = (read(SOLUTIONS[kind], solutions) for solutions in (False, True))
    assert "okapi" not in repr(withheld)
    assert "okapi" in "".join(block.text for block in out.blocks)
    assert withheld.blocks[-1].text == out.blocks[-1].text == "The end."


@pytest.mark.parametrize("solutions", [False, True])
@pytest.mark.parametrize("kind", FOR_STAFF)
def test_what_is_for_staff_is_never_in_a_block(read, kind, solutions):
    blocks = read(FOR_STAFF[kind], solutions).blocks
    assert "okapi" not in repr(blocks)
    assert blocks[-1].text == "The end."


@pytest.mark.parametrize(
    ("source", "stub"),
    [
        (
            "def f():\n    ### BEGIN SOLUTION\n    return 1\n    ### END SOLUTION",
            "def f():\n    ...",
        ),
        ("a, b = f(x=1) # SOLUTION", "a, b = ..."),
        ("    return f(x=1) # SOLUTION", "    ..."),
        ('""" # BEGIN PROMPT\na = ?\n"""; # END PROMPT', "a = ?"),
        ("# The solution begins here\nend = 1", "# The solution begins here\nend = 1"),
    ],
)
def test_a_stub_stands_in_for_the_solution(read, source, stub):
    assert read([code(source)], False).blocks[0].text == stub


def test_otters_solution_cells_keep_the_students_start(read):
    start = code("def f(x):\n    return x  # SOLUTION")
    blocks = read([raw("# BEGIN SOLUTION"), start, raw("# END SOLUTION")], False).blocks
    assert blocks[0].text == "def f(x):\n    ..."


@pytest.mark.parametrize(
    "cell",
    [
        prose(":::{note} The hidden state\nA gnu.\n:::"),
        prose('::: {.callout-tip title="How to check your answer"}\nA gnu.\n:::'),
        prose('::: {.content-hidden when-format="pdf"}\nA gnu.\n:::'),
        prose("---\nDue: gnu\n---"),
        prose("# Solution\n\nBegin solution of the gnu's equation thus."),
        code("# hidden\n'gnu'"),
        code("#|export\n'gnu'"),
    ],
)
def test_what_only_resembles_a_marker_stays(read, cell):
    assert any("gnu" in block.text for block in read([cell], False).blocks)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([code("1"), code("### BEGIN SOLUTION\n1")], "cell 2: .*never closed with END SOLUTION"),
        ([code("### BEGNI SOLUTION\n1\n### END SOLUTION")], "cell 1: END SOLUTION has no BEGIN"),
        ([prose("::: {.solution}\nA")], "never closed with :::"),
        ([prose("```\n@exercise a easy\n@solution\n@end")], "fence is never closed"),
        ([prose("<!-- A")], "cell 1: a comment .* never closed"),
        ([code("1", "remove-cel")], "cell 1: unknown tag 'remove-cel'. Did you mean"),
        ([prose("@решение\nA\n@конец")], "unknown directive 'решение'"),
        ([prose("＠solution\nA")], "unknown directive '＠solution'"),
        ([code("#| fig-cap: Prior: flat")], "cell 1: write each option"),
        ([{"cell_type": "code"}], "not a Jupyter notebook"),
    ],
)
def test_a_marker_left_open_is_refused(read, cells, message):
    with pytest.raises(BookError, match=message):
        read(cells, False)


def test_a_built_site_has_no_trace_of_them_and_folds_what_is_hidden(book):
    cells = [
        prose("# Lab"),
        code("a = 40  # okapi\nprint('okapi')", "remove-cell"),
        code("print(a + 1)  # okapi", "remove-input"),
        code("print('oka' + 'pi')", "remove-output"),
        code("notes = []"),
        code("### BEGIN SOLUTION\nnotes += [b := 'okapi']\n### END SOLUTION\nprint(b)"),
        code("print(notes)"),
        code("print(b * 2)"),
        code("print(a + 2)", "hide-input"),
        code("print(a + 3)", "hide-output"),
        prose("Folded.", "hide-cell"),
        code("print('a gnu')", "solution", slideshow={"slide_type": "slide"}),
    ]
    book.write_notebook("en/lab.ipynb", *cells)
    book.configure(chapters=["one", "lab"], solutions=False)
    page = book.build().page("lab/")
    assert book.found("okapi") == book.found("gnu") == []
    assert texts(page, ".output") == ["41", "[]", "42", "43"]
    assert texts(page, "details :is(code, .output, p)") == ["print(a + 2)", "43", "Folded."]
    assert len(page.select(".withheld")) == 1
    last = book.download("lab/lab.ipynb")["cells"][-1]
    assert (last["source"], last["metadata"]) == ("", cells[-1]["metadata"])

    book.configure(chapters=["one", "lab"])
    page = book.build().page("lab/")
    assert texts(page, ".output") == ["41", "okapi", "['okapi']", "okapiokapi", "42", "43", "a gnu"]
    assert texts(page, ".solution .output") == ["a gnu"]


def test_a_translation_may_not_lose_a_tag_that_hides(book):
    book.write_notebook("en/lab.ipynb", code("1", "solution"))
    book.write_notebook("ru/lab.ipynb", code("1"))
    book.configure(languages=["ru"], chapters=["one", "lab"], solutions=False)
    assert "ru/lab.ipynb, cell 1: tag it solution" in book.failure()
