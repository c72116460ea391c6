#include "base/child_process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

#include "base/error.h"

namespace sdfgrid {
namespace {

[[noreturn]] void fail_to_start(const std::string& program, int cause) {
    throw Error(Fault::system, fmt::format("cannot start {}: {}", program, std::generic_category().message(cause)));
}

/// Returns 0 or an error number.
int spawn(pid_t& id, std::vector<std::string>& words, int pipe_end) {
    std::vector<char*> arguments(words.size() + 1, nullptr);
    for (size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int cause = posix_spawn_file_actions_adddup2(&actions, pipe_end, ChildProcess::pipe_descriptor);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (cause == 0) cause = posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    }
    if (cause == 0) cause = posix_spawn(&id, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

}  // namespace

void ChildProcess::Close::operator()(std::FILE* stream) const { static_cast<void>(std::fclose(stream)); }

ChildProcess::ChildProcess(std::vector<std::string> words) {
    // The children of other threads must not keep this pipe open.
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) fail_to_start(words[0], errno);
    pipe_.reset(fdopen(ends[0], "r"));
    const int cause = pipe_ ? spawn(id_, words, ends[1]) : errno;
    if (!pipe_) close(ends[0]);
    close(ends[1]);
    if (cause != 0) fail_to_start(words[0], cause);
}

ChildProcess::~ChildProcess() {
    if (id_ == 0) return;
    kill(id_, SIGKILL);
    wait();
}

bool ChildProcess::read(std::span<std::byte> bytes) {
    while (!bytes.empty()) {
        std::clearerr(pipe_.get());
        bytes = bytes.subspan(std::fread(bytes.data(), 1, bytes.size(), pipe_.get()));
        if (std::feof(pipe_.get()) != 0 || (std::ferror(pipe_.get()) != 0 && errno != EINTR)) break;
    }
    return bytes.empty();
}

int ChildProcess::wait() {
    int status = 0;
    while (waitpid(id_, &status, 0) < 0 && errno == EINTR) {
    }
    id_ = 0;
    return status;
}

}  // namespace sdfgrid
