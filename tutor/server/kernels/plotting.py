"""Readies matplotlib and pandas once, for all the readers of the notebooks that use them."""

import os
import re
import subprocess
import sys
from io import BytesIO
from pathlib import Path

MODULES = ("matplotlib.pyplot", "pandas", "pandas.io.formats.style", "pandas.plotting._matplotlib")
IMPORTED = re.compile(r"^\s*(?:import|from|%) *(?:matplotlib|pandas|seaborn|pylab)\b", re.MULTILINE)


def plotting_environment(scratch: Path) -> dict[str, str]:
    """With nowhere to keep its list of fonts, matplotlib would make it again in each kernel."""
    kept = os.access(Path("~").expanduser(), os.W_OK) or "MPLCONFIGDIR" in os.environ
    return {
        "MPLBACKEND": "module://matplotlib_inline.backend_inline",
        "JE_ARROW_MALLOC_CONF": "background_thread:false",  # pandas imports pyarrow if it is there
        **({} if kept else {"MPLCONFIGDIR": str(scratch / "matplotlib")}),
    }


def list_fonts(env: dict[str, str]) -> None:
    """On a first run this can take longer than a cell may."""
    command = [sys.executable, "-P", "-c", "import matplotlib.font_manager"]
    subprocess.run(command, env=env, stdin=subprocess.DEVNULL, check=False)


def rehearse() -> None:
    """In a warm parent. It stays clear of pyplot, whose backend must start in the kernel."""
    import pandas as pd
    from matplotlib.figure import Figure

    pd.set_option("display.max_columns", 20)  # as in Jupyter; it took the parent for a terminal
    figure = Figure()
    figure.subplots().set(title="$x^2$")
    figure.savefig(BytesIO(), format="png", bbox_inches="tight")
