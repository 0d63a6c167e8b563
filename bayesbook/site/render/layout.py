"""A page's blocks as Markdown, with numbered slots for what the Markdown does not make."""

import json
import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from html import escape
from itertools import count, groupby, takewhile
from typing import Any
from urllib.parse import quote

from bayesbook.site.errors import BookError, unknown
from bayesbook.site.render import jupyter, markup
from bayesbook.site.render.shield import CODE, shield, unshield
from bayesbook.site.run.fences import is_executed
from bayesbook.site.run.jobs import Results
from bayesbook.site.run.notebooks import WITHHELD
from bayesbook.site.source.blocks import EXAMPLES, Block, heading, joined
from bayesbook.site.source.book import Page
from bayesbook.site.source.cells import Cell
from bayesbook.site.source.files import THEME, read_toml
from bayesbook.site.source.labels import words

WIDGETS = THEME / "assets" / "widgets"
# A fence in one of these, with no options, gets the look and the copy button of an example.
LISTED = ("python", "pycon", "r", "sh", "yaml", "toml", "text")
# Fences that Mermaid, MyST or Quarto would draw or run.
FOREIGN = re.compile(r"mermaid|\{(?!math\})[\w-]+(\}|$|,| [^=]*\})")
SLOT = re.compile(r"<p>zqs(\d+)sqz</p>|zqs(\d+)sqz")

# What fills a slot: HTML, or cells for Jupyter to render. The tags in one need not balance.
Filling = str | jupyter.Cell
Filler = Callable[[Results], Iterator[Filling]]


def numbered(chapter: int | None, number: int) -> str:
    """A figure's or an exercise's number: 3.1, 3.2, ... in chapter 3."""
    return f"{chapter}.{number}" if chapter else str(number)


def as_text(caption: str) -> str:
    """A caption in which `<` and `&` are characters, while code and formulas still work."""
    signs = re.compile(f"{CODE}|(?P<sign>[<&])")
    return unshield(signs.sub(lambda m: escape(m[0]) if m["sign"] else m[0], shield(caption)))


def example_file(name: str) -> str:
    return name.replace("/", "-") + ".svg"


def cell_figures(page: Page, results: Results, step: int) -> dict[int, tuple[str, str]]:
    """The anchor and the drawing of each figure among a cell's groups of outputs."""
    groups = enumerate(jupyter.grouped(results.outputs[step - 1]), start=1)
    found = {index: jupyter.drawings(group) for index, group in groups}
    return {i: (f"figure-{step}-{i}", each[page.language]) for i, each in found.items() if each}


def _strict_fence(block: Block) -> Block:
    """superfences wants both ends alike, and no word after the language but its own options."""
    if block.kind != "code":
        return block
    first, *inside, _ = block.text.split("\n")
    opening, info = first[: first.rfind(block.options["info"])].rstrip(), block.options["info"]
    if not re.fullmatch(r"""\{.*\}|\S*( +\w+=("[^"]*"|'[^']*'))*( *\{.*\})?""", info):
        info = info.split()[0]
    return replace(block, text="\n".join([opening + info, *inside, opening]))


def _refusal(fence: Block) -> str:
    return (
        f"{fence.where}: a fence marked {fence.options['info']} is not drawn or run here. Show a"
        " diagram as a picture and a box with !!!, set a task with @exercise, and run code in a"
        ' notebook or with exec="on".'
    )


