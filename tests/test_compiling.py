"""Starting up: the cache of machine code, other processors, and doing without the kernel."""

import errno
import json
import os
import platform
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from nmfcore.factorize import fit_many, is_compiled
from nmfcore.support.compiling import cached_kernel, is_ready

A = np.random.default_rng(0).random((60, 40))
FIRST_FIT = """
import json, sys, warnings
import numpy as np
from nmfcore.factorize import fallback_reason, fit_many, is_compiled, rounding_signature

seen = {"numba": "numba" in sys.modules, "compiled_before": is_compiled()}
A = np.random.default_rng(0).random((60, 40))
with warnings.catch_warnings(record=True, action="always") as caught:
    seen["errors"] = [fit_many(A, 9, [0], start=s)[0].error for s in ("random", "nndsvd")]
seen["warnings"] = [str(warning.message) for warning in caught]
seen["sklearn"] = "sklearn" in sys.modules
seen["compiled_after"] = is_compiled()
print(json.dumps(seen | {"reason": fallback_reason()} | rounding_signature()))
"""


def run_python(code, **environment):
    command = [sys.executable, "-c", code]
    root = Path(__file__).parents[1]
    done = subprocess.run(command, cwd=root, env=os.environ | environment, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


def errors():
    return [fit_many(A, 9, [0], start=start)[0].error for start in ("random", "nndsvd")]


def test_a_later_process_finds_the_solver_compiled_and_needs_no_sklearn():
    expected = errors()
    assert is_compiled()
    seen = run_python(FIRST_FIT)
    assert seen["compiled_before"] and seen["errors"] == expected
    assert not (seen["numba"] or seen["sklearn"] or seen["warnings"] or seen["reason"])
    assert seen["kernel"].startswith("simd") and seen["cpu"].startswith(platform.machine())


# With no locator, numba finds no folder, as on a read-only disk.
NO_CACHE_FOLDER = """
from numba.core.caching import CacheImpl
CacheImpl._locator_classes = []
"""


def test_it_compiles_with_no_cache_folder_for_a_processor_with_no_wide_vectors(tmp_path):
    environment = {"NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": str(tmp_path)}
    seen = run_python(NO_CACHE_FOLDER + FIRST_FIT, **environment)
    assert seen["compiled_after"] and not seen["compiled_before"]
    assert not list(tmp_path.iterdir())
    assert seen["kernel"] == "simd for generic"
    assert seen["errors"] == pytest.approx(errors(), abs=1e-9)


BROKEN_COMPILER = """
from nmfcore.factorize.kernel import entry
entry.new_factor = None  # which numba cannot call
"""


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ("import os; os.environ['NUMBA_DISABLE_JIT'] = '1'", "NUMBA_DISABLE_JIT is set"),
        ("import sys; sys.modules['numba'] = None", "numba"),
        (BROKEN_COMPILER, "nopython"),
    ],
    ids=["switched off", "cannot import", "cannot compile"],
)
def test_without_the_kernel_sklearn_gives_the_same_models_and_one_warning(setup, cause, tmp_path):
    seen = run_python(setup + FIRST_FIT, NUMBA_CACHE_DIR=str(tmp_path))
    assert seen["errors"] == pytest.approx(errors(), abs=1e-9)
    assert seen["warnings"] == [seen["reason"]] and cause in seen["reason"]
    assert seen["kernel"] == "scikit-learn" and seen["compiled_after"]


def test_one_blas_thread_holds_a_blas_that_is_imported_later():
    code = """
from threadpoolctl import threadpool_info
from nmfcore.support.threads import one_blas_thread
with one_blas_thread():
    import scipy.linalg
    print([blas["num_threads"] for blas in threadpool_info()])
"""
    assert set(run_python(code, OPENBLAS_NUM_THREADS="2")) <= {1}


@pytest.fixture
def restart(tmp_path, monkeypatch):
    """Makes a small kernel anew, as a new process would. It adds what `other.py` says."""
    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path))
    source = tmp_path / "adding.py"
    source.write_text("def add(x):\n    return x + STEP\n")
    other = tmp_path / "other.py"
    other.write_text("1")

    def new_kernel():
        names = runpy.run_path(source, {"STEP": int(other.read_text())}, __name__)
        add = names["add"]
        add.__globals__.update(names)
        return cached_kernel(add, [other])

    return new_kernel


def cache_files(folder):
    return [path for path in folder.glob("*/*") if path.is_file()]


def flip_a_bit(content):
    middle = len(content) // 2
    return content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :]


@pytest.mark.parametrize("damage", [lambda _: b"", lambda content: content[:-9], flip_a_bit])
def test_damaged_code_is_compiled_again_and_replaced(restart, tmp_path, damage):
    restart()(1)
    (path,) = cache_files(tmp_path)
    path.write_bytes(damage(path.read_bytes()))
    kernel = restart()
    assert not is_ready(kernel)
    assert kernel(1) == 2 and not kernel.stats.cache_hits
    kernel = restart()
    assert is_ready(kernel)
    assert kernel(1) == 2 and kernel.stats.cache_hits


def test_a_full_disk_costs_only_the_cache(restart, tmp_path, monkeypatch):
    def write_to_a_full_disk(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", write_to_a_full_disk)
    assert restart()(1) == 2
    assert cache_files(tmp_path) == []


def test_a_change_to_another_source_replaces_the_code(restart, tmp_path):
    assert restart()(1) == 2
    (tmp_path / "other.py").write_text("5")
    assert restart()(1) == 6
    assert len(cache_files(tmp_path)) == 1
