#pragma once

#include <string>
#include <vector>

#include "bake/bake.h"
#include "io/grid_description.h"

namespace sdfgrid {

/// The warning that a GPU failed for this cause.
std::string cpu_took_over(const std::string& cause);

/// Signs that a grid, though right, is not what the user meant. Each is one line, with a cause and a remedy.
std::vector<std::string> warnings_about(const Bounds& mesh, const GridDescription& made, const BakeReport& bake);

}  // namespace sdfgrid
