"""Reading the book's pages for the tests of its content."""

import re
from decimal import Decimal
from functools import cache

from bayesbook.site.source.blocks import EXAMPLES
from bayesbook.site.source.examples import read_example
from bayesbook.site.source.translations import as_written
from tests.books import ROOT

DOCS = ROOT / "docs"
SLUGS = sorted(
    path.relative_to(DOCS / "en").with_suffix("").as_posix() for path in (DOCS / "en").rglob("*.md")
)
TARGET = re.compile(r"(?<=\])\(([^()\s]*(?:\([^()\s]*\))?[^()\s]*)\)")
# A code span or a formula, as the book's own pages write them.
VERBATIM = re.compile(
    r"(?P<ticks>`+).+?(?P=ticks)"
    r"|(?<!\\)(?:\$\$.+?\$\$|\$[^\s$](?:[^$]*?[^\s$\\])?\$(?!\d))",
    re.DOTALL,
)
NUMBER = re.compile(r"(?<![\d.A-Za-z_])(\d+(?:\.\d+)?|\.\d+)(e[-+]?\d+)?(%?)")
SMALL = {str(count) for count in range(21)} | {"100", "100%", "0%"}


@cache
def page(language, slug):
    document = as_written(DOCS / language / f"{slug}.md")
    return document.meta, document.blocks


CHAPTERS = [slug for slug in SLUGS if any(b.kind == "exercise" for b in page("en", slug)[1])]


def examples(slug):
    names = [block.name for block in page("en", slug)[1] if block.kind in EXAMPLES]
    return [read_example(DOCS / "examples" / f"{name}.pycon") for name in names]


def prose(block):
    """What the reader reads of a block, with its formulas and code spans."""
    if block.kind not in ("text", "heading"):
        return "" if block.kind == "code" else "\n".join(block.options.values())
    return re.sub(r"\{ *[#.][\w-]+ *\}", "", block.text)


def plain(block):
    """The same, with formulas and code spans as one letter, less addresses and other languages."""
    text = re.sub(r'<span lang="\w+">.*?</span>', "", prose(block))
    return TARGET.sub("", VERBATIM.sub("X", text))


def numbers(text, language="en"):
    """The numbers in prose and formulas, written as Python would, with % where it follows."""
    text = re.sub(r"`[^`]*`", "", TARGET.sub("", text))
    if language == "ru":
        text = VERBATIM.sub(lambda formula: formula[0].replace(",", ", "), text.replace("{,}", "."))
        text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    else:
        text = VERBATIM.sub(lambda formula: formula[0].replace(",", ", "), text.replace("{,}", ""))
    text = re.sub(r"(?<=\d)(,|\\, |\u00a0|\u202f)(?=\d{3}(?!\d))", "", text).replace("\\%", "%")
    text = re.sub(r" *\\(?:times|cdot) *10\^\{?(-?\d+)\}?", r"e\1", text)
    text = re.sub(r"(?<![\d.])10\^\{(-?\d+)\}", r"1e\1", text)
    return ["".join(parts) for parts in NUMBER.findall(re.sub(r"\\[A-Za-z]+", " ", text))]


def is_rounding(written, computed):
    """Whether a number in prose is a computed one, rounded. 4800 may stand for 4845."""
    value = Decimal(written.rstrip("%"))
    exponent = value.as_tuple().exponent
    if written.isdigit():
        exponent = max(0, min(len(written) - len(written.rstrip("0")), len(written) - 2))
    scales = (1, 100) if written.endswith("%") else (1,)
    half = Decimal(5).scaleb(exponent - 1)
    return any(abs(value - scale * computed) <= half for scale in scales)


def check_numbers(slug, meta, blocks, shown):
    """Assert that each number in prose is in `shown`, the code and its output, or is given."""
    computed = {Decimal(a + b) for a, b, _ in NUMBER.findall(shown.replace("_000", "000"))}
    given = set(meta.get("given", "").split())
    loose = [
        (block.line, number)
        for block in blocks
        for number in numbers(prose(block))
        if number not in SMALL and not any(is_rounding(number, value) for value in computed)
    ]
    stale = [f"en/{slug}.md:{line}: {number}" for line, number in loose if number not in given]
    assert not stale, "no code or output on the page has these numbers:\n" + "\n".join(stale)
    needless = given - {number for _, number in loose}
    assert not needless, f"these need not be listed under given: {sorted(needless)}"


def _printed(name):
    output = read_example(DOCS / "examples" / f"{name}.pycon").output
    return [Decimal(n) for n in re.findall(r"-?\d+(?:\.\d+)?(?:e[-+]?\d+)?", output)]


def printed(name):
    """The numbers that an example prints, in order."""
    return [float(number) for number in _printed(name)]


def agrees(name, *values):
    """Assert that an example prints each of these values, rounded to the digits it shows."""
    for value in values:
        assert any(
            abs(float(shown) - value) <= 0.500001 * 10.0 ** shown.as_tuple().exponent
            # A count or a label, printed whole, is not a rounding of a fraction.
            and (shown.as_tuple().exponent != 0 or abs(value) >= 10 or shown == value)
            for shown in _printed(name)
        ), f"{name} does not print {value}"
