"""Quicker inner loops for NumPy in the browser, where it has neither BLAS nor vector instructions.

Without them a hint takes up to ten times as long as on a server. They are in vector_loops.c.
"""

import ctypes
from ctypes import PYFUNCTYPE, c_char_p, c_int, c_void_p, py_object
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from tutor.coach import hand_arrays
from tutor.coach.hand_arrays import Array

COMPILED = Path(__file__).with_suffix(".wasm")
_ARITHMETIC = "add", "subtract", "multiply"
_COMPARISONS = "equal", "not_equal", "greater", "greater_equal"
LOOPS = {
    "float32": (*_ARITHMETIC, "divide", "maximum", "clip", "exp", "log", "tanh", "matmul"),
    "float64": (*_ARITHMETIC, "divide"),
    "int8": (*_ARITHMETIC, *_COMPARISONS, "maximum", "minimum", "bitwise_and"),
    "bool": ("bitwise_and", "bitwise_or"),
}
TAKEN = "bool", "int8", "float32", "float64"

UFUNCS = import_module("numpy._core._multiarray_umath")  # `np.clip` only wraps the one here
# PyUFunc_ReplaceLoopBySignature and PyUFunc_FromFuncAndDataAndSignature, in NumPy's C interface.
_REPLACE_LOOP = 30, PYFUNCTYPE(c_int, py_object, *[c_void_p] * 3)
_NEW_UFUNC = (
    31,
    PYFUNCTYPE(py_object, *[c_void_p] * 3, *[c_int] * 4, *[c_char_p] * 2, c_int, c_char_p),
)
_KEPT: list[object] = []  # a ufunc points into what it was made from


def _numpy_function(place: int, signature: Any) -> Any:
    opening = PYFUNCTYPE(ctypes.POINTER(c_void_p), py_object, c_char_p)
    functions = opening(("PyCapsule_GetPointer", ctypes.pythonapi))(UFUNCS._UFUNC_API, None)
    return signature(functions[place])


def _replace_loop(library: ctypes.CDLL, name: str, dtype: str) -> None:
    ufunc = getattr(UFUNCS, name)
    types = [dtype] * ufunc.nin + ["bool" if name in _COMPARISONS else dtype]
    numbers = (c_int * len(types))(*(np.dtype(each).num for each in types))
    plain = ctypes.byref(c_void_p.in_dll(library, f"{name}_{dtype}_plain"))
    if _numpy_function(*_REPLACE_LOOP)(ufunc, library[f"{name}_{dtype}"], numbers, plain):
        raise LookupError(f"NumPy has no {name} for {dtype}")


def _new_take(library: ctypes.CDLL) -> Any:
    loops = (c_void_p * len(TAKEN))(*(ctypes.cast(library[f"take_{t}"], c_void_p) for t in TAKEN))
    types = bytes(np.dtype(each).num for dtype in TAKEN for each in (dtype, "intp", dtype))
    inputs, outputs, no_identity, name = 2, 1, -1, b"take"
    _KEPT.extend((loops, types, name))
    quick = _numpy_function(*_NEW_UFUNC)(
        loops, None, types, len(TAKEN), inputs, outputs, no_identity, name, None, 0, b"(n),(m)->(m)"
    )
    plain, dtypes = hand_arrays.take, {*map(np.dtype, TAKEN)}

    def take(array: Array, places: Array) -> Any:
        return (quick if array.dtype in dtypes and places.itemsize <= 4 else plain)(array, places)

    return take


def install() -> None:
    """Gives them to NumPy's ufuncs and to the coach. A second call does nothing."""
    if _KEPT:
        return
    try:
        library = ctypes.CDLL(str(COMPILED))
    except OSError:  # a processor too old for WebAssembly's vectors keeps NumPy's own loops
        return
    hand_arrays.take = _new_take(library)
    for dtype, names in LOOPS.items():
        for name in names:
            _replace_loop(library, name, dtype)
