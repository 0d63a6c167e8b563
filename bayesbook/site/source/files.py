"""Finding and reading an author's files."""

import hashlib
import json
import os
import tomllib
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

import yaml

from bayesbook.site.errors import BookError

PACKAGE = Path(__file__).parents[2]
THEME = PACKAGE / "site" / "theme"
PAGES = (".md", ".ipynb")

_toml = lru_cache(maxsize=512)(tomllib.loads)  # Between two saves, nearly every file is the same.


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, default=repr).encode()).hexdigest()


def read_text(path: Path) -> str:
    """The file's text, the same whatever its BOM and line ends."""
    try:
        return path.read_text(encoding="utf-8-sig").rstrip("\n") + "\n"
    except UnicodeDecodeError as error:
        raise BookError(f"{path}: not UTF-8 (byte {error.start}). Save it as UTF-8.") from None
    except OSError as error:
        raise BookError(f"{path}: {error.strerror}.") from None


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return _toml(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise BookError(f"{path}: {error}.") from None


def yaml_keys(text: str, path: Path) -> list[tuple[tuple[str, ...], yaml.Node]]:
    """Each key's path from the top, with its value. YAML would let a repeated key win unseen."""

    def walk(
        node: yaml.Node | None, above: tuple[str, ...]
    ) -> Iterator[tuple[tuple[str, ...], yaml.Node]]:
        if isinstance(node, yaml.SequenceNode):
            for item in node.value:
                yield from walk(item, above)
        elif isinstance(node, yaml.MappingNode):
            lines: dict[str, int] = {}
            for key, value in node.value:
                name, line = str(key.value), key.start_mark.line + 1
                if name in lines:
                    raise BookError(
                        f"{path}:{line}: {name!r} is repeated: line {lines[name]} sets it already."
                        " Keep one of the two."
                    )
                lines[name] = line
                yield (*above, name), value
                yield from walk(value, (*above, name))

    try:
        return list(walk(yaml.compose(text, yaml.BaseLoader), ()))
    except yaml.YAMLError as error:
        raise BookError(f"{path}: its settings are not YAML: {error}") from None


def is_leftover(name: str) -> bool:
    """Whether editors or Python leave such a file behind. A backup may hold solutions."""
    return name.startswith((".", "#", "__pycache__")) or (
        name.endswith(("~", ".bak")) or any(f"{suffix}." in name for suffix in PAGES)
    )


def files_in(folder: Path) -> dict[str, Path]:
    """The files under a folder, by their paths from it."""
    found: dict[str, Path] = {}
    for parent, folders, names in os.walk(folder, followlinks=True):
        folders[:] = [name for name in folders if not is_leftover(name)]
        here = Path(parent)
        prefix = "".join(f"{part}/" for part in here.relative_to(folder).parts)
        found |= {prefix + name: here / name for name in names if not is_leftover(name)}
    return dict(sorted(found.items()))
