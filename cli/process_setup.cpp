#include "process_setup.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <exception>
#include <mutex>
#include <string_view>
#include <tuple>

#include "base/clean_stop.h"
#include "base/error.h"
#include "base/mapped_file.h"
#include "console.h"

namespace sdfgrid::cli {
namespace {

struct StopSignal {
    int number;
    std::string_view message;
};

constexpr std::array<StopSignal, 8> stop_signals{{
    {SIGHUP, "sdfgrid: error: stopped by SIGHUP\n"},
    {SIGINT, "sdfgrid: error: stopped by SIGINT\n"},
    {SIGQUIT, "sdfgrid: error: stopped by SIGQUIT\n"},
    {SIGTERM, "sdfgrid: error: stopped by SIGTERM\n"},
    {SIGALRM, "sdfgrid: error: stopped by SIGALRM\n"},
    {SIGUSR1, "sdfgrid: error: stopped by SIGUSR1\n"},
    {SIGUSR2, "sdfgrid: error: stopped by SIGUSR2\n"},
    {SIGXCPU, "sdfgrid: error: stopped by SIGXCPU; raise the limit on processor time\n"},
}};

std::atomic<const StopSignal*> caught = nullptr;
std::atomic<bool> is_ending = false, has_terminal = false;

/// A full pipe must not keep the process alive.
void say_if_heard(std::string_view text) {
    pollfd stream{STDERR_FILENO, POLLOUT, 0};
    if (::poll(&stream, 1, 0) == 1) std::ignore = ::write(STDERR_FILENO, text.data(), text.size());
}

/// A shell leaves its loop only if the program died of the signal itself.
void die_of_signal() {
    if (is_ending.exchange(true)) return;
    const StopSignal& signal = *caught;
    constexpr std::string_view erase_progress_bar = "\r\x1b[K";
    if (has_terminal) say_if_heard(erase_progress_bar);
    say_if_heard(signal.message);
    std::ignore = std::signal(signal.number, SIG_DFL);
    std::ignore = std::raise(signal.number);
    // The first process of a container survives that.
    constexpr int shell_code_of_signals = 128;
    ::_exit(shell_code_of_signals + signal.number);
}

void on_stop_signal(int number) {
    caught = &*std::ranges::find(stop_signals, number, &StopSignal::number);
    stop_cleanly(die_of_signal);
}

/// A signal that came ignored, as under nohup, stays so.
void catch_unless_ignored(int number) {
    struct sigaction action {};
    ::sigaction(number, nullptr, &action);
    if (action.sa_handler == SIG_IGN) return;
    action.sa_handler = on_stop_signal;
    action.sa_flags = SA_RESTART | SA_NODEFER;
    ::sigaction(number, &action, nullptr);
}

void on_bus_error(int number, siginfo_t* info, void* /*context*/) {
    if (info->si_code == BUS_ADRERR && MappedFile::give_up_file_at(info->si_addr)) return;
    std::ignore = std::signal(number, SIG_DFL);
    std::ignore = std::raise(number);
}

void catch_bus_errors() {
    struct sigaction action {};
    action.sa_sigaction = on_bus_error;
    action.sa_flags = SA_SIGINFO;
    ::sigaction(SIGBUS, &action, nullptr);
}

/// A worker of TBB that cannot start the next one throws, where nothing can catch it. Several may at a time.
[[noreturn]] void on_uncaught_exception() {
    if (!std::current_exception()) std::abort();
    report_fatal_error(std::string(current_error().what()) + "; if threads are limited, lower --threads");
    stop_cleanly([] { ::_exit(static_cast<int>(Fault::system)); });
    // Another thread may have renames to finish. The limit is for the case that they are this thread's.
    constexpr unsigned most_seconds = 10;
    ::sleep(most_seconds);
    ::_exit(static_cast<int>(Fault::system));
}

/// Otherwise a grid could be opened as number 2, and take in the warnings. Each stand-in is open the wrong way round,
/// so using it still fails.
void occupy_closed_streams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    }
}

}  // namespace

void report_fatal_error(std::string_view message) {
    static std::once_flag once;
    std::call_once(once, [&] { complain("error", message); });
}

void set_up_process() {
    occupy_closed_streams();
    has_terminal = ::isatty(STDERR_FILENO) != 0;
    for (const int number : {SIGPIPE, SIGXFSZ}) std::ignore = std::signal(number, SIG_IGN);
    for (const StopSignal& signal : stop_signals) catch_unless_ignored(signal.number);
    catch_bus_errors();
    std::set_terminate(on_uncaught_exception);
}

}  // namespace sdfgrid::cli
