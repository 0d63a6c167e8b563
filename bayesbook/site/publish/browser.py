"""Finding the Chromium or Chrome that prints the PDF and runs the browser tests."""

import os
import shutil
from importlib.util import find_spec

from bayesbook.site.errors import BookError

BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)


def can_print() -> bool:
    """Whether the `pdf` extra is installed."""
    return all(map(find_spec, ["playwright", "pypdf"]))


def find_browser() -> str:
    chosen = os.environ.get("BAYESBOOK_BROWSER")
    for name in [chosen] if chosen else BROWSERS:
        if path := shutil.which(name):
            return path
    raise BookError(
        f"{chosen or 'Chromium or Chrome'} was not found."
        " Install one, or put its path in the BAYESBOOK_BROWSER variable."
    )
