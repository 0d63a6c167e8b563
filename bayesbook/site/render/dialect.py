"""Extensions by which MkDocs's Markdown reads what people type for GitHub or Jupyter."""

import re
import string
from collections.abc import Mapping, Sequence
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.blockprocessors import HashHeaderProcessor
from markdown.extensions.attr_list import AttrListTreeprocessor
from markdown.inlinepatterns import (
    InlineProcessor,
    ReferenceInlineProcessor,
    SubstituteTagInlineProcessor,
)
from markdown.preprocessors import Preprocessor
from pymdownx import gemoji_db

from bayesbook.site.render.formulas import plain
from bayesbook.site.render.lists import Interruptions, Lists
from bayesbook.site.render.shield import shield
from bayesbook.site.source.syntax import outline

EXTENSIONS: dict[str, dict[str, Any]] = {
    "admonition": {},
    "attr_list": {},
    "footnotes": {},
    "pymdownx.magiclink": {},
    "pymdownx.quotes": {"callouts": True},
    "pymdownx.superfences": {},
    "pymdownx.tasklist": {},
    "pymdownx.tilde": {"subscript": False},
    "bayesbook.site.render.docstrings:Docstrings": {},
    "bayesbook.site.render.dialect:Habits": {},
}
NAMES = r"id|class|style|width|height|title|alt|lang|target|rel|loading|align|download|\w+-[\w-]+"
VALUE = r"""(?:"[^"]*"|'[^']*'|[^\s{}]+)"""
ATTRIBUTE = rf"(?:#[^\s{{}},]+|\.[^\W\d][\w-]*|(?:{NAMES})={VALUE}|download)"
BRACES = rf"\{{(?::|(?= *{ATTRIBUTE}(?: +{ATTRIBUTE})* *\}})) *([^{{}}\n]+)\}}"


def extended(
    names: Sequence[Any], settings: Mapping[str, Any]
) -> tuple[list[Any], dict[str, dict[str, Any]]]:
    """A course's own extensions and their settings, with those that every book has."""
    missing = [name for name in EXTENSIONS if name not in names]
    merged = {name: own | settings.get(name, {}) for name, own in EXTENSIONS.items()}
    return [*names, *missing], {**settings, **merged}


class Habits(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        self.md = md.registerExtension(self)
        md.ESCAPED_CHARS = list(string.punctuation)
        # After fences, and before anything looks for HTML.
        md.preprocessors.register(_Shield(md), "shield", 22)
        if "markdown_block" not in md.parser.blockprocessors:  # Unless md_in_html is asked for.
            md.preprocessors.register(_HtmlBlocks(md), "html_block", 20)
        md.parser.blockprocessors.register(Lists(md.parser), "lists", 78)
        md.parser.blockprocessors.register(Interruptions(md.parser), "interruptions", 77)
        md.inlinePatterns.register(SubstituteTagInlineProcessor(r"\\\n", "br"), "backslash", 181)
        md.parser.blockprocessors.register(_Headings(md.parser), "hashheader", 70)
        # Not within 1:100:1000.
        md.inlinePatterns.register(
            _Emoji(r"(?<![\w:])(:[\w+-]+:)(?![A-Za-z0-9])", md), "gemoji", 74
        )
        md.treeprocessors.register(_Attributes(md), "attr_list", 8)
        if "toc" in md.treeprocessors:
            toc: Any = md.treeprocessors["toc"]
            slugify = toc.slugify
            toc.slugify = lambda text, separator: slugify(plain(text), separator)

    def reset(self) -> None:
        """Once every extension is in: "[1] [2]" is two things, and not a link."""
        for pattern in self.md.inlinePatterns:
            if isinstance(pattern, ReferenceInlineProcessor):
                pattern.RE_LINK = re.compile(r"\[([^\]]*)\]")  # type: ignore[misc]


class _Headings(HashHeaderProcessor):
    """A space follows the signs that open a heading, and precedes any that close it."""

    RE = re.compile(r"(?:^|\n) {0,3}(?P<level>#{1,6})(?P<header>(?: .*?)?)(?: +#+)? *(?:\n|$)")

    def test(self, parent: Element, block: str) -> bool:
        return "#" in block and bool(self.RE.search(block))


class _Emoji(InlineProcessor):
    def handleMatch(self, m: re.Match[str], data: str) -> Any:  # type: ignore[override]
        emoji = gemoji_db.emoji.get(gemoji_db.aliases.get(m[1], m[1]), {})
        if points := emoji.get("unicode_alt", emoji.get("unicode")):
            return "".join(chr(int(point, 16)) for point in points.split("-")), *m.span()
        return None, None, None


class _Shield(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        return shield("\n".join(lines)).split("\n")


class _HtmlBlocks(Preprocessor):
    """HTML ends at an empty line, so that Markdown between `<details>` and its end is read."""

    def run(self, lines: list[str]) -> list[str]:
        if not any(line.lstrip(" >").startswith("<") for line in lines):
            return lines
        lines = list(lines)
        for token in reversed(outline("\n".join(lines))):
            tag = re.match(r" *</?(\w+)", token.content)
            if token.type == "html_block" and token.map and tag and self.md.is_block_level(tag[1]):
                start, end = token.map
                margin = lines[start].partition("<")[0]
                if not self._is_code(lines, start, token.level):
                    stashed = self.md.htmlStash.store(token.content.strip())
                    lines[start:end] = [margin.rstrip() * (">" in margin), margin + stashed, ""]
        return lines

    @staticmethod
    def _is_code(lines: list[str], start: int, level: int) -> bool:
        """Whether the line is indented under prose, rather than within a box, list or tag."""
        above = next((line for line in reversed(lines[:start]) if line[:1].strip()), "")
        inside = level or above.startswith(("!!!", "???", "===", ":", "[^", "<"))
        return lines[start].startswith("    ") and not inside


class _Attributes(AttrListTreeprocessor):
    """Braces hold attributes only if they look like it, so the set {H, T} stays in the text."""

    HEADER_RE = re.compile(rf" +{BRACES} *$")  # type: ignore[misc]
    BLOCK_RE = re.compile(rf"\n *{BRACES} *$")  # type: ignore[misc]
    INLINE_RE = re.compile(f"^{BRACES}")  # type: ignore[misc]
