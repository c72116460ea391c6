#include <fmt/format.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <fstream>
#include <map>
#include <random>
#include <string>

#include "base/error.h"
#include "mesh/read_mesh.h"
#include "mesh/read_obj.h"

namespace sdfgrid {
namespace {

using namespace std::string_literals;

const std::string three_vertices = "v 0 0 0\nv 1.5 0 0\nv 0 0.3 -2\n";

class Obj : public testing::Test {
protected:
    void SetUp() override { std::filesystem::create_directories(folder); }
    void TearDown() override { std::filesystem::remove_all(folder); }

    std::filesystem::path write(const std::string& text, const std::string& name = "m.obj") const {
        std::ofstream(folder / name, std::ios::binary) << text;
        return folder / name;
    }

    Mesh read(const std::string& text, size_t block_size = default_block_size) const {
        return read_obj({MappedFile(write(text)), "m.obj", IndexKind::face}, block_size);
    }

    const std::filesystem::path folder = testing::TempDir() + fmt::format("sdfgrid-obj-{}", getpid());
};

template <class Action>
void expect_refusal(const Action& action, const std::string& expected) {
    try {
        action();
        ADD_FAILURE() << "accepted, but expected: " << expected;
    } catch (const Error& error) {
        EXPECT_EQ(error.fault(), Fault::input);
        EXPECT_PRED_FORMAT2(testing::IsSubstring, expected, error.what());
    }
}

void expect_same(const Mesh& actual, const Mesh& expected) {
    EXPECT_EQ(actual.x, expected.x);
    EXPECT_EQ(actual.y, expected.y);
    EXPECT_EQ(actual.z, expected.z);
    EXPECT_EQ(actual.corners, expected.corners);
}

void expect_same(const Labels& actual, const Labels& expected) {
    EXPECT_EQ(actual.of_triangle, expected.of_triangle);
    EXPECT_EQ(actual.names, expected.names);
}

TEST_F(Obj, EverySpellingOfATriangleGivesTheSameMesh) {
    const Mesh expected{{0, 1.5, 0}, {0, 0, 0.3}, {0, 0, -2}, {0, 1, 2}};
    for (const std::string& text : {
             three_vertices + "f 1 2 3",
             "\xEF\xBB\xBF" + three_vertices + "\xEF\xBB\xBF" + "f 1 2 3\n\x1A",
             "# c\rv 0 0 0\rv 1.5 0 0\r\nv 0 0.3 -2\n\rf 1 2 3\r"s,
             " \tv\t0  0 0 \n\nV 1.5 0 0\nv 0 0.3 -2\t\nfo\t1  2 3 \n"s,
             "v -0 +0. .0\nv 15e-1 0 1e-999\nv 0 3E-001 -.2e+01\nf +1 0000000000002 3\n"s,
             "v 0 0 0\nv 1,500 0 0\nv 0 0,3 -2,0\nf 1 2 3\n"s,
             "v 0 0 0 1\nv 1.5 0 0 0.5\nv 0 0.3 -2 1 0.5 0\nf 1 2 3\n"s,
             "v 0 \\\n0 0\nv 1.5\\ \r\n 0 \\\n\\\n0\nv 0 0.3 -2\nf \\\n1 2 3\\"s,
             "# C:\\models\\\nv 0 0 0\nmtllib C:\\models\\\nv 1.5 0 0\nv 0 0.3 -2\nl 1 \\\n2\nf 1 2 3\n"s,
             three_vertices + "f 1 2 3 # 1 2\n#f 3 2 1\n",
             three_vertices + "f 1 2 3#x\n",
             three_vertices + "f -3 -2 -1\n",
             "f 1 2 3\n" + three_vertices,
             three_vertices + "vt 0 0\nvn 0 0 1\nf 1/1/1 2//-1 3/1\n",
             three_vertices + "f 1// 2/2/ 3/\n",
             three_vertices + "o \xC3\xA9\ng a f b\nusemtl m\ns off\nl 1 2 3\np 1\nf 1 2\nvendor 1\nf 1 2 3\n",
         }) {
        SCOPED_TRACE(text);
        expect_same(read(text), expected);
        expect_same(read(text, 1), expected);
    }
}

TEST_F(Obj, FaultsNameTheirLineAndCause) {
    const std::pair<std::string, std::string> cases[] = {
        {"f 1 2 4\n", "vertex index 4 is out of range: the file has 3 vertices"},
        {"f 0 1 2\n", "vertex index 0 is out of range: OBJ counts from 1"},
        {"f -1 -2 -4\nv 1 1 1\n", "vertex index -4 is out of range: 3 vertices come before it"},
        {"f 1 2 4294967299\n", "vertex index '4294967299' is out of range"},
        {"f 1 2 -4294967297/1\n", "vertex index '-4294967297' is out of range"},
        {"f 1 2 3.5\n", "'3.5' in a face is not a vertex index"},
        {"f 1 2 3/1/1/1\n", "'3/1/1/1' in a face is not a vertex index"},
        {"f 1 2 /3\n", "'/3' in a face is not a vertex index"},
        {"f 1 2 3f 1 2 3\n", "'3f' in a face is not a vertex index"},
        {"f 1 2 3\0 1\n"s, "'3\\x00' in a face is not a vertex index"},
        {"f 1\n", "a face needs three corners"},
        {"f 1 2", "the file ends within a face"},
        {"v 1 2\n", "a vertex needs three coordinates"},
        {"v 1 2 3x\n", "'3x' in a vertex is not a number"},
        {"v 1 2 1,234.5\n", "'1,234.5' in a vertex is not a number"},
        {"v 1 2 3 v 4 5 6\n", "'v' in a vertex is not a number"},
        {"v 1 2 1,234\nf 1 2 3\n", "'1,234' is ambiguous"},
        {"v 1 nan 3\nf 1 2 4\n", "vertex 4, which a face uses, is not finite"},
        {"v -inf 2 3\nf 1 2 4\n", "vertex 4, which a face uses, is not finite"},
        {"v 1 2 1e999\nf 1 2 4\n", "vertex 4, which a face uses, is not finite"},
        {"v 1 2 -1.#IND00\nf 1 2 4\n", "vertex 4, which a face uses, is not finite"},
        {"v1 2 3\n", "'v1' does not start an OBJ statement"},
        {"v\xC2\xA0"s + "1 2 3\n", "'v\\xc2\\xa01' does not start an OBJ statement"},
        {"4 5\n", "'4' does not start an OBJ statement"},
        {"\0\0v 1 2 3\n"s, "'\\x00\\x00v' does not start an OBJ statement"},
        {"surf 0 1 0 1 1 2 3\n", "'surf' is not supported"},
    };
    for (const auto& fault : cases) {
        for (const size_t block_size : {size_t{1}, default_block_size}) {
            expect_refusal([&] { read(three_vertices + fault.first, block_size); }, "m.obj:4: " + fault.second);
        }
    }
}

TEST_F(Obj, FilesWithoutAMeshAreRefused) {
    expect_refusal([&] { read_mesh(folder / "absent.obj"); }, "absent.obj: cannot read: No such file");
    expect_refusal([&] { read_mesh(folder); }, "cannot read: Is a directory");
    expect_refusal([&] { read_mesh(write("")); }, "m.obj: the file is empty");
    expect_refusal([&] { read_mesh(write(three_vertices)); }, "m.obj: no faces");
    expect_refusal([&] { read_mesh(write("<html>\n<p>Moved</p>\n")); }, "this is a web page");
    expect_refusal([&] { read_mesh(write("Moved for good\n")); }, "this is not a mesh");
    expect_refusal([&] { read_mesh(write("version https://git-lfs.github.com/spec/v1\n")); }, "Git LFS pointer");
    expect_refusal([&] { read_mesh(write("\xFF\xFEv\0 \0"s)); }, "UTF-16");
    expect_refusal([&] { read_mesh(write(three_vertices + "f 1 2 3\n", "m.txt")); }, "unknown mesh format");
}

TEST_F(Obj, ExtensionMayBeInAnyCase) {
    EXPECT_EQ(read_mesh(write(three_vertices + "f 1 2 3\n", "m.ObJ")).triangle_count(), 1);
}

TEST_F(Obj, UnusedVerticesNeedNotBeFinite) {
    const Bounds box = bounds_of(read("v nan inf 1.#QNAN\n" + three_vertices + "f 2 3 4\n"));
    EXPECT_TRUE(box.min == (Vec3d{0, 0, -2}));
    EXPECT_TRUE(box.max == (Vec3d{1.5, 0.3, 0}));
}

/// A random mesh, and a text for it that mixes every kind of line.
struct RandomObj {
    explicit RandomObj(unsigned seed) : random(seed) {
        for (int i = 0; i < 60; ++i) {
            if (i < 3 || pick(2) == 0) {
                add_vertex();
            } else {
                add_face();
            }
            if (pick(4) == 0) text += " # v 1 2 3 \\";
            end_line();
        }
    }

