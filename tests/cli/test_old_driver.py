"""The real CUDA runtime meets a driver that is too old for it. No GPU is needed."""

import os
import subprocess

import pytest
from batch_runs import batch, grids, numbered, write_boxes

CAUSE = "the NVIDIA driver is older than this build needs"
DRIVER = 'extern "C" int cuDriverGetVersion(int* version) { *version = 9000; return 0; }'
# Work enough for one thread that the automatic choice falls on the GPU.
LARGE = ["--threads", 1, "--no-index", "--unsigned", "--exhaustive", "-n", 136]


@pytest.fixture
def old_driver(sdfgrid, tmp_path_factory):
    if "without CUDA" in sdfgrid.run("devices").stdout:
        pytest.skip("this build has no CUDA")
    folder = tmp_path_factory.mktemp("driver")
    command = [os.environ.get("CXX", "c++"), "-shared", "-fPIC", "-xc++", "-", "-o", folder / "libcuda.so.1"]
    subprocess.run(command, input=DRIVER, text=True, check=True)
    return {**os.environ, "LD_LIBRARY_PATH": f"{folder}:{os.environ.get('LD_LIBRARY_PATH', '')}"}


def test_a_named_gpu_fails_with_the_cause(sdfgrid, old_driver):
    assert CAUSE in sdfgrid.refusal(4, "box.obj", "--device", "cuda", "-o", "a.raw", env=old_driver)


def test_a_batch_goes_on_to_the_same_bytes_and_says_so_once(sdfgrid, old_driver):
    write_boxes(sdfgrid.folder / "in", numbered(12))
    batch(sdfgrid, "in", *LARGE, "--format", "raw", "--device", "cpu", "--out-dir", "expected")
    report = batch(sdfgrid, "in", *LARGE, "--format", "raw", "--device", "auto", env=old_driver)
    warnings = [warning for line in report.values() for warning in line["warnings"]]
    assert len(warnings) == 1 and CAUSE in warnings[0] and "the CPU took over" in warnings[0]
    assert grids(sdfgrid.folder / "out") == grids(sdfgrid.folder / "expected")
