"""The supply of fresh kernels: spares where there is no fork, and their scratch folder."""

import asyncio
import logging
import os
import shutil
import tempfile
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from tutor.server.kernels.manager import KernelError, Kernels
from tutor.server.kernels.time_and_memory import Limits, available_mb

_CALM_S = 2  # since a kernel was last taken: until then, the cores are for the pages that open
_RETRY_S = 30
_LEFT_FREE_MB = 1000  # by spares
_log = logging.getLogger(__name__)


class FreshKernel(NamedTuple):
    """A kernel that has run nothing, with a client of it."""

    kernel_id: str
    client: Any
    pid: int


class KernelSupply:
    """Hands out fresh kernels. Without fork it keeps some ready, as each takes seconds."""

    def __init__(self, kernels: Kernels, limits: Limits, lend: Callable[[str], list[str]]) -> None:
        """`lend` opens the store to kernels through a folder, and names the modules they need."""
        self._kernels, self._limits, self._lend = kernels, limits, lend
        self._spares: deque[str] = deque()
        self._filling: asyncio.Future[None] | None = None
        self._taken_at, self._failing, self._checking = 0.0, False, asyncio.Lock()
        self.closed = False
        self._move_to(Path(kernels.connection_dir))

    def _move_to(self, scratch: Path) -> None:
        (scratch / "in-use").touch()  # the oldest file, so the first that a cleaner takes
        self._kernels.work_in(scratch, self._lend(str(scratch)))
        self._scratch, self._needed = scratch, list(scratch.iterdir())

    def _mend(self) -> None:
        """Systems clean their temporary folder. The old name may be another user's by now."""
        if not all(path.exists() for path in self._needed):
            lost = self._scratch
            self._move_to(Path(tempfile.mkdtemp(prefix="voila_", dir=lost.parent)))
            shutil.rmtree(lost, ignore_errors=True)
            _log.warning("%s was cleaned out; kernels now use %s", lost, self._scratch)
            while self._spares:
                self._kernels.discard(self._spares.pop())

    def sweep(self) -> None:
        with suppress(OSError):  # the next page, or the next check, reports it
            self._mend()

    @asynccontextmanager
    async def take(
        self, folder: Path, env: Callable[[], dict[str, str]], plots: bool = False
    ) -> AsyncIterator[FreshKernel]:
        """A kernel that has run nothing, or `KernelError`. The caller discards it in the end."""
        self._taken_at, kernel_id = time.monotonic(), ""
        async with AsyncExitStack() as stack:
            try:
                self._mend()
                if plots:
                    await self._kernels.list_fonts()
                kernel_id = await self._spare() or await self._kernels.launch(plots)
                handing = self._kernels.handed_over(kernel_id, folder, env())
                client, pid = await stack.enter_async_context(handing)
            except Exception as error:
                self._failing = True
                self._kernels.discard(kernel_id)
                raise KernelError(f"no kernel could be started: {error!r}") from error
            self._failing = False
            yield FreshKernel(kernel_id, client, pid)

    async def _spare(self) -> str | None:
        if self.closed:
            raise KernelError("the server is stopping")
        while self._spares:
            if await self._kernels.is_usable(kernel_id := self._spares.popleft()):
                return kernel_id
            self._kernels.discard(kernel_id)
        return None

    async def works(self) -> bool:
        """After a failure it tries for itself, since a balancer may be sending no more pages."""
        async with self._checking:
            try:
                self._mend()
                if self._failing:
                    async with self.take(Path(self._kernels.root_dir), dict) as taken:
                        self._kernels.discard(taken.kernel_id)
            except (OSError, KernelError):
                return False
        return True

    def start(self) -> None:
        if not self._kernels.warm:
            self._filling = asyncio.ensure_future(self._keep_spares())

    def _wants_spare(self) -> bool:
        calm = time.monotonic() - self._taken_at > _CALM_S
        room = len(self._kernels) < self._limits.kernels and available_mb() > _LEFT_FREE_MB
        return len(self._spares) < self._limits.spares and calm and room

    async def _keep_spares(self) -> None:
        """Half the cores start them, and the rest are left to those who are answering."""
        while True:
            batch: list[str] = []
            try:
                while len(batch) < max(1, (os.cpu_count() or 1) // 2) and self._wants_spare():
                    batch.append(await self._kernels.launch())
                    self._spares.append(batch[-1])  # half ready is still sooner than a new one
                for kernel_id in batch:
                    await self._until_ready(kernel_id)
            except Exception as error:
                _log.warning("a spare kernel could not be started: %r", error)
                await asyncio.sleep(_RETRY_S)
            if not batch:
                await asyncio.sleep(_CALM_S / 4)

    async def _until_ready(self, kernel_id: str) -> None:
        try:
            if kernel_id in self._spares:
                async with self._kernels.handed_over(kernel_id, Path(), {}):
                    pass
        except Exception:
            if kernel_id in self._spares:  # or a page took it, and has since left
                self._spares.remove(kernel_id)
                self._kernels.discard(kernel_id)
                raise

    def close(self) -> None:
        self.closed = True
        if self._filling:
            self._filling.cancel()
        self._kernels.stop_parents()
