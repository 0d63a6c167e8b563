"""What was made with a release, or links into it, still works.

`0.1.0.json` lists what that release built: each page's anchors, downloads, and the names under
which readers' browsers have saved its exercises.
"""

import io
import json
import os
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
from turbohtml import parse

from tests.books import ROOT, mkdocs

COMMIT = "1e70511"
RELEASED = json.loads(Path(__file__).with_name("0.1.0.json").read_text(encoding="utf-8"))


def lost(site, kinds):
    for edition in "", "ru/", "zh/":
        for url, had in RELEASED.items():
            folder = site / edition / url
            page = parse((folder / "index.html").read_text(encoding="utf-8"))
            has = {
                "anchors": [element.attr("id") for element in page.select("[id]")],
                "solved": [e.attr("data-exercise") for e in page.select(".exercise:has(form)")],
                "downloads": [path.name for path in folder.iterdir()],
            }
            for kind in kinds:
                yield from (f"{edition}{url} {n}" for n in had[kind].split() if n not in has[kind])


def test_the_book_keeps_every_address_anchor_and_saved_exercise(site):
    assert list(lost(site, ["anchors", "solved"])) == []


def test_a_course_made_by_the_release_builds_whole(tmp_path):
    archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, capture_output=True)
    if archive.returncode:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("this copy has no git history")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(tmp_path / "release", filter="data")
    new = [sys.executable, "-m", "bayesbook.site.cli", "new", tmp_path / "course"]
    subprocess.run(new, cwd=tmp_path / "release", check=True)
    assert "markdown-exec" in (tmp_path / "course/mkdocs.yml").read_text(encoding="utf-8")

    result = mkdocs(tmp_path / "course", "build", "--strict")
    assert result.returncode == 0, result.stdout
    assert "behind" not in result.stdout
    assert list(lost(tmp_path / "course/site", ["anchors", "solved", "downloads"])) == []
    tests = [sys.executable, "-m", "pytest", "docs/examples/belief", "docs/en/labs/penguins.md"]
    subprocess.run(tests, cwd=tmp_path / "course", check=True)
