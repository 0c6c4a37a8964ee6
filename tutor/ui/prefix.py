"""The path under which a proxy serves the app. Code writes its paths as if there were none."""

import os

PREFIX_VARIABLE = "TRUCO_KERNEL_PREFIX"  # the server sets it for itself, and its kernels inherit it


def prefixed(url: str) -> str:
    own = url.startswith("/") and not url.startswith("//")
    return os.environ.get(PREFIX_VARIABLE, "") + url if own else url
