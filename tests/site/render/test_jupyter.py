"""A notebook means here what it means in Jupyter."""

import base64
import io

import pytest
from PIL import Image

from bayesbook.site.errors import BookError
from bayesbook.site.render.jupyter import output_cell
from tests.books import SmallBook, code, prose, raw, texts

Image.new("1", (1, 1)).save(png := io.BytesIO(), "png")
DOT = base64.b64encode(png.getvalue()).decode()
PLT = "import matplotlib.pyplot as plt\n"
CELLS = {
    "progress": 'for i in range(3):\n    print(f"\\rstep {i}", end="", flush=True)',
    "pieces": "print('a', end='', flush=True)\nprint('b', flush=True)\nprint('<b>')\n4",
    "spaces": 'print(len("""a  \nb"""))',
    "colour": "print('\\x1b[31mred\\x1b[0m')",
    "warning": "import warnings\nwarnings.warn('careful')",
    "latex": "from IPython.display import *\nLatex(r'\\begin{align} a &= b \\end{align}')",
    "markdown": "Markdown('**bold** $x<y$')",
    "table": "import pandas as pd\npd.DataFrame({'$p$': ['<i>']})",
    "style": "HTML('<style>h1 {display: none}</style><p>styled</p>')",
    "json": "JSON({'a': 1})",
    "picture": f"import base64\nImage(base64.b64decode({DOT!r}))",
    "raises": "1 / 0",
    "legend": PLT + "plt.plot([0, 1], label='a long label, far to the right')\n"
    "plt.legend(loc='center left', bbox_to_anchor=(1, 0.5))\nplt.subplots_adjust(right=0.95)",
    "grey": "plt.title('Grey', color='0.15');",
    "styled": "with plt.style.context('ggplot'):\n    plt.plot([1], label='a')\n    plt.legend()",
    "colorbar": "plt.colorbar(plt.imshow([[1, 2]]))\nplt.tight_layout()",
    "many": "plt.scatter(range(20_000), range(20_000));",
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    book = SmallBook(tmp_path_factory.mktemp("outputs"))
    cells = [code(source, *["raises-exception"] * (n == "raises")) for n, source in CELLS.items()]
    book.write_notebook("en/lab.ipynb", prose("# Lab"), *cells)
    book.configure(chapters=["one", "lab"])
    return book.build()


@pytest.fixture
def cell(built):
    return dict(zip(CELLS, built.page("lab/").select(".cell"), strict=True))


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("progress", "step 2"),
        ("pieces", "ab <b> 4"),
        ("spaces", "5"),
        ("colour", "red"),
        ("warning", "UserWarning: careful"),
        ("json", '{ "a": 1 }'),
        ("raises", "ZeroDivisionError: division by zero"),
    ],
)
def test_text(cell, name, printed):
    assert texts(cell[name], ".output") == [printed]


def test_rich_outputs(cell):
    assert texts(cell["latex"], "math") == ["a=b(1)"]
    assert texts(cell["markdown"], "strong, math") == ["bold", "x<y"]
    assert texts(cell["table"], "th math, td") == ["p", "<i>"]
    assert cell["style"].select_one("style").text == ".result {h1 {display: none}}"
    assert cell["picture"].select_one("img").attr("src").endswith(DOT)


def test_figures_are_counted_and_light(built, cell):
    labels = [svg.attr("aria-label") for svg in built.page("lab/").select("figure > svg")]
    assert labels == [f"Figure {number}." for number in range(1, 6)]
    assert len(cell["many"].html) < 50_000
    assert not cell["colorbar"].select(".output")


def test_figures_are_whole_and_legible_in_the_dark(built, host, visit):
    page = visit(host(built.site) + "lab/", color_scheme="dark")
    label = page.locator("svg text", has_text="a long label")
    inner, outer = label.bounding_box(), page.locator("figure > svg").first.bounding_box()
    assert inner["x"] + inner["width"] <= outer["x"] + outer["width"]

    cell = page.locator(".cell:has(math)").first
    listing, result = (cell.locator(part).bounding_box() for part in (".listing", ".result"))
    assert result["y"] >= listing["y"] + listing["height"]

    def brightness(selector, colour):
        style = f"getComputedStyle(element).{colour}"
        return page.locator(selector).last.evaluate(f"element => +{style}.match(/\\d+/)[0]")

    assert brightness("svg text:text('Grey')", "fill") > 200
    assert brightness(".on-white text", "fill") < 100 < brightness(".on-white", "backgroundColor")


@pytest.mark.parametrize(
    "data",
    [
        {"application/vnd.plotly.v1+json": {}},
        {"application/vnd.jupyter.widget-view+json": {}, "text/plain": "interactive()"},
        {"text/html": '<div id="c"></div><script>load("https://cdn")</script>', "text/plain": "C"},
        {"application/javascript": "draw()"},
    ],
)
def test_an_output_that_needs_a_script_is_refused_unless_it_has_a_picture(data):
    with pytest.raises(BookError, match=r"cell 2: .*still picture.*remove-output"):
        output_cell([{"data": data}], "cell 2")
    cell = output_cell([{"data": data | {"image/png": DOT}}], "cell 2")
    assert cell["outputs"] == [{"data": {"image/png": DOT}}]


def test_prose(rendered):
    pasted = {"my plot.png": {"image/png": DOT}}
    cells = [
        prose("# Week 1\n\n[down](#Two-Words) <div>left open"),
        prose(
            "![a](attachment:my%20plot.png) <img src='attachment:my plot.png'>", attachments=pasted
        ),
        prose("## Two Words\n\n```python\nquoted = 1"),
        prose("## Two Words\n\n## Own {#own}\n\n1. a\n   - b"),
        raw("as <it> is"),
    ]
    page = rendered(cells, "one.ipynb")
    assert [h.attr("id") for h in page.select("h1, h2")] == [
        *("week-1", "two-words", "two-words_1", "own")
    ]
    assert page.select("h2 #Two-Words") and page.select("ol ul") and page.select("#top")
    assert [img.attr("src") for img in page.select("img")] == [f"data:image/png;base64,{DOT}"] * 2
    assert texts(page, "pre code") == ["quoted = 1", "as <it> is"]
    assert not page.select("div h2")


def test_notebooks_in_markdown_are_run_and_only_their_python(book):
    myst = "---\njupytext: {text_representation: {format_name: myst}}\n---\n# M\n% okapi\n"
    myst += "```{code-cell} ipython3\n:tags: [remove-input]\nprint(6 * 7)\n```\n"
    book.write("en/myst.md", myst)
    lab = "---\njupyter: {}\n---\n\n---\n# L\n\n---\n"
    lab += "\n```sh\nexit 1\n```\n\n```python\nprint(7)\n```\n"
    book.write("en/lab.md", lab + "\n<!--\n\n```python\nprint('okapi')\n```\n\n-->\n")
    book.configure(chapters=["one", "myst", "lab"])
    assert texts(book.build().page("myst/"), ".listing, .output") == ["42"]
    assert texts(book.page("lab/"), "code, .output") == ["exit 1", "print(7)", "7"]
    assert book.found("okapi") == []
    book.write("en/myst.md", myst + "\nSee {eq}`a`.\n")
    assert "myst.md:11: {eq}`a` is not read here" in book.failure()
