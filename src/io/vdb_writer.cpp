#include "io/vdb_writer.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "io/description_json.h"
#include "io/half.h"
#include "io/vdb/grid_assembly.h"

namespace sdfgrid {
namespace {

using vdb::LayerKind;

/// How OpenVDB is to transform each vector field: as a point, as a gradient, and not at all.
constexpr ForEachVectorField<const char*> vector_types{"contravariant absolute", "covariant", "invariant"};

/// In a band, Blosc takes 40 to 60% off the indices. It takes only 7% off the distances, for up to a tenth more
/// processor time over a whole bake.
vdb::Storage storage_of(const vdb::Layer& layer, const FieldOptions& field) {
    return {.blosc = field.band == 0 || layer.kind == LayerKind::index,
            .half = field.half && layer.kind == LayerKind::distance};
}

template <class T>
void set_values(vdb::GridHeader& header, const char* value_type, const T& background, const T& inside) {
    const auto bytes_of = [](const T& value) {
        const auto bytes = std::as_bytes(std::span(&value, 1));
        return std::vector(bytes.begin(), bytes.end());
    };
    header.value_type = value_type;
    header.background = bytes_of(background);
    header.inside = bytes_of(inside);
}

/// For a whole field, whose values may compress to next to nothing. A leaf still takes two masks, a size and Blosc's
/// header, in the spool of each layer and then, for the distances, in the file too.
double least_disk_bytes(const GridDescription& description) {
    constexpr size_t blosc_header = 16, leaf_bytes = 2 * sizeof(vdb::LeafMask) + sizeof(int64_t) + blosc_header;
    const size_t copies = vdb::layers_of(description.field).size() + 1;
    return static_cast<double>(copies * leaf_bytes) * static_cast<double>(description.grid.count()) / block_samples;
}

class VdbWriter final : public GridWriter {
public:
    VdbWriter(const File& file, const GridDescription& description)
        : file_(file), cutter_(description, file.name(), std::bind_front(&VdbWriter::put_leaf, this)) {
        if (description.field.band > 0) background(0);  // Refuses a band that is too wide for halves, before any work.
        if (description.field.band == 0) file.require_room(least_disk_bytes(description));
    }

    void write(const Chunk& chunk) override { cutter_.add(chunk); }

    void finish() override {
        Digest digest;
        // The header is written twice: first to learn its size, then with the digest of all that follows it.
        int64_t offset = write_file_header(digest);
        cutter_.finish([&](const vdb::LayerTree& tree) {
            offset = vdb::assemble_grid(header_of(tree), tree, file_, offset, digest);
        });
        write_file_header(digest);
    }

private:
    const FieldOptions& field() const { return cutter_.description().field; }

    void put_leaf(const vdb::Layer& layer, const vdb::LeafMasks& masks, std::span<const std::byte> values,
                  vdb::Encoder& encoder) const {
        const vdb::Storage storage = storage_of(layer, field());
        std::array<uint16_t, block_samples> halves;
        if (storage.half) {
            const std::span floats(reinterpret_cast<const float*>(values.data()), values.size() / sizeof(float));
            const std::span rounded = std::span(halves).first(floats.size());
            round_to_half(floats, rounded, file_.name());
            values = std::as_bytes(rounded);
        }
        encoder.put(masks.active);
        encoder.put_node_values(masks.inside, values, storage);
    }

    /// It is rounded like the distances, so that none of them exceeds it.
    float background(float largest_distance) const {
        float value = vdb::distance_background(cutter_.description(), largest_distance);
        if (!field().half) return value;
        constexpr float largest_half = 65504;
        if (field().band == 0) value = std::clamp(value, -largest_half, largest_half);  // No sample holds it.
        uint16_t half = 0;
        round_to_half({&value, 1}, {&half, 1}, file_.name());
        return half_to_float(half);
    }

    vdb::GridHeader header_of(const vdb::LayerTree& tree) const {
        const GridDescription& description = cutter_.description();
        vdb::GridHeader header{.storage = storage_of(tree.layer, field()),
                               .space = cutter_.space(),
                               .voxel_size = description.grid.voxel_size};
        if (tree.layer.kind == LayerKind::distance) {
            const float outside = background(tree.largest_distance);
            set_values(header, "float", outside, -outside);
            header.metadata["class"] = std::string(vdb::is_level_set(description) ? "level set" : "unknown");
            header.metadata["sdfgrid"] = description_text(description);
        } else if (tree.layer.kind == LayerKind::index) {
            set_values(header, "int32", vdb::index_background, vdb::index_background);
        } else {
            set_values(header, "vec3s", Vec3f{}, Vec3f{});
            header.metadata["vector_type"] = std::string(vector_types[tree.layer.vector_field]);
        }
        return header;
    }

    /// Returns its size.
    int64_t write_file_header(const Digest& digest) const {
        vdb::Encoder header;
        header.put_file_header(digest.uuid(), static_cast<int32_t>(vdb::layers_of(field()).size()));
        file_.write_at(0, header.bytes());
        return header.size();
    }

    const File& file_;
    vdb::LeafCutter cutter_;
};

}  // namespace

std::unique_ptr<GridWriter> make_vdb_writer(const std::filesystem::path& path, const GridDescription& description,
                                            FileSet& files) {
    if (!vdb::is_usable_voxel(description.grid.voxel_size)) {
        throw Error(Fault::usage, fmt::format("{}: OpenVDB cannot work with voxels smaller than about 1.5e-5; scale "
                                              "the mesh up, use larger voxels, or write .raw",
                                              path.string()));
    }
    return std::make_unique<VdbWriter>(files.add(path), description);
}

}  // namespace sdfgrid
