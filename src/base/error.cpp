#include "base/error.h"

#include <new>

namespace sdfgrid {

Error current_error() {
    try {
        throw;
    } catch (const Error& error) {
        return error;
    } catch (const std::bad_alloc&) {
        return {Fault::system, "out of memory; lower --max-memory, or use a smaller grid"};
    } catch (const std::exception& error) {
        return {Fault::system, error.what()};
    }
}

}  // namespace sdfgrid