    int pick(int count) { return static_cast<int>(random() % count); }

    void end_line() {
        text += std::array{"\n", "\r\n", "\r"}[pick(3)];
        ++lines;
    }

    void add_field(const std::string& field) {
        if (pick(5) == 0) {
            text += " \\";
            end_line();
        } else {
            text += ' ';
        }
        text += field;
    }

    void add_vertex() {
        text += 'v';
        for (std::vector<double>* axis : {&mesh.x, &mesh.y, &mesh.z}) {
            const double value = std::ldexp(std::uniform_real_distribution(-1.0, 1.0)(random), pick(60) - 30);
            axis->push_back(value);
            add_field(pick(2) == 0 ? fmt::format("{}", value) : fmt::format("{:+.20e}", value));
        }
    }

    void add_face() {
        text += 'f';
        for (int corner = 0; corner < 3; ++corner) {
            const int vertex = pick(mesh.vertex_count());
            mesh.corners.push_back(vertex);
            add_field(std::to_string(pick(2) == 0 ? vertex + 1 : vertex - mesh.vertex_count()));
            text += std::array{"", "/7", "//8", "/7/8"}[pick(4)];
        }
    }

    std::mt19937 random;
    Mesh mesh;
    std::string text;
    int lines = 0;
};

TEST_F(Obj, AnyBlockSizeGivesTheExactMeshAndTheSameLineNumbers) {
    for (unsigned seed = 0; seed < 10; ++seed) {
        const RandomObj obj(seed);
        for (size_t block_size = 1; block_size < 200; block_size += 7) {
            SCOPED_TRACE(fmt::format("seed {}, blocks of {}", seed, block_size));
            expect_same(read(obj.text, block_size), obj.mesh);
            expect_refusal([&] { read(obj.text + "v 1\n" + obj.text + "v 2\n", block_size); },
                           fmt::format("m.obj:{}: ", obj.lines + 1));
        }
    }
}

TEST_F(Obj, PolygonsGiveConsecutiveTrianglesInFileOrder) {
    const Mesh mesh = read("v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\nv 2 -1 0\nf 1 5 3 4\nf 1 2 3 4\nf 3 2 1\n", 1);
    // A convex quad as a fan, a dart cut from its notch, and a triangle.
    EXPECT_EQ(mesh.corners, (std::vector<int32_t>{0, 4, 2, 0, 2, 3, 3, 0, 1, 1, 2, 3, 2, 1, 0}));
}

TEST_F(Obj, LabelsAreNumberedByTheirFirstTriangle) {
    const MappedFile file(
        write(three_vertices +
              "f 1 2 3\ng unused\ng left wheel # front\nusemtl Material #25\nf 1 2 3 1\n"
              "o \\\ncar\nusemtl Material #26\nf 1 2 3\ng\nf 1 2 3\ng  left wheel\r\nf 1 2 3\no last"));
    const std::pair<IndexKind, Labels> cases[] = {
        {IndexKind::face, {}},
        {IndexKind::group, {{0, 1, 1, 1, 0, 1}, {"", "left wheel"}}},
        {IndexKind::object, {{0, 0, 0, 1, 1, 1}, {"", "car"}}},
        {IndexKind::material, {{0, 1, 1, 2, 2, 2}, {"", "Material #25", "Material #26"}}},
    };
    for (const auto& [kind, expected] : cases) {
        for (const size_t block_size : {size_t{1}, default_block_size}) {
            expect_same(read_obj({file, "m.obj", kind}, block_size).labels, expected);
        }
    }
}

TEST_F(Obj, OtherFormatsHaveSolidsAsObjectsOrOneLabel) {
    const std::string facet = "facet\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\n";
    const auto solid = [&](const std::string& name) { return "solid " + name + "\n" + facet + "endsolid\n"; };
    const auto stl = write(solid("Lid A") + solid("") + solid("Lid A"), "m.stl");
    expect_same(read_mesh(stl, IndexKind::object).labels, {{0, 1, 0}, {"Lid A", ""}});
    expect_same(read_mesh(stl, IndexKind::group).labels, {{0, 0, 0}, {""}});
    const auto off = write("OFF 3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n", "m.off");
    expect_same(read_mesh(off, IndexKind::material).labels, {{0}, {""}});
}

TEST(Samples, AreClosedAndWoundOutwards) {
    for (const char* name : {"knot.obj", "bracket.obj"}) {
        const Mesh mesh = read_mesh(std::filesystem::path(SDFGRID_DATA_DIR) / name);
        std::map<std::pair<int32_t, int32_t>, int> uses;
        double volume = 0;
        for (int32_t t = 0; t < mesh.triangle_count(); ++t) {
            for (int i = 0; i < 3; ++i) ++uses[{mesh.corners[3 * t + i], mesh.corners[3 * t + (i + 1) % 3]}];
            volume += dot(mesh.corner(t, 0), cross(mesh.corner(t, 1), mesh.corner(t, 2))) / 6;
        }
        EXPECT_GT(volume, 0) << name;
        for (const auto& [edge, count] : uses)
            ASSERT_TRUE(count == 1 && uses.contains({edge.second, edge.first})) << name;
    }
}

TEST_F(Obj, ABlockThatHoldsMoreOrLessThanWasCountedHasChanged) {
    const MappedFile file(write("v"));
    const std::array blocks{FileBlock{file.bytes(), {}}};
    for (const auto& [vertices, triangles] : {std::pair{4, 1}, {2, 1}, {3, 2}, {3, 0}}) {
        const auto parse = [vertices = vertices, triangles = triangles](const FileBlock&, MeshPart& part) {
            for (int i = 0; i < vertices; ++i) part.add_vertex({0, 0, 0}, {1});
            for (int i = 0; i < triangles; ++i) part.add_triangle(0, 1, 2);
        };
        expect_refusal(
            [&] {
                parse_blocks({file, "m.obj", IndexKind::face}, blocks, {.vertices = 3, .triangles = 1}, parse);
            },
            "changed while it was read");
    }
}

}  // namespace
}  // namespace sdfgrid
