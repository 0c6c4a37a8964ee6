"""What runs in a kernel's own process. As a program, it is the kernel where there is no fork."""

import gc
import os
import signal
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ipykernel.kernelapp import IPKernelApp


def can_fork() -> bool:
    """Only on Linux: elsewhere there is no fork, or system libraries that do not survive one."""
    return sys.platform == "linux" and os.environ.get("TRUCO_TUTOR_FORK") != "0"


def trim_imports() -> None:
    """Keeps threads and the debugger out of a kernel. Call it before any heavy import."""
    # A thread pool does not survive a fork, and a class of kernels has no cores to spare for one.
    for name in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ[name] = "1"
    sys.modules["debugpy"] = None  # type: ignore[assignment]


def new_kernel(argv: list[str]) -> "IPKernelApp":
    """A kernel whose output is limited, not yet started."""
    from ipykernel.kernelapp import IPKernelApp

    from tutor.server.kernels.output_limit import PageSession, PageStream

    kernel = IPKernelApp.instance()
    kernel.session = PageSession(parent=kernel)
    kernel.outstream_class = f"{PageStream.__module__}.{PageStream.__name__}"
    kernel.initialize(argv)
    return kernel


def hand_over(folder: str, env: dict[str, str]) -> int:
    """Makes a kernel one page's. Returns its pid, which on Windows is not the one launched."""
    from ipykernel.kernelapp import IPKernelApp

    from tutor.learners.ticket import serves_custom_lesson
    from tutor.server.kernels.answers_guard import guard_answers

    os.environ.update(env)
    if serves_custom_lesson():
        guard_answers()
    os.chdir(folder)
    # As in JupyterLab, the files beside a notebook come after Python's own, and before libraries.
    libraries = (n for n, path in enumerate(sys.path) if path.endswith("-packages"))
    sys.path.insert(next(libraries, len(sys.path)), "")
    IPKernelApp.instance().session.keep_outputs()
    return os.getpid()


def main(argv: list[str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Windows, Ctrl+C reaches the whole console
    trim_imports()
    kernel = new_kernel(argv)  # first, so that it binds its ports before another program does
    from tutor.widgets.preload import preload

    preload()
    gc.freeze()
    kernel.start()


if __name__ == "__main__":
    main(sys.argv[1:])
