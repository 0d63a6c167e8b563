"""Every page as a reader meets it. `visit` also fails on any console error or failed request."""

import os
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

import pytest

from bayesbook.site.publish.wheels import wheel
from tests.book.rules import SLUGS
from tests.books import ROOT

EDITIONS = ["", "ru/", "zh/"]
FIGURE_FAULTS = (Path(__file__).parent / "figure_faults.js").read_text(encoding="utf-8")
UNFOLD = "document.querySelectorAll('details').forEach(fold => fold.open = true)"
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_page_fits_a_phone(visit, address, edition):
    page, faults = visit(address, width=360), []
    for slug in SLUGS:
        page.goto(address + edition + ("" if slug == "index" else f"{slug}/"))
        page.wait_for_function("!document.querySelector('.stage:empty')")
        page.evaluate(f"{UNFOLD}; document.fonts.ready")
        faults += page.evaluate(FIGURE_FAULTS)
        if page.evaluate("document.documentElement.scrollWidth") > 360:
            faults.append(f"{slug} scrolls sideways")
        prose = page.evaluate(
            """[...document.querySelectorAll('article :is(p, li, td):not(.doc *)')]
            .flatMap(block => [...block.childNodes]).map(node => node.data ?? '').join('')"""
        )
        faults += [f"{slug} shows a raw {mark}" for mark in ("*", "$", "{#") if mark in prose]
    assert faults == []


@pytest.mark.parametrize("clipboard_api", [True, False])
def test_a_copied_snippet_runs_as_pasted(visit, address, tmp_path, clipboard_api):
    page = visit(address + "ru/likelihood/", permissions=["clipboard-read", "clipboard-write"])
    if not clipboard_api:
        page.evaluate("navigator.clipboard.writeText = undefined")
    example = page.locator('.example[data-example="likelihood/total-area"]')
    assert "import" not in example.locator("code").inner_text()
    example.get_by_role("button").click()
    example.get_by_text("Скопировано").wait_for()
    script = page.evaluate("navigator.clipboard.readText()")
    result = subprocess.run(
        [sys.executable, "-"], input=script, cwd=tmp_path, capture_output=True, text=True
    )
    assert (result.stdout, result.stderr) == (example.locator(".output").text_content(), "")


def test_the_install_line_names_the_wheel_where_the_site_is_served(visit, address):
    page = visit(address + "zh/guide/running/")
    name = quote(wheel(with_site=False).name)
    assert page.inner_text("code:has(.wheel)") == f"python -m pip install {address}{name}"


def test_the_language_switch_keeps_the_page_and_the_section(visit, address):
    page = visit(address + "likelihood/", width=360)
    page.evaluate("document.querySelector('#several').scrollIntoView(); scrollBy(0, 200)")
    for name, edition in ("RU", "ru/"), ("中文", "zh/"), ("EN", ""):
        page.wait_for_function("document.querySelector('.editions a').hash === '#several'")
        page.get_by_role("link", name=name, exact=True).click()
        page.wait_for_url(f"{address}{edition}likelihood/#several")
        assert 0 < page.locator("#several").bounding_box()["y"] < 200


def test_the_contents_open_on_a_phone_and_everything_reads_without_scripts(visit, address):
    page = visit(address, width=360, java_script_enabled=False)
    page.get_by_role("button", name="Contents").click()
    page.locator("#contents").get_by_role("link", name="Probability and likelihood").click()
    page.locator(".exercise summary").first.click()
    for shown in "math", ".output", "figure svg", ".exercise .output":
        assert page.locator(shown).first.is_visible()
    for hidden in ".widget", ".answer", ".copy":
        assert not page.locator(hidden).first.is_visible()


def test_figures_follow_the_theme_which_is_remembered(visit, address):
    page = visit(address + "likelihood/", color_scheme="dark")

    def brightness():
        return page.evaluate(
            "+getComputedStyle(document.querySelector('figure text')).fill.match(/\\d+/)[0]"
        )

    assert brightness() > 200
    page.locator(".switch-theme").click()
    page.goto(address + "zh/likelihood/")
    assert brightness() < 60


def test_formulas_use_the_sites_font(visit, address):
    page = visit(address + "likelihood/")
    loaded = "document.fonts.ready.then(fonts => [...fonts].map(f => [f.family, f.status]))"
    assert page.evaluate(loaded) == [["Book Math", "loaded"]]


@pytest.mark.skipif(
    not AXE.exists() and not os.environ.get("CI"), reason="axe-core is missing: run npm install"
)
@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize(
    ("path", "width"),
    [("beta-binomial/", 360), ("ru/sequential/", 1280), ("zh/joint/?with=en", 1280), ("api/", 360)],
)
def test_no_serious_fault_of_accessibility(visit, address, path, width, scheme):
    page = visit(address + path, width=width, color_scheme=scheme)
    page.wait_for_function("!document.querySelector('.stage:empty, .pairing')")
    page.evaluate(UNFOLD)
    page.add_script_tag(path=AXE)
    violations = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    serious = [v for v in violations if v["impact"] in ("serious", "critical")]
    assert [(v["id"], v["nodes"][0]["html"][:200]) for v in serious] == []


def test_printing_leaves_the_widgets_out_and_they_survive_it(visit, address):
    page = visit(address + "shrinkage/")
    drawn = page.inner_html(".stage:has(dd)")
    for media in "print", "screen":
        page.emulate_media(media=media)
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        assert page.is_visible(".widget") == (media == "screen")
    assert page.inner_html(".stage") == drawn
