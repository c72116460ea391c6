#include "mesh/mesh_input.h"

#include <fmt/format.h>

#include "base/error.h"
#include "mesh/text_fields.h"

namespace sdfgrid {

void MeshInput::fail(std::string_view cause) const { throw Error(Fault::input, fmt::format("{}: {}", name, cause)); }

void MeshInput::fail(FilePlace place, std::string_view cause) const {
    throw Error(Fault::input, fmt::format("{}:{}{}: {}", name, place.is_byte ? " byte " : "", place.number, cause));
}

void MeshInput::fail(FilePlace place, std::string_view cause, std::string_view field) const {
    fail(place, fmt::format(fmt::runtime(cause), quote_field(field)));
}

}  // namespace sdfgrid
