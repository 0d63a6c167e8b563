"""Lists and tables that begin and end where GitHub has them, as markdown-it finds."""

import re
from xml.etree.ElementTree import Element, SubElement

from markdown.blockprocessors import BlockProcessor

from bayesbook.site.source.syntax import outline

ITEM = re.compile(r"\n* {0,3}(?:[-*+]|\d{1,9}[.)])(?: {1,4}|$)")
LISTS = ("bullet_list_open", "ordered_list_open")


class Lists(BlockProcessor):
    """An item's text may be indented to its first word, or by MkDocs's four spaces."""

    def test(self, parent: Element, block: str) -> bool:
        return bool(ITEM.match(block))

    def run(self, parent: Element, blocks: list[str]) -> bool:
        # The list cannot go past a block that is neither indented nor one of its items.
        sign = re.escape(blocks[0].split(maxsplit=1)[0][-1])
        count, goes_on = 1, re.compile(rf"\n*( |$|\d*{sign})")
        while count < len(blocks) and goes_on.match(blocks[count]):
            count += 1
        text = "\n\n".join(blocks[:count])
        first, *tokens = outline(text, html=False)
        if first.type not in LISTS or not first.map:
            return False
        lines, end = text.split("\n"), first.map[1]
        rest = "\n".join(lines[end:]).strip("\n")
        blocks[:count] = rest.split("\n\n") if rest else []

        own = [token for token in tokens if token.map and token.map[0] < end]
        loose = any(t.type == "paragraph_open" and t.level == 2 and not t.hidden for t in own)
        element = SubElement(parent, first.tag, {k: str(v) for k, v in first.attrs.items()})
        self.parser.state.set("looselist" if loose else "list")
        for token in own:
            if token.type == "list_item_open" and token.level == 1:
                item = _dedented(lines[slice(*token.map or ())])
                self.parser.parseChunk(SubElement(element, "li"), item)
        self.parser.state.reset()
        return True


def _dedented(item: list[str]) -> str:
    marker = re.match(r" *\S+ {0,4}", item[0])
    assert marker
    below = [len(line) - len(line.lstrip()) for line in item[1:] if line.strip()]
    width = max(marker.end(), min([*below, 4]))
    rest = (line[min(width, len(line) - len(line.lstrip())) :] for line in item[1:])
    return "\n".join([item[0][marker.end() :], *rest]).strip("\n")


class Interruptions(BlockProcessor):
    """A list or a table may follow text, and a heading a table, with no empty line between."""

    def test(self, parent: Element, block: str) -> bool:
        return bool(re.search(r"\n {0,3}(?:[-*+]|1[.)]) |\n.*\|.*\n[ |:]*-|\|.*\n#", block))

    def run(self, parent: Element, blocks: list[str]) -> bool:
        lines = blocks[0].split("\n")
        for token in outline(blocks[0], html=False):
            start = token.map[0] if token.map else 0
            begins = token.type in (*LISTS, "table_open") or token.markup.startswith("#")
            if (
                begins
                and not token.level
                and any(lines[:start])
                and not lines[start].startswith("    ")
            ):
                blocks[:1] = ["\n".join(lines[:start]), "\n".join(lines[start:])]
                return True
        return False
