"""The cells of a notebook, and what its author's tags and markers keep from readers."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from bayesbook.site.errors import BookError

View = Literal["show", "fold", "remove"]

# nbgrader's and otter's regions, whatever comment signs stand around them.
MARKER = re.compile(
    r"(?:\w *=)?[^\w`]*(?P<edge>BEGIN|END) +"
    r"(?P<name>SOLUTIONS?|HIDDEN TESTS?|MARK SCHEME|IGNORE|TESTS|PROMPT|QUESTION)"
    r"(?P<bare> NO PROMPT)?(?:[^\w`]*$|(?-i:(?<=[A-Z]{4}))\b)",
    re.IGNORECASE,
)
LINE = re.compile(r"(?P<start>\s*(?:[\w.,\[\]'\" ]+=(?!=) *)?)[^\s#].*# ?SOLUTION\b.*")
STAFF_LINE = re.compile(r".*# ?SEED\s*$|\s*#+ *(HASHED )?AUTOTEST\b")
STAFF_CELL = re.compile(r"\s*#+ *(hidden( tests?)?|ignore|assignment config) *#*\s*$", re.I)
SOLUTION_CELL = re.compile(r"\s*(#+ *SOLUTION *#*\s*$|(<strong>|\*\*)SOLUTION:?(</strong>|\*\*))")
# Quarto's and MyST's boxes.
BOX = re.compile(r" *:{3,} *(?P<about>\{.*|[\w-]*) *:*\s*$")
SOLUTION_BOX = re.compile(r"\b(solutions?|answers?)\b|#sol-", re.IGNORECASE)
STAFF_BOX = re.compile(r"\b(hidden|notes|when-profile|when-meta)\b")


@dataclass(frozen=True)
class Cell:
    """`source` is what readers may see, and `code` is what runs."""

    kind: str
    source: str
    where: str
    line: int = 1
    metadata: dict[str, Any] = field(default_factory=dict)
    attachments: dict[str, Any] = field(default_factory=dict, compare=False)
    tags: frozenset[str] = frozenset()
    code: str = ""
    has_secret: bool = False

    def view(self, part: Literal["input", "output"]) -> View:
        if self.tags & {"remove-cell", f"remove-{part}"} or (part == "output" and self.has_secret):
            return "remove"
        return "fold" if f"hide-{part}" in self.tags else "show"

    def place(self, path: Path, line: int) -> str:
        """How a message names a line of this cell."""
        return self.where or f"{path}:{line}"


def for_readers(cells: Iterable[Cell], path: Path, *, solutions: bool) -> Iterator[Cell]:
    """The cells without what is for staff alone, and unless they are out, without solutions."""
    regions = _Regions(path, solutions)
    for cell in cells:
        first = cell.source.lstrip("\n").partition("\n")[0]
        tags, inside = set(cell.tags), regions.kinds()
        shown = list(regions.filter(cell))
        marked = any(MARKER.match(line) for line in cell.source.split("\n"))
        if cell.kind != "markdown" and STAFF_CELL.match(first):
            tags.add("remove-cell")
        if (cell.kind == "raw" and marked) or (inside - {"solution"} and not any(shown)):
            tags.add("remove-cell")
        if SOLUTION_CELL.match(first) or ("graded" in tags and not marked):
            tags.add("solution")
        if "solution" in inside and not marked:
            tags.add("solution")
        withheld = "solution" in tags and not solutions
        is_prompt = "prompt" in inside and not marked
        if is_prompt and not solutions:
            tags.discard("remove-cell")
        yield replace(
            cell,
            source="" if withheld else "\n".join(shown),
            code=cell.source if cell.kind == "code" and not is_prompt else "",
            tags=frozenset(tags | ({"withheld"} if withheld or regions.withheld else set())),
            has_secret=withheld or regions.withheld or regions.removed,
        )
    regions.finish()


@dataclass
class _Regions:
    """The regions that are open, innermost last. One may run on over several cells."""

    path: Path
    solutions: bool
    open: list[tuple[str, str, str]] = field(default_factory=list)  # Name, kind and place.
    withheld: bool = False
    removed: bool = False

    def kinds(self) -> set[str]:
        return {kind for _, kind, _ in self.open if kind}

    def filter(self, cell: Cell) -> Iterator[str]:
        """The lines that readers may see. Afterwards, the flags say what was left out."""
        self.withheld = self.removed = settings = False
        for number, line in enumerate(cell.source.split("\n"), start=cell.line):
            where, kinds = cell.place(self.path, number), self.kinds()
            if marker := MARKER.match(line):
                self._mark(marker, where)
                opens = not kinds and self.kinds() == {"solution"} and not marker["bare"]
                if opens and cell.kind == "code" and not self.solutions:
                    yield line[: len(line) - len(line.lstrip())] + "..."
            elif line.strip() == ("```" if settings else "```otter"):
                settings = not settings
            elif settings or (cell.kind != "code" and self._is_own_box(line, where)):
                continue
            elif "staff" in kinds or STAFF_LINE.match(line):
                self.removed = True
            elif "solution" in kinds and not self.solutions:
                self.withheld = True
            elif (solved := LINE.fullmatch(line)) and not self.solutions:
                self.withheld = True
                if "NO PROMPT" not in line:
                    yield solved["start"] + "..."
            elif "prompt" not in kinds or not self.solutions:
                yield line

    def _mark(self, marker: re.Match[str], where: str) -> None:
        name = marker["name"].upper().removesuffix("S")
        if name == "QUESTION":
            return
        if marker["edge"].upper() == "BEGIN":
            kind = name.lower() if name in ("SOLUTION", "PROMPT") else "staff"
            self.open.append((name, kind, where))
        elif self.open and self.open[-1][0] == name:
            self.open.pop()
        else:
            raise BookError(f"{where}: END {marker['name']} has no BEGIN {marker['name']}.")

    def _is_own_box(self, line: str, where: str) -> bool:
        """Whether the line opens or closes a box that holds a solution, or notes for staff."""
        if not (box := BOX.fullmatch(line)):
            return False
        if not box["about"]:
            return bool(self.open and self.open[-1][0] == ":::" and self.open.pop()[1])
        solution, staff = SOLUTION_BOX.search(box["about"]), STAFF_BOX.search(box["about"])
        kind = "staff" if staff else "solution" if solution else ""
        if kind or self.open:
            self.open.append((":::", kind, where))
        return bool(kind)

    def finish(self) -> None:
        for name, _, where in self.open:
            closing = name if name == ":::" else f"END {name}"
            raise BookError(f"{where}: what starts here is never closed with {closing}.")
