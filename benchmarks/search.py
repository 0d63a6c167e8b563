"""Our search against Pagefind, on the built site. See README.md here.

The queries are the glossary's terms, whose chapters are known, and the browser tests' queries:
inflected forms, names from the package, and words that the book lacks.
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from book_visits import opened
from playwright.sync_api import sync_playwright

from bayesbook.site.publish.browser import find_browser
from tests.browser.test_search import NONSENSE, QUERIES

ROOT = Path(__file__).parents[1]
ENGINES = {
    "bayesbook": """async ([top, edition, queries]) => {
      const { Index } = await import(top + "assets/ranking.js");
      const index = new Index(await (await fetch(top + edition + "search.json")).json());
      return queries.map((query) => index.search(query).found.map((found) => found.page.url));
    }""",
    "Pagefind": """async ([top, edition, queries]) => {
      const pagefind = await import(top + "pagefind/pagefind.js");
      const pages = [];
      for (const query of queries) {
        const found = (await pagefind.search(query)).results.slice(0, 3);
        pages.push(await Promise.all(found.map(async (result) => (await result.data()).url)));
      }
      return pages.map((urls) => urls.map((url) => url.slice(1 + edition.length)));
    }""",
}


def glossary(language: str) -> dict[str, str]:
    text = (ROOT / "docs" / language / "glossary.md").read_text(encoding="utf-8")
    return dict(re.findall(r"(?m)^(.+?) · .*\n: .*\]\(([\w-]+)\.md#[\w-]+\)$", text))


def main() -> None:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        site = shutil.copytree(ROOT / "site", Path(folder) / "site")
        # Our ranking favours the terms that a page defines in bold, so Pagefind's may too.
        for path in site.rglob("*.html"):
            html = path.read_text(encoding="utf-8")
            html = html.replace("<strong>", '<strong data-pagefind-weight="10">')
            path.write_text(html.replace("<article", "<article data-pagefind-body"), "utf-8")
        pagefind = [Path(sys.argv[1]) / "bin/python", "-m", "pagefind", "--site", site, "--silent"]
        subprocess.run([*pagefind, "--exclude-selectors", "svg, pre, form"], check=True)

        browser = playwright.chromium.launch(executable_path=find_browser())
        for language, edition in ("en", ""), ("ru", "ru/"), ("zh", "zh/"):
            for engine, script in ENGINES.items():
                with opened(browser, site) as (page, address):
                    page.goto(address + edition)
                    figures = []
                    for wanted in glossary(language), QUERIES[edition]:
                        found = page.evaluate(script, [address, edition, list(wanted)])
                        pairs = zip(wanted.values(), found, strict=True)
                        figures.append(f"{sum(f'{s}/' in f[:3] for s, f in pairs)}/{len(wanted)}")
                    false = page.evaluate(script, [address, edition, NONSENSE[edition]])
                print(
                    f"{language} {engine:10} in the first three: terms {figures[0]},"
                    f" others {figures[1]}; false hits {sum(map(bool, false))}/{len(false)}"
                )


if __name__ == "__main__":
    main()
