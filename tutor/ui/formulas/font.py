"""The font of formulas, for phones that have none: without one, no bracket or root stretches."""

from functools import cache
from importlib.metadata import distribution
from io import BytesIO

_STIX = "ziamath/fonts/STIXTwoMath-Regular.ttf"
# Latin, accents, Greek, symbols and arrows, suits, brackets, and the usual styles of letters.
_KEPT = "20-FF 2C6-3F6 2000-23FF 25A0-266F 27C0-27FF 1D400-1D56B 1D6A8-1D755 1D7CE-1D7E1"


@cache
def math_font() -> bytes:
    """STIX Two Math as WOFF, cut to a fifth of its size. That takes a second or two."""
    from fontTools import subset, ttLib

    font = ttLib.TTFont(str(distribution("ziamath").locate_file(_STIX)), recalcTimestamp=False)
    cutter = subset.Subsetter(subset.Options(hinting=False, layout_features=["ssty", "dtls"]))
    cutter.populate(unicodes=subset.parse_unicodes(_KEPT))
    cutter.subset(font)
    font.flavor, woff = "woff", BytesIO()
    font.save(woff)
    return woff.getvalue()
