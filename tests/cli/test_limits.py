"""Input past a stated limit is refused for that reason, also when little memory may be mapped."""

import json
import os
import resource
import struct

import numpy as np
import pytest
from mesh_files import off, ply
from scene_files import fbx

MOST_ELEMENTS, MOST_CORNERS = 500_000_000, 100_000
PLY = "ply\nformat binary_little_endian 1.0\nelement vertex {}\nproperty float x\nproperty float y\nproperty float z\n"
PLY += "element face {}\nproperty list uint uchar vertex_indices\nend_header\n"
HEADERS = {
    "a.stl": bytes(80) + struct.pack("<I", MOST_ELEMENTS // 3 + 1),
    "vertices.ply": PLY.format(MOST_ELEMENTS + 1, 1).encode(),
    "faces.ply": PLY.format(3, MOST_ELEMENTS + 1).encode(),
    "a.off": f"OFF\n3 {MOST_ELEMENTS + 1} 0\n".encode() + b"0 0 0\n" * 400_000,
}


def capped(size=1 << 30):
    """Options that run the program as `ulimit -v` would."""
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_AS, (size, size))}


def refusal_of_sparse_file(sdfgrid, name, start, size, **options):
    path = sdfgrid.folder / name
    path.write_bytes(start)
    os.truncate(path, size)
    done = sdfgrid.bake(name, "-o", "a.raw", **options)
    path.unlink()
    assert done.returncode == 3, done.stderr
    return done.stderr


@pytest.mark.parametrize("name", HEADERS)
def test_a_header_past_the_limit_is_refused_without_mapping_the_file(sdfgrid, name):
    message = refusal_of_sparse_file(sdfgrid, name, HEADERS[name], 10 << 30, **capped())
    assert f"{name}: it passes the limit of {MOST_ELEMENTS}" in message


def test_counting_stops_at_the_limit(sdfgrid):
    start = PLY.format(1, 2).encode() + bytes(12) + struct.pack("<I", MOST_ELEMENTS + 3)
    # The second face is missing, which counting on would find.
    assert "passes the limit" in refusal_of_sparse_file(sdfgrid, "a.ply", start, len(start) + MOST_ELEMENTS + 3)


@pytest.mark.parametrize("name", ["a.obj", "a.off", "a.ply", "a.stl", "a.fbx"])
def test_corners_of_a_face(sdfgrid, name):
    def info(count):
        points, face = np.array([[0, 0, 0], [1, 0, 0], [0, 1, 0]]), [0, 1] + [2] * (count - 2)
        vertices = ("vertex", ["float x", "float y", "float z"], points)
        content = {
            "a.obj": lambda: b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2" + b" 3" * (count - 2) + b"\n",
            "a.off": lambda: off(points, [face]),
            "a.ply": lambda: ply("binary_big_endian", vertices, ("face", ["list int int vertex_indices"], [[face]])),
            "a.stl": lambda: (
                b"solid\nfacet normal 0 0 1\nouter loop\n%bendloop\nendfacet\nendsolid\n"
                % (b"vertex 0 0 0\nvertex 1 0 0\n" + b"vertex 0 1 0\n" * (count - 2))
            ),
            "a.fbx": lambda: fbx(points=points, faces=[face]),
        }[name]()
        (sdfgrid.folder / name).write_bytes(content)
        return sdfgrid.run("info", name, "--json")

    assert json.loads(info(MOST_CORNERS).stdout)["triangles"] == MOST_CORNERS - 2
    refused = info(MOST_CORNERS + 1)
    assert refused.returncode == 3 and f"{MOST_CORNERS + 1} corners, and the limit is" in refused.stderr


@pytest.mark.parametrize("words", [["-n", 2**20 + 1], ["--dims", f"1,{2**20 + 1},1"], ["--voxel-size", 1e-6]])
def test_samples_along_an_axis(sdfgrid, words):
    assert str(2**20) in sdfgrid.refusal(2, "box.obj", *words, "-o", "a.raw", **capped())


@pytest.mark.parametrize("size", [256 << 20, 1 << 30])
def test_many_threads_leave_room_for_a_bake(sdfgrid, size):
    words = ["box.obj", "-n", 64, "--device", "cpu", "-o", "a.vdb", "-o", "a.npy"]
    sdfgrid.report(*words)
    expected = sdfgrid.files()
    done = sdfgrid.bake(*words, "--threads", 1000, **capped(size))
    assert done.returncode == 0, done.stderr
    assert sdfgrid.files() == expected


@pytest.mark.unsanitized("a sanitizer cannot start under a cap on memory")
def test_too_little_room_for_openvdb_names_the_limit(sdfgrid):
    """How much the program and the module need depends on the build, so the cap rises until both fit."""
    messages = []
    for megabytes in range(48, 400, 4):
        done = sdfgrid.bake("box.obj", "-n", 8, "--device", "cpu", "-o", "a.vdb", **capped(megabytes << 20))
        if done.returncode == 0:
            break
        assert done.returncode in (4, 127), done.stderr  # The second is the system's, if the program itself is too big.
        messages.append(done.stderr)
    assert done.returncode == 0 and any("raise ulimit -v" in message for message in messages)


@pytest.mark.unsanitized("TBB leaks what it made for a thread that does not start")
@pytest.mark.parametrize("most", [1, 2, 3])
def test_a_thread_that_does_not_start_costs_one_line_and_no_file(sdfgrid, shim, most):
    words = ["box.obj", "-n", 256, "--threads", 8, "--device", "cpu", "-o", "a.raw"]
    assert "Resource temporarily unavailable" in sdfgrid.refusal(4, *words, env=shim(threads=most, no_tmpfile=True))


def test_threads_follow_affinity_and_mapped_memory(sdfgrid):
    one_core = {"preexec_fn": lambda: os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])}
    for options in (one_core, capped(120 << 20)):
        assert json.loads(sdfgrid.run("devices", "--json", **options).stdout)["cpu"]["threads"] == 1
