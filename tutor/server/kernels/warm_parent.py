"""The warm parent: it does the imports once, and forks a kernel for each page.

It reads requests from standard input, a Unix socket. A request is one more socket, the kernel's
lifeline: the kernel reads its arguments from it, and exits when the server's end closes.
Nothing opened or seeded here may reach a kernel, so it holds no connection and no thread.
"""

import gc
import importlib
import json
import os
import shutil
import signal
import socket
import sys
import threading
import traceback
from contextlib import suppress

from tutor.server.kernels import plotting
from tutor.server.kernels.process import new_kernel, trim_imports

# Modules that a kernel would otherwise import, privately, after the fork.
_PRELOAD = (
    "ipykernel.kernelapp",
    "ipykernel.debugger",
    "IPython.core.completerlib",
    "IPython.core.debugger",
    "IPython.core.logger",
    "IPython.core.oinspect",
    "IPython.extensions.storemagic",
    "sqlalchemy.dialects.sqlite",
    "sqlite3",
    "tutor.server.kernels.answers_guard",
    "tutor.server.kernels.output_limit",
    "tutor.widgets",
)


def _warm_up(extra: list[str]) -> None:
    trim_imports()
    for name in (*_PRELOAD, *extra):
        importlib.import_module(name)
    from IPython.core.profiledir import ProfileDir

    from tutor.widgets.preload import preload

    preload()
    if "matplotlib" in sys.modules:
        plotting.rehearse()
    ProfileDir.create_profile_dir(os.path.join(os.environ["IPYTHONDIR"], "profile_default"))  # noqa: PTH118
    gc.collect()
    gc.freeze()  # or each kernel's collector would touch, and so copy, every shared page
    if len(os.listdir("/proc/self/task")) > 1:  # noqa: PTH208
        raise RuntimeError("an import started a thread, so forking is not safe")


def _exit_with_server(lifeline: socket.socket) -> None:
    with suppress(OSError):
        lifeline.recv(1)
    os._exit(0)


def _become_kernel(lifeline: socket.socket) -> None:
    os.setsid()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    with lifeline.makefile("rb") as reader:
        line = reader.readline()
    if not line:
        return
    request = json.loads(line)
    os.environ.update(request["env"])
    os.chdir(request["cwd"])
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed()  # Python's own `random` is reseeded by the fork
    lifeline.sendall(f"{os.getpid()}\n".encode())
    threading.Thread(target=_exit_with_server, args=(lifeline,), daemon=True).start()

    from ipywidgets import register_comm_target

    kernel = new_kernel(request["argv"])
    register_comm_target()  # its import would have, had there been a kernel then
    kernel.start()


def main(scratch: str, extra: list[str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # so that dead kernels are reaped
    server = socket.socket(fileno=os.dup(0))
    for descriptor in (0, 1):  # each kernel would print how to connect to it; errors stay
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    _warm_up(extra)
    while lifelines := socket.recv_fds(server, 1, 1)[1]:
        with socket.socket(fileno=lifelines[0]) as lifeline:
            if os.fork() == 0:
                try:
                    server.close()
                    _become_kernel(lifeline)
                except Exception:
                    traceback.print_exc()
                finally:
                    os._exit(0)
    shutil.rmtree(scratch, ignore_errors=True)  # a killed server cannot tidy up after itself


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
