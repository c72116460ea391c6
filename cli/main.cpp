#include "base/error.h"
#include "command.h"
#include "process_setup.h"

namespace sdfgrid::cli {
namespace {

Program describe_program() {
    return {.name = "sdfgrid",
            .version = SDFGRID_VERSION,
            .summary = "Exact signed distance and closest-triangle grids from triangle meshes",
            .description =
                "Sample (i, j, k) of a grid lies at origin + (i, j, k) * voxel_size, in the axes and units of the "
                "mesh. It holds the distance to the nearest triangle, negative inside, and the index of that "
                "triangle, counted from 0 in file order. The same input and options give the same bytes on a CPU or "
                "a GPU. Each output file appears whole or not at all.",
            .examples =
                "  sdfgrid info mesh.obj\n"
                "  sdfgrid bake mesh.obj -n 64 -o mesh.vdb\n"
                "  sdfgrid verify mesh.vdb mesh.obj\n"
                "  sdfgrid preview mesh.vdb -o mesh.png\n"
                "  sdfgrid batch . --out-dir grids -n 64\n"
                "  sdfgrid compare mesh.vdb grids/mesh.vdb\n"
                "  sdfgrid bake --help",
            .exit_codes = {"Done", "compare or verify found a difference", "Wrong usage", "Bad input",
                           "An output, the device or memory failed"},
            .commands = {
                bake_command(),
                batch_command(),
                compare_command(),
                verify_command(),
                info_command(),
                preview_command(),
                devices_command(),
                completion_command(describe_program),
                manual_command(describe_program),
            }};
}

}  // namespace
}  // namespace sdfgrid::cli

int main(int argc, char** argv) {
    using namespace sdfgrid;
    cli::set_up_process();
    try {
        return cli::run_command_line(cli::describe_program(), argc, argv);
    } catch (const std::exception&) {
        const Error error = current_error();
        cli::report_fatal_error(error.what());
        return static_cast<int>(error.fault());
    }
}
