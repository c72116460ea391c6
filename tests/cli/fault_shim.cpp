// A library to preload, which counts the calls that change the disk and lets a chosen one go wrong.
//   FAULT_STEP        the number of that call, from 1
//   FAULT_SIGNAL      the signal that comes just before it; without one, the disk is full from then on
//   FAULT_NO_TMPFILE  files cannot be made without a name, as on NFS
//   FAULT_NO_STATVFS  the disk does not tell its free space
//   FAULT_THREADS     no more threads than this can be started
//   FAULT_CUT_INPUT   a file named cut.EXTENSION is emptied as soon as it is mapped
//   FAULT_EDIT_INPUT  such a file is written to instead, and keeps its size

#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <string>

#define REAL(name) reinterpret_cast<decltype(&(name))>(dlsym(RTLD_NEXT, #name))

namespace {

int setting(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? std::atoi(value) : 0;
}

int fail(int cause) {
    errno = cause;
    return -1;
}

/// Returns whether the disk is full.
bool take_step() {
    static std::atomic<int> steps = 0;
    const int step = ++steps, chosen = setting("FAULT_STEP"), signal = setting("FAULT_SIGNAL");
    if (signal != 0 && step == chosen) std::raise(signal);
    return signal == 0 && chosen != 0 && step >= chosen;
}

/// For a call that needs no space.
void take_free_step() {
    if (setting("FAULT_SIGNAL") != 0) take_step();
}

bool is_mapped(const std::string& path) {
    std::ifstream maps("/proc/self/maps");
    for (std::string line; std::getline(maps, line);) {
        if (line.find(path) != std::string::npos) return true;
    }
    return false;
}

}  // namespace

extern "C" {

int open(const char* path, int flags, ...) {
    const bool is_unnamed = (flags & O_TMPFILE) == O_TMPFILE, creates = is_unnamed || (flags & O_CREAT) != 0;
    va_list rest;
    va_start(rest, flags);
    const mode_t mode = creates ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    if (is_unnamed && setting("FAULT_NO_TMPFILE") != 0) return fail(EOPNOTSUPP);
    return (flags & O_EXCL) != 0 && take_step() ? fail(ENOSPC) : REAL(open)(path, flags, mode);
}

ssize_t pwrite(int file, const void* bytes, size_t count, off_t offset) {
    return take_step() ? fail(ENOSPC) : REAL(pwrite)(file, bytes, count, offset);
}

int linkat(int from_folder, const char* from, int to_folder, const char* to, int flags) noexcept {
    return take_step() ? fail(ENOSPC) : REAL(linkat)(from_folder, from, to_folder, to, flags);
}

int unlink(const char* path) noexcept {
    take_free_step();
    return REAL(unlink)(path);
}

int rename(const char* from, const char* to) noexcept {
    take_free_step();
    return REAL(rename)(from, to);
}

int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*run)(void*), void* argument) noexcept {
    static std::atomic<int> started = 0;
    const int most = setting("FAULT_THREADS");
    return most != 0 && ++started > most ? EAGAIN : REAL(pthread_create)(thread, attributes, run, argument);
}

int close(int file) {
    std::array<char, 4096> path{};
    const bool is_chosen =
        (setting("FAULT_CUT_INPUT") != 0 || setting("FAULT_EDIT_INPUT") != 0) &&
        readlink(("/proc/self/fd/" + std::to_string(file)).c_str(), path.data(), path.size() - 1) > 0 &&
        std::strstr(path.data(), "cut.") != nullptr && is_mapped(path.data());
    if (is_chosen && setting("FAULT_CUT_INPUT") != 0) std::ofstream(path.data()).close();
    if (is_chosen && setting("FAULT_EDIT_INPUT") != 0) std::fstream(path.data()).seekp(2).put('7');
    return REAL(close)(file);
}

int fstatvfs(int file, struct statvfs* disk) noexcept {
    return setting("FAULT_NO_STATVFS") != 0 ? fail(ENOSYS) : REAL(fstatvfs)(file, disk);
}
}
