"""Gives nbval its kernels as the app gives them to pages: each a fresh fork of one warm parent.

An ordinary kernel spends longer on its imports than a lesson does on its cells. The tests of plain
Voilà, of JupyterLab and of the app without forking still start those.
"""

import os
import tempfile
from functools import cache

import nbval.kernel
from jupyter_client import KernelManager

from tutor.server.kernels.forking import ForkProvisioner, WarmParent
from tutor.server.kernels.process import can_fork


def pytest_configure(config):
    @cache
    def warm_parent():
        scratch = tempfile.mkdtemp(prefix="truco-kernels-")  # the parent removes it as it exits
        return WarmParent(scratch, {**os.environ, "IPYTHONDIR": scratch}, [])

    def forking_manager(**options):
        manager = KernelManager(**options)
        manager.provisioner = ForkProvisioner(kernel_spec=manager.kernel_spec, parent=manager)
        manager.provisioner.warm = warm_parent()
        return manager

    if can_fork():
        nbval.kernel.KernelManager = forking_manager
