"""A mesh that another program writes to while it is read is refused, and costs a batch nothing else."""

import os

import pytest
from batch_runs import batch, box, with_status, write_boxes
from mesh_files import binary_stl, off, plain_ply
from scene_files import fbx
from shapes import CORNERS, SIDES

FACES = [[corner - 1 for corner in side] for side in SIDES]
MESHES = {
    "cut.obj": box().encode(),
    "cut.stl": binary_stl(CORNERS, FACES),
    "cut.ply": plain_ply("binary_little_endian", CORNERS, FACES),
    "cut.off": off(CORNERS, FACES),
    "cut.fbx": fbx(),
}


@pytest.mark.parametrize("name", MESHES)
def test_a_mesh_that_is_cut_short(sdfgrid, shim, name):
    (sdfgrid.folder / name).write_bytes(MESHES[name])
    done = sdfgrid.bake(name, "-n", 8, "-o", "a.raw", env=shim(cut_input=True))
    assert done.returncode == 3 and f"{name}: the file changed while it was read" in done.stderr, done.stderr
    assert not (sdfgrid.folder / "a.raw").exists()


def test_a_mesh_that_is_edited_in_place(sdfgrid, shim):
    (sdfgrid.folder / "cut.obj").write_bytes(MESHES["cut.obj"])
    os.utime(sdfgrid.folder / "cut.obj", (0, 0))
    done = sdfgrid.bake("cut.obj", "-n", 8, "-o", "a.raw", env=shim(edit_input=True))
    assert done.returncode == 3 and "the file changed while it was read" in done.stderr, done.stderr


def test_a_batch_goes_on(sdfgrid, shim):
    write_boxes(sdfgrid.folder / "in", ["a.obj", "cut.obj", "z.obj"])
    report = batch(sdfgrid, "in", "--format", "raw", code=3, env=shim(cut_input=True))
    assert with_status("ok", report) == {"in/a.obj", "in/z.obj"}
    assert "the file changed while it was read" in report["in/cut.obj"]["error"]
