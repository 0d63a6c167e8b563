"""What a cell's metadata and options say about showing it, as Jupyter Book's tags."""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Any

HIDING = [
    *(f"{verb}-{part}" for verb in ("remove", "hide") for part in ("cell", "input", "output")),
    *("remove-stdout", "remove-stderr", "solution"),
]
# Quarto's options, and other tools' metadata.
OPTIONS = {
    ("echo", "false"): "remove-input",
    ("output", "false"): "remove-output",
    ("include", "false"): "remove-cell",
    ("warning", "false"): "remove-stderr",
    ("check", "true"): "remove-cell",
    ("eval", "false"): "skip-execution",
    ("error", "true"): "raises-exception",
    ("solution", "true"): "solution",
    ("hint", "true"): "hide-cell",
    ("code-fold", "true"): "hide-input",
    ("hide_input", "true"): "hide-input",
    ("source_hidden", "true"): "hide-input",
    ("outputs_hidden", "true"): "hide-output",
}
SOLUTION = re.compile(r"(^|-)solutions?($|-)|^(answers?|решение|ответ|解答|答案)$")


def tags_of(*said: Mapping[str, Any]) -> frozenset[str]:
    """Later options win over earlier ones, and the tags of all count."""
    options = {key: str(value).lower() for each in said for key, value in each.items()}
    implied = {tag for (key, value), tag in OPTIONS.items() if options.get(key) == value}
    return frozenset(implied).union(*(_spelt(each.get("tags") or []) for each in said))


def _spelt(listed: Any) -> Iterator[str]:
    """A slip in a tag that hides would publish the cell, so it is refused."""
    for given in listed.split(",") if isinstance(listed, str) else listed:
        tag = "-".join(re.split(r"[\s_,-]+", str(given).strip().lower()))
        found = [known for known in HIDING if f"-{known}-" in f"-{tag}-"]
        found += ["solution"] * bool(SOLUTION.search(tag))
        if not found and (near := get_close_matches(tag, HIDING, 1, 0.85)):
            raise ValueError(f"unknown tag {given!r}. Did you mean {near[0]!r}?")
        yield from found or [tag]
