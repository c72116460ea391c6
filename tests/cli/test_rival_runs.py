"""Two runs that write one output leave the whole set of one of them."""

import contextlib
import fcntl
import os
import signal
import subprocess

import pytest
from faults import WRITERS, Writer


def start(writer, *words, **options):
    return subprocess.Popen([writer.sdfgrid.program, *words, "--quiet"], cwd=writer.sdfgrid.folder, **options)


@pytest.mark.parametrize("kind", ["raw", "nrrd"])
@pytest.mark.parametrize("first_words", [[], ["--no-index"]], ids=["index", "no-index"])
def test_a_run_that_finishes_at_any_step_of_another(sdfgrid, shim, kind, first_words):
    writer = Writer(sdfgrid, WRITERS[kind])
    assert writer.run(*first_words).returncode == 0
    whole_sets = [writer.files(), writer.clean_run("third")]
    writer.old = {}
    for step in range(1, 200):
        writer.restore()
        with start(writer, *writer.words(), *first_words, env=shim(step=step, signal=signal.SIGSTOP)) as first:
            if os.waitid(os.P_PID, first.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT).si_code != os.CLD_STOPPED:
                assert step > 2, "the run is never stopped"
                return
            with start(writer, *writer.words("third")) as second:
                # The second run either ends or waits its turn. Going on too soon can only hide a fault.
                with contextlib.suppress(subprocess.TimeoutExpired):
                    second.wait(timeout=0.3)
                first.send_signal(signal.SIGCONT)
        assert (first.returncode, second.returncode) == (0, 0)
        assert writer.files() in whole_sets, f"step {step}"
    pytest.fail("no run comes to its end")


def test_a_lock_of_the_user_on_the_folder_holds_nothing_up(sdfgrid):
    folder = os.open(sdfgrid.folder, os.O_RDONLY)
    fcntl.flock(folder, fcntl.LOCK_EX)
    fcntl.lockf(folder, fcntl.LOCK_SH)
    assert sdfgrid.bake("box.obj", "-n", 8, "-o", "a.raw").returncode == 0
    os.close(folder)
