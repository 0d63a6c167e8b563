"""`bayesbook pdf`: the built pages of one edition, gathered and printed by Chromium."""

import io
import json
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from playwright.sync_api import Page, Route, sync_playwright
from pypdf import PdfReader, PdfWriter

from bayesbook.site.publish.site import Site
from bayesbook.site.publish.volume import Volume

# The browser is handed each file that it asks for here. One in a sandbox, as Snap's is, could
# not read them from a temporary folder.
ORIGIN = "http://volume.localhost/"
WIDTH = 582  # Pixels between the margins in print.css.


def print_editions(
    site: Site, built: Path, files: Mapping[str, Path], browser: str, author: str, logo: str
) -> Iterator[Path]:
    """Print each edition in `files` to its file. The site has been written into `built`."""
    sheets = [*built.glob("assets/stylesheets/main*.css"), built / "assets/book.css"]
    addresses = [sheet.relative_to(built).as_posix() for sheet in sheets]

    def make(edition: str) -> Path:
        volume = Volume(site, edition)

        def answer(route: Route) -> None:
            name = unquote(urlsplit(route.request.url).path).lstrip("/")
            if not name:
                route.fulfill(body=volume.html(addresses, author, logo), content_type="text/html")
            elif (built / name).is_file():
                route.fulfill(path=built / name)
            else:
                route.abort()

        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=browser).new_page()
            page.set_default_timeout(0)
            page.route(f"{ORIGIN}**", answer)
            writer = _print(volume, page)
        writer.add_metadata({"/Author": author} if author else {})
        files[edition].parent.mkdir(parents=True, exist_ok=True)
        writer.write(files[edition])
        return files[edition]

    with ThreadPoolExecutor() as threads:
        yield from threads.map(make, files)


def _print(volume: Volume, page: Page) -> PdfWriter:
    """Print twice: the first time only to learn on which page each anchor falls."""
    page.goto(ORIGIN)
    page.emulate_media(media="print")
    page.set_viewport_size({"width": WIDTH, "height": 1000})
    page.evaluate("document.fonts.ready")
    # Paper does not scroll, so what is too wide is made smaller.
    page.evaluate(
        """for (const wide of document.querySelectorAll("table, .formula"))
          if (wide.scrollWidth > wide.clientWidth + 1)
            wide.style.zoom = 0.98 * wide.clientWidth / wide.scrollWidth;"""
    )
    draft = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True)))
    sheets: dict[object, int] = {
        sheet.indirect_reference: number for number, sheet in enumerate(draft.pages)
    }
    places = {
        unquote(name.lstrip("/")): sheets[destination.page]
        for name, destination in draft.named_destinations.items()
    }
    page.evaluate(
        f"""const places = {json.dumps(places)};
        for (const link of document.querySelectorAll(".contents a, .to-solution"))
          link.dataset.page = places[decodeURIComponent(link.hash.slice(1))] + 1;"""
    )
    printed = page.pdf(prefer_css_page_size=True, print_background=True)
    writer = PdfWriter(clone_from=io.BytesIO(printed))
    parents: dict[int, Any] = {}
    for depth, title, anchor in volume.lines:
        parent = parents.get(depth - 1)
        parents[depth] = writer.add_outline_item(
            title=title, page_number=places[anchor], parent=parent, is_open=depth == 0
        )
    return writer
