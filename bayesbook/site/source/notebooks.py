"""The cells of an `.ipynb` file, or of Markdown in Jupytext's or MyST's form."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from bayesbook.site.errors import BookError
from bayesbook.site.source.cells import MARKER, Cell
from bayesbook.site.source.syntax import without_comments

# The comments by which Jupytext bounds a cell, and those that mark a solution.
STRUCTURE = re.compile(rf" *#(end)?(region|raw|md|markdown)\b|{MARKER.pattern}", re.IGNORECASE)
MYST = "---\nkernelspec: {name: python3, display_name: Python 3}\n---\n"
OPTION = re.compile(r"#\s*\| ?(.*)")
# What Quarto's options, and other tools' metadata, say in Jupyter Book's tags.
TAGS = {
    ("echo", False): "remove-input",
    ("output", False): "remove-output",
    ("include", False): "remove-cell",
    ("warning", False): "remove-stderr",
    ("check", True): "remove-cell",
    ("eval", False): "skip-execution",
    ("error", True): "raises-exception",
    ("solution", True): "solution",
    ("hint", True): "hide-cell",
    ("code-fold", True): "hide-input",
    ("hide_input", True): "hide-input",
    ("source_hidden", True): "hide-input",
    ("outputs_hidden", True): "hide-output",
}
SYNONYMS = {"solutions": "solution", "otter-assign-solution-cell": "solution"}


def is_notebook(meta: dict[str, Any]) -> bool:
    """Whether a Markdown file with this front matter is a notebook."""
    return bool(meta.keys() & {"jupyter", "jupytext", "kernelspec"})


def read_ipynb(text: str, path: Path) -> tuple[dict[str, Any], list[Cell]]:
    """The notebook's metadata, with the front matter in its first cell if any, and its cells."""
    import nbformat

    try:
        saved = json.loads(text)
        notebook = nbformat.convert(nbformat.reader.reads(text), 4)  # type: ignore[no-untyped-call]
        meta, cells = dict(saved.get("metadata", {})), list(enumerate(notebook.cells, start=1))
        front = cells[0][1].source.strip() if cells and cells[0][1].cell_type != "code" else ""
        if front.startswith("---\n") and front.endswith("\n---"):
            settings = yaml.safe_load(front[4:-4])
            if isinstance(settings, dict):
                meta, cells = meta | settings, cells[1:]
        return meta, [_cell(cell, meta, f"{path}, cell {number}") for number, cell in cells]
    except (ValueError, LookupError, TypeError, AttributeError, nbformat.ValidationError) as error:
        raise BookError(f"{path}: not a Jupyter notebook ({error}).") from None
    except yaml.YAMLError as error:
        raise BookError(f"{path}: the settings in a cell are not YAML: {error}") from None


def read_markdown(body: str, meta: dict[str, Any], path: Path) -> Iterator[Cell]:
    """`body` has empty lines in place of the front matter, so that lines keep their numbers."""
    import jupytext

    is_myst = "jupyter" not in meta and ("{code-cell}" in body or "myst" in str(meta))
    try:
        body = without_comments(body, keep=STRUCTURE)
        notebook = jupytext.reads(MYST * is_myst + body, "md:myst" if is_myst else "md")
        position = 0
        for cell in notebook.cells:
            language, _, code = cell.source.partition("\n")
            # Jupytext would run a quoted shell command, and show it as %%sh.
            if language.startswith("%%") and body.find(language, position) < 0:
                cell.cell_type, cell.source = "markdown", f"```{language[2:]}\n{code}\n```"
            position = max(position, body.find(cell.source.partition("\n")[0], position))
            if is_myst and cell.cell_type == "markdown":
                cell.source = re.sub(r"(?m)^%.*", "", cell.source)  # MyST's comments.
            yield _cell(cell, meta, "", body.count("\n", 0, position) + 1)
            position += len(cell.source) * body.startswith(cell.source, position)
    except (ValueError, yaml.YAMLError, jupytext.myst.MystMetadataParsingError) as error:
        raise BookError(f"{path}: {error}") from None


def _cell(cell: Any, meta: dict[str, Any], where: str, line: int = 1) -> Cell:
    metadata = json.loads(json.dumps(cell.get("metadata", {})))
    lines, options = cell.source.split("\n"), []
    while cell.cell_type == "code" and lines and (option := OPTION.match(lines[0])):
        options.append(option[1])
        del lines[0]
    own = yaml.safe_load("\n".join(options)) or {}
    if not isinstance(own, dict):
        raise ValueError(f"write a cell's option as '#| name: value', not '#| {options[0]}'")
    defaults = meta.get("execute", {}) if cell.cell_type == "code" else {}
    said = defaults | metadata | metadata.get("jupyter", {}) | own
    tags = {tag for (key, value), tag in TAGS.items() if _truth(said.get(key)) is value}
    for listed in metadata.get("tags", []), own.get("tags", []):
        for tag in listed.split(",") if isinstance(listed, str) else listed:
            spelt = "-".join(re.split(r"[\s_-]+", str(tag).strip().lower()))
            tags.add(SYNONYMS.get(spelt, spelt))
    if metadata.get("nbgrader", {}).get("solution"):
        tags.add("graded")
    if "fig-alt" in own:
        metadata["alt"] = own["fig-alt"]
    attachments = dict(cell.get("attachments") or {})
    return Cell(
        cell.cell_type, "\n".join(lines), where, line, metadata, attachments, frozenset(tags)
    )


def _truth(value: object) -> bool | None:
    """Front matter is read as text, and options as YAML."""
    return {"true": True, "false": False}.get(str(value).lower())
