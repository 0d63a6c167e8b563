"""Keeping formulas, and `<` as a sign, away from Markdown, as Jupyter does.

Each becomes one long word, which any Markdown passes on whole. `formulas.py` reads it back.
"""

import re

from markdown.util import BLOCK_LEVEL_ELEMENTS

# Between @ signs, it is punctuation to the rules of emphasis, as a formula is in Jupyter.
WORD = re.compile(r"(?P<at>@)?zqx(?P<source>(?:[0-9a-f]{2})+)xqz(?(at)@)")

FENCE = r"^[ >]*(?P<fence>`{3,}|~{3,})[^`\n]*\n.*?^[ >]*(?P=fence)"
TABLE = r"^[^\n]*\|[^\n]*\n[ >]*\|? *:?-+:? *(?:\| *:?-+:? *)*\|? *$(?:\n(?!#)[^\n]*\S[^\n]*)*"
AREAS = re.compile(f"{FENCE}|(?P<table>{TABLE})", re.DOTALL | re.MULTILINE)
WITHIN = r"(?:(?!\n\s*\n)[^\x02])"  # One character of the same paragraph.
CODE = rf"(?<!`)(?P<ticks>`+)(?!`){WITHIN}+?(?<!`)(?P=ticks)(?!`)"
FLAGS = "open|controls|download|hidden|checked|disabled|allowfullscreen|autoplay|loop|markdown"
PIECES = re.compile(
    rf"(?=[`$\\<\]])(?:{CODE}"
    rf"|(?P<formula>\$`[^`\n]+`\$|\$\$(?:(?=[ ]*\n)[^\x02]+?|{WITHIN}+?)(?<!\\)\$\$"
    r"|\\begin\{(?P<environment>\w+\*?)\}[^\x02]+?\\end\{(?P=environment)\}"
    rf"|\\\\?\({WITHIN}+?\\\)|\\(?:eq)?ref\{{[^{{}}\s]+\}})"
    rf"|(?P<brackets>\\\\?\[[^\x02]+?\\\])"
    r"|\\.|\]\(<|\]: *<|<[\w.+-]+[:@][^\s<>]+>"
    rf"|</?(?P<tag>[A-Za-z][\w:-]*)(?:\s*|\s+(?:[\w:-]+\s*=|(?:{FLAGS})\b)[^<>]*)/?>"
    r"|(?P<less><)(?=[A-Za-z?$<\\])"
    rf"|\$(?=(?P<inline>(?:\\text\w*\{{[^{{}}\n]*\}}|\\[^\n]|(?![$`]){WITHIN})++)\$))",
    re.DOTALL | re.MULTILINE,
)
TEX = re.compile(r"\\[A-Za-z]|[\^_={]")
BAR = re.compile(rf"{CODE}|\\.|(?P<bar>\|)")
ELEMENTS = {
    *BLOCK_LEVEL_ELEMENTS,
    *("a", "abbr", "audio", "b", "big", "br", "button", "caption", "cite", "code", "col", "del"),
    *("dfn", "em", "embed", "font", "i", "img", "input", "ins", "kbd", "label", "link", "mark"),
    *("meta", "param", "picture", "q", "s", "samp", "small", "source", "span", "strike", "strong"),
    *("sub", "sup", "svg", "track", "tt", "u", "var", "wbr"),
}
# Left open, each of these would take the rest of the page for its own.
SWALLOWING = ("script", "style", "textarea", "title", "iframe", "table")


class Unclear(Exception):
    """Text that cannot be set as it stands. The arguments are that text, and the message."""


def _word(source: str) -> str:
    return f"zqx{source.encode(errors='replace').hex()}xqz"


def source_of(word: re.Match[str]) -> str:
    return bytes.fromhex(word["source"]).decode()


def unshield(text: str) -> str:
    return WORD.sub(source_of, text)


