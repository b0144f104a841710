"""What decides a fit's last bits, beside the versions of the libraries."""

import platform

import numpy as np

from nmfcore.factorize.availability import usable_kernel
from nmfcore.support.threads import blas_kernels


def rounding_signature() -> dict[str, str]:
    """Name what decides how this process rounds a fit.

    Two machines whose signatures differ can give other models from a constant start, and
    rarely from any other start. This compiles the kernel if it has to.

    Returns
    -------
    dict of str to str
        "cpu" is the kind of processor: its architecture and its widest vector instructions.
        "kernel" is what runs coordinate descent: "simd" and the processor that it was compiled
        for, or "scikit-learn". "blas" is the code that linear algebra runs on.
    """
    return {"cpu": _cpu_kind(), "kernel": _kernel_name(), "blas": ", ".join(blas_kernels())}


def _cpu_kind() -> str:
    extensions = np.show_config("dicts").get("SIMD Extensions", {})
    usable = [*extensions.get("baseline", []), *extensions.get("found", [])]
    return " ".join([platform.machine(), *usable[-1:]])


def _kernel_name() -> str:
    if not usable_kernel():
        return "scikit-learn"
    from nmfcore.support.machine_code import compile_target

    _, cpu_name, _ = compile_target()
    return f"simd for {cpu_name}"
