#include "io/nvdb_writer.h"

#include <fmt/format.h>

#include <cmath>

#include "base/error.h"
#include "io/nvdb/write_segment.h"
#include "io/nvdb/write_tree.h"

namespace sdfgrid {
namespace {

/// For a whole field. Every value is spooled as it is, and the distances are in the file before their spool goes.
double least_disk_bytes(const GridDescription& description) {
    size_t sample_bytes = sizeof(float);
    for (const vdb::Layer& layer : vdb::layers_of(description.field)) {
        sample_bytes += layer.kind == vdb::LayerKind::vector ? sizeof(Vec3f) : sizeof(float);
    }
    return static_cast<double>(sample_bytes) * static_cast<double>(description.grid.count());
}

class NvdbWriter final : public GridWriter {
public:
    NvdbWriter(const File& file, const GridDescription& description)
        : file_(file), cutter_(description, file.name(), nvdb::spool_leaf) {
        if (description.field.band == 0) file.require_room(least_disk_bytes(description));
    }

    void write(const Chunk& chunk) override { cutter_.add(chunk); }

    void finish() override {
        int64_t offset = 0;
        cutter_.finish([&](const vdb::LayerTree& tree) {
            offset = nvdb::write_segment(tree, cutter_.description(), cutter_.space(), file_, offset);
        });
    }

private:
    const File& file_;
    vdb::LeafCutter cutter_;
};

}  // namespace

std::unique_ptr<GridWriter> make_nvdb_writer(const std::filesystem::path& path, const GridDescription& description,
                                             FileSet& files) {
    // A grid also holds its transform, and the inverse, in floats.
    for (int axis = 0; axis < 3; ++axis) {
        const double voxel = description.grid.voxel_size[axis];
        if (std::isnormal(static_cast<float>(voxel)) &&
            std::isfinite(static_cast<float>(description.grid.origin[axis])))
            continue;
        throw Error(
            Fault::usage,
            fmt::format(
                "{}: NanoVDB's 32-bit transform cannot hold voxels of {:g} at {:g}; use other units, or write .raw",
                path.string(), voxel, description.grid.origin[axis]));
    }
    return std::make_unique<NvdbWriter>(files.add(path), description);
}

}  // namespace sdfgrid
