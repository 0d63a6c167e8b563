"""The stamp by which a translation says which English text it follows, and what has changed since.

`follows` has a short hash for each section of the English. `answers` has three for each exercise
with an answer box: of the English question, of the translated one, and of the answer.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from bayesbook.site.errors import BookError
from bayesbook.site.source.blocks import Block, heading, placed, split
from bayesbook.site.source.book import Book, Page
from bayesbook.site.source.cells import Cell
from bayesbook.site.source.documents import Document, front_matter, read_document
from bayesbook.site.source.examples import read_example
from bayesbook.site.source.files import digest, read_text


@dataclass(frozen=True)
class Lag:
    """A page that has fallen behind. The box of `exercise`, if any, would reject a right answer."""

    path: Path
    message: str
    exercise: str = ""


def as_written(path: Path) -> Document:
    """The page as its translator sees it: a notebook in Markdown is text like any other."""
    document = read_document(path)
    is_text = path.suffix == ".md" and document.is_notebook
    return _as_text(read_text(path), path) if is_text else document


@lru_cache(maxsize=256)
def _as_text(text: str, path: Path) -> Document:
    meta, body = front_matter(text, path)
    return Document(meta, tuple(placed(split(Cell("markdown", body, ""), path))))


def _hash(blocks: Sequence[Block]) -> str:
    """Rewrapping the text does not change it."""
    return _hash_of(*(block.text for block in blocks))


@lru_cache(maxsize=8192)  # Between two saves, nearly every section is the same.
def _hash_of(*texts: str) -> str:
    return digest([text.split() for text in texts])[:6]


def section_hashes(blocks: Sequence[Block]) -> list[tuple[Block, str]]:
    """The first block of each section, with the section's hash."""
    sections: list[list[Block]] = []
    for block in blocks:
        if not sections or (block.kind == "heading" and heading(block)[0] <= 2):
            sections.append([])
        sections[-1].append(block)
    return [(section[0], _hash(section)) for section in sections]


def _exercises(document: Document) -> dict[str, tuple[str, str]]:
    """Each exercise with an answer box: the hash of its question, and its example's name."""
    found: dict[str, tuple[str, str]] = {}
    question: list[Block] = []
    for block in document.blocks:
        if block.kind == "exercise":
            question = [block]
        elif block.part == "exercise":
            question.append(block)
        elif block.kind == "answer":
            found[question[0].name] = _hash(question[1:])[:4], block.name
    return found


def _answers(english: Document, translation: Document, docs: Path) -> dict[str, list[str]]:
    originals, hashes = _exercises(english), {}
    for name, (question, example) in _exercises(translation).items():
        if name in originals and originals[name][1] == example:
            output = read_example(docs / "examples" / f"{example}.pycon").output
            hashes[name] = [originals[name][0], question, digest(output.split()[-1:])[:4]]
    return hashes


def stamps(english: Document, translation: Document, docs: Path) -> dict[str, str]:
    """The front matter of a translation that is up to date."""
    answers = _answers(english, translation, docs)
    return {
        "follows": " ".join(short for _, short in section_hashes(english.blocks)),
        "answers": " ".join(f"{name}={'.'.join(three)}" for name, three in answers.items()),
    }


def lagging(book: Book) -> Iterator[Lag]:
    """What has changed in one language of a published page, and not in another."""
    published = {page.path: page for page in book.pages if not page.problems}
    for page in published.values():
        name = book.folder.name(page.path).partition("/")[2]
        original = book.folder.files.get(f"en/{name}")
        if page.language != "en" and original:
            try:
                yield from _lags(page, original, book.folder.root)
            except BookError as error:  # In an original or a solution that is not published.
                yield Lag(page.path, f"{page.path} cannot be compared with the English: {error}")


def _lags(page: Page, original: Path, docs: Path) -> Iterator[Lag]:
    english, translation = as_written(original), as_written(page.path)
    remedy = f"Bring it up to date, then run: bayesbook stamp {page.path}"
    follows = str(translation.meta.get("follows", "")).split()
    sections = section_hashes(english.blocks)
    if not follows:
        yield Lag(page.path, f"{page.path} has no stamp, and may be behind the English. {remedy}")
    elif [short for _, short in sections] != follows:
        changed = [block.where for block, short in sections if short not in follows]
        where = ", ".join(changed or [str(original)])
        yield Lag(page.path, f"{page.path} is behind the English, changed at {where}. {remedy}")

    stamped = dict(
        entry.partition("=")[::2] for entry in translation.meta.get("answers", "").split()
    )
    for name, now in _answers(english, translation, docs).items():
        then = stamped.get(name, "").split(".")
        same = [a == b for a, b in zip(now, then, strict=False)]
        if same in ([True, False, False], [False, True, False]):
            behind, ahead = (original, page.path) if same[0] else (page.path, original)
            message = (
                f"{behind} is behind {ahead}: the exercise {name!r} has a new question there and"
                f" a new answer, so its answer box is left out here. {remedy}"
            )
            yield Lag(behind, message, name)