def shield(text: str) -> str:
    r"""
    >>> [source_of(word) for word in WORD.finditer(shield("$5 or $10, `$a$`, $ b$, p<q, 5$ or 9$"))]
    ['$ b$', '<']
    """
    pieces, position = [], 0
    for area in AREAS.finditer(text) if "|" in text or "```" in text or "~~~" in text else ():
        pieces += [
            _prose(text[position : area.start()]),
            _table(area[0]) if area["table"] else area[0],
        ]
        position = area.end()
    return "".join(pieces) + _prose(text[position:])


def _prose(text: str) -> str:
    pieces, position = [], 0
    while piece := PIECES.search(text, position):
        start, end = piece.span()
        line = text[text.rfind("\n", 0, start) + 1 : start]
        hide = bool(piece["formula"] or piece["less"])
        if piece["brackets"]:  # Within a line, these are Markdown's way to write a bracket.
            alone = not (line.strip(" >") or text[end:].partition("\n")[0].strip())
            hide = (
                alone
                or piece[0].startswith("\\\\")
                or bool(TEX.search(piece[0]) and "\n\n" not in piece[0])
            )
            end = end if hide else start + 2
        elif piece["inline"]:
            closed = piece.end("inline") + 1
            hide = _is_formula(line, piece["inline"], text[closed : closed + 80])
            end = closed if hide else end
        elif (tag := piece["tag"]) and (tag.lower() not in ELEMENTS or tag in SWALLOWING):
            hide = not piece[0].endswith("/>") and f"</{tag}>" not in text
            end = start + 1 if hide else end
        found = text[start:end]
        if hide and (depth := line[: len(line) - len(line.lstrip(" >"))].count(">")):
            found = re.sub(rf"\n(?: *>){{,{depth}}}", "\n", found)
        pieces += [text[position:start], _word(found) if hide else found]
        position = end
    return "".join(pieces) + text[position:]


def _is_formula(before: str, inside: str, after: str) -> bool:
    """Whether two dollar signs enclose a formula, and are not those of two prices."""
    opens_another = inside[-1].isspace() and bool(re.match(r"[A-Za-z0-9\\]", after))
    follows_sum = bool(re.search(r"(\d ?|[A-Z])$", before)) and not inside[0].isalnum()
    if not inside.strip() or (opens_another and (follows_sum or not inside[0].isspace())):
        return False
    starts_formula = re.match(r"[A-Za-z\\][^$\n]*(?<!\s)\$", after)
    is_price = re.match(r"\d[\d.,]*[^\d.,]", inside) and not re.search(r"[\\^_=]", inside)
    if (is_price and starts_formula) or re.search(r"://[!-~]*[=/?&]$", before):
        return False
    if TEX.search(inside):
        return True
    return not (after[:1].isdigit() or (follows_sum and re.search(r"(\d ?|[A-Z]|\s)$", inside[1:])))


def _cells(row: str) -> list[str]:
    """The row, cut at its bars. Joined with bars, the pieces are the row again."""
    bars = [found.start() for found in BAR.finditer(row) if found["bar"]]
    return [row[a + 1 : b] for a, b in zip([-1, *bars], [*bars, len(row)], strict=True)]


def _width(row: str) -> int:
    first, *cells = _cells(row)
    return len(cells) + bool(first.strip(" >")) - bool(cells and not cells[-1].strip())


def _table(table: str) -> str:
    """A formula may hold a bar, unless the row needs that bar to have its cells."""
    rows = table.split("\n")
    if "|" not in rows[1]:
        return _prose(table)  # An underlined heading.
    width = _width(rows[1])
    for index, row in enumerate(rows):
        rows[index] = "|".join(map(_prose, _cells(row))) if _width(row) <= width else _prose(row)
        if _width(rows[index]) > width:
            raise Unclear(
                row,
                f"this row has more cells than the table's {width}, and would lose text: {row}\n"
                "Write a bar in a cell as \\|, and a dollar sign as \\$.",
            )
        for formula in map(source_of, WORD.finditer(rows[index])):
            if "\\|" in formula:
                raise Unclear(
                    formula,
                    f"in a table, the \\| of {formula} may mean one bar or two."
                    " Write \\mid or \\vert for one, and \\Vert for two.",
                )
    return "\n".join(rows)
