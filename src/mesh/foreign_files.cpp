#include "mesh/foreign_files.h"

#include <algorithm>

#include "base/text.h"

namespace sdfgrid {
namespace {

struct Description {
    std::string_view keys;  ///< Separated by |.
    std::string_view text;
};

constexpr std::string_view compressed = "compressed files and archives are not supported; unpack it first";

constexpr Description extensions[] = {
    {".gz|.bz2|.xz|.zst|.zip|.7z|.rar|.tar|.tgz", compressed},
    {".step|.stp|.iges|.igs|.brep|.sat|.x_t|.3dm|.sldprt|.fcstd|.f3d|.scad|.dwg|.dxf|.ifc",
     "CAD formats are not supported; export a mesh as STL or OBJ"},
    {".xyz|.pts|.ptx|.pcd|.las|.laz|.e57", "point clouds are not supported, as they have no surface; mesh it first"},
    {".blend|.max|.ma|.mb|.c4d|.skp|.ztl|.hip",
     "a modelling program's own files are not supported; export OBJ or glTF"},
    {".3ds|.3mf|.amf|.usd|.usda|.usdc|.usdz|.abc|.wrl|.x3d|.lwo|.vtk|.vtp|.vtu|.msh|.mesh",
     "this mesh format is not supported; convert it to OBJ, STL, PLY or glTF"},
    {".drc", "Draco compression is not supported; decode it to OBJ or PLY"},
    {".mtl", "this holds only materials; give the .obj file that goes with it"},
};

constexpr Description signatures[] = {
    {"version https://git-lfs", "this is a Git LFS pointer, not a mesh; run 'git lfs pull'"},
    {"\x1F\x8B|PK\x03\x04|BZh|\xFD\x37zXZ|\x28\xB5\x2F\xFD|7z\xBC\xAF|Rar!", compressed},
    {"\xFF\xFE|\xFE\xFF", "the text is UTF-16 or UTF-32; save it as UTF-8"},
    {"<!DOCTYPE html|<!DOCTYPE HTML|<!doctype html|<html|<HTML", "this is a web page, not a mesh; download it again"},
};

template <size_t count, class Matches>
std::optional<std::string_view> look_up(const Description (&table)[count], const Matches& matches) {
    for (const Description& description : table) {
        if (std::ranges::any_of(split_at(description.keys, '|'), matches)) return description.text;
    }
    return std::nullopt;
}

}  // namespace

std::optional<std::string_view> describe_foreign_extension(std::string_view extension) {
    return look_up(extensions, [&](std::string_view key) { return key == extension; });
}

std::optional<std::string_view> describe_foreign_content(std::string_view bytes) {
    bytes.remove_prefix(std::min(bytes.find_first_not_of(" \t\r\n"), bytes.size()));
    return look_up(signatures, [&](std::string_view key) { return bytes.starts_with(key); });
}

}  // namespace sdfgrid
