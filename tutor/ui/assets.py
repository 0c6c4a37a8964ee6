"""The widgets' script and styles."""

from functools import cache
from importlib.resources import files

_FIRST = ("base.css", "felt.css", "hint.css", "quiz.css", "explore.css")  # the rest build on these


def read_static(name: str) -> str:
    return (files("tutor.ui") / "static" / name).read_text(encoding="utf-8")


@cache
def stylesheet() -> str:
    """Dark follows JupyterLab's theme where there is one, and otherwise the device."""
    dark = read_static("dark.css")
    themes = (
        f'body[data-jp-theme-light="false"] {{ {dark} }}',
        f"@media (prefers-color-scheme: dark) {{ :root.tt-app {{ {dark} }} }}",
    )
    names = {path.name for path in (files("tutor.ui") / "static").iterdir()}
    rest = sorted(name for name in names - {*_FIRST, "dark.css"} if name.endswith(".css"))
    return "\n".join((*map(read_static, (*_FIRST, *rest)), *themes))
