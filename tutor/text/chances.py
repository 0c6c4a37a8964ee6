"""A chance in words: as a percentage, or as so many times in ten, which can follow a verb."""

from fractions import Fraction

from tutor.text.messages import Message, joined, tr, trn


def _figure(units: int, decimals: int) -> Message:
    whole, fraction = divmod(units, 10**decimals)
    if not decimals:
        return joined(whole, "%", by="")
    return tr("{whole}.{decimals}%", whole=whole, decimals=str(fraction).zfill(decimals))


def chance(value: float, decimals: int = 0) -> Message:
    """A percentage: rounded, but 0 and 100 only when that is exact."""
    if value in (0, 1):
        return _figure(round(100 * value), 0)
    full = 100 * 10**decimals
    units = round(full * value)
    if units <= 0:
        return joined("<", _figure(1, decimals), by="")
    if units >= full:
        return joined(">", _figure(full - 1, decimals), by="")
    return _figure(units, decimals)


def _times(n: int, whole: int) -> Message:
    return trn("{n} time in {whole}", "{n} times in {whole}", n, whole=whole)


def exactly(share: Fraction) -> Message:
    """Like "1 time in 4"."""
    return _times(share.numerator, share.denominator)


def tenths(share: float) -> int:
    """A share in whole tenths, with a half rounded up."""
    return int(10 * share + 0.5)


def in_ten(share: float) -> Message:
    """Like "3 times in 10": rounded, but none and all only when that is exact."""
    rounded = tenths(share)
    if rounded == 10:
        return tr("every time") if share == 1 else tr("nearly every time")
    if rounded == 0 and share > 0:
        return tr("less than 1 time in 10")
    return _times(rounded, 10)
