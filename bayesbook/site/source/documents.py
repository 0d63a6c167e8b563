"""One Markdown file or notebook, as readers may have it. Nothing later can leak the rest."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import yaml

from bayesbook.site.errors import BookError
from bayesbook.site.source import notebooks
from bayesbook.site.source.blocks import Block, placed, split
from bayesbook.site.source.cells import Cell, for_readers
from bayesbook.site.source.files import digest, read_text, yaml_keys
from bayesbook.site.source.syntax import unused_definitions
from bayesbook.site.source.taint import tainted

FRONT_MATTER = re.compile(r"\s*---[ \t]*\n((?:.*\n)*?)(?:---|\.\.\.)[ \t]*\n")
# Settings that other tools honour, and that would publish here what they were meant to hide.
MISPLACED = {
    "solutions": "Set it in mkdocs.yml.",
    "draft": "Take the page out of mkdocs.yml.",
}


@dataclass(frozen=True)
class Step:
    """A cell's code as it runs, solutions and all.

    `output` is "remove", "withhold" where it would give away a solution, or else empty.
    """

    code: str
    tags: tuple[str, ...]
    output: str
    where: str = field(repr=False)


@dataclass(frozen=True)
class Document:
    """A block of the kind "cell" has the number of its step as its argument.

    `key` is a digest of everything that the document was read from.
    """

    meta: dict[str, Any] = field(default_factory=dict)
    blocks: tuple[Block, ...] = ()
    steps: tuple[Step, ...] = ()
    is_notebook: bool = False
    key: str = ""


def read_document(path: Path, *, solutions: bool = True) -> Document:
    return _parse(read_text(path), path, solutions)


def front_matter(text: str, path: Path) -> tuple[dict[str, Any], str]:
    """A Markdown file's settings, and its text with empty lines in their place."""
    if not (match := FRONT_MATTER.match(text)):
        return {}, text
    settings = "\n" * text.count("\n", 0, match.start(1)) + match[1]
    if not yaml_keys(settings, path):
        return {}, text  # Two rules with prose between them.
    meta = yaml.load(settings, Loader=yaml.BaseLoader)
    if not isinstance(meta, dict):
        return {}, text
    return meta, "\n" * match[0].count("\n") + text[match.end() :]


@lru_cache(maxsize=1024)  # Between two saves, nearly every page is the same.
def _parse(text: str, path: Path, solutions: bool) -> Document:
    if path.suffix == ".ipynb":
        (meta, cells), is_notebook = notebooks.read_ipynb(text, path), True
    else:
        meta, body = front_matter(text, path)
        is_notebook = notebooks.is_notebook(meta)
        whole = [Cell("markdown", body, "")]
        cells = list(notebooks.read_markdown(body, meta, path)) if is_notebook else whole
    for key in sorted(meta.keys() & MISPLACED):
        if key == "solutions" or str(meta[key]).lower() != "false":
            raise BookError(f"{path}: '{key}' has no effect in a page. {MISPLACED[key]}")

    public = for_readers(cells, path, solutions=solutions)
    blocks = list(placed(b for cell in public for b in _blocks(cell, path, is_notebook)))
    if not solutions:
        blocks = [block for block in blocks if block.part != "solution" or block.kind == "end"]
    blocks, steps = _steps(list(_without_unused_definitions(blocks)))
    return Document(meta, tuple(blocks), tuple(steps), is_notebook, digest(text, solutions))


def _blocks(cell: Cell, path: Path, is_notebook: bool) -> Iterator[Block]:
    where, removed = cell.place(path, cell.line), cell.view("input") == "remove"
    # Its blocks carry the cell along, and must not carry each other's text with it.
    bare = replace(cell, source="", attachments={})
    if cell.kind == "code":
        yield Block("cell", "" if removed else cell.source, cell.line, where, cell=bare)
    elif removed:
        return
    elif cell.kind == "raw" or ("withheld" in cell.tags and not cell.source.strip()):
        yield Block("raw", cell.source, cell.line, where, cell=bare)
    else:
        for block in split(cell, path):
            pasted = {
                name: picture
                for name, picture in cell.attachments.items()
                if f"attachment:{name}" in unquote(block.text)
            }
            yield replace(block, cell=replace(bare, attachments=pasted)) if is_notebook else block


def _without_unused_definitions(blocks: list[Block]) -> Iterator[Block]:
    """A footnote or an address that only a withheld solution used goes with it."""
    prose = [block.text if block.kind not in ("cell", "raw") else "" for block in blocks]
    unused, start = unused_definitions("\n\n".join(prose)), 0
    for block, text in zip(blocks, prose, strict=True):
        lines = text.split("\n")
        kept = [line for number, line in enumerate(lines, start) if number not in unused]
        start += len(lines) + 1
        if kept == lines or block.kind not in ("text", "code"):
            yield block
        elif kept:
            yield replace(block, text="\n".join(kept))


def _steps(blocks: list[Block]) -> tuple[list[Block], list[Step]]:
    """Move the code that runs out of the blocks, which keep only what is shown."""
    cells = [(b.cell.code, "withheld" in b.cell.tags) for b in blocks if b.cell and b.cell.code]
    telling = tainted(cells) if any(withheld for _, withheld in cells) else iter(())
    public, steps = [], []
    for block in blocks:
        if block.cell and block.cell.code:
            cell, tells = block.cell, next(telling, False)
            if cell.code.strip():
                output = "remove" if cell.view("output") == "remove" else "withhold" * tells
                steps.append(Step(cell.code, tuple(sorted(cell.tags)), output, block.where))
                block = replace(block, arguments=(str(len(steps)),))
            block = replace(block, cell=replace(cell, code=""))
        public.append(block)
    return public, steps
