"""Run in the browser's Python: NumPy's results before and after it is given our loops."""

from itertools import product

import numpy as np

from tutor.coach import hand_arrays
from tutor.site.device import vector_loops

ROUNDED = {"exp": (-86, 87), "log": (1e-3, 1e3), "tanh": (-12, 12)}
_ODD = [0.0, -0.0, 1, np.inf, -np.inf, np.nan, 1e-42, -200, 200]


def _numbers(dice, dtype, *shape):
    if dtype in ("bool", "int8"):
        return dice.choice([-128, -1, 0, 0, 1, 2, 127], shape).astype(dtype)
    return dice.normal(size=shape).astype(dtype)


def _binary(dice, ufunc, dtype):
    for size in (0, 1, 3, 4, 17, 67):
        a, b = _numbers(dice, dtype, 2, size)
        yield from (ufunc(a, b), ufunc(a[::-1], b), ufunc(a[::2], b[::2]), ufunc(a, a))
        yield from (ufunc(a, b[:1]), ufunc(a[:1], b), ufunc(a[:, None], b))
        if size and ufunc(a, b).dtype == dtype:
            yield from (ufunc.accumulate(a, dtype=dtype), ufunc.reduce(a, dtype=dtype))
            yield ufunc.reduce(_numbers(dice, dtype, 5, size), dtype=dtype)
            yield ufunc(a, b, out=a).copy()
            yield ufunc(a[:-1], b[1:], out=a[1:]).copy()
            yield ufunc(a[1:], b[1:], out=a[:-1])
    if dtype.startswith("float"):
        yield ufunc(*np.array([*product(_ODD, _ODD)], dtype).T.copy())


def _products(dice):
    sizes = (0, 1, 3, 4, 70, 133), (0, 1, 5, 64, 640, 641), (1, 2, 8, 15, 16, 37)
    for rows, terms, columns, share in product(*sizes, (0.1, 1)):
        a = _numbers(dice, "float32", rows, terms) * (dice.random((rows, terms)) < share)
        b = _numbers(dice, "float32", 2, terms, columns)
        yield from (a @ b, a[::-1] @ b[0, :, ::-1], a.T.copy().T @ b[0].T.copy().T, a @ b[0, :, 0])


def _results():
    dice, found = np.random.default_rng(0), {"matmul": [*_products(np.random.default_rng(1))]}
    for dtype, names in vector_loops.LOOPS.items():
        for name in sorted({*names} - {*ROUNDED, "clip", "matmul"}):
            found[f"{name} {dtype}"] = [*_binary(dice, getattr(np, name), dtype)]
    clipped = np.float32([*_ODD, *dice.normal(size=20)])
    found["clip"] = [clipped[:size].clip(-0.5, 0.7) for size in range(len(clipped))]
    for dtype in (*vector_loops.TAKEN, "int32"):
        rows, places = _numbers(dice, dtype, 3, 2, 30), dice.integers(-2, 33, (4, 9), np.intp)
        cases = [(rows[..., ::2], places[:, 0].astype(width)) for width in ("int8", "int64")]
        cases += [(rows, places[0]), (rows[0, 0], places), (rows, places[0, :0])]
        found[f"take {dtype}"] = [hand_arrays.take(*case) for case in cases]
    return found


def _error(name, least, most):
    """At its worst, in units in the last place."""
    ufunc, dice = getattr(np, name), np.random.default_rng(0)
    near = ufunc is np.log, 10 ** dice.uniform(-6, -0.1, 50_000) * dice.choice((-1, 1), 50_000)
    x = np.float32([*dice.uniform(least, most, 50_001), *(near[0] + near[1]), *_ODD])
    found, exact = ufunc(x), ufunc(x.astype(float))
    rounded = exact.astype(np.float32)
    usual = np.isfinite(rounded)
    assert np.array_equal(found[~usual], rounded[~usual], equal_nan=True)
    assert np.array_equal(found[::-3], ufunc(x[::-3]), equal_nan=True)
    return float(np.max(abs(found - exact)[usual] / np.spacing(abs(rounded[usual]))))


def compare():
    """Whether the loops were installed, which of them changed a result, and the others' errors."""
    with np.errstate(all="ignore"):
        before, plain = _results(), is_installed()
        vector_loops.install()
        changed = [
            name
            for name, results in _results().items()
            for old, new in zip(before[name], results, strict=True)
            if old.dtype != new.dtype or not np.array_equal(old, new, equal_nan=True)
        ]
        errors = {name: _error(name, *limits) for name, limits in ROUNDED.items()}
    return [plain, is_installed()], changed, errors


def is_installed():
    return hand_arrays.take.__module__ == vector_loops.__name__
