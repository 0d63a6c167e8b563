"""What people type for GitHub or Jupyter means the same here, or is an error that names it."""

import random

import pytest
from markdown_it import MarkdownIt
from turbohtml import parse_fragment

from bayesbook.site.errors import BookError
from tests.books import prose, texts


def shape(root):
    """Each element with its words and its depth."""
    return [
        (element.tag, len(list(element.ancestors)), element.attr("start"), element.text.split())
        for element in root.select("*")
    ]


@pytest.mark.parametrize(
    "text",
    [
        "- a\n  - b\n    - c\n- d",
        "- a\n    - b\n        - c\n- d",
        "1. a\n   - b\n   - c\n2. d",
        "Cases:\n- a\n- b",
        "3. c\n4. d",
        "1) a\n2) b",
        "- a\n\n1. b",
        "1. a\n\n   more\n\n2. b\n\nafter",
        "1. a\n\n    more\n2. b",
        "* a\nlazy\n* b",
        "- a\n  > quoted\n- b",
        "> Cases:\n> - a\n>   - b",
        "Text\n| a | b |\n|---|---|\n| 1 | `x\\|y` |",
        "one  \ntwo\\\nthree",
        "~~gone~~, ~5 and ~10",
        "#1 is first",
        "30\\% \\& \\<b\\>",
        "<details>\n<summary>More</summary>\n\n**bold**\n\n- a\n\n</details>",
        "a\n\n    <div>code</div> costs $x$",
        "* * *",
        "## ",
        "| a |\n|---|\n| 1 |\n## C#\nText\n\n  ### Indented ##",
        "```text more words\na\n`````\n\n```\nb\n```",
        "See [1] [2], odds of 1:100:1000 and a:b:c.\n\n[2]: https://example.org",
    ],
)
def test_markdown_has_the_shape_that_commonmark_gives_it(rendered, text):
    github = MarkdownIt().enable(["table", "strikethrough"]).render(text)
    ours = rendered(text).strip_tags("div.highlight").remove("pre > span")
    assert shape(ours) == shape(parse_fragment(github.replace("s>gone</s", "del>gone</del")))


def test_lists_nest_as_in_commonmark_whatever_the_markers(rendered):
    chance = random.Random(1)

    def items(depth):
        marker = chance.choice(["- ", "* ", "1. ", "1) "])
        for number in range(chance.randint(1, 3)):
            yield f"{marker}item {depth}.{number}"
            margin = " " * chance.choice([len(marker), 4])
            if depth < 3 and chance.random() < 0.5:
                yield from (margin + line for line in items(depth + 1))

    for _ in range(30):
        text = "\n".join(items(0))
        assert shape(rendered(text)) == shape(parse_fragment(MarkdownIt().render(text))), text


def test_githubs_own_additions(rendered):
    page = rendered("> [!WARNING]\n> Mind :smile:\n\n- [x] done\n\nSee https://example.org/a_b_c.")
    assert texts(page, ".admonition.warning p") == ["Warning", "Mind 😄"]
    assert page.select("li input[checked]")
    assert page.select_one("a").attr("href") == "https://example.org/a_b_c"


@pytest.mark.parametrize("notebook", [False, True])
@pytest.mark.parametrize(
    ("text", "selector", "expected"),
    [
        ("# The set {H, T}", "h1", ["The set {H, T}"]),
        ("## Outcomes {0,1}", "h2", ["Outcomes {0,1}"]),
        ("## Case {n=1}", "h2", ["Case {n=1}"]),
        ("## Events {heads} {#ev}", "h2#ev", ["Events {heads}"]),
        ("The space is\n{H, T}", "p", ["The space is {H, T}"]),
        ("A *set*{.5, .7} here", "p", ["A set{.5, .7} here"]),
        ("| set | p |\n|---|---|\n| A = {H} | 1 |", "td", ["A = {H}", "1"]),
        ("If p<q then stop, and if q>r go on.", "p", ["If p<q then stop, and if q>r go on."]),
        ("Write <script> here.\n\nMore.", "p", ["Write <script> here.", "More."]),
        ("If a<$x$ and b>c.", "p", ["If a<x and b>c."]),
        ("When a<b and c>d, List<int>", "p", ["When a<b and c>d, List<int>"]),
        ('x<sub>1</sub> <span title="$">y</span> $', "sub, span", ["1", "y"]),
        ("| a | b |\n|---|---|\n|$5|$p$|\n| $5 | $20 |", "td", ["$5", "p", "$5", "$20"]),
        ("| a | b |\n|---|---|\n|5$|10$|", "td", ["5$", "10$"]),
        ("| a | b |\n|---|---|\n| $P(A|B)$ | $5 |", "td", ["P(A|B)", "$5"]),
        ('!!! note "a<b & c>d {x}"\n    body', "p", ["a<b & c>d {x}", "body"]),
    ],
)
def test_no_text_vanishes(rendered, text, selector, expected, notebook):
    page = rendered([prose(text)], "one.ipynb") if notebook else rendered(text)
    assert texts(page.remove(".headerlink"), selector) == expected


def test_a_heading_answers_to_githubs_anchor_too(rendered):
    page = rendered("## A & B\n\n## Same\n\n## Same\n\n## A & B {#own}")
    assert [e.attr("id") for e in page.select("[id]")] == [
        "a-b",
        "a--b",
        "same",
        "same_1",
        "same-1",
        "own",
    ]


def test_attributes_still_work(rendered):
    page = rendered("[a](index.md){ .md-button target=_blank }\n\nText\n{: lang=ru hidden }")
    assert page.select("a.md-button[target=_blank]") and page.select("p[lang=ru][hidden]")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x\n\n| a | b |\n|---|---|\n| 1 | $D(p \\| q)$ |", r"one.md:5: .*\\mid.*\\Vert"),
        ("| a | b |\n|---|---|\n| P(A|B) | 1 |", "one.md:3: this row has more cells"),
        ("```mermaid\ngraph\n```", "one.md:1: a fence marked mermaid"),
        ("```{python}\n1\n```", "run code in a notebook"),
        ("```{note}\nMind.\n```", "a box with !!!"),
    ],
)
def test_what_cannot_mean_the_same_is_refused(rendered, text, message):
    with pytest.raises(BookError, match=message):
        rendered(text)
