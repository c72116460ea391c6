#pragma once

#include <stdexcept>
#include <string>

namespace sdfgrid {

/// Whose fault a failure is. The values are the program's exit codes.
enum class Fault {
    usage = 2,   ///< The request makes no sense.
    input = 3,   ///< A file that was to be read is missing or malformed.
    system = 4,  ///< An output, a device or memory failed.
};

/// The one exception type. Its message is one line: the file, the place in it, the cause, and what to do.
class Error : public std::runtime_error {
public:
    Error(Fault fault, const std::string& message) : std::runtime_error(message), fault_(fault) {}

    Fault fault() const { return fault_; }

private:
    Fault fault_;
};

/// Any std::exception that is being handled, as the Error to report.
Error current_error();

}  // namespace sdfgrid
