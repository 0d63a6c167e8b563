"""What every page and chapter of the book has."""

import pytest

from bayesbook.site.source.blocks import EXAMPLES, heading
from bayesbook.site.source.documents import read_document
from bayesbook.site.source.examples import read_example
from tests.book.rules import CHAPTERS, DOCS, SLUGS, examples, page


def unused(docs):
    used = set()
    for path in (docs / "en").rglob("*.md"):
        for block in (block for block in read_document(path).blocks if block.kind in EXAMPLES):
            example = read_example(docs / "examples" / f"{block.name}.pycon")
            while example:
                used.add(example.path)
                example = example.uses
    return sorted(set((docs / "examples").rglob("*.pycon")) - used)


def test_every_example_is_used_by_a_page():
    assert unused(DOCS) == []


def test_an_example_that_no_page_uses_is_found(book):
    book.write("examples/one/setup.pycon", ">>> a = 5\n")
    book.write("examples/one/sum.pycon", "uses: one/setup\n\n>>> print(a)\n5\n")
    stray = book.write("examples/one/stray.pycon", ">>> b = 1\n")
    assert unused(book.folder / "docs") == [stray]


@pytest.mark.parametrize("slug", SLUGS)
def test_sections_have_anchors_that_translations_can_share(slug):
    headings = [heading(block) for block in page("en", slug)[1] if block.kind == "heading"]
    assert [text for level, text, anchor in headings if level > 1 and not anchor] == []


@pytest.mark.parametrize("slug", CHAPTERS)
def test_a_chapter_has_its_figures_exercises_and_widget(slug):
    kinds = [block.kind for block in page("en", slug)[1]]
    assert 4 <= sum(example.draws for example in examples(slug)) <= 8
    assert kinds.count("exercise") >= 6
    assert kinds.count("answer") >= 4
    assert kinds.count("widget") >= 1


@pytest.mark.parametrize("slug", [slug for slug in SLUGS if examples(slug)])
def test_examples_are_narrow_and_leave_explaining_to_the_prose(slug):
    for example in examples(slug):
        for line in (example.script + example.output).splitlines():
            assert len(line) <= 68, f"{example.path}: too wide for the page: {line}"
        assert "# " not in example.script, f"{example.path}: a comment cannot be translated"
