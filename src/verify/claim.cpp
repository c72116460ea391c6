#include "verify/claim.h"

#include <fmt/format.h>

#include "base/error.h"
#include "mesh/read_mesh.h"
#include "mesh/transform_mesh.h"

namespace sdfgrid::verify {
namespace {

/// The promised accuracy, as a share of the diagonal of the box around grid and mesh.
constexpr double promised_error = 5e-7;

[[noreturn]] void refuse(Fault fault, const Request& request, std::string_view cause_and_advice) {
    throw Error(fault, fmt::format("{}: {}", request.grid.string(), cause_and_advice));
}

Grid placement_of(const Request& request, const StoredGrid& stored) {
    const StatedOptions& stated = request.stated;
    if (stored.has_placement) {
        if (!stated.origin && !stated.voxel_size) return stored.description.grid;
        refuse(Fault::usage, request, "it records where its samples lie; drop --origin and --voxel-size");
    }
    if (!stated.origin || !stated.voxel_size) {
        refuse(Fault::input, request, "it does not record where its samples lie; give --origin and --voxel-size");
    }
    return {*stated.origin, *stated.voxel_size, stored.description.grid.dims};
}

FieldOptions field_of(const Request& request, const StoredGrid& stored) {
    const StatedOptions& stated = request.stated;
    FieldOptions field = stored.description.field;
    if (!stored.records_options) {
        field.is_signed = !stated.is_unsigned;
        field.invert = stated.invert;
        field.offset = stated.offset.value_or(0);
        field.band = stated.band.value_or(field.band);
    } else if (stated.is_unsigned || stated.invert || stated.offset || stated.band || stated.normalize ||
               stated.scale) {
        refuse(Fault::usage, request,
               "it records how it was made; drop --unsigned, --invert, --offset, --band, --normalize and --scale");
    }
    return field;
}

Mesh placed_mesh(const Request& request, const StoredGrid& stored) {
    Mesh mesh = read_mesh(request.mesh, stored.description.field.index_by);
    const StatedOptions& stated = request.stated;
    transform_mesh(stored.records_options ? stored.description.transform
                                          : transform_for(bounds_of(mesh), stated.normalize, stated.scale.value_or(1)),
                   mesh);
    return mesh;
}

/// A band that lacks a part of the mesh stores nothing there, so its own box would hide the gap.
Box box_reaching(const Bounds& mesh, const Grid& grid) {
    const Vec3d room = (Vec3i{max_axis_samples, max_axis_samples, max_axis_samples} - grid.dims).as<double>() / 2.0;
    const Vec3d dims = grid.dims.as<double>();
    const Vec3d begin = upper(lower(mesh.min / grid.voxel_size, {0, 0, 0}), room * -1.0);
    const Vec3d end = lower(upper(mesh.max / grid.voxel_size + 1.0, dims), dims + room);
    return {begin.as<int32_t>(), end.as<int32_t>()};
}

}  // namespace

Claim read_claim(const Request& request, const StoredGrid& stored) {
    const Grid grid = placement_of(request, stored);
    const FieldOptions field = field_of(request, stored);
    Claim claim{ReferenceMesh(placed_mesh(request, stored), grid.origin, field.is_signed), grid, field};
    const Bounds& bounds = claim.mesh.bounds();
    claim.box = stored.is_unbounded && field.band > 0 ? box_reaching(bounds, grid) : grid.box();
    claim.diagonal =
        length(upper(bounds.max, claim.point(claim.box.end - 1)) - lower(bounds.min, claim.point(claim.box.begin)));
    if (!std::isfinite(static_cast<float>(claim.diagonal))) {
        refuse(Fault::input, request,
               "it and the mesh span more than a 32-bit distance can hold; check the mesh's units");
    }
    claim.error = std::max(promised_error * claim.diagonal, request.tolerance);
    if (field.band > 0) claim.limit = field.band * largest(grid.voxel_size);
    if (request.tolerance >= claim.limit) {
        refuse(Fault::usage, request,
               fmt::format("--tolerance would forgive all of its band; give less than {:g}", claim.limit));
    }
    claim.is_from_bake = stored.records_options;
    return claim;
}

}  // namespace sdfgrid::verify
