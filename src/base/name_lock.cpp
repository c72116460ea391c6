// A name is a byte of its folder, under one of fcntl's open file description locks. flock would hold up other names,
// and would wait for ever under `flock FOLDER sdfgrid ...`. A folder takes only shared locks, so each taker then looks
// for a rival, and if there is one lets go of everything and tries again.

#include "base/name_lock.h"

#include <fcntl.h>

#include <algorithm>
#include <chrono>
#include <random>
#include <thread>

#include "base/atomic_file.h"
#include "base/digest.h"

namespace sdfgrid {

NameLock::NameLock(const std::vector<std::filesystem::path>& names) {
    constexpr unsigned longest_pause_us = 2000;
    while (!std::ranges::all_of(names, [&](const auto& name) { return try_to_take(name); })) {
        folders_.clear();
        std::this_thread::sleep_for(std::chrono::microseconds(std::random_device()() % longest_pause_us));
    }
}

bool NameLock::try_to_take(const std::filesystem::path& name) {
    const File& folder =
        folders_.emplace_back(::open(folder_of(name).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC), name);
    struct flock lock {};
    lock.l_type = F_RDLCK;
    lock.l_start = static_cast<off_t>(hash_of(name.filename().native()) >> 2);
    lock.l_len = 1;
    if (::fcntl(folder.descriptor(), F_OFD_SETLK, &lock) != 0) return true;
    lock.l_type = F_WRLCK;
    // A longer lock is some other program's.
    return ::fcntl(folder.descriptor(), F_OFD_GETLK, &lock) != 0 || lock.l_type == F_UNLCK || lock.l_len != 1;
}

}  // namespace sdfgrid
