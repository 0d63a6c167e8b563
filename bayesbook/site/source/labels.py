"""The interface's words, and the catalogs in `<language>/labels/` that translate figures."""

import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from bayesbook.site.errors import BookError
from bayesbook.site.source.files import read_toml

# Not a piece of a date such as 15.09.2024 or 01.09.
NUMBER = re.compile(r"(?<![A-Za-z\d])(?<!\d\.)(?:0|[1-9]\d*+)(?:\.\d++)?+(?!\.?\d)(?:e[-+−]?\d+)?")
WORD = re.compile(r"[A-Za-zА-яЁё]{2}")
POWER = re.compile(r"\$\\mathdefault\{(?:(.+)\\times)?(-?\d+)\^\{(-?\d+)\}\}\$")
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


@cache
def words(language: str) -> dict[str, Any]:
    """The interface's words in one language."""
    return read_toml(Path(__file__).parent / "words" / f"{language}.toml")


def read_labels(folder: Path, *names: str) -> dict[str, str]:
    """The entries of `common.toml` in a language's folder, then those of the named catalogs."""
    entries: dict[str, str] = {}
    for name in ("common", *names):
        path = folder / "labels" / f"{name}.toml"
        for english, translation in read_toml(path).items() if path.is_file() else ():
            try:
                str.format(translation, *"0" * english.count("{}"))
            except (TypeError, ValueError, LookupError):
                raise BookError(
                    f"{path}: the translation of {english!r} must be text in quotes,"
                    " with no more {} than the original."
                ) from None
            entries[english] = translation
    return entries


def localise(number: str, language: str) -> str:
    return number.replace(".", ",") if language == "ru" else number


@dataclass
class Translator:
    """Puts one label into a language. Its numbers are `{}` in the catalog.

    >>> russian = Translator("ru", {"prior {}": "априори {}"})
    >>> russian("prior 0.99"), russian("(0.5, 2)"), russian("15.09.2024"), russian("01.09")
    ('априори 0,99', '(0,5; 2)', '15.09.2024', '01.09')
    >>> russian("Task 2.1"), russian.missing
    ('Task 2.1', {'Task {}'})
    """

    language: str
    entries: dict[str, str]
    missing: set[str] = field(default_factory=set)

    def __call__(self, label: str) -> str:
        if power := POWER.fullmatch(label):
            # A log axis writes its ticks in TeX, which only Matplotlib's own font can set.
            factor = f"{power[1]}×" if power[1] else ""
            label = factor + power[2] + power[3].translate(SUPERSCRIPTS)
        key = NUMBER.sub("{}", label)
        numbers = [localise(number, self.language) for number in NUMBER.findall(label)]
        if key in self.entries:
            label = self.entries[key].format(*numbers)
        elif WORD.search(key):
            self.missing.add(key)
            return label
        else:
            label = NUMBER.sub(lambda number: localise(number[0], self.language), label)
        if any("," in number for number in numbers):
            label = re.sub(r"(?<=\d), (?=[-−]?\d)", "; ", label)
        return label
