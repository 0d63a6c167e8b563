"""The markers by which nbgrader, otter, Quarto and MyST set solutions and staff's notes apart."""

import io
import re
import tokenize
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from bayesbook.site.errors import BookError

# nbgrader's and otter's regions, whatever comment signs stand around them.
MARKER = re.compile(
    r"(?:\w *=)?[^\w`]*(?:(?P<first>SOLUTION)[ _-]+)?(?P<edge>BEGIN|START|END)"
    r"(?(first)|[ _-]+(?P<name>SOLU\w*|HIDDEN[ _-]TESTS?|MARK SCHEME|IGNORE|TESTS|PROMPT"
    r"|(?-i:QUESTION)))"
    r"(?P<bare> NO PROMPT)?(?:[^\w`]*$|(?-i:(?<=[A-Z]{3}))\b)",
    re.IGNORECASE,
)
LINE = re.compile(r"(?P<start>\s*(?:[\w.,\[\]'\" ]+=(?!=) *)?)[^\s#].*# ?SOLUTION\b.*")
STAFF_LINE = re.compile(r".*# ?SEED\s*$|\s*#+ *(HASHED )?AUTOTEST\b")
STAFF_SPAN = re.compile(r"\[[^\[\]]*\]\{\.(content-)?hidden\}")
# Fences that hold only settings: otter's, and those on either side of a solution in MyST.
SETTINGS = re.compile(r" *(?P<fence>`{3,}|:{3,}) *(otter\s*$|\{solution-(?P<edge>start|end)\})")
# Quarto's and MyST's boxes.
BOX = re.compile(r" *(?P<fence>:{3,}|`{3,}(?= *\{solution\}|\s*$)) *(?P<about>\{.*|[\w-]*) *:*\s*")
SOLUTION_BOX = re.compile(
    r"(^|[.{])(solutions?|answers?|sol)\b|#sol-"
    r"""|(title=["']|\} +|\n#+ )([^"'\n]*\bsolutions?\b|answers?\b|решени|ответ|解答|答案)""",
    re.IGNORECASE,
)
STAFF_BOX = re.compile(
    r"""\.(hidden|notes)\b|when-(profile|meta)|\.content-hidden(?!.*when-format=(?!["']?html))"""
)


@dataclass(frozen=True)
class Region:
    """`kind` is "solution", "prompt" (a solution's stand-in), "staff", or empty for a plain box."""

    end: str
    kind: str
    where: str


@dataclass
class Regions:
    """The regions that are open, innermost last. One may run on over several cells."""

    solutions: bool
    open: list[Region] = field(default_factory=list)
    withheld: bool = False

    def kinds(self) -> set[str]:
        return {region.kind for region in self.open} - {""}

    def filter(
        self, source: str, first: int, place: Callable[[int], str], *, is_code: bool
    ) -> Iterator[str]:
        """The lines that readers may see. Afterwards, `withheld` is whether a solution is gone."""
        self.withheld = False
        # In otter's solution cells, what the cell's own markers leave is the students' start.
        outer = 0
        if is_code and has_own_solution(source) and self.kinds() == {"solution"}:
            outer = len(self.open) * (
                source.count("BEGIN SOLUTION") == source.count("END SOLUTION")
            )
        lines = (_joined(source) if is_code and not self.solutions else source).split("\n")
        settings = ""
        for number, line in enumerate(lines):
            kinds, where = (
                {region.kind for region in self.open[outer:]} - {""},
                place(first + number),
            )
            if marker := MARKER.match(line):
                begins = marker["edge"].upper() != "END"
                self._mark(_name(marker), where, begins=begins)
                opens = begins and _name(marker) == "SOLUTION"
                if opens and is_code and not (kinds or marker["bare"] or self.solutions):
                    yield line[: len(line) - len(line.lstrip())] + "..."
            elif settings:
                settings = "" if line.strip() == settings else settings
            elif not is_code and (fence := SETTINGS.match(line)):
                settings = fence["fence"]
                if fence["edge"]:
                    self._mark("SOLUTION", where, begins=fence["edge"] == "start")
            elif (
                (not is_code and self._is_own_box(line, lines[number + 1 : number + 3], where))
                or "staff" in kinds
                or STAFF_LINE.match(line)
            ):
                continue
            elif "solution" in kinds and not self.solutions:
                self.withheld = True
            elif "SOLUTION" in line and not self.solutions and (solved := LINE.fullmatch(line)):
                self.withheld = True
                if "NO PROMPT" not in line:
                    yield solved["start"] + "..."
            elif "prompt" not in kinds or not self.solutions:
                yield line if is_code else STAFF_SPAN.sub("", line)

    def _mark(self, name: str, where: str, *, begins: bool) -> None:
        if name == "QUESTION":
            return
        if begins:
            kind = name.lower() if name in ("SOLUTION", "PROMPT") else "staff"
            self.open.append(Region(f"END {name}", kind, where))
        elif self.open and self.open[-1].end == f"END {name}":
            self.open.pop()
        else:
            raise BookError(f"{where}: END {name} has no BEGIN {name}.")

    def _is_own_box(self, line: str, below: list[str], where: str) -> bool:
        """Whether the line opens or closes a box that holds a solution, or notes for staff."""
        if not (box := BOX.fullmatch(line)):
            return False
        end = ":::" if box["fence"][0] == ":" else box["fence"]
        if not box["about"]:
            return bool(self.open and self.open[-1].end == end and self.open.pop().kind)
        heading = next((text for text in below if text.strip()), "")
        about = box["about"] + f"\n{heading}" * heading.startswith("#")
        kind = "staff" if STAFF_BOX.search(about) else "solution" * bool(SOLUTION_BOX.search(about))
        if kind or self.open:
            self.open.append(Region(end, kind, where))
        return bool(kind)

    def finish(self) -> None:
        for region in self.open:
            raise BookError(f"{region.where}: what starts here is never closed with {region.end}.")


def _name(marker: re.Match[str]) -> str:
    """The region's name, however it is spelt."""
    name = re.sub("[_-]", " ", marker["name"] or marker["first"]).upper()
    return "SOLUTION" if name.startswith("SOLU") else re.sub("TEST$", "TESTS", name)


def hides_anything(text: str) -> bool:
    """Whether the text has a solution, or something for staff, marked in it."""
    try:
        return "\n".join(Regions(False).filter(text, 1, str, is_code=False)) != text
    except BookError:
        return True


def has_own_solution(source: str) -> bool:
    markers = (MARKER.match(line) for line in source.split("\n"))
    in_region = any(marker and _name(marker) == "SOLUTION" for marker in markers)
    return in_region or ("SOLUTION" in source and bool(LINE.search(source)))


def _joined(code: str) -> str:
    r"""The code, with each statement that is marked on one of its lines made into one line.

    >>> _joined("a = [  # SOLUTION\n    1,\n]\nb = [\n]")
    'a = [  # SOLUTION     1, ]\nb = [\n]'
    """
    lines, start, spans = code.split("\n"), 0, []
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(io.StringIO(code).readline):
            if token.type == tokenize.NEWLINE and start:
                spans.append(slice(start - 1, token.start[0]))
                start = 0
            elif not start and token.string.strip() and token.type != tokenize.COMMENT:
                start = token.start[0]
    for span in reversed(spans):
        if any(re.search(r"# ?SOLUTION\b", line) for line in lines[span]):
            lines[span] = [" ".join(lines[span])]
    return "\n".join(lines)
