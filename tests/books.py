"""Small books to build and to break."""

import json
import os
import subprocess
import sys
from pathlib import Path

import yaml
from turbohtml import parse

ROOT = Path(__file__).parents[1]

SUM = ">>> print(2 + 3)\n5\n"
CURVE = """\
>>> import matplotlib.pyplot as plt
>>> plt.plot([0, 1], [0, 0.5], label="rate 0.5")
>>> plt.legend()
>>> plt.show()
"""
CHAPTER = """\
# One

## Adding {#adding}

Text with $x^2$ and a [link](index.md).

@example one/sum
"""


def prose(source, *tags, **more):
    return {"cell_type": "markdown", "source": source, "metadata": {"tags": list(tags)}} | more


def code(source, *tags, **metadata):
    cell = {"cell_type": "code", "source": source, "metadata": {"tags": list(tags)} | metadata}
    return cell | {"outputs": [], "execution_count": None}


def raw(source):
    return {"cell_type": "raw", "source": source, "metadata": {}}


def texts(root, selector):
    return [" ".join(element.text.split()) for element in root.select(selector)]


class SmallBook:
    """A folder with the real book's settings, a home page and one chapter."""

    def __init__(self, folder):
        self.folder, self.site = folder, folder / "site"
        self.write("en/index.md", "# Home\n\n[One](one.md#adding)\n")
        self.write("en/one.md", CHAPTER)
        self.write("examples/one/sum.pycon", SUM)
        self.configure()

    def write(self, name, content):
        path = self.folder / "docs" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def configure(self, settings=None, **options):
        """`settings` are MkDocs's own, and `options` the plugin's."""
        plugins = [{"bayesbook": {"languages": ["en"], "chapters": ["one"]} | options}]
        settings = {"INHERIT": str(ROOT / "mkdocs.yml")} | (settings or {})
        settings["plugins"] = plugins + settings.get("plugins", [])
        (self.folder / "mkdocs.yml").write_text(yaml.safe_dump(settings), encoding="utf-8")

    def write_notebook(self, name, *cells, **metadata):
        notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}
        return self.write(name, json.dumps(notebook))

    def command(self, *arguments, **options):
        """Run `bayesbook`."""
        command = [sys.executable, "-m", "bayesbook.site.cli", *map(str, arguments)]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True, **options)

    def run(self, *flags, **environment):
        return mkdocs(self.folder, "build", *flags, **environment)

    def build(self, **environment):
        result = self.run("--strict", **environment)
        assert result.returncode == 0, result.stdout
        return self

    def failure(self, **environment):
        """What a quiet build says as it fails."""
        result = self.run("--quiet", **environment)
        assert result.returncode != 0, "the build passed"
        return result.stdout

    def html(self, url="one/"):
        return (self.site / url / "index.html").read_text(encoding="utf-8")

    def page(self, url="one/"):
        return parse(self.html(url))

    def download(self, address):
        return json.loads(self.files()[address])

    def found(self, word):
        """The files of the site that have the word in their name or in them."""
        return [
            name for name, data in self.files().items() if word in name or word.encode() in data
        ]

    def files(self):
        paths = (path for path in self.site.rglob("*") if path.is_file())
        return {path.relative_to(self.site).as_posix(): path.read_bytes() for path in paths}


def mkdocs(folder, *arguments, **environment):
    return subprocess.run(
        [sys.executable, "-m", "mkdocs", *arguments],
        cwd=folder,
        env=os.environ | {"NO_MKDOCS_2_WARNING": "1"} | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
