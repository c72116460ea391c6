"""STL, PLY and OFF files, in the forms that programs write, give exactly their triangles."""

import numpy as np
import pytest
from mesh_files import PLY_FORMATS, PLY_TYPES, binary_stl, fans, off, plain_ply, ply, text_stl, triangles_read

POINTS = [(1, 2, 3), (9, 2, 3), (9, 7, 3), (1, 7, 3), (4, 5, 20)]
FACES = [(0, 1, 4), (3, 2, 1, 0), (1, 2, 4), (2, 3, 4), (3, 0, 4)]
TRIANGLES = fans(POINTS, FACES)
STL, OFF, TEXT_PLY = text_stl(POINTS, FACES), off(POINTS, FACES), plain_ply("ascii", POINTS, FACES)
BINARY_STL, BINARY_PLY = binary_stl(POINTS, FACES), plain_ply("binary_little_endian", POINTS, FACES)

SPELLINGS = {
    "says-solid.stl": binary_stl(POINTS, FACES, b"solid part"),
    "says-gzip.stl": binary_stl(POINTS, FACES, b"\x1f\x8b"),
    "padded.STL": binary_stl(POINTS, FACES, b"solid") + bytes(150),
    "upper.stl": STL.upper(),
    "split-words.stl": STL.replace(b"end", b"end "),
    "facet-a-line.stl": STL.replace(b"loop\n", b"loop ").replace(b"\nvertex", b" vertex"),
    "odd-normals.stl": STL.replace(b"0 0 0", b"-1.#IND nan -nan(ind)", 1).replace(b" normal 0 0 0", b""),
    "zeros-in-name.stl": STL.replace(b"part", b"part" + bytes(70)),
    "two-solids.stl": text_stl(POINTS, FACES[:2]) + text_stl(POINTS, [], "") + text_stl(POINTS, FACES[2:]),
    "remarks.ply": TEXT_PLY.replace(b"1.0\n", b"1.0\nMade by a tool\ncomment end_header\nobj_info a\n"),
    "name-first.ply": BINARY_PLY.replace(b"float y", b"y float"),
    "padded.ply": BINARY_PLY + bytes(9) + b"\n",
    "run-in.off": OFF.replace(b"OFF\n", b"OFF"),
    "one-line.off": OFF.replace(b"OFF\n5 5 0", b"OFF 5 5"),
    "no-keyword.off": OFF.removeprefix(b"OFF\n"),
    "comments.off": b"# 1 2 3\n" + OFF.replace(b"\n", b" # 4\n\n"),
    "further-values.off": b"STCNOFF\n5 5 0\n" + OFF.split(b"\n", 2)[2].replace(b"\n", b" 0.5 0 1 255\n"),
    "loose-edges.off": off(POINTS, [(0, 1), *FACES, (2,)]),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_spellings(sdfgrid, name):
    assert triangles_read(sdfgrid, name, SPELLINGS[name]) == TRIANGLES


@pytest.mark.parametrize("name, text", [("m.stl", STL), ("m.ply", TEXT_PLY), ("m.off", OFF)], ids=["stl", "ply", "off"])
def test_text_as_editors_save_it(sdfgrid, name, text):
    for saved in [
        b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n") + b"\x1a",
        text.replace(b"\n", b"\r"),
        text.replace(b" ", b"\t ").replace(b"\n", b" \n\n "),
        text.replace(b" 20", b" +0,2E+02").rstrip(),
    ]:
        assert triangles_read(sdfgrid, name, saved) == TRIANGLES


@pytest.mark.parametrize("form", PLY_FORMATS)
def test_ply_of_every_type_among_other_data(sdfgrid, form):
    for kind in PLY_TYPES:
        points = POINTS if kind.startswith("u") else [(x - 50, y, z) for x, y, z in POINTS]
        vertex = [f"{kind} z", "list uchar short links", f"{kind} x", "double w", f"{kind} y"]
        face = ["uchar flags", f"list {kind} {kind} vertex_index", "list int float texcoord"]
        content = ply(
            form,
            ("camera", ["float x", "list uchar int vertex_indices"], [(1, [0, 1, 2])]),
            ("face", face, [(3, corners, [0.5] * 6) for corners in FACES]),
            ("vertex", vertex, [(z, [7] * (y % 3), x, 0.5, y) for x, y, z in points]),
            ("edge", ["int vertex1", "int vertex2"], [(0, 1)]),
        )
        assert triangles_read(sdfgrid, "m.ply", content) == fans(points, FACES), kind


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_binary_ply_whose_data_start_with_a_line_feed(sdfgrid, line_end):
    points = [(float(np.frombuffer(b"\n\0\x80\x3f", "<f4")[0]), 2, 3), *POINTS[1:]]
    content = plain_ply("binary_little_endian", points, FACES, line_end=line_end)
    assert triangles_read(sdfgrid, "m.ply", content) == fans(points, FACES)


@pytest.mark.parametrize("form", PLY_FORMATS)
def test_ply_strips_alternate_restart_and_drop_their_joints(sdfgrid, form):
    strips = ("tristrips", ["list int int vertex_indices"], [([0, 1, 3, 2, -1, 0, 1, 4, 4, 2, 2, 3, 4, -1],)])
    content = ply(form, ("vertex", ["float x", "float y", "float z"], POINTS), strips)
    assert triangles_read(sdfgrid, "m.ply", content) == fans(POINTS, [(0, 1, 3), (3, 1, 2), (0, 1, 4), (3, 2, 4)])


def flagged_ply(points, faces):
    face = ("face", ["short a", "list uchar uint vertex_indices", "uchar b"], [(3, face, 3) for face in faces])
    return ply("binary_big_endian", ("vertex", ["double x", "double y", "double z"], points), face)


WRITERS = {
    "binary.stl": binary_stl,
    "text.stl": text_stl,
    "text.ply": lambda *mesh: plain_ply("ascii", *mesh),
    "binary.ply": lambda *mesh: plain_ply("binary_little_endian", *mesh),
    "flagged.ply": flagged_ply,
    "text.off": off,
}


@pytest.mark.parametrize("name", WRITERS)
def test_file_of_many_blocks(sdfgrid, name):
    random = np.random.default_rng(1)
    points = random.normal(size=(6000, 3)).astype("f4").tolist() + POINTS
    faces = random.integers(6000, size=(12000, 3)).tolist()
    faces[7000::50] = [[6003, 6002, 6001, 6000]] * 100
    assert triangles_read(sdfgrid, name, WRITERS[name](points, faces)) == fans(points, faces)


@pytest.mark.parametrize("name", [name for name in WRITERS if name != "binary.stl"])
def test_concave_polygon_stays_inside_its_outline(sdfgrid, name):
    dart = [(0, 0, 0), (2, 1, 0), (4, 0, 0), (2, 3, 0)]
    a, b, c = np.array(triangles_read(sdfgrid, name, WRITERS[name](dart, [(0, 1, 2, 3)]))).transpose(1, 0, 2)
    assert np.cross(b - a, c - a).tolist() == [[0, 0, 4]] * 2
