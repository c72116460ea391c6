#pragma once

#include <filesystem>
#include <vector>

#include "base/file.h"

namespace sdfgrid {

/// While it lives, no other NameLock on this machine holds any of its names. It makes no file, and goes with its
/// process however that ends. Names in a folder that cannot be read or locked are not held.
class NameLock {
public:
    /// Waits until all the names are free. They must differ, and need not exist.
    explicit NameLock(const std::vector<std::filesystem::path>& names);

private:
    bool try_to_take(const std::filesystem::path& name);

    std::vector<File> folders_;  ///< Opened once for each name.
};

}  // namespace sdfgrid
