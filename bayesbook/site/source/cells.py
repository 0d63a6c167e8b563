"""The cells of a notebook, and what its author's tags and markers keep from readers."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, Literal

from bayesbook.site.source.markers import MARKER, Regions, has_own_solution

View = Literal["show", "fold", "remove"]

# First lines that speak for a whole cell.
STAFF_CELL = re.compile(
    r"\s*#+ *(HIDDEN( TESTS?)?|IGNORE|(?i:assignment config|(hidden test|ignore) *##))\s*$"
)
SOLUTION_CODE = re.compile(r"\s*#+ *solution:? *#*\s*$", re.IGNORECASE)
SOLUTION_PROSE = re.compile(r"\s*(<strong>|\*\*)solution:?(</strong>|\*\*)", re.IGNORECASE)
ABOUT_OUTPUT = ("alt", "caption")


@dataclass(frozen=True)
class Cell:
    """`where` names a cell of an `.ipynb` file. In Markdown, a cell is known by its `line`."""

    kind: str
    source: str
    where: str
    line: int = 1
    metadata: dict[str, Any] = field(default_factory=dict)
    attachments: dict[str, Any] = field(default_factory=dict, compare=False)
    tags: frozenset[str] = frozenset()

    def view(self, part: Literal["input", "output"]) -> View:
        if self.tags & {"remove-cell", f"remove-{part}"}:
            return "remove"
        return "fold" if f"hide-{part}" in self.tags else "show"

    def place(self, path: Path, line: int) -> str:
        """How a message names a line of this cell."""
        return self.where or f"{path}:{line}"


def for_readers(cells: Iterable[Cell], path: Path, *, solutions: bool) -> Iterator[Cell]:
    """The cells without what is for staff alone, and unless they are out, without solutions."""
    regions = Regions(solutions)
    for cell in cells:
        inside, is_code = regions.kinds(), cell.kind == "code"
        place = partial(cell.place, path)
        shown = "\n".join(regions.filter(cell.source, cell.line, place, is_code=is_code))
        tags = cell.tags | _implied_tags(cell, inside, is_shown=bool(shown.strip()))
        is_whole = "solution" in tags and not solutions
        withheld = is_whole or regions.withheld or ("prompt" in inside and not solutions)
        yield replace(
            cell,
            source="" if is_whole else shown,
            metadata={
                k: v for k, v in cell.metadata.items() if not (withheld and k in ABOUT_OUTPUT)
            },
            tags=tags | ({"withheld"} if withheld else set()),
        )
    regions.finish()


def _implied_tags(cell: Cell, inside: set[str], *, is_shown: bool) -> set[str]:
    """The tags that a cell's markers, and the regions that it starts in, amount to."""
    lines = cell.source.lstrip("\n").split("\n")
    is_code, is_marked = cell.kind == "code", any(map(MARKER.match, lines))
    is_for_staff = (
        (cell.kind != "markdown" and STAFF_CELL.match(lines[0]))
        or (is_code and "BEGIN TEST CONFIG" in cell.source)
        or (cell.kind == "raw" and is_marked)
        or (inside - {"solution"} and not is_shown)
    )
    is_solution = (SOLUTION_CODE if is_code else SOLUTION_PROSE).match(lines[0]) or (
        ("graded" in cell.tags or ("solution" in inside and is_code))
        and not has_own_solution(cell.source)
    )
    return {
        tag for tag, is_so in [("remove-cell", is_for_staff), ("solution", is_solution)] if is_so
    }
