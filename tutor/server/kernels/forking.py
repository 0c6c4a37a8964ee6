"""The server's side of the warm parent, as a Jupyter kernel provisioner."""

import asyncio
import json
import os
import select
import signal
import socket
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.provisioning.local_provisioner import LocalProvisioner

from tutor.server.kernels import warm_parent

_PATIENCE_S = 60


class ForkedKernel:
    """As much of `Popen` as a provisioner uses, for a process that is not our child."""

    stdin = stdout = stderr = None

    def __init__(self, pid: int, lifeline: socket.socket) -> None:
        self.pid, self._lifeline = pid, lifeline

    def poll(self) -> int | None:
        """The kernel writes nothing more, so a readable lifeline means that it has exited."""
        watcher = select.poll()
        watcher.register(self._lifeline, select.POLLIN)
        return 0 if watcher.poll(0) else None

    def wait(self) -> int:
        self._lifeline.close()
        return 0

    def send_signal(self, number: int) -> None:
        if self.poll() is None:  # or the pid may be someone else's by now
            with suppress(ProcessLookupError):
                os.killpg(self.pid, number)  # and whatever its notebook has started

    def kill(self) -> None:
        self.send_signal(signal.SIGKILL)


class WarmParent:
    """The process that forks kernels. It is started again if it dies; its kernels outlive it."""

    def __init__(self, scratch: str, env: dict[str, str], preload: Sequence[str]) -> None:
        self.start(scratch, env, preload)

    def start(self, scratch: str, env: dict[str, str], preload: Sequence[str]) -> None:
        self._command = [sys.executable, "-P", "-m", warm_parent.__name__, scratch, *preload]
        self._env = env
        self._spawn()

    def _spawn(self) -> None:
        self._requests, theirs = socket.socketpair()
        self._requests.setblocking(False)
        with theirs:
            self._process = subprocess.Popen(
                self._command, stdin=theirs.fileno(), env=self._env, start_new_session=True
            )

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        self._requests.close()

    async def fork(self, request: dict[str, Any]) -> ForkedKernel:
        asked = self._process
        try:
            return await self._fork(request)
        except ConnectionError:
            if self._process is asked:  # other pages may have noticed first
                self.stop()
                self._spawn()
            return await self._fork(request)

    async def _fork(self, request: dict[str, Any]) -> ForkedKernel:
        loop, (ours, theirs) = asyncio.get_running_loop(), socket.socketpair()
        try:
            with theirs:
                socket.send_fds(self._requests, [b"k"], [theirs.fileno()])
            ours.setblocking(False)
            await loop.sock_sendall(ours, json.dumps(request).encode() + b"\n")
            pid = await asyncio.wait_for(loop.sock_recv(ours, 32), _PATIENCE_S)
            if not pid:
                raise ConnectionError("the warm parent died")
        except BaseException:
            ours.close()
            raise
        return ForkedKernel(int(pid), ours)


class ForkProvisioner(LocalProvisioner):
    """Has Jupyter take a kernel from the warm parent, in place of starting a program."""

    warm: WarmParent

    async def launch_kernel(self, cmd: list[str], **kwargs: Any) -> KernelConnectionInfo:
        argv = cmd[cmd.index("-f") :]
        request = {"argv": argv, "env": kwargs["env"], "cwd": str(kwargs["cwd"])}
        self.process = await self.warm.fork(request)  # type: ignore[assignment]
        return self.connection_info
