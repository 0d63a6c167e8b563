"""Building the book in the current folder from Python, as `bayesbook pdf` needs to."""

from dataclasses import dataclass
from pathlib import Path

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import MkDocsException

from bayesbook.site.errors import BookError, unknown
from bayesbook.site.mkdocs.plugin import BookPlugin
from bayesbook.site.publish.site import Site


@dataclass(frozen=True)
class Written:
    site: Site
    author: str
    logo: str


def build_into(folder: Path, languages: list[str], *, solutions: bool) -> Written:
    """`languages` must be among the book's. Without `solutions`, all are withheld."""
    try:
        config = load_config(site_dir=str(folder))
        plugin = config.plugins.get("bayesbook")
        if not isinstance(plugin, BookPlugin):
            raise BookError("mkdocs.yml: the bayesbook plugin is not among the plugins.")
        for language in languages:
            if language not in plugin.config.languages:
                raise BookError(unknown("language", language, plugin.config.languages))
        if not solutions:
            plugin.config.solutions = False
        config.plugins.on_startup(command="build", dirty=False)
        try:
            build(config)
        finally:
            config.plugins.on_shutdown()
    except MkDocsException as error:
        raise BookError(error.message) from None
    return Written(plugin.site, config.site_author or "", config.theme.get("logo") or "")
