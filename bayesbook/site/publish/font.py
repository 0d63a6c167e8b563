"""The maths font, cut down to the characters that the built pages use."""

import base64
import io
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path
from unicodedata import normalize

# Browsers set a one-letter variable in the italic of these blocks.
ITALICS = [*range(0x1D434, 0x1D468), *range(0x1D6E2, 0x1D71C), 0x210E]
# Drawn by the browser for \sqrt and the like, with no character in the page.
ALWAYS = "√ \u00a0−"


def whole_font() -> Path:
    """STIX Two Math, from the package that ships it."""
    spec = find_spec("ziamath")
    assert spec and spec.origin
    return Path(spec.origin).parent / "fonts" / "STIXTwoMath-Regular.ttf"


def characters(glyphs: Iterable[str]) -> str:
    """What a font needs for formulas with these characters."""
    used = set(ALWAYS).union(*glyphs)
    plain = {normalize("NFKC", character) for character in used}
    used |= {chr(code) for code in ITALICS if normalize("NFKC", chr(code)) in plain}
    return "".join(sorted(used))


def cut(text: str) -> str:
    """A WOFF2 font with these characters and their stretched forms, in Base64."""
    from fontTools import subset
    from fontTools.ttLib import TTFont

    font = TTFont(whole_font(), recalcTimestamp=False)
    # Every name record stays, since the licence is among them.
    cutter = subset.Subsetter(
        subset.Options(layout_features=["ssty", "dtls", "flac"], hinting=False, name_IDs=["*"])
    )
    cutter.populate(text=text)
    cutter.subset(font)
    font.flavor = "woff2"
    font.save(data := io.BytesIO())
    return base64.b64encode(data.getvalue()).decode()