@dataclass
class Layout:
    """`downloads` is whether figures link to their files. `unchecked` exercises get no box."""

    page: Page
    wheel: str
    downloads: bool
    unchecked: Collection[str] = ()
    slots: list[Filler] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.words = words(self.page.language)
        self._figures, self._exercises, self._fences = count(1), count(1), count()
        self._cell_figures = count(1)
        self._exercise = ""
        if foreign := [b for b in self.page.blocks if FOREIGN.match(b.options.get("info", ""))]:
            raise BookError(*map(_refusal, foreign))
        self.markdown = "\n\n".join(self._pieces()) + "\n"

    def fillings(self, results: Results) -> list[str]:
        """The HTML of each slot."""
        slots = [list(filler(results)) for filler in self.slots]
        cells = [each for slot in slots for each in slot if not isinstance(each, str)]
        rendered = iter(jupyter.to_html(cells, self.page.path))
        return ["".join(e if isinstance(e, str) else next(rendered) for e in s) for s in slots]

    def _slot(self, filler: Filler) -> str:
        self.slots.append(filler)
        return f"zqs{len(self.slots) - 1}sqz"

    def _html(self, html: str) -> str:
        return self._slot(lambda _: iter([html]))

    def _fold(self, kind: str, word: str = "") -> str:
        return markup.fold(kind, self.words[word or kind])

    def _pieces(self) -> Iterator[str]:
        for cell, run in groupby(enumerate(self.page.blocks), lambda pair: pair[1].cell):
            fold = self._fold_of(cell) if cell else ""
            if fold:
                yield self._html(fold)
            for is_prose, pairs in groupby(run, lambda pair: self._is_prose(pair[1])):
                if is_prose:
                    yield self._prose(list(pairs))
                else:
                    yield from (piece for index, _ in pairs for piece in self._block(index))
            if fold:
                yield self._html("</details>")

    def _fold_of(self, cell: Cell) -> str:
        if "withheld" in cell.tags or "remove-cell" in cell.tags:
            return ""
        if "solution" in cell.tags:
            return self._fold("solution")
        is_folded = "hide-cell" in cell.tags or (cell.kind != "code" and "hide-input" in cell.tags)
        return self._fold("reveal", "folded") if is_folded else ""

    def _is_prose(self, block: Block) -> bool:
        if block.kind != "code":
            return block.kind in ("text", "heading")
        info = block.options["info"]
        is_listing = info in LISTED and block.text[0] in "`~" and self.page.path.suffix == ".md"
        return not (is_listing or is_executed(block) or info.strip("{}") == "math")

    def _prose(self, pairs: list[tuple[int, Block]]) -> str:
        blocks = [block for _, block in pairs]
        text = joined(map(_strict_fence, blocks) if self.page.path.suffix == ".md" else blocks)
        is_title = pairs[0][0] == 0 and blocks[0].kind == "heading"
        if self.page.path.suffix == ".ipynb" and not re.search(r"(?m)^!!! \w", text):
            pasted = {n: p for b in blocks if b.cell for n, p in b.cell.attachments.items()}
            return self._slot(lambda _: iter([jupyter.prose_cell(text, pasted)]))
        if is_title and heading(blocks[0])[::2] == (1, ""):
            title, newline, rest = text.partition("\n")
            return f"{title} {{#top}}{newline}{rest}"
        return text

    def _block(self, index: int) -> Iterator[str]:
        blocks = self.page.blocks
        block = blocks[index]
        match block.kind:
            case "code":
                yield self._fence(block)
            case "cell":
                yield self._slot(lambda results: self._cell(block, results))
            case "raw" if block.text.strip() and block.cell:
                # Jupyter shows a raw cell as it is, unless it is meant for some other format.
                metadata = block.cell.metadata
                meant_for = metadata.get("format") or metadata.get("raw_mimetype")
                if meant_for in ("html", "text/html"):
                    yield self._html(shield(block.text))
                elif not meant_for:
                    yield self._html(f"<pre><code>{escape(block.text)}</code></pre>")
            case kind if kind in EXAMPLES:
                yield from self._example(block)
            case "install":
                top = "../" * self.page.url.count("/")
                yield self._html(markup.install_line(top + quote(self.wheel), self.words))
            case "exercise":
                yield self._html(self._header(block))
            case "solution":
                solution = takewhile(lambda b: b.kind != "end", blocks[index:])
                names = [b.name for b in solution if b.kind == "answer"]
                yield self._html("".join(map(self._box, names)) + self._fold("solution"))
            case "widget":
                yield self._html(self._widget(block))
            case "reveal":
                yield self._html(f'<div class="stage"></div>{self._fold("reveal")}')
            case "end":
                withheld = block.part == "solution" and blocks[index - 1].part != "solution"
                yield self._html("</section>" if withheld else "</details></section>")

    def _fence(self, block: Block) -> str:
        info, content = block.options["info"], block.options["content"]
        margin = re.split("[`~]", block.text, maxsplit=1)[0]
        if is_executed(block):
            number = next(self._fences)
            return margin + self._slot(lambda results: iter([results.fences[number]]))
        if info in LISTED:
            return self._html(markup.listing(content, self.words, syntax=info))
        return "\n".join(margin + line for line in f"$$\n{content}$$".split("\n"))

    def _download(self, file: str, number: object) -> str:
        label = self.words["download_figure"].format(number) if self.downloads else ""
        return markup.download_link(quote(file), label)

    def _example(self, block: Block) -> Iterator[str]:
        example, name, language = self.page.examples[block.name], block.name, self.page.language

        def listing(results: Results) -> Iterator[str]:
            yield markup.listing(example.code, self.words, example.setup)
            yield markup.output(results.examples[name]["output"])

        yield self._html(f'<div class="example" data-example="{name}">')
        if block.kind != "figure":
            yield self._slot(listing)
        if example.draws:
            index = next(self._figures)
            number = numbered(self.page.entry.number, index)
            described = {"anchor": f"figure-{index}", "alt": block.options["alt"]}
            yield self._slot(
                lambda results: iter(
                    [markup.figure(results.examples[name]["figure"][language], **described)]
                )
            )
            link = self._html(self._download(example_file(name), number))
            caption = as_text(block.options["caption"])
            yield self._html("<figcaption>")
            yield f"**{self.words['figure'].format(number)}** {caption} {link}"
            yield self._html("</figcaption></figure>")
        if block.kind == "figure":
            yield from (self._html(self._fold("source")), self._slot(listing))
            yield self._html("</details>")
        yield self._html("</div>")

    def _cell(self, block: Block, results: Results) -> Iterator[Filling]:
        assert block.cell
        code: list[Filling] = []
        if block.text.strip():
            code.append(markup.listing(block.text.rstrip("\n") + "\n", self.words))
        outputs = list(self._outputs(block, results)) if block.arguments else []
        if code and block.cell.view("input") == "fold":
            code = [self._fold("reveal", "code"), *code, "</details>"]
        if outputs and block.cell.view("output") == "fold":
            outputs = [self._fold("reveal", "output"), *outputs, "</details>"]
        if code or outputs:
            yield from ['<div class="cell">', *code, *outputs, "</div>"]

    def _outputs(self, block: Block, results: Results) -> Iterator[Filling]:
        step = int(block.name)
        figures = cell_figures(self.page, results, step)
        metadata: dict[str, Any] = block.cell.metadata if block.cell else {}
        for index, group in enumerate(jupyter.grouped(results.outputs[step - 1]), start=1):
            if index in figures:
                (anchor, drawing), number = figures[index], next(self._cell_figures)
                alt = str(metadata.get("alt") or self.words["figure"].format(number))
                yield markup.figure(drawing, anchor=anchor, alt=alt)
                yield self._download(f"{anchor}.svg", number)
                if caption := escape(shield(str(metadata.get("caption", "")))):
                    yield f"<figcaption>{caption}</figcaption>"
                yield "</figure>"
            elif group == [WITHHELD]:
                yield f'<p class="withheld">{self.words["withheld"]}</p>'
            else:
                yield jupyter.output_cell(group, block.where)

    def _header(self, block: Block) -> str:
        self._exercise, level = block.arguments
        name, number = self._exercise, numbered(self.page.entry.number, next(self._exercises))
        return (
            f'<section class="exercise" id="exercise-{name}"'
            f' data-exercise="{escape(self.page.entry.slug)}/{name}"><header>'
            f'<a href="#exercise-{name}">{self.words["exercise"].format(number)}</a>'
            f' <span class="level">{self.words[level]}</span></header>'
        )

    def _box(self, example: str) -> str:
        if self._exercise in self.unchecked:
            return ""
        page = self.page
        return markup.answer_box(page.examples[example], self._exercise, page.language, self.words)

    def _widget(self, block: Block) -> str:
        if not (WIDGETS / f"{block.name}.toml").is_file():
            names = sorted(path.stem for path in WIDGETS.glob("*.toml"))
            raise BookError(f"{block.where}: {unknown('widget', block.name, names)}")
        own = read_toml(WIDGETS / f"{block.name}.toml")[self.page.language]
        spoken = json.dumps(self.words["widget"] | own, ensure_ascii=False)
        return (
            f'<section class="widget" id="widget-{block.name}" data-widget="{block.name}"'
            f' data-words="{escape(spoken)}"><header>{self.words["predict"]}</header>'
        )
