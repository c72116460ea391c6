#include "batch/out_folder.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include <set>

#include "base/atomic_file.h"
#include "base/error.h"
#include "batch/fingerprints.h"
#include "io/input_file.h"

namespace sdfgrid {
namespace {

namespace fs = std::filesystem;

constexpr const char* hidden_folder = ".sdfgrid";

File create_file(const fs::path& path) {
    create_folder(path.parent_path());
    return open_output(path, O_TRUNC | O_RDWR);
}

std::vector<fs::path> temporary_files_in(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
        if (!start_of_hidden_name(entry->path()).empty()) files.push_back(entry->path());
    }
    return files;
}

}  // namespace

void create_folder(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) fail_output(folder, "create the folder", error);
}

OutFolder::OutFolder(const BatchJob& batch, const std::vector<BatchItem>& items)
    : batch_(batch),
      options_fingerprint_(options_fingerprint(batch.placement, batch.field)),
      lock_(create_file(batch.out_dir / hidden_folder / "lock")) {
    for (const BatchItem& item : items) names_by_folder_[fs::path(item.name).parent_path()].push_back(item.name);
    remove_leftovers_if_alone();
    ::flock(lock_.descriptor(), LOCK_SH);
}

OutFolder::~OutFolder() {
    // Letting go first means that of two batches that end together, at least one finds itself alone.
    ::flock(lock_.descriptor(), LOCK_UN);
    remove_leftovers_if_alone();
}

bool OutFolder::is_current(const fs::path& output, const std::string& mesh_fingerprint) const {
    constexpr int64_t longest_record = 4096;
    try {
        const std::string recorded = InputFile(record_path(output)).text_at(0, longest_record);
        const std::string sources = sources_text(mesh_fingerprint);
        return recorded.starts_with(sources) && recorded == sources + files_text(output);
    } catch (const Error&) {
        return false;  // One of the files is missing.
    }
}

void OutFolder::record(const fs::path& output, const std::string& mesh_fingerprint) const {
    // A record that is cut short matches nothing, so it needs no temporary file.
    const std::string text = sources_text(mesh_fingerprint) + files_text(output);
    File file = create_file(record_path(output));
    file.write_at(0, std::as_bytes(std::span(text)));
    file.close();
}

void OutFolder::remove_leftovers_if_alone() const {
    if (::flock(lock_.descriptor(), LOCK_EX | LOCK_NB) != 0) return;
    for (const auto& [folder, names] : names_by_folder_) {
        try {
            remove_leftovers(batch_.out_dir / folder, names);
        } catch (const std::exception&) {
            continue;  // An old JSON file that cannot be read is for the bake of its mesh to report.
        }
    }
}

void OutFolder::remove_leftovers(const fs::path& folder, const std::vector<std::string>& names) const {
    const std::vector<fs::path> found = temporary_files_in(folder);
    if (found.empty()) return;
    std::set<std::string> own;
    for (const std::string& name : names) {
        for (const fs::path& output : batch_.job_for({"", name}).outputs) {
            for (const fs::path& file : files_of(output, batch_.field)) own.insert(hidden_name_start(file));
        }
    }
    for (const fs::path& file : found) {
        if (std::error_code stays; own.contains(start_of_hidden_name(file))) fs::remove(file, stays);
    }
}

fs::path OutFolder::record_path(const fs::path& output) const {
    return (batch_.out_dir / hidden_folder / output.lexically_relative(batch_.out_dir)).concat(".made");
}

std::string OutFolder::sources_text(const std::string& mesh_fingerprint) const {
    return fmt::format("options {}\nmesh {}\n", options_fingerprint_, mesh_fingerprint);
}

std::string OutFolder::files_text(const fs::path& output) const {
    std::string text;
    for (const fs::path& file : files_of(output, batch_.field)) {
        text += fmt::format("file {} {}\n", file_fingerprint(file), file.filename().string());
    }
    return text;
}

}  // namespace sdfgrid
