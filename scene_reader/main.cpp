// Reads a glTF, FBX or DAE scene for sdfgrid, and sends it the triangles. See mesh/scene_records.h.

#include <sys/prctl.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <vector>

#include "base/error.h"
#include "fbx.h"
#include "flatten.h"
#include "import.h"
#include "pipe.h"
#include "scene_limits.h"

namespace sdfgrid::scenes {
namespace {

void send_through_assimp(const std::string& format, IndexKind labels, const MappedFile& file,
                         const std::filesystem::path& folder) {
    size_t size = file.bytes().size();
    Source source;
    source.format = format;
    if (format == "gltf") prepare_gltf(file.bytes(), folder, source);
    if (format == "dae") prepare_dae(file.bytes(), source);
    for (const MappedFile& buffer : source.mapped) size += buffer.bytes().size();
    limit_resources(size, source.memory_for_copies);
    send_flattened(import_scene(source), labels);
    for (const MappedFile& buffer : source.mapped) buffer.require_unchanged();
}

[[noreturn]] void read_and_send(const std::string& format, IndexKind labels, const std::filesystem::path& path) {
    const MappedFile file(path);
    limit_resources(file.bytes().size());
    if (format == "fbx") {
        send_fbx(file.bytes(), labels);
    } else {
        send_through_assimp(format, labels, file, path.parent_path());
    }
    send_last(SceneRecord::end);
}

}  // namespace
}  // namespace sdfgrid::scenes

int main(int argc, char** argv) {
    using namespace sdfgrid;
    const std::vector<std::string> words(argv + 1, argv + argc);
    // The parent may have died before the request took effect, so it must be checked afterwards.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (words.size() != 4 || words[0] != std::to_string(getppid())) {
        static_cast<void>(std::fputs("sdfgrid runs this program to read scenes; it is of no use alone\n", stderr));
        return static_cast<int>(Fault::usage);
    }
    try {
        const auto labels = std::ranges::find(index_kind_names, words[2]) - index_kind_names.begin();
        scenes::read_and_send(words[1], static_cast<IndexKind>(labels), words[3]);
    } catch (const std::bad_alloc&) {
        scenes::send_last(SceneRecord::refusal, scenes::too_much_memory);
    } catch (const std::exception& error) {
        scenes::send_last(SceneRecord::refusal, std::string_view(error.what()));
    }
}
