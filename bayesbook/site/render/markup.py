"""The HTML of code, outputs, figures and answer boxes."""

import re
from decimal import Decimal
from functools import lru_cache
from html import escape
from typing import Any
from urllib.parse import quote, unquote

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from turbohtml import parse_fragment

from bayesbook.site.errors import BookError
from bayesbook.site.run.svg import THEMED, is_ink
from bayesbook.site.source.examples import Example
from bayesbook.site.source.labels import localise

WIDE = 450  # Points. A figure wider than this may fill the column.
NUMBER = re.compile(r"[-+]?\d+(\.\d+)?(?P<exponent>e[-+]?\d+)?")


@lru_cache(maxsize=1024)  # Every edition shows the same code.
def coloured(code: str, syntax: str = "python") -> str:
    html = highlight(code, get_lexer_by_name(syntax, stripnl=False), HtmlFormatter(nowrap=True))
    # Names, operators and punctuation stay in the text's colour, and halve the markup.
    return re.sub(r'<span class="(?:n|nn|o|p|w)">([^<]*)</span>', r"\1", html)


def _box(html: str, words: dict[str, Any], fold: str = "") -> str:
    return (
        f'<div class="listing highlight"><div class="tools">{fold}'
        f'<button type="button" class="copy">{words["copy"]}</button></div>'
        f'<pre translate="no"><code>{html}</code></pre></div>'
    )


def listing(code: str, words: dict[str, Any], setup: str = "", syntax: str = "python") -> str:
    """Code with a copy button. The lines that it builds on are in it, folded away."""
    if not setup:
        return _box(coloured(code, syntax), words)
    fold = f'<details class="setup"><summary>{words["setup"]}</summary></details>'
    return _box(f'<span class="earlier">{coloured(setup)}</span>{coloured(code)}', words, fold)


def install_line(address: str, words: dict[str, Any]) -> str:
    """The command that installs the site's wheel. A script fills in where the site is served."""
    link = f'<a class="wheel" href="{address}">{unquote(address.rpartition("/")[2])}</a>'
    return _box(f"python -m pip install {link}", words)


def output(text: str) -> str:
    if not text:
        return ""
    return f'<pre class="output no-copy"><samp>{escape(text)}</samp></pre>'


def download_link(file: str, figure: object, words: dict[str, Any]) -> str:
    label = words["download_figure"].format(figure)
    return f'<a class="download" href="{quote(file)}" download aria-label="{label}">SVG</a>'


def fold(kind: str, summary: str) -> str:
    """The start of something folded away, to be ended with `</details>`."""
    return f'<details class="{kind}"><summary>{summary}</summary>'


def figure(drawing: str, *, anchor: str, alt: str) -> str:
    """The start of a figure, with ids of its own and the theme's colours."""
    svg = parse_fragment(drawing).select_one("svg")
    assert svg
    svg.attrs.update({"role": "img", "aria-label": alt, "fill": "currentColor"})
    if (width := float((svg.attr("viewBox") or "").split()[2])) > WIDE:
        svg.attrs["style"] = f"max-width:{width * 1.3:.0f}px"
    for element in svg.select("[id]"):
        element.attrs["id"] = f"{anchor}-{element.attr('id')}"
    for name in "href", "clip-path":
        for element in svg.select(f"[{name}*='#']"):
            element.attrs[name] = (element.attr(name) or "").replace("#", f"#{anchor}-")
    for element in svg.select("[style*='#']"):
        element.attrs["style"] = _themed(element.attr("style") or "", anchor)
    return f'<figure id="{anchor}">{svg.html}'


@lru_cache(maxsize=4096)
def _themed(style: str, anchor: str) -> str:
    def colour(found: re.Match[str]) -> str:
        return "currentColor" if is_ink(found[0]) else THEMED.get(found[0], found[0])

    return re.sub(r"(?<=:)#[0-9a-f]{6}", colour, style).replace("url(#", f"url(#{anchor}-")


def answer_box(example: Example, name: str, language: str, words: dict[str, Any]) -> str:
    """A form that accepts the example's last line, to half a unit of its last digit."""
    last = example.output.rstrip("\n").rpartition("\n")[2].strip()
    if not (match := NUMBER.fullmatch(last)):
        raise BookError(
            f"{example.path}: an @answer prints a number alone on its last line, not {last!r}."
        )
    answer = Decimal(last)
    if answer == 0 and "." in last:
        raise BookError(
            f"{example.path}: the answer {last} has no digit but 0. Print more, as with :.1e,"
            " or print 0 if it is exactly that."
        )
    _, digits, exponent = answer.as_tuple()
    unit = Decimal(1).scaleb(int(exponent))
    if match["exponent"]:
        hint = words["significant"].format(len(digits))
    else:
        hint = words["nearest"].format(localise(f"{unit:f}", language)) if exponent else ""
    return (
        f'<form class="answer" data-answer="{last}" data-tolerance="{unit / 2:f}"'
        f'><label for="answer-{name}">{words["answer"]}'
        f" <small>{hint or words['whole']}</small></label>"
        f'<input id="answer-{name}" autocomplete="off" autocapitalize="off" spellcheck="false">'
        f'<button>{words["check"]}</button><output aria-live="polite"></output></form>'
    )
